use std::collections::BTreeSet;

/// The files and folders of a source that may have changed. An empty path is the root.
#[derive(Clone, Debug, Default)]
pub(crate) struct Changes(pub(crate) BTreeSet<String>);

impl Changes {
    pub(crate) fn touch(&self, path: &str) -> bool {
        let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        folders.chain(["", path]).any(|changed| self.0.contains(changed))
    }
}
