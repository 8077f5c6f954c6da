//! Holds an expectation against a running game.

use modoki_ecs::{Record, Value};
use modoki_frame::CurrentScene;
use modoki_transform::Poses;

use super::expectation::{Expectation, RunFact, Subject, Test};
use super::{Harness, TestError, TestResult};
use crate::Prefs;

impl Expectation {
    /// An error shows what was expected, and what there is.
    pub(super) fn check(&self, harness: &Harness) -> TestResult {
        let actual = match self.subject.read(harness) {
            Ok(value) if self.tests.iter().all(|test| test.passes(&value)) => return Ok(()),
            // JSON would show it as null.
            Ok(Value::Number(number)) if !number.is_finite() => number.to_string(),
            Ok(value) => value.to_string(),
            Err(error) => error.0,
        };
        let expected = self.tests.iter().map(Test::to_string).collect::<Vec<_>>().join(" and ");
        Err(TestError(format!("{}\n  expected: {expected}\n    actual: {actual}", self.subject)))
    }
}

impl Subject {
    fn read(&self, harness: &Harness) -> TestResult<Value> {
        let world = harness.world();
        Ok(match self {
            Self::Field { entity, path } => read_field(harness, entity, path)?,
            Self::Count(name) => (harness.all_called(name).len() as u64).into(),
            Self::Named(name) => harness.value(name)?,
            Self::Pref(key) => harness.resource::<Prefs>()?.get::<Value>(key).into(),
            Self::Journal { kind, payload } => {
                let is_alike = |actual| payload.as_ref().is_none_or(|it| matches(actual, it, 0.0));
                (harness.journal(kind).iter().filter(|it| is_alike(&it.payload)).count() as u64)
                    .into()
            }
            Self::Run(RunFact::Tick) => harness.tick_count().into(),
            Self::Run(RunFact::Hash) => format!("{:016x}", harness.hash()).into(),
            Self::Run(RunFact::Scene) => world.resource().map(|it: &CurrentScene| &*it.path).into(),
            Self::Run(RunFact::Warnings) => {
                Value::List(harness.warnings().into_iter().map(Value::from).collect())
            }
            Self::Run(RunFact::Quit) => harness.app().has_quit().into(),
        })
    }
}

fn read_field(harness: &Harness, name: &str, path: &str) -> TestResult<Value> {
    let (world, entity) = (harness.world(), harness.entity(name)?);
    let (head, rest) = path.split_once('.').map_or((path, None), |(head, rest)| (head, Some(rest)));
    match (head, rest) {
        ("active", None) => Ok(world.is_active(entity).into()),
        ("parent", None) => {
            Ok(world.parent(entity).map(|it| world.name(it).unwrap_or_default()).into())
        }
        #[cfg(feature = "ui")]
        ("text", None) => Ok(harness.text(name)?.into()),
        #[cfg(feature = "ui")]
        ("focused", None) => {
            Ok((harness.resource::<modoki_ui::Ui>()?.focused() == Some(entity)).into())
        }
        ("worldPosition", _) => {
            let position = world.world_position(entity)?.to_array();
            let whole = Value::from(["x", "y", "z"].into_iter().zip(position).collect::<Record>());
            let part = rest.map_or(Some(&whole), |axis| whole.get(axis)).cloned();
            part.ok_or_else(|| TestError("a position has `x`, `y` and `z`".to_owned()))
        }
        (component, None) => Ok(world.registry().find(component)?.read_all(world, entity).into()),
        (component, Some(field)) => Ok(world.read_field(entity, component, field)?),
    }
}

/// Of an object, only the keys that are `wanted` count, if there are any.
fn matches(actual: &Value, wanted: &Value, within: f64) -> bool {
    match (actual, wanted) {
        (Value::Record(actual), Value::Record(wanted)) if wanted.is_empty() => actual.is_empty(),
        (Value::Record(actual), Value::Record(wanted)) => wanted.iter().all(|(key, wanted)| {
            actual.get(key).is_some_and(|actual| matches(actual, wanted, within))
        }),
        (Value::List(actual), Value::List(wanted)) => {
            actual.len() == wanted.len()
                && actual.iter().zip(wanted).all(|(a, b)| matches(a, b, within))
        }
        _ => {
            let gap = actual.as_f64().zip(wanted.as_f64()).map(|(a, b)| (a - b).abs());
            actual == wanted || within > 0.0 && gap.is_some_and(|gap| gap <= within)
        }
    }
}

impl Test {
    fn passes(&self, actual: &Value) -> bool {
        match (self, actual) {
            (Self::Equals { wanted, within }, _) => matches(actual, wanted, *within),
            (Self::Above(least), _) => actual.as_f64().is_some_and(|number| number > *least),
            (Self::Below(most), _) => actual.as_f64().is_some_and(|number| number < *most),
            (Self::Contains(Value::Text(part)), Value::Text(text)) => text.contains(part),
            (Self::Contains(item), Value::List(items)) => {
                items.iter().any(|it| matches(it, item, 0.0))
            }
            (Self::Contains(_), _) => false,
        }
    }
}
