use modoki_assets::{AssetLoader, LoadContext, LoadError};
use modoki_ecs::{AssetKind, FieldValue, Guid, Record, Setters, Value, ValueError};
use modoki_paint::Sprite;

use crate::TOLERANCE;
use crate::reading::{leave_out, read_object};

/// Named [`Flipbook`]s, of which the first is the default: a `.spriteanim.json` file, or made in
/// code.
///
/// ```
/// use modoki_anim::{Flipbook, FlipbookMode, Flipbooks};
/// use modoki_ecs::Guid;
/// use modoki_paint::Sprite;
///
/// let blink = Flipbook::new([Sprite::Circle, Sprite::Square], 4.0).with_mode(FlipbookMode::Once);
/// let file = Flipbooks::default().with_clip("blink", blink).to_bytes(Guid::derive("eye"));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flipbooks {
    clips: Vec<(String, Flipbook)>,
    /// The names of those in its file that were faulty.
    left_out: Vec<String>,
}

/// Sprites that are shown one after another.
#[derive(FieldValue, Setters, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flipbook {
    /// The sprites, in order.
    pub frames: Vec<Sprite>,
    /// Frames a second.
    #[field(range = 1.0..=60.0)]
    pub fps: f64,
    /// What comes after the last frame.
    pub mode: FlipbookMode,
    /// How often it repeats before it ends. 0 is for ever.
    pub cycles: u32,
}

/// What comes after a [`Flipbook`]'s last frame.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FlipbookMode {
    /// It stays.
    Once,
    /// The first. This is the default.
    #[default]
    Loop,
    /// The others, backwards.
    #[field(name = "pingpong")]
    PingPong,
}

impl Default for Flipbook {
    fn default() -> Self {
        Self::new([], 12.0)
    }
}

impl Flipbook {
    /// An endless loop.
    pub fn new(frames: impl IntoIterator<Item = Sprite>, fps: f64) -> Self {
        Self { frames: frames.into_iter().collect(), fps, mode: FlipbookMode::Loop, cycles: 0 }
    }

    /// What it shows after `time` seconds, if it has any frames.
    pub fn frame_at(&self, time: f64) -> Option<&Sprite> {
        let (step, last) = (self.step_at(time), self.frames.len().checked_sub(1)? as u64);
        let index = match (self.mode, self.has_ended_at(time)) {
            (FlipbookMode::PingPong, true) => 0,
            (_, true) => last,
            (FlipbookMode::PingPong, false) => {
                last - (step % self.period()).abs_diff(last).min(last)
            }
            (_, false) => step % self.period(),
        };
        self.frames.get(index as usize)
    }

    pub(super) fn has_ended_at(&self, time: f64) -> bool {
        let cycles = if self.mode == FlipbookMode::Once { 1 } else { u64::from(self.cycles) };
        cycles > 0 && self.step_at(time) / self.period() >= cycles
    }

    fn step_at(&self, time: f64) -> u64 {
        ((time + TOLERANCE) * self.fps) as u64
    }

    fn period(&self) -> u64 {
        let count = self.frames.len() as u64;
        if self.mode == FlipbookMode::PingPong { count.saturating_sub(1) * 2 } else { count }.max(1)
    }
}

impl AssetKind for Flipbooks {
    const NAME: &str = "spriteanim";
}

impl Flipbooks {
    /// Returns them with this clip, in the place of any of its name.
    #[must_use]
    pub fn with_clip(mut self, name: impl Into<String>, clip: Flipbook) -> Self {
        let name = name.into();
        match self.clips.iter_mut().find(|(present, _)| *present == name) {
            Some((_, present)) => *present = clip,
            None => self.clips.push((name, clip)),
        }
        self
    }

    /// The clips and their names, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Flipbook)> {
        self.clips.iter().map(|(name, clip)| (&**name, clip))
    }

    /// The clip of this name. The empty name is the first.
    pub fn get(&self, name: &str) -> Option<&Flipbook> {
        self.find(name).map(|(_, clip)| clip)
    }

    pub(super) fn find(&self, name: &str) -> Option<(&str, &Flipbook)> {
        self.iter().find(|(own, _)| name.is_empty() || *own == name)
    }

    /// Whether loading has warned of the clip that `name` would stand for.
    pub(super) fn has_left_out(&self, name: &str) -> bool {
        self.left_out.iter().any(|own| name.is_empty() || own == name)
    }

    /// A new `.spriteanim.json` file with this GUID: one frame to a line, and no defaults.
    pub fn to_bytes(&self, id: Guid) -> Vec<u8> {
        let defaults = Flipbook::default().to_value();
        let spell = |(name, clip): (&str, &Flipbook)| {
            let mut fields = clip.to_value();
            if let Value::Record(fields) = &mut fields {
                fields.retain(|key, value| defaults.get(key) != Some(value));
            }
            (name.to_owned(), fields)
        };
        let clips: Record = self.iter().map(spell).collect();
        let file =
            Record::from_iter([("id", Value::from(id.to_string())), ("clips", clips.into())]);
        let mut bytes = serde_json::to_vec_pretty(&Value::from(file)).expect("every value is JSON");
        bytes.push(b'\n');
        bytes
    }
}

pub(super) struct FlipbookLoader;

impl AssetLoader for FlipbookLoader {
    type Asset = Flipbooks;

    async fn load(&self, context: &mut LoadContext) -> Result<Flipbooks, LoadError> {
        let file = read_object(context).await?;
        let clips = match file.get("clips") {
            None => &Record::new(),
            Some(Value::Record(clips)) => clips,
            Some(other) => return Err(ValueError::new("an object as `clips`", other).into()),
        };
        let (mut set, spelling) = (Flipbooks::default(), Flipbook::field_type());
        for (name, written) in clips.iter() {
            let place = format!("clips.{name}");
            match Flipbook::from_value(written) {
                Ok(clip) if clip.fps > 0.0 => {
                    context.depend_on_field(&spelling, written);
                    set.clips.push((name.to_owned(), clip));
                }
                Ok(clip) => {
                    leave_out(context, &place, format_args!("`fps` is {}, not above 0", clip.fps))
                }
                Err(error) => leave_out(context, &place, error),
            }
            if set.clips.last().is_none_or(|(last, _)| last != name) {
                set.left_out.push(name.to_owned());
            }
            for key in spelling.unknown_keys(written) {
                context.warn(format_args!("`{place}.{key}` is not frames, fps, mode or cycles"));
            }
        }
        Ok(set)
    }
}
