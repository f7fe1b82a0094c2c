//! From bytes to lines of text, whatever the bytes are.

use std::io::{BufRead, Read};

use portcullis_engine::notation::decode;

const MAX_LINE_BYTES: usize = 1 << 20;

/// The characters that are kept of a longer line, to tell what it was.
const BEGINNING: usize = 100;

/// The beginning of a line that was too long.
pub struct Overlong(pub String);

/// The next line; an error for one that is too long to keep; `None` once nothing more can be read.
pub fn read_line(input: &mut impl BufRead) -> Option<Result<String, Overlong>> {
    let mut bytes = Vec::new();
    let length = input.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes).ok()?;
    if length == 0 {
        return None;
    }
    if length > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
        return Some(Err(Overlong(decode(&bytes).trim_start().chars().take(BEGINNING).collect())));
    }
    Some(Ok(decode(&bytes).trim().to_owned()))
}

/// Windows puts quotation marks round a path that is copied.
pub fn unquoted(value: &str) -> &str {
    value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_survive_odd_encodings_and_an_overlong_neighbour() {
        let bytes = [b"\xef\xbb\xbfuci\r\nRen\xe9\nRen\xc3\xa9\n", &[b'x'; 3 << 20][..], b"\nlast"]
            .concat();
        let mut input = bytes.as_slice();
        let lines: Vec<_> = std::iter::from_fn(|| read_line(&mut input)).map(Result::ok).collect();
        assert_eq!(
            lines,
            [Some("uci"), Some("René"), Some("René"), None, Some("last")]
                .map(|l| l.map(String::from))
        );
    }
}
