use std::path::Path;

use serde::de::DeserializeOwned;

use crate::text::{decode, syntax_error_after};
use crate::{FileError, FileErrorKind, read_file};

/// Reads a JSON file. See [`parse_json`].
pub fn read_json<T: DeserializeOwned>(path: impl AsRef<Path>) -> Result<T, FileError> {
    parse_json(&path, &read_file(&path)?)
}

/// Parses JSON in UTF-8 or UTF-16, allowing a byte order mark, comments and trailing commas.
///
/// `path` is for the error, which also gives the line and the column.
pub fn parse_json<T: DeserializeOwned>(
    path: impl AsRef<Path>,
    bytes: &[u8],
) -> Result<T, FileError> {
    let parse = || {
        let text = decode(bytes)?;
        // Most files are strict JSON, and pay nothing for the leniency.
        serde_json::from_str(&text)
            .or_else(|_| serde_json::from_slice(&blank_extensions(&text)))
            .map_err(|error| explain(&text, &error))
    };
    parse().map_err(|kind| FileError::new(path.as_ref(), kind))
}

/// Turns comments and trailing commas into spaces, so that everything else keeps its place.
pub(crate) fn blank_extensions(text: &str) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    // Where the last comma is, if a value came before it and nothing has come since.
    let mut open_comma = None;
    let mut after_value = false;
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        if let Some(length) = comment_length(&text.as_bytes()[at..]) {
            bytes[at..at + length].iter_mut().filter(|b| **b != b'\n').for_each(|b| *b = b' ');
            at += length;
            continue;
        }
        if !byte.is_ascii_whitespace() {
            if let (Some(comma), b']' | b'}') = (open_comma, byte) {
                bytes[comma] = b' ';
            }
            open_comma = (byte == b',' && after_value).then_some(at);
            after_value = !matches!(byte, b',' | b':' | b'[' | b'{');
        }
        at += if byte == b'"' { string_length(&bytes[at..]) } else { 1 };
    }
    bytes
}

/// A block comment that is never closed runs to the end, so the parser says that the text ended.
fn comment_length(rest: &[u8]) -> Option<usize> {
    let end = match rest {
        [b'/', b'/', ..] => rest.iter().position(|&byte| byte == b'\n'),
        [b'/', b'*', inside @ ..] => inside.windows(2).position(|it| it == b"*/").map(|at| at + 4),
        _ => return None,
    };
    Some(end.unwrap_or(rest.len()))
}

pub(crate) fn string_length(rest: &[u8]) -> usize {
    let mut at = 1;
    while let Some(&byte) = rest.get(at) {
        at += if byte == b'\\' { 2 } else { 1 };
        if byte == b'"' {
            break;
        }
    }
    at
}

fn explain(text: &str, error: &serde_json::Error) -> FileErrorKind {
    if text.trim().is_empty() {
        return FileErrorKind::Content("the file is empty, where JSON was expected".to_owned());
    }
    let line_start: usize =
        text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    // serde_json counts columns in bytes.
    let at = text.floor_char_boundary(line_start + error.column().saturating_sub(1));
    let full = error.to_string();
    let message = if text[line_start..].starts_with("<<<<<<< ") {
        "a merge conflict is unresolved"
    } else {
        full.rsplit_once(" at line ").map_or(&*full, |(message, _)| message)
    };
    let message = match message.strip_prefix("EOF while parsing") {
        Some(what) => &format!("the file ends inside{what}"),
        None => message,
    };
    syntax_error_after(&text[..at], message)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn parse(bytes: impl AsRef<[u8]>) -> Result<Value, String> {
        parse_json("a.json", bytes.as_ref()).map_err(|error| error.to_string())
    }

    #[test]
    fn every_encoding_that_editors_save_reads_the_same() {
        let text = "{\r\n\"name\": \"héros 🦊\"\r\n}";
        let marked = format!("\u{feff}{text}");
        let expected = Ok(json!({ "name": "héros 🦊" }));
        assert_eq!(parse(&marked), expected);
        for source in [text, &marked] {
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                assert_eq!(
                    parse(source.encode_utf16().flat_map(order).collect::<Vec<_>>()),
                    expected
                );
            }
        }
    }

    #[test]
    fn comments_and_trailing_commas_are_allowed_but_strings_are_untouched() {
        let text = r#"// top
            { "url": "http://a/*b*/,]\"", /* é */ "list": [1, 2, /**/ ], } // end"#;
        assert_eq!(parse(text), Ok(json!({ "url": "http://a/*b*/,]\"", "list": [1, 2] })));
        for broken in ["[,]", "[1,,]", "{\"a\":,}", "[1 /* open", "[\"a\\"] {
            assert!(parse(broken).is_err(), "{broken}");
        }
    }

    #[test]
    fn an_error_gives_the_line_and_the_column_in_characters() {
        let error = |text: &[u8]| parse(text).unwrap_err();
        assert_eq!(
            error("{ // note\n  \"é\": 1 \"b\": 2 }".as_bytes()),
            "a.json: line 2, column 10: expected `,` or `}`"
        );
        assert_eq!(error(b"{\"a\": [1,"), "a.json: line 1, column 9: the file ends inside a value");
        assert_eq!(
            error(b"{\n\"caf\xE9\": 1}"),
            "a.json: line 2, column 5: this is not UTF-8 text; save the file as UTF-8"
        );
        assert_eq!(
            error(b"{\n<<<<<<< HEAD\n}"),
            "a.json: line 2, column 1: a merge conflict is unresolved"
        );
        assert_eq!(error(b" \n"), "a.json: the file is empty, where JSON was expected");
        assert!(error(&b"[".repeat(100_000)).contains("recursion limit"));
    }
}
