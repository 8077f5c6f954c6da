//! Makes a template's text one project's own.

use modoki::ecs::Guid;

/// How every GUID in the templates starts.
const GUID_START: &str = "00000000-0000-4000-8000-";
const GUID_LENGTH: usize = 36;

pub(super) struct Blanks {
    /// Random, so that no two projects share a GUID.
    pub(super) salt: u128,
    /// What stands for each `{{name}}`.
    pub(super) values: Vec<(&'static str, String)>,
}

impl Blanks {
    /// In one pass, since a value may itself look like a blank or a GUID.
    pub(super) fn fill(&self, template: &str) -> String {
        let (mut filled, mut rest) = (String::new(), template);
        while let Some(first) = rest.chars().next() {
            let (length, value) = self.blank_at(rest).unwrap_or((first.len_utf8(), first.into()));
            filled += &value;
            rest = &rest[length..];
        }
        // Git may have checked the templates out with Windows' line ends.
        filled.replace("\r\n", "\n")
    }

    /// The length of the blank that `text` starts with, and what it becomes.
    fn blank_at(&self, text: &str) -> Option<(usize, String)> {
        if text.starts_with(GUID_START) {
            let guid = Guid::derive(&format!("{:x}|{}", self.salt, text.get(..GUID_LENGTH)?));
            return Some((GUID_LENGTH, guid.to_string()));
        }
        let (name, _) = text.strip_prefix("{{")?.split_once("}}")?;
        let (_, value) = self.values.iter().find(|(known, _)| *known == name)?;
        Some((name.len() + "{{}}".len(), value.clone()))
    }
}
