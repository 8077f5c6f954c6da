//! Ties a clip's tracks to fields and entities, once, so that posing only samples and writes.

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use modoki_ecs::__private::FieldHandle;
use modoki_ecs::{Entity, FieldType, ReflectError, Registry, Value, World};

use super::KeyframeClip;
use super::clip::{Track, TrackKind};
use super::curve::{Interpolation, blend_colors, sample};
use crate::HashMap;
use crate::name_path::Target;

/// Gives the tracks of all clips that drive one field one number, for fades to pair them by.
#[derive(Default)]
pub(super) struct FieldIds(HashMap<[String; 3], usize>);

/// A clip whose fields have been looked up. All its animators share it.
pub(super) struct Program {
    clip: Arc<KeyframeClip>,
    /// The distinct paths of the tracks.
    paths: Vec<String>,
    /// By field id.
    channels: Vec<Channel>,
    /// Why the other tracks have none.
    problems: Vec<String>,
}

struct Channel {
    field_id: usize,
    track: usize,
    path: usize,
    sink: Sink,
    interpolation: Interpolation,
}

enum Sink {
    Field(FieldHandle, Spelling),
    /// `EntityAttributes.isActive`, which is in no component.
    Active,
}

/// How a sampled number becomes a field's value.
enum Spelling {
    Number,
    Whole,
    Color,
    Flag,
    Choice(Vec<Value>),
}

impl Program {
    pub(super) fn new(clip: Arc<KeyframeClip>, registry: &Registry, ids: &mut FieldIds) -> Self {
        let (mut paths, mut channels, mut problems) = (Vec::new(), Vec::new(), Vec::new());
        let mut path_indices = HashMap::default();
        for (at, track) in clip.tracks.iter().enumerate() {
            let sink = match Sink::of(track, registry) {
                Ok(sink) => sink,
                Err(problem) => {
                    problems.push(problem);
                    continue;
                }
            };
            let path = *path_indices.entry(&track.path).or_insert_with(|| {
                paths.push(track.path.clone());
                paths.len() - 1
            });
            let unused_id = ids.0.len();
            let key = [&track.path, &track.component, &track.field].map(String::clone);
            let field_id = *ids.0.entry(key).or_insert(unused_id);
            let interpolation = match (&sink, track.kind) {
                (Sink::Field(_, Spelling::Color), _) => Interpolation::Color,
                (Sink::Field(_, Spelling::Number | Spelling::Whole), TrackKind::Number) => {
                    Interpolation::Curve
                }
                _ => Interpolation::Step,
            };
            channels.push(Channel { field_id, track: at, path, sink, interpolation });
        }
        channels.sort_by_key(|channel| channel.field_id);
        Self { clip, paths, channels, problems }
    }

    fn sample(&self, channel: &Channel, time: f64) -> f64 {
        sample(&self.clip.tracks[channel.track].keys, time, channel.interpolation)
    }

    fn channel(&self, field_id: usize) -> Option<&Channel> {
        let at = self.channels.binary_search_by_key(&field_id, |channel| channel.field_id);
        at.ok().map(|at| &self.channels[at])
    }
}

impl Channel {
    fn blend(&self, from: f64, to: f64, weight: f64) -> f64 {
        match (self.interpolation, &self.sink) {
            (Interpolation::Step, _) if weight < 0.5 => from,
            (Interpolation::Step, _) => to,
            (Interpolation::Color, _) => blend_colors(from, to, weight),
            (_, Sink::Field(field, _)) if field.is_angle() => {
                from + ((to - from + PI).rem_euclid(TAU) - PI) * weight
            }
            _ => from + (to - from) * weight,
        }
    }
}

impl Sink {
    fn of(track: &Track, registry: &Registry) -> Result<Self, String> {
        let Track { component, field, kind, .. } = track;
        if component == "EntityAttributes" {
            return (field == "isActive").then_some(Self::Active).ok_or_else(|| {
                format!("`{component}.{field}` cannot be animated, though `isActive` can")
            });
        }
        let handle = registry.find(component).and_then(|info| FieldHandle::new(info, field));
        let handle = handle.map_err(|error| error.to_string())?;
        let spelling = Spelling::of(handle.field_type(), *kind).ok_or_else(|| {
            format!("`{component}.{field}` is not a number, a colour, a flag or a choice")
        })?;
        Ok(Self::Field(handle, spelling))
    }

    fn write(&self, world: &mut World, target: Entity, number: f64) -> Result<(), ReflectError> {
        let Self::Field(field, spelling) = self else {
            return Ok(world.set_active(target, number >= 0.5)?);
        };
        let value = match spelling {
            Spelling::Number => &Value::Number(number),
            Spelling::Whole | Spelling::Color => &Value::Integer((number.round() as i64).into()),
            Spelling::Flag => &Value::Bool(number >= 0.5),
            Spelling::Choice(names) => &names[(number.round() as usize).min(names.len() - 1)],
        };
        field.write(world, target, value)
    }
}

impl Spelling {
    fn of(field_type: &FieldType, kind: TrackKind) -> Option<Self> {
        use FieldType::{Any, Bool, Choice, Color, Integer, Number, OneOf};
        Some(match (field_type, kind) {
            (Bool, _) | (Any, TrackKind::Boolean) => Self::Flag,
            (Color, _) | (Integer | Number | Any, TrackKind::Color) => Self::Color,
            (Choice(names @ [_, ..]), _) => {
                Self::Choice(names.iter().map(|it| (*it).into()).collect())
            }
            (Integer, _) => Self::Whole,
            (Number | Any, _) => Self::Number,
            (OneOf(types), _) => {
                let mut offered = types.iter().filter_map(|inner| Self::of(inner, kind));
                return offered.clone().find(|it| it.kind() == kind).or_else(|| offered.next());
            }
            _ => return None,
        })
    }

    fn kind(&self) -> TrackKind {
        match self {
            Self::Number | Self::Whole => TrackKind::Number,
            Self::Color => TrackKind::Color,
            Self::Flag => TrackKind::Boolean,
            Self::Choice(_) => TrackKind::Enum,
        }
    }
}

/// The other clip of a fade.
#[derive(Clone, Copy)]
pub(super) enum Partner<'a> {
    None,
    /// It is fading out, and stands at `time`. `weight` is the share of the clip that fades in.
    Leaving {
        program: &'a Program,
        time: f64,
        weight: f64,
    },
    /// It is fading in, and writes the fields that both have.
    Arriving(&'a Program),
}

/// A clip on one animator.
pub(super) struct Binding {
    pub(super) program: Arc<Program>,
    /// For each of the program's paths.
    targets: Vec<Target>,
    /// The channels that have been reported.
    failed: Vec<usize>,
}

impl Binding {
    pub(super) fn new(program: Arc<Program>, world: &World, root: Entity) -> Self {
        program.problems.iter().for_each(|problem| warn(world, root, problem));
        Self { targets: vec![Target::default(); program.paths.len()], program, failed: Vec::new() }
    }

    pub(super) fn duration(&self) -> f64 {
        self.program.clip.duration()
    }

    pub(super) fn pose(
        &mut self,
        world: &mut World,
        root: Entity,
        time: f64,
        partner: Partner<'_>,
    ) {
        let program = &*self.program;
        for (at, channel) in program.channels.iter().enumerate() {
            let path = &program.paths[channel.path];
            let Some(target) = self.targets[channel.path].require(world, root, path, "Animator")
            else {
                continue;
            };
            let mut number = program.sample(channel, time);
            match partner {
                Partner::Arriving(other) if other.channel(channel.field_id).is_some() => continue,
                Partner::Leaving { program: other, time, weight } => {
                    if let Some(theirs) = other.channel(channel.field_id) {
                        number = channel.blend(other.sample(theirs, time), number, weight);
                    }
                }
                _ => {}
            }
            let written = number.is_finite().then(|| channel.sink.write(world, target, number));
            if !matches!(written, Some(Ok(()))) && !self.failed.contains(&at) {
                self.failed.push(at);
                let Track { component, field, .. } = &program.clip.tracks[channel.track];
                let problem = match written {
                    Some(Err(ReflectError::Entity(_))) => {
                        format!("{} has no {component}", world.describe(target))
                    }
                    Some(Err(error)) => error.to_string(),
                    _ => format!("the curve of `{component}.{field}` is not finite"),
                };
                warn(world, root, &problem);
            }
        }
    }
}

fn warn(world: &World, root: Entity, problem: &str) {
    world.warn(format!("{}: Animator skips a track: {problem}", world.describe(root)));
}
