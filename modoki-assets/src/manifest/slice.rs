//! Sprites, as a texture's sidecar describes them.

use modoki_ecs::{Guid, Value, ValueError};

/// The most pixels that a side of an image may have.
const LONGEST_SIDE: f64 = 16_384.0;

/// The part of a texture that a sprite shows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slice {
    /// The texture.
    pub texture: Guid,
    /// Its name in the sidecar. The whole image has none.
    pub name: String,
    /// x, y, width and height in pixels from the top left, or `None` for the whole image.
    pub rect: Option<[f64; 4]>,
    /// The width and height of the image that `rect` was measured on, if the sidecar says.
    pub sheet_size: Option<[f64; 2]>,
    /// Where it is cut, if it is drawn as nine slices.
    pub border: Option<SliceBorder>,
    /// UI pixels to one pixel of the border.
    pub border_scale: f64,
}

/// How far in from each edge a nine-slice image is cut, in its own pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the fields are the edges")]
pub struct SliceBorder {
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
}

impl Slice {
    /// The texture is filled in when its GUID is settled.
    pub(super) fn whole() -> Self {
        let (texture, name) = (Guid::from_u128(0), String::new());
        Self { texture, name, rect: None, sheet_size: None, border: None, border_scale: 1.0 }
    }

    /// Reads an item of `sprites`. Like the others here, an error starts with the key at fault.
    pub(super) fn read(sprite: &Value, sheet_size: Option<[f64; 2]>) -> Result<Self, String> {
        let rect = pixels(sprite, "rect", ["x", "y", "w", "h"])?.filter(|it| it[2] * it[3] > 0.0);
        let rect = Some(rect.ok_or("rect: a sprite needs one, with a `w` and an `h` above 0")?);
        let name = sprite.get("name").and_then(Value::as_str).unwrap_or_default().to_owned();
        Self { name, rect, sheet_size, ..Self::whole() }.with_border_of(sprite)
    }

    pub(super) fn with_border_of(self, holder: &Value) -> Result<Self, String> {
        let border = pixels(holder, "border", ["l", "r", "t", "b"])?
            .map(|[left, right, top, bottom]| SliceBorder { left, right, top, bottom });
        let border_scale = match holder.get("border").and_then(|it| it.get("scale")) {
            None | Some(Value::Null) => 1.0,
            Some(scale) => scale.as_f64().filter(|it| *it > 0.0).ok_or_else(|| {
                format!("border.scale: {}", ValueError::new("a number above 0", scale))
            })?,
        };
        Ok(Self { border, border_scale, ..self })
    }
}

/// The lengths in the object at `key`, where one that is left out is 0.
pub(super) fn pixels<const N: usize>(
    holder: &Value,
    key: &str,
    names: [&str; N],
) -> Result<Option<[f64; N]>, String> {
    let record = match holder.get(key) {
        None | Some(Value::Null) => return Ok(None),
        Some(Value::Record(record)) => record,
        Some(other) => return Err(format!("{key}: {}", ValueError::new("an object", other))),
    };
    let mut lengths = [0.0; N];
    for (length, name) in lengths.iter_mut().zip(names) {
        let Some(value) = record.get(name) else { continue };
        *length =
            value.as_f64().filter(|it| (0.0..=LONGEST_SIDE).contains(it)).ok_or_else(|| {
                let expected = format_args!("pixels from 0 to the limit of {LONGEST_SIDE} a side");
                format!("{key}.{name}: {}", ValueError::new(expected, value))
            })?;
    }
    Ok(Some(lengths))
}
