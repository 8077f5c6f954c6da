//! Paths within a source: relative, with `/` between the steps.

pub(crate) const SIDECAR: &str = ".meta.json";

pub(crate) fn strip_ending<'a>(path: &'a str, ending: &str) -> Option<&'a str> {
    let (rest, end) = path.split_at_checked(path.len().checked_sub(ending.len())?)?;
    end.eq_ignore_ascii_case(ending).then_some(rest)
}

/// A path as people and older files write it, from the assets folder or from above it.
pub(crate) fn from_typed(typed: &str) -> String {
    let path = typed.replace('\\', "/");
    let prefixes = ["./", "/", "runtime/assets/", "assets/"];
    prefixes.iter().fold(&*path, |rest, it| rest.strip_prefix(it).unwrap_or(rest)).to_owned()
}

/// Text from a file, cut short for a message: a `data:` URL can be megabytes long.
pub(crate) fn abridged(text: &str) -> String {
    match text.char_indices().nth(120) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
