//! The GLB container: a header, a chunk of JSON and a chunk of bytes.

use super::{Outcome, refuse};

const MAGIC: &[u8] = b"glTF";
const JSON: &[u8] = b"JSON";
const BINARY: &[u8] = b"BIN\0";

pub(super) fn is_glb(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// The JSON of a `.gltf` or `.glb` file, and the latter's bytes.
pub(super) fn split(bytes: &[u8]) -> Outcome<(&[u8], Option<&[u8]>)> {
    if bytes.starts_with(b"version https://git-lfs") {
        refuse!("it is a Git LFS pointer; fetch the model with `git lfs pull`");
    } else if bytes.starts_with(b"Kaydara FBX") || bytes.starts_with(b"; FBX") {
        refuse!("it is an FBX file; export it as glTF");
    } else if !is_glb(bytes) {
        return Ok((bytes, None));
    }
    let (Some(version), Some(length)) = (word(bytes, 4), word(bytes, 8)) else {
        refuse!("it is cut short in its header");
    };
    if version != 2 {
        refuse!("it is GLB version {version}, and only version 2 can be read");
    }
    let Some(mut rest) = bytes.get(12..length) else {
        refuse!("its header gives it {length} bytes, and it has {}", bytes.len());
    };
    let (mut json, mut binary) = (None, None);
    while let (Some(length), Some((header, after))) = (word(rest, 0), rest.split_at_checked(8)) {
        let Some((chunk, after)) = after.split_at_checked(length) else {
            refuse!("a chunk of {length} bytes runs past its end");
        };
        match &header[4..] {
            JSON => _ = json.get_or_insert(chunk),
            BINARY => _ = binary.get_or_insert(chunk),
            _ => {}
        }
        rest = after;
    }
    let Some(mut json) = json else { refuse!("it has no JSON chunk") };
    // Some exporters pad with zeros where there should be spaces.
    while let [start @ .., 0] = json {
        json = start;
    }
    Ok((json, binary))
}

pub(super) fn join(json: &[u8], binary: &[u8]) -> Vec<u8> {
    let mut file = [MAGIC, &2_u32.to_le_bytes(), &[0; 4]].concat();
    for (kind, chunk, padding) in [(JSON, json, b' '), (BINARY, binary, 0)] {
        if !chunk.is_empty() {
            file.extend((chunk.len().next_multiple_of(4) as u32).to_le_bytes());
            file.extend_from_slice(kind);
            file.extend_from_slice(chunk);
            file.resize(file.len().next_multiple_of(4), padding);
        }
    }
    let length = (file.len() as u32).to_le_bytes();
    file[8..12].copy_from_slice(&length);
    file
}

fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}
