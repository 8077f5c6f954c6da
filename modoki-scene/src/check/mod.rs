//! Says what is wrong with a document. Reading and spawning only skip what they cannot use.

mod components;
mod finding;
mod keys;
mod structure;
mod unsupported;

use modoki_assets::FileError;

pub(crate) use self::components::{unknown_component, unknown_field};
pub use self::finding::{EntityLabel, Finding, Severity};
pub(crate) use self::keys::first_unapplied_key;
use crate::Context;
use crate::collections::HashMap;
use crate::document::Entry;
use crate::expand::Expansion;

/// A world keeps no more warnings than this.
const MOST_AT_RUN_TIME: usize = 10_000;

/// Enough to show what is wrong, and a bound on the work that one entry can ask for.
const MOST_AN_ENTRY: usize = 100;

/// Everything about the one file.
pub(crate) fn thoroughly(
    expansion: Result<Expansion<'_>, FileError>,
    context: Context<'_>,
) -> Vec<Finding> {
    match expansion {
        Ok(expansion) => Checker::run(&expansion, context, Depth::References, usize::MAX),
        Err(error) => vec![Finding::from(&error)],
    }
}

/// What spawning skipped, in the document and in the prefabs that it uses. References are not
/// followed: an entity may yet come from another scene, and the caches report missing assets.
pub(crate) fn after_spawning(
    expansion: &Expansion<'_>,
    context: Context<'_>,
    is_flawed: bool,
) -> Vec<Finding> {
    let depth = if is_flawed { Depth::Components } else { Depth::Structure };
    let mut findings = Checker::run(expansion, context, depth, MOST_AT_RUN_TIME);
    for prefab in expansion.budget.prefabs.iter().filter_map(|&guid| context.prefabs.get(guid)) {
        let room = MOST_AT_RUN_TIME.saturating_sub(findings.len());
        if let Ok(inner) = prefab.expand(context.prefabs) {
            findings.extend(Checker::run(&inner, context, depth, room));
        }
    }
    findings
}

/// How far a check goes. Each takes in those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Depth {
    Structure,
    Components,
    References,
}

struct Checker<'a> {
    expansion: &'a Expansion<'a>,
    context: Context<'a>,
    depth: Depth,
    findings: Vec<Finding>,
    /// How many findings there may be before the rest of the present entry is passed over.
    room: usize,
    /// The problem and the remedy for each unknown component, since finding a near name is slow.
    unknown: HashMap<&'a str, (String, String)>,
}

/// An entry of the document, or one member of it.
#[derive(Clone, Copy)]
struct Subject<'a> {
    at: usize,
    entry: &'a Entry,
    member: &'a [u32],
}

impl<'a> Checker<'a> {
    fn run(
        expansion: &'a Expansion<'a>,
        context: Context<'a>,
        depth: Depth,
        most: usize,
    ) -> Vec<Finding> {
        let (findings, unknown) = (Vec::new(), HashMap::default());
        let mut checker =
            Self { expansion, context, depth, findings, room: MOST_AN_ENTRY, unknown };
        checker.file_keys();
        checker.findings.extend(expansion.document.repairs.iter().cloned());
        checker.prefab_cycles();
        for (at, entry) in expansion.document.entries().iter().enumerate() {
            if checker.findings.len() >= most {
                break;
            }
            let subject = Subject { at, entry, member: &[] };
            checker.room = checker.findings.len() + MOST_AN_ENTRY;
            checker.entry_keys(subject);
            checker.instance(subject);
            for (member, traits) in entry.trait_sets().filter(|_| depth >= Depth::Components) {
                checker.traits(Subject { member, ..subject }, traits);
            }
            if checker.is_full() {
                let problem = "it has so many findings that the rest of it is not checked";
                checker.warn(subject, "traits", problem, "correct these first");
            }
        }
        checker.faults();
        if depth >= Depth::Components {
            checker.resources();
        }
        if depth >= Depth::References {
            checker.persistence();
        }
        let mut findings = checker.findings;
        findings.sort_by_key(|finding| finding.entity.as_ref().map(|entity| entity.position));
        findings
    }

    fn is_full(&self) -> bool {
        self.findings.len() >= self.room
    }

    fn warn(
        &mut self,
        subject: Subject<'_>,
        field: impl Into<String>,
        problem: impl Into<String>,
        remedy: impl Into<String>,
    ) {
        let finding = Finding::warning(&self.expansion.document.path, problem, remedy);
        self.findings.push(finding.about_member(subject.entry, subject.member).in_field(field));
    }
}

/// `did you mean ...?`, or else `otherwise`.
fn suggest(nearest: Option<&str>, otherwise: &str) -> String {
    nearest.map_or_else(|| otherwise.to_owned(), |name| format!("did you mean `{name}`?"))
}
