#[cfg(not(target_family = "wasm"))]
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

pub(crate) struct Decoded {
    pub text: String,
    /// The encoding that was used, if it was a guess.
    pub guessed: Option<&'static str>,
}

/// The text of a file as editors save it: UTF-8 or UTF-16, with or without a byte-order mark, or else Windows-1252.
pub fn decode_text(bytes: Vec<u8>) -> String {
    decode(bytes).text
}

/// A web export's text has been converted to UTF-8.
#[cfg(target_family = "wasm")]
pub(crate) fn decode(bytes: Vec<u8>) -> Decoded {
    Decoded { text: String::from_utf8_lossy(&bytes).into_owned(), guessed: None }
}

#[cfg(not(target_family = "wasm"))]
pub(crate) fn decode(mut bytes: Vec<u8>) -> Decoded {
    let (marked, mark) = Encoding::for_bom(&bytes).unzip();
    bytes.drain(..mark.unwrap_or(0));
    let stated = marked.or_else(|| match bytes[..] {
        [0, 1..=127, ..] => Some(UTF_16BE),
        [1..=127, 0, ..] => Some(UTF_16LE),
        _ => declared(&bytes),
    });
    // An editor that converts a file to UTF-8 leaves the declaration behind, and other text is hardly ever valid UTF-8.
    let bytes = match String::from_utf8(bytes) {
        Ok(text) if stated.is_none_or(Encoding::is_ascii_compatible) => return Decoded { text, guessed: None },
        Ok(text) => text.into_bytes(),
        Err(error) => error.into_bytes(),
    };
    let encoding = stated.filter(|&stated| stated != UTF_8);
    let (text, damaged) = encoding.unwrap_or(WINDOWS_1252).decode_without_bom_handling(&bytes);
    let guessed = (damaged || encoding.is_none()).then(|| encoding.unwrap_or(WINDOWS_1252).name());
    Decoded { text: text.into_owned(), guessed }
}

/// The encoding in an XML declaration that could be read as ASCII.
#[cfg(not(target_family = "wasm"))]
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(&bytes.strip_prefix(b"<?xml")?[..bytes.len().min(200) - 5]);
    let label = head.split_once("?>")?.0.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    Encoding::for_label(label.as_bytes()).filter(|encoding| encoding.is_ascii_compatible())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let utf16 = |order: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
        let forms = [
            "\u{feff}<é/>".into(),
            utf16(u16::to_le_bytes, "\u{feff}<é/>"),
            utf16(u16::to_be_bytes, "\u{feff}<é/>"),
            utf16(u16::to_le_bytes, "<é/>"),
            utf16(u16::to_be_bytes, "<é/>"),
        ];
        for Decoded { text, guessed } in forms.map(decode) {
            assert_eq!((text.as_str(), guessed), ("<é/>", None));
        }
    }

    #[test]
    fn a_declared_encoding_is_used_and_a_guess_is_owned_up_to() {
        let declared = decode(b"<?xml version='1.0' encoding='windows-1251'?>\xe6".to_vec());
        assert!(declared.text.ends_with('ж') && declared.guessed.is_none());
        let wrong = decode(b"<?xml version='1.0' encoding='UTF-8'?>\xe9".to_vec());
        assert!(wrong.text.ends_with('é') && wrong.guessed == Some("windows-1252"));
    }
}
