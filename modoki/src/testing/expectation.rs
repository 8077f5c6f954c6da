//! What a scenario says should hold.

use std::fmt;

use modoki_ecs::{FieldValue, Value};

use super::keys::Keys;

pub(super) struct Expectation {
    pub(super) subject: Subject,
    pub(super) tests: Vec<Test>,
}

pub(super) enum Subject {
    Field { entity: String, path: String },
    Count(String),
    Named(String),
    Pref(String),
    Journal { kind: String, payload: Option<Value> },
    Run(RunFact),
}

#[derive(FieldValue, Clone, Copy)]
pub(super) enum RunFact {
    Tick,
    Hash,
    Scene,
    Warnings,
    Quit,
}

pub(super) enum Test {
    Equals { wanted: Value, within: f64 },
    Above(f64),
    Below(f64),
    Contains(Value),
}

const SUBJECTS: [&str; 6] = ["entity", "count", "value", "pref", "journal", "run"];
const TESTS: [&str; 4] = ["equals", "above", "below", "contains"];

impl Expectation {
    pub(super) fn parse(value: &Value) -> Result<Self, String> {
        let keys =
            Keys::of(value, &[&SUBJECTS[..], &TESTS, &["field", "payload", "within"]].concat())?;
        let key = keys.one_of(&SUBJECTS)?;
        keys.only_with(key, &[("field", "entity"), ("payload", "journal")])?;
        let subject = match key {
            "entity" => {
                Subject::Field { entity: keys.required(key)?, path: keys.required("field")? }
            }
            "count" => Subject::Count(keys.required(key)?),
            "value" => Subject::Named(keys.required(key)?),
            "pref" => Subject::Pref(keys.required(key)?),
            "journal" => {
                Subject::Journal { kind: keys.required(key)?, payload: keys.optional("payload")? }
            }
            _ => Subject::Run(keys.required(key)?),
        };
        let (wanted, within) = (keys.optional("equals")?, keys.optional("within")?.unwrap_or(0.0));
        if wanted.is_none() {
            keys.only_with(key, &[("within", "equals")])?;
        }
        let tests = [
            wanted.map(|wanted| Test::Equals { wanted, within }),
            keys.optional("above")?.map(Test::Above),
            keys.optional("below")?.map(Test::Below),
            keys.optional("contains")?.map(Test::Contains),
        ];
        let tests: Vec<_> = tests.into_iter().flatten().collect();
        if tests.is_empty() {
            return Err(format!("it needs one of: {}", TESTS.join(", ")));
        }
        Ok(Self { subject, tests })
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Equals { wanted, within } if *within > 0.0 => {
                write!(f, "{wanted} within {within}")
            }
            Self::Equals { wanted, .. } => wanted.fmt(f),
            Self::Above(least) => write!(f, "above {least}"),
            Self::Below(most) => write!(f, "below {most}"),
            Self::Contains(part) => write!(f, "something that contains {part}"),
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Field { entity, path } => write!(f, "`{path}` of `{entity}`"),
            Self::Count(name) => write!(f, "the number of entities named `{name}`"),
            Self::Named(name) => write!(f, "the value `{name}`"),
            Self::Pref(key) => write!(f, "the pref `{key}`"),
            Self::Journal { kind, payload } => {
                write!(f, "the number of `{kind}` entries in the journal")?;
                payload.iter().try_for_each(|payload| write!(f, " with {payload}"))
            }
            Self::Run(fact) => write!(f, "the run's {}", fact.to_value()),
        }
    }
}
