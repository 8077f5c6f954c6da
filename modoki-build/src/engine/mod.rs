//! Where a game gets the engine's crates from.

#[cfg(test)]
mod origin;
#[cfg(test)]
mod tests;

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::{Arg, ArgMatches};

/// Takes the place of `--engine` where there is no command line, as in the editor.
const VARIABLE: &str = "MODOKI_ENGINE";
/// As `--engine` would have it, or empty if that is not known.
const BUILT_FROM: &str = env!("MODOKI_BUILT_FROM");
/// Empty unless this build came from git.
const BUILT_WITH_LOCK: &str = include_str!(concat!(env!("OUT_DIR"), "/engine.lock"));

/// Where the engine's crates come from: a checkout, or a git repository.
///
/// It is parsed from a path or a URL. The URL may end in `#COMMIT`, `?branch=NAME` or `?tag=NAME`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Engine(Source);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Source {
    /// Absolute, and Unicode.
    Checkout(PathBuf),
    Git {
        url: String,
        revision: Option<Revision>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Revision {
    /// Cargo's key: `rev`, `branch` or `tag`.
    kind: &'static str,
    name: String,
}

/// Why there is no [`Engine`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineError(String);

impl Engine {
    /// The one that `MODOKI_ENGINE` names, or else the one that this program was built from.
    pub fn of_this_build() -> Result<Self, EngineError> {
        match std::env::var(VARIABLE).ok().filter(|it| !it.is_empty()) {
            Some(named) => named.parse().map_err(|it| EngineError(format!("{VARIABLE}: {it}"))),
            None => Self::built_from(BUILT_FROM),
        }
    }

    fn built_from(source: &str) -> Result<Self, EngineError> {
        source.parse().map_err(|_| {
            let cause = match source {
                "" => "this program was built from packages, which do not say where the engine is",
                _ => &format!("the engine is no longer at {source}"),
            };
            EngineError(format!(
                "{cause}; give a checkout or a git URL of it with `--engine`, or in {VARIABLE}"
            ))
        })
    }

    /// The line for a manifest's `[dependencies]`: the crate `name`, with only these features.
    pub fn dependency(&self, name: &str, features: &[&str]) -> String {
        let features: Vec<_> = features.iter().map(|it| quoted(it)).collect();
        format!(
            "{name} = {{ {}, default-features = false, features = [{}] }}",
            self.source_of(name),
            features.join(", ")
        )
    }

    /// The keys of a dependency that say where the crate `name` is, such as `path = "…"`.
    pub fn source_of(&self, name: &str) -> String {
        match &self.0 {
            Source::Checkout(root) => {
                format!("path = {}", quoted(&root.join(name).to_string_lossy()))
            }
            Source::Git { url, revision: None } => format!("git = {}", quoted(url)),
            Source::Git { url, revision: Some(Revision { kind, name }) } => {
                format!("git = {}, {kind} = {}", quoted(url), quoted(name))
            }
        }
    }

    /// The engine's `Cargo.lock`, if it is at hand. A package that starts from it gets the versions
    /// that the engine was tested with, and cargo drops the entries that it does not need.
    pub fn lock_file(&self) -> Option<String> {
        match &self.0 {
            Source::Checkout(root) => std::fs::read_to_string(root.join("Cargo.lock")).ok(),
            Source::Git { .. } => {
                let is_this_build = BUILT_FROM.parse().as_ref() == Ok(self);
                (is_this_build && !BUILT_WITH_LOCK.is_empty()).then(|| BUILT_WITH_LOCK.to_owned())
            }
        }
    }

    /// The flag `--engine`.
    pub(crate) fn argument() -> Arg {
        Arg::new("engine")
            .long("engine")
            .value_name("PATH|URL")
            .help("A checkout of the engine, or its git URL[#COMMIT] [default: this program's]")
            .value_parser(Self::from_str)
    }

    /// What the command line's [`argument`](Self::argument) says, if it is given.
    pub(crate) fn named_in(matches: &ArgMatches) -> Option<Self> {
        matches.get_one("engine").cloned()
    }

    fn checkout(path: &str) -> Result<Self, EngineError> {
        let real = Path::new(path).canonicalize();
        let real = real.map_err(|error| EngineError(format!("cannot read {path}: {error}")))?;
        // The folder of one of its crates will do too.
        let root = real.ancestors().take(2).find(|it| it.join("modoki/Cargo.toml").is_file());
        let root = root.ok_or_else(|| {
            EngineError(format!("{path} is no checkout of Modoki: it has no modoki/Cargo.toml"))
        })?;
        let root = root.to_str().ok_or_else(|| {
            EngineError(format!("cargo cannot use {}, which is not Unicode", root.display()))
        })?;
        // Windows gives a form of path that cargo does not follow.
        let root = match root.strip_prefix(r"\\?\UNC\") {
            Some(share) => format!(r"\\{share}"),
            None => root.trim_start_matches(r"\\?\").to_owned(),
        };
        Ok(Self(Source::Checkout(root.into())))
    }

    fn git(text: &str) -> Result<Self, EngineError> {
        let (rest, commit) = text.split_once('#').map_or((text, None), |(a, b)| (a, Some(b)));
        let (url, query) = rest.split_once('?').map_or((rest, None), |(a, b)| (a, Some(b)));
        let queried = |query: &str| {
            let (key, name) = query.split_once('=')?;
            let kind = ["rev", "branch", "tag"].into_iter().find(|it| *it == key)?;
            Some(Revision { kind, name: name.to_owned() })
        };
        let revision = commit.map(|name| Revision { kind: "rev", name: name.to_owned() });
        let revision = revision.or_else(|| queried(query?));
        let is_understood = revision.as_ref().map_or(query.is_none(), |it| !it.name.is_empty());
        if !is_understood || url.ends_with("://") {
            return Err(EngineError(format!(
                "expected a git URL, and then perhaps #COMMIT, ?branch=NAME or ?tag=NAME, not {text}"
            )));
        }
        Ok(Self(Source::Git { url: url.to_owned(), revision }))
    }
}

impl FromStr for Engine {
    type Err = EngineError;

    fn from_str(text: &str) -> Result<Self, EngineError> {
        match text.split_once(':') {
            Some((_, rest)) if rest.starts_with("//") => Self::git(text.trim_start_matches("git+")),
            // Cargo does not take git's short form, `user@host:path`.
            Some((login, path)) if login.contains('@') && !login.contains(['/', '\\']) => {
                Self::git(&format!("ssh://{login}/{}", path.trim_start_matches('/')))
            }
            _ => Self::checkout(text),
        }
    }
}

/// As it is parsed.
impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Source::Checkout(root) => root.display().fmt(f),
            Source::Git { url, revision } => match revision {
                None => f.write_str(url),
                Some(Revision { kind: "rev", name }) => write!(f, "{url}#{name}"),
                Some(Revision { kind, name }) => write!(f, "{url}?{kind}={name}"),
            },
        }
    }
}

impl fmt::Display for EngineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for EngineError {}

/// A string of TOML, whose escapes include those of JSON.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
