//! `data:` URLs, and references relative to a file.

use std::path::{Path, PathBuf};

use data_url::DataUrl;
use percent_encoding::percent_decode_str;

use crate::path::abridged;
use crate::{FileError, read_file};

pub(crate) fn is_data(url: &str) -> bool {
    url.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:"))
}

pub(crate) fn decode_data(url: &str) -> Result<Vec<u8>, FileError> {
    let refuse = |problem: &str| FileError::content(abridged(url), problem);
    let parsed = DataUrl::process(url).map_err(|_| refuse("a `data:` URL needs a comma"))?;
    let (bytes, _) = parsed.decode_to_vec().map_err(|_| refuse("its base64 is not valid"))?;
    Ok(bytes)
}

/// What a URI in the file at `path` names, as in glTF: a `data:` URL, or a percent-encoded path
/// from that file's folder. One that leads out of the folder is refused, through a link too.
pub fn read_beside(path: &Path, uri: &str) -> Result<Vec<u8>, FileError> {
    if is_data(uri) {
        return decode_data(uri);
    }
    let folder = path.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
    let is_inside = |file: &PathBuf| match (file.canonicalize(), folder.canonicalize()) {
        (Ok(file), Ok(folder)) => file.starts_with(folder),
        // Reading it says what is wrong.
        _ => true,
    };
    let file = path_within(uri).map(|within| folder.join(within)).filter(is_inside);
    let file = file.ok_or_else(|| outside_folder(path, uri))?;
    // Opening a pipe would wait for ever.
    if file.exists() && !file.is_file() {
        return Err(FileError::content(path, format!("`{}` is not a file", abridged(uri))));
    }
    read_file(file)
}

pub(crate) fn outside_folder(file: &Path, uri: &str) -> FileError {
    FileError::content(file, format!("`{}` is not inside this file's folder", abridged(uri)))
}

/// The path that a relative URI names, unless it leads out of the folder that it starts in.
pub(crate) fn path_within(uri: &str) -> Option<String> {
    let path = percent_decode_str(uri).decode_utf8().ok()?.replace('\\', "/");
    // A colon could be that of a scheme or a drive.
    if path.starts_with('/') || path.contains(':') {
        return None;
    }
    let mut steps = Vec::new();
    for step in path.split('/') {
        match step {
            "" | "." => {}
            ".." => _ = steps.pop()?,
            _ => steps.push(step),
        }
    }
    (!steps.is_empty()).then(|| steps.join("/"))
}

/// The URL of `path` in the folder of the file at `url`.
pub(crate) fn url_beside(url: &str, path: &str) -> String {
    use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    let file = url.split(['?', '#']).next().unwrap_or(url);
    // The slashes after the scheme are no folder's.
    let folder = file.rsplit_once('/').map(|it| it.0).filter(|it| !it.ends_with('/'));
    format!("{}/{}", folder.unwrap_or(file), utf8_percent_encode(path, ESCAPED))
}
