//! Edits to native files that leave the rest of their text as it is.

use std::path::Path;

use modoki::assets::{FileError, read_file, write_atomically};

/// `change` gives `None` if the file lacks the place for the `setting`.
pub(super) fn edit(
    path: &Path,
    setting: &str,
    change: impl FnOnce(&str) -> Option<String>,
) -> Result<(), FileError> {
    let text = String::from_utf8(read_file(path)?).ok();
    let lost =
        || FileError::content(path, format!("cannot find where {setting} goes; set it by hand"));
    write_atomically(path, text.as_deref().and_then(change).ok_or_else(lost)?.as_bytes())
}

/// With `inner` in place of what is between the first `open` after `landmark`, and the next `close`.
pub(super) fn between(
    text: &str,
    [landmark, open, close]: [&str; 3],
    inner: &str,
) -> Option<String> {
    let after = |from: usize, sought: &str| Some(from + text[from..].find(sought)? + sought.len());
    let start = after(after(0, landmark)?, open)?;
    let end = after(start, close)? - close.len();
    Some([&text[..start], inner, &text[end..]].concat())
}

pub(super) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
