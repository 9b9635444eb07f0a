//! Works out the encoding of a text file, and decodes it.

#[cfg(all_formats)]
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

pub(crate) struct Decoded {
    pub text: String,
    /// The encoding that was used, if it was a guess.
    pub guessed: Option<&'static str>,
}

/// Decodes a file as editors save it: UTF-8 or UTF-16, with or without a byte-order mark, or else Windows-1252.
pub fn decode_text(bytes: Vec<u8>) -> String {
    decode(bytes).text
}

/// A web export's text has been converted to UTF-8, so a browser needs no other encoding.
#[cfg(not(all_formats))]
pub(crate) fn decode(bytes: Vec<u8>) -> Decoded {
    Decoded { text: String::from_utf8_lossy(&bytes).into_owned(), guessed: None }
}

#[cfg(all_formats)]
pub(crate) fn decode(mut bytes: Vec<u8>) -> Decoded {
    let stated = match Encoding::for_bom(&bytes) {
        Some((encoding, mark_length)) => {
            bytes.drain(..mark_length);
            Some(encoding)
        }
        None => unmarked_encoding(&bytes),
    };

    // An editor that converts a file to UTF-8 leaves the declaration behind, and other text is hardly ever valid UTF-8.
    let bytes = match String::from_utf8(bytes) {
        Ok(text) if stated.is_none_or(Encoding::is_ascii_compatible) => return Decoded { text, guessed: None },
        Ok(text) => text.into_bytes(),
        Err(error) => error.into_bytes(),
    };

    let (encoding, is_guess) = match stated {
        Some(encoding) if encoding != UTF_8 => (encoding, false),
        _ => (WINDOWS_1252, true),
    };
    let (text, is_damaged) = encoding.decode_without_bom_handling(&bytes);
    let guessed = if is_guess || is_damaged { Some(encoding.name()) } else { None };
    Decoded { text: text.into_owned(), guessed }
}

/// Finds the encoding of a file that has no byte-order mark. In UTF-16, an ASCII character has a zero byte beside it.
#[cfg(all_formats)]
fn unmarked_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [0, 1..=127, ..] => Some(UTF_16BE),
        [1..=127, 0, ..] => Some(UTF_16LE),
        _ => declared_encoding(bytes),
    }
}

/// Returns the encoding that an XML declaration names. Since that was read as ASCII, one such as UTF-16 cannot be true.
#[cfg(all_formats)]
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    const MAX_DECLARATION_BYTES: usize = 200;
    let start = &bytes[..bytes.len().min(MAX_DECLARATION_BYTES)];
    let start = String::from_utf8_lossy(start.strip_prefix(b"<?xml")?);
    let (declaration, _) = start.split_once("?>")?;
    let (_, after_key) = declaration.split_once("encoding")?;
    let label = after_key.split(['"', '\'']).nth(1)?;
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
