//! Character encodings: from bytes to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// Decodes text in UTF-8, in UTF-16 with a byte-order mark, or in the legacy encoding that fits it
/// best, such as Windows-1252. A byte-order mark is dropped.
pub fn decode(bytes: &[u8]) -> String {
    let encoding = if str::from_utf8(bytes).is_ok() { UTF_8 } else { Detector::new().guess(bytes) };
    encoding.decode(bytes).0.into_owned()
}

/// With fewer different letters beyond ASCII than this, the detector cannot tell the Latin
/// alphabets apart.
const TELLING_LETTERS: u32 = 4;

/// The encoding detector, for text that is not UTF-8.
pub struct Detector {
    detector: Box<EncodingDetector>,
    /// A bit for each byte beyond ASCII that has been seen.
    letters: u128,
}

impl Detector {
    pub fn new() -> Self {
        Self { detector: Box::new(EncodingDetector::new(Iso2022JpDetection::Deny)), letters: 0 }
    }

    /// The encoding that best fits these lines and all that it was shown before. Latin-1 is the PGN
    /// standard's own, so on little evidence the detector is told to expect Western Europe.
    pub fn guess(&mut self, lines: &[u8]) -> &'static Encoding {
        self.detector.feed(lines, false);
        self.detector.feed(b"\n", false);
        for letter in lines.iter().filter_map(|byte| byte.checked_sub(0x80)) {
            self.letters |= 1 << letter;
        }
        let country = (self.letters.count_ones() < TELLING_LETTERS).then_some(&b"de"[..]);
        self.detector.guess(country, Utf8Detection::Deny)
    }
}
