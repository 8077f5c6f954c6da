//! Reads `.timeline.json`.

use std::ops::Range;

use modoki_assets::{AssetLoader, LoadContext, LoadError};
use modoki_ecs::{AssetRef, FieldValue, Record, Value, ValueError};
use modoki_frame::Action;
use modoki_scene::Prefab;

use super::{ClipBlock, Control, Cue, Happening, Timeline, span};
use crate::reading::{duration, each_item, read_object, required};

pub(crate) struct TimelineLoader;

#[derive(FieldValue, Default)]
struct WrittenTrack {
    target: String,
    muted: bool,
    #[field(name = "type")]
    kind: Option<TrackKind>,
}

#[derive(FieldValue, Clone, Copy)]
enum TrackKind {
    Animation,
    Signal,
    Audio,
    Activation,
    Control,
}

/// The keys of every kind of item. Each kind reads its own.
#[derive(FieldValue, Default)]
struct Item {
    t: Option<f64>,
    start: Option<f64>,
    end: Option<f64>,
    duration: Option<f64>,
    clip: Option<String>,
    scrub: Option<bool>,
    action: Option<String>,
    params: Value,
    prefab: AssetRef<Prefab>,
    transform: Value,
    particle: bool,
    subdirector: bool,
}

impl AssetLoader for TimelineLoader {
    type Asset = Timeline;

    async fn load(&self, context: &mut LoadContext) -> Result<Timeline, LoadError> {
        let file = read_object(context).await?;
        let mut timeline = Timeline::new(duration(context, &file, 5.0));
        each_item(context, (&file, ""), "tracks", |context, track: WrittenTrack, written| {
            let (kind, target) = (required(track.kind, "type")?, &track.target);
            let list = match kind {
                _ if track.muted => return Ok(()),
                TrackKind::Animation | TrackKind::Control => "clips",
                TrackKind::Signal => "markers",
                TrackKind::Audio => "cues",
                TrackKind::Activation => {
                    // With no spans, the target is never on.
                    timeline.activations_of(target);
                    "spans"
                }
            };
            each_item(context, written, list, |context, item: Item, (written, _)| {
                item.add_to(&mut timeline, kind, target, written, context)
            });
            Ok(())
        });
        Ok(timeline)
    }
}

impl Item {
    fn add_to(
        self,
        timeline: &mut Timeline,
        kind: TrackKind,
        target: &str,
        written: &Value,
        context: &mut LoadContext,
    ) -> Result<(), LoadError> {
        match kind {
            TrackKind::Animation => {
                let (span, name) = (self.span()?, required(self.clip, "clip")?);
                let is_scrubbed = self.scrub.unwrap_or(true);
                timeline.add_clip(target, ClipBlock { span, name, is_scrubbed });
            }
            TrackKind::Signal => {
                let name = required(self.action.filter(|name| !name.is_empty()), "action")?;
                let mut params = object(self.params, "params")?;
                let action = Action::new(name).with_payload(params.remove("payload"));
                let signal = Happening::Signal(action.with_params(params));
                timeline.add_moment(target, required(self.t, "t")?, signal);
            }
            TrackKind::Audio => {
                let (time, cue) = (required(self.t, "t")?, Cue::from_value(written)?);
                context.depend_on(required(Some(&cue.clip).filter(|it| !it.is_none()), "clip")?);
                timeline.add_moment(target, time, Happening::Cue(cue));
            }
            TrackKind::Activation => {
                let (start, end) = (required(self.start, "start")?, required(self.end, "end")?);
                timeline.activations_of(target).push(forwards(start, end)?);
            }
            TrackKind::Control => {
                let span = self.span()?;
                let control = if !self.prefab.is_none() {
                    context.depend_on(&self.prefab);
                    Control::Prefab(self.prefab, object(self.transform, "transform")?)
                } else if self.particle {
                    Control::Particles
                } else if self.subdirector {
                    Control::Subdirector
                } else {
                    return Err("it has none of `prefab`, `particle` and `subdirector`".into());
                };
                timeline.add_block(target, span, control);
            }
        }
        Ok(())
    }

    fn span(&self) -> Result<Range<f64>, LoadError> {
        let start = required(self.start, "start")?;
        forwards(start, start + self.duration.unwrap_or(f64::INFINITY))
    }
}

fn forwards(start: f64, end: f64) -> Result<Range<f64>, LoadError> {
    if end < start { Err("it ends before it starts".into()) } else { Ok(span(start..end)) }
}

fn object(value: Value, key: &str) -> Result<Record, ValueError> {
    match value {
        Value::Null => Ok(Record::new()),
        Value::Record(record) => Ok(record),
        other => Err(ValueError::new(format_args!("an object as `{key}`"), &other)),
    }
}
