//! What a project's config says of its app.

use modoki::__private::{EmbeddedProject, Orientation};
use serde::{Deserialize, Serialize};

use crate::error::Error;

/// An id is the package of the Android app's code, so no part of it may be one of these.
const JAVA_WORDS: &str = "abstract assert boolean break byte case catch char class const continue \
    default do double else enum extends false final finally float for goto if implements import \
    instanceof int interface long native new null package private protected public return short \
    static strictfp super switch synchronized this throw throws transient true try void volatile \
    while";

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Identity {
    pub(super) app_id: String,
    pub(super) app_name: String,
    #[serde(with = "Spelling")]
    pub(super) orientation: Orientation,
}

#[derive(Deserialize, Serialize)]
#[serde(remote = "Orientation", rename_all = "lowercase")]
enum Spelling {
    Auto,
    Portrait,
    Landscape,
}

impl Identity {
    pub(super) fn of(project: &EmbeddedProject) -> Result<Self, Error> {
        let (app_name, orientation) = (project.name(), project.orientation());
        let problem = match project.app_id().map(|id| (id, fault_in(id))) {
            Some((id, None)) => return Ok(Self { app_id: id.to_owned(), app_name, orientation }),
            Some((id, Some(fault))) => format!("`{id}` cannot be a phone app's id: {fault}"),
            None => "a phone app needs an id".to_owned(),
        };
        Err(Error::Failed(format!(
            "{problem}; set `app.appId` in {} to a domain of yours in reverse and then the game's \
             name, such as `com.example.mygame`",
            EmbeddedProject::CONFIG
        )))
    }
}

/// Android takes no hyphen, and iOS no underscore.
fn fault_in(id: &str) -> Option<String> {
    let in_part = |part: &str| {
        if !part.starts_with(|it: char| it.is_ascii_alphabetic()) {
            Some("each part must start with a letter".to_owned())
        } else if let Some(other) = part.chars().find(|it| !it.is_ascii_alphanumeric()) {
            Some(format!("it has `{other}`, and may have only ASCII letters, digits and dots"))
        } else {
            let is_taken = JAVA_WORDS.split_whitespace().any(|word| word == part);
            is_taken.then(|| format!("`{part}` is a keyword of Java"))
        }
    };
    let is_single =
        || (!id.contains('.')).then(|| "it needs two parts or more, with dots between".to_owned());
    id.split('.').find_map(in_part).or_else(is_single)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_must_suit_both_stores() {
        assert_eq!(fault_in("org.example.Game2"), None);
        let faults = [
            ("game", "two parts"),
            ("org.my-game", "`-`"),
            ("org.my_game", "`_`"),
            ("org.2d", "start with a letter"),
            ("org..game", "start with a letter"),
            ("org.new.game", "`new` is a keyword"),
        ];
        for (id, part) in faults {
            assert!(fault_in(id).unwrap().contains(part), "{id}");
        }
    }
}
