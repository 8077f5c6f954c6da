//! Cutting a sheet into sprites, and making flipbooks of them.

use modoki::assets::{EntryKind, Texture};
use modoki::ecs::{Guid, Record, Value};
use modoki::scene::__private::random_guid;

use super::Editor;
use crate::command::Done;
use crate::json;
use crate::refusal::{Reason, Result};

pub(crate) const MOST_SPRITES: u64 = 4096;

impl Editor {
    pub(super) fn slice_sheet(
        &mut self,
        typed: &str,
        columns: u32,
        rows: u32,
        cell_size: Option<[u32; 2]>,
    ) -> Result<Done> {
        let (path, meta) = (self.folder.resolve_asset(typed)?, self.read_meta(typed)?);
        let texture = Texture::decode(&self.folder.read(&path)?);
        let texture =
            texture.map_err(|error| Reason::Invalid.because(format!("`{path}`: {error}")))?;
        let (width, height) = (texture.width(), texture.height());
        let fits = (1..=width).contains(&columns) && (1..=height).contains(&rows);
        if !fits || u64::from(columns) * u64::from(rows) > MOST_SPRITES {
            return Err(Reason::Invalid.because(format!(
                "{width}x{height} pixels cannot be cut into {columns}x{rows} sprites; \
                 there may be {MOST_SPRITES}, of a pixel or more"
            )));
        }
        let [widest, tallest] = [width / columns, height / rows];
        let [cell_width, cell_height] = cell_size.unwrap_or([widest, tallest]);
        if !(1..=widest).contains(&cell_width) || !(1..=tallest).contains(&cell_height) {
            return Err(Reason::Invalid.because(format!(
                "{columns}x{rows} cells of {cell_width}x{cell_height} do not fit in {width}x{height} pixels"
            )));
        }
        let mut old = meta.get("sprites").and_then(Value::as_list).unwrap_or_default().to_vec();
        let mut sprites = Vec::new();
        for cell in 0..columns * rows {
            let (x, y) = (cell % columns * cell_width, cell / columns * cell_height);
            let rect =
                Record::from_iter([("x", x), ("y", y), ("w", cell_width), ("h", cell_height)]);
            let (name, rect) = (format!("{}_{cell}", path.stem_and_ending().0), Value::from(rect));
            let same_cell = old.iter().position(|it| it.get("rect") == Some(&rect));
            let same_name =
                || old.iter().position(|it| it.get("name").and_then(Value::as_str) == Some(&name));
            let mut sprite = match same_cell.or_else(same_name).map(|at| old.remove(at)) {
                Some(Value::Record(sprite)) => sprite,
                _ => Record::from_iter([("guid", random_guid().to_string()), ("name", name)]),
            };
            sprite.insert("rect", rect);
            sprites.push(sprite.into());
        }
        let patch = Record::from_iter([
            ("type", meta.get("type").cloned().unwrap_or_else(|| "2d".into())),
            ("spriteSheet", Record::from_iter([("width", width), ("height", height)]).into()),
            ("sprites", Value::List(sprites)),
        ]);
        let mut done = self.write_meta(typed, &patch, None)?;
        let gone = old.iter().filter_map(|sprite| sprite.get("name"));
        done.warnings.extend(gone.map(|name| format!("`{path}` no longer has the sprite {name}")));
        Ok(done)
    }

    pub(super) fn make_flipbook(
        &mut self,
        path: &str,
        clip: String,
        frames: &[Guid],
        fps: Option<f64>,
    ) -> Result<Done> {
        let path = self.folder.resolve_asset(path)?;
        let fps = fps.unwrap_or(12.0);
        if self.folder.kind_of(&path) != EntryKind::SpriteAnim {
            return Err(
                Reason::Invalid.because(format!("`{path}` must end with `.spriteanim.json`"))
            );
        } else if frames.is_empty() || clip.is_empty() || !(fps.is_finite() && fps > 0.0) {
            return Err(Reason::Invalid.because("a clip needs a name, a frame, and `fps` above 0"));
        }
        let frames: Vec<String> = frames.iter().map(Guid::to_string).collect();
        let fault = frames.iter().find_map(|frame| self.manifest().check("sprite", frame).err());
        fault.map_or(Ok(()), |fault| Err(Reason::Invalid.because(fault)))?;

        let fresh = Record::from_iter([("id", random_guid().to_string())]);
        let mut flipbook = self.read_object(&path)?.unwrap_or(fresh);
        let frames = Value::List(frames.into_iter().map(Value::from).collect());
        let fields = Record::from_iter([("frames", frames), ("fps", fps.into())]);
        json::merge(
            &mut flipbook,
            &Record::from_iter([("clips", Record::from_iter([(clip, fields)]))]),
        );
        self.write_object(&format!("Change {}", path.name()), &path, &flipbook, None)
    }
}
