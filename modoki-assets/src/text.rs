//! Bytes to text, in the encodings that editors save.

use std::borrow::Cow;

use crate::FileErrorKind;

/// UTF-8 or UTF-16, with or without a byte order mark. The text must begin with ASCII, as JSON does.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, FileErrorKind> {
    match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => utf8(rest),
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=0x7F, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=0x7F, ..] => utf16(bytes, u16::from_be_bytes),
        _ => utf8(bytes),
    }
}

fn utf8(bytes: &[u8]) -> Result<Cow<'_, str>, FileErrorKind> {
    str::from_utf8(bytes).map(Cow::Borrowed).map_err(|error| {
        let before = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
        syntax_error_after(&before, "this is not UTF-8 text; save the file as UTF-8")
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'static, str>, FileErrorKind> {
    const BROKEN: &str = "this is not UTF-16 text; save the file as UTF-8";
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(character.map_err(|_| syntax_error_after(&text, BROKEN))?);
    }
    if odd.is_empty() { Ok(text.into()) } else { Err(syntax_error_after(&text, BROKEN)) }
}

/// An error at the character that follows `before`, which is all of the text up to there.
pub(crate) fn syntax_error_after(before: &str, message: &str) -> FileErrorKind {
    let line_start = before.rfind('\n').map_or(0, |at| at + 1);
    FileErrorKind::Syntax {
        line: before.matches('\n').count() + 1,
        column: before[line_start..].chars().count() + 1,
        message: message.to_owned(),
    }
}
