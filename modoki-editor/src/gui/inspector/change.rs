//! What a form asks for, and how that becomes fields to write.

use modoki::ecs::{Record, Value};

use super::values::{Path, unpacked};
use crate::command::Command;
use crate::console::Level;
use crate::gui::desk::{Cue, Desk};

pub(super) enum Request {
    Change(Vec<Change>, Phase),
    /// Take back the typing that is under way.
    Cancel,
    Complain(String),
    /// The overrides of these fields.
    Settle(Settling, Vec<&'static str>),
    Cue(Cue),
}

/// What can be done with an override.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Settling {
    Revert,
    Apply,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    /// The drag or the typing goes on.
    Ongoing,
    Done,
}

pub(super) struct Change {
    pub(super) path: Path,
    pub(super) edit: Edit,
}

pub(super) enum Edit {
    Set(Value),
    /// Adds to the list at the path, or else at its end.
    Insert(usize, Value),
    /// Moves an item of the list at the path.
    Move {
        from: usize,
        to: usize,
    },
    /// Takes it out of its list or map.
    Remove,
    /// Gives it another key in its map.
    Rename(String),
}

/// The top-level fields that `changes` alter, with null for one that goes.
///
/// `shown` is what the form had. As much as can be is taken from `written`, the file's own
/// spelling, so that unknown keys stay and defaults stay out.
pub(super) fn changed_fields(written: &Record, shown: &Record, changes: &[Change]) -> Record {
    let (mut own, shown) = (Value::from(written.clone()), Value::from(shown.clone()));
    let mut keys = Vec::new();
    for change in changes.iter().filter(|change| change.make(&mut own, &shown).is_some()) {
        keys.extend(change.path.first());
        if let (Edit::Rename(key), [_]) = (&change.edit, &*change.path) {
            keys.push(key);
        }
    }
    keys.into_iter().map(|key| (key.clone(), own.get(key).cloned())).collect()
}

impl Change {
    /// `None` if it changes nothing, or has no place in this value.
    fn make(&self, own: &mut Value, shown: &Value) -> Option<()> {
        let (last, above) = self.path.split_last()?;
        let before = self.path.iter().try_fold(shown, |value, step| value.get(step));
        match &self.edit {
            Edit::Set(value) if before == Some(value) => return None,
            Edit::Set(value) => match reach(own, shown, above)? {
                Value::Record(entries) => _ = entries.insert(last.clone(), value.clone()),
                list => *list.get_mut(last)? = value.clone(),
            },
            Edit::Insert(at, item) => {
                let Value::List(items) = reach(own, shown, &self.path)? else { return None };
                items.insert(items.len().min(*at), item.clone());
            }
            &Edit::Move { from, to } => match reach(own, shown, &self.path)? {
                Value::List(items) if from != to && from.max(to) < items.len() => {
                    let item = items.remove(from);
                    items.insert(to, item);
                }
                _ => return None,
            },
            Edit::Remove => match (before?, reach(own, shown, above)?) {
                (_, Value::Record(entries)) => _ = entries.remove(last),
                (_, Value::List(items)) => _ = items.remove(last.parse().ok()?),
                _ => return None,
            },
            Edit::Rename(key) => {
                let Value::Record(entries) = reach(own, shown, above)? else { return None };
                let value = entries.remove(last).or(before.cloned())?;
                entries.insert(key.clone(), value);
            }
        }
        Some(())
    }
}

/// The place at `path` in `own`, which takes from `shown` what it lacks or spells another way.
fn reach<'a>(mut own: &'a mut Value, mut shown: &Value, path: &[String]) -> Option<&'a mut Value> {
    for step in path {
        shown = shown.get(step)?;
        if let Value::Record(entries) = own
            && entries.get(step).is_none()
        {
            entries.insert(step.clone(), shown.clone());
        }
        own = own.get_mut(step)?;
        if let Some(inner) = unpacked(own) {
            *own = inner;
        }
        match (&*own, shown) {
            (Value::Record(_), Value::Record(_)) => {}
            (Value::List(own), Value::List(shown)) if own.len() == shown.len() => {}
            _ => *own = shown.clone(),
        }
    }
    Some(own)
}

/// Makes one undo entry of a drag, or of a run of typing.
#[derive(Default)]
pub(super) struct Gesture(Option<u64>);

impl Gesture {
    /// What is half typed is often invalid, so only the last command's refusal is shown. That one
    /// takes the whole gesture back.
    pub(super) fn run(&mut self, desk: &mut Desk<'_>, command: Option<Command>, phase: Phase) {
        let number = *self.0.get_or_insert_with(|| desk.new_gesture());
        match (command, phase) {
            (None, _) => {}
            (Some(command), Phase::Ongoing) => _ = desk.editor.run_in(number, command),
            (Some(command), Phase::Done) => {
                if desk.run_in(number, command).is_none() {
                    self.cancel(desk);
                }
            }
        }
        self.0.take_if(|_| phase == Phase::Done);
    }

    pub(super) fn end(&mut self) {
        self.0 = None;
    }

    /// Carries out a request that is the same whatever the form is of.
    pub(super) fn answer(&mut self, desk: &mut Desk<'_>, request: Request) {
        match request {
            Request::Cancel => self.cancel(desk),
            Request::Complain(problem) => desk.toast(Level::Error, problem),
            Request::Cue(cue) => desk.cue(cue),
            Request::Change(..) | Request::Settle(..) => {}
        }
    }

    fn cancel(&mut self, desk: &mut Desk<'_>) {
        if let Some(Err(refusal)) = self.0.take().map(|number| desk.editor.cancel(number)) {
            desk.report(Err(refusal));
        }
    }
}
