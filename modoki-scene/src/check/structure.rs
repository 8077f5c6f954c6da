//! Parents, instances and their members.

use modoki_ecs::{AssetKind, Value};

use super::{Checker, Subject};
use crate::attributes::ATTRIBUTES;
use crate::document::{Kind, dotted};
use crate::expand::Fault;
use crate::{Finding, Prefab, Severity};

impl Checker<'_> {
    pub(super) fn prefab_cycles(&mut self) {
        let (expansion, prefabs) = (self.expansion, self.context.prefabs);
        let Some(own) = expansion.document.id() else { return };
        let closing = expansion.budget.cycles.iter().find(|(_, inner)| *inner == own);
        let Some(&(outer, _)) = closing else { return };
        let through = match prefabs.get(outer).filter(|_| outer != own) {
            Some(outer) => format!(", through {}", outer.path().display()),
            None => String::new(),
        };
        let problem = format!(
            "it contains itself{through}, which is a cycle; the inner instance is left empty"
        );
        let finding = Finding::warning(&expansion.document.path, problem, "remove that row");
        self.findings.push(Finding { severity: Severity::Error, ..finding.in_field("prefab") });
    }

    pub(super) fn instance(&mut self, subject: Subject<'_>) {
        let Some(instance) = &subject.entry.instance else { return };
        let Some(guid) = instance.prefab else { return };
        let Some(prefab) = self.context.prefabs.get(guid) else {
            let state =
                if self.context.assets.is_some() { "cannot be loaded" } else { "is missing" };
            let problem = self.refusal_of_prefab(&guid.to_string());
            let problem = problem.unwrap_or_else(|| format!("the prefab {guid} {state}"));
            let problem =
                format!("`prefab`: {problem}, so a bare root stands in for the missing instance");
            let remedy = "restore the prefab; the overrides are kept";
            return self.warn(subject, "prefab", problem, remedy);
        };
        for (member, edit) in &instance.edits {
            if self.is_full() {
                return;
            }
            let subject = Subject { member, ..subject };
            match self.expansion.member(subject.at, member) {
                None => {
                    let path = prefab.path().display();
                    let problem =
                        format!("{path} has no such member, so its override has no effect");
                    let remedy = "it is kept until the member is back or the instance is reverted";
                    self.warn(subject, "overrides", problem, remedy);
                }
                Some(node) if node == subject.at && edit.is_removed => {
                    let problem = "`removed` cannot remove the instance's root";
                    self.warn(subject, "removed", problem, "remove the instance itself");
                }
                Some(_) => {}
            }
        }
    }

    /// Only a root can be persistent, though the tag does no harm below one that is.
    pub(super) fn persistence(&mut self) {
        const TAG: &str = "Persistent";
        let (expansion, registry) = (self.expansion, self.context.registry);
        let mut survives = vec![false; expansion.nodes.len()];
        for &node in &expansion.order {
            let is_marked = expansion.layers(node).fold(false, |is_marked, layer| {
                (is_marked || layer.traits.get(TAG).is_some()) && !layer.removes(TAG, registry)
            });
            survives[node] = expansion.parents[node].map_or(is_marked, |parent| survives[parent]);
            if is_marked && !survives[node] {
                let at = expansion.nodes[node].entry;
                let subject = Subject { at, entry: expansion.entry_of(node), member: &[] };
                let problem = "only a root can be `Persistent`, so the tag has no effect";
                self.warn(subject, TAG, problem, "put it on the root, or make this one");
            }
        }
    }

    /// Why the project's assets have no such prefab.
    pub(super) fn refusal_of_prefab(&self, reference: &str) -> Option<String> {
        Some(self.context.assets?.check(Prefab::NAME, reference).err()?.to_string())
    }

    pub(super) fn faults(&mut self) {
        let expansion = self.expansion;
        let field = format!("{ATTRIBUTES}.parentId");
        let (none, loose) = match expansion.document.kind {
            Kind::Scene => ("no entity is", "it is a root"),
            Kind::Prefab => ("no row is", "it goes beside the root"),
        };
        for &(node, fault) in &expansion.faults {
            let (entry, address) = (expansion.entry_of(node), expansion.address(node));
            let member = if expansion.is_entry(node) { &[][..] } else { &address };
            let subject = Subject { at: expansion.nodes[node].entry, entry, member };
            let parent = entry.parent.as_ref();
            let anchor = || dotted(parent.map_or(&[], |parent| &parent.member));
            let (field, problem, remedy) = match fault {
                Fault::NoSuchParent => {
                    let id = entry.attribute("parentId").cloned();
                    let id = id.or(parent.map(|it| it.id.to_value())).unwrap_or(Value::from(0));
                    let problem =
                        format!("`{field}`: {none} {id}, so its parent is missing and {loose}");
                    (&*field, problem, "give the id of its parent")
                }
                Fault::OwnAncestor => {
                    let problem = format!(
                        "`{field}` makes it its own ancestor, which is a cycle, so {loose}"
                    );
                    (&*field, problem, "give it another parent")
                }
                Fault::NoSuchMember => (
                    "parentLocalId",
                    format!(
                        "it was added to member {}, which is gone, so it is under the instance's root",
                        anchor()
                    ),
                    "give it another parent",
                ),
                Fault::ParentRemoved => (
                    "parentLocalId",
                    "it is under a member that the instance removes, so it is not spawned"
                        .to_owned(),
                    "revert the removal, or give it another parent",
                ),
                Fault::LightTargetCleared => (
                    "Light.targetX",
                    "scenes up to version 9 ignore a light's target, so it is cleared".to_owned(),
                    "set it again to aim the light there",
                ),
            };
            self.warn(subject, field, problem, remedy);
        }
    }
}
