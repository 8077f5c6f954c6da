//! The URIs that loaders read from beside an asset.

use modoki_ecs::Value;

use crate::{AssetSource, FileError, parse_json};

/// The header of a GLB file, and that of its first chunk, which is its JSON.
const GLB_HEADERS: usize = 20;

/// Its buffers and images. A file that is no glTF has none, and its loader says what is wrong.
pub(super) fn of_model(source: &dyn AssetSource, path: &str) -> Result<Vec<String>, FileError> {
    let start = source.read_start(path, GLB_HEADERS)?;
    let length =
        start.get(12..).and_then(<[u8]>::first_chunk).filter(|_| start.starts_with(b"glTF"));
    let json: Option<Value> = match length.map(|length| u32::from_le_bytes(*length) as usize) {
        None => parse_json(path, &source.read(path)?).ok(),
        Some(length) => {
            let end = GLB_HEADERS.saturating_add(length);
            let bytes = source.read_start(path, end)?;
            let mut chunk = bytes.get(GLB_HEADERS..end).unwrap_or_default();
            while let [unpadded @ .., 0] = chunk {
                chunk = unpadded;
            }
            parse_json(path, chunk).ok()
        }
    };
    let lists = ["buffers", "images"].map(|key| json.as_ref()?.get(key)?.as_list());
    let uris = lists.into_iter().flatten().flatten().filter_map(|it| it.get("uri")?.as_str());
    Ok(uris.map(str::to_owned).collect())
}

/// Its WGSL file.
pub(super) fn of_shader(path: &str, bytes: &[u8]) -> String {
    let json: Value = parse_json(path, bytes).unwrap_or_default();
    json.get("source").and_then(Value::as_str).map(str::to_owned).unwrap_or_else(|| {
        let name = path.rsplit('/').next().unwrap_or(path);
        format!("{}.wgsl", name.rsplitn(3, '.').last().unwrap_or_default().replace('%', "%25"))
    })
}
