//! Character encodings: from bytes to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// Decodes text in UTF-8, in UTF-16 with a byte-order mark, or in the legacy encoding that fits it
/// best, such as Windows-1252. A byte-order mark is dropped.
pub fn decode(bytes: &[u8]) -> String {
    let encoding =
        if str::from_utf8(bytes).is_ok() { UTF_8 } else { Detector::new().guess([bytes]) };
    encoding.decode(bytes).0.into_owned()
}

/// The encoding detector, for text that is not UTF-8.
pub struct Detector(Box<EncodingDetector>);

impl Detector {
    pub fn new() -> Self {
        Self(Box::new(EncodingDetector::new(Iso2022JpDetection::Deny)))
    }

    /// The encoding that best fits these lines and all that it was shown before.
    pub fn guess<'a>(&mut self, lines: impl IntoIterator<Item = &'a [u8]>) -> &'static Encoding {
        for line in lines {
            self.0.feed(line, false);
        }
        self.0.guess(None, Utf8Detection::Deny)
    }
}
