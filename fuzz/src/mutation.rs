//! Changes JSON as a tree, since few changes of bytes get past its syntax.

use std::collections::BTreeSet;

use modoki_frame::Rng;
use serde_json::{Value as Json, json};

use crate::stage;

/// What comes before the JSON of a `.glb`: its header, and that of the first chunk.
const GLB_HEAD: usize = 20;

pub struct Mutator {
    /// The seeds' keys, and the names of all components and fields.
    words: Vec<String>,
    /// Values at the edges of what a field may take.
    extremes: Vec<Json>,
    seeds: Vec<Json>,
}

impl Mutator {
    pub fn new(seeds: &[Vec<u8>]) -> Self {
        let json_of = |seed| glb_parts(seed).map_or(seed, |(json, _)| json);
        let documents = |seed| serde_json::Deserializer::from_slice(json_of(seed)).into_iter();
        let seeds: Vec<Json> =
            seeds.iter().flat_map(|it| documents(it).map_while(Result::ok)).collect();
        let mut words = BTreeSet::new();
        let objects = seeds.iter().flat_map(nodes).filter_map(Json::as_object);
        words.extend(objects.flat_map(|object| object.keys().cloned()));
        let has_components = words.contains("traits") || words.contains("trait");
        for component in stage::registry().iter().filter(|_| has_components) {
            words.insert(component.name().to_owned());
            words.extend(component.fields().iter().map(|field| field.name.to_owned()));
        }
        let Json::Array(extremes) = json!([
            null,
            true,
            false,
            "",
            "é🦊İ",
            "0",
            "@member:^.1",
            [],
            [[]],
            [{}],
            {},
            0,
            -0.0,
            1,
            2,
            3,
            -1,
            0.5,
            255,
            256,
            65_535,
            65_536,
            1e-9,
            1e-300,
            5e-324,
            1e9,
            3e38,
            -3e38,
            1e39,
            1e308,
            -1e308,
            i32::MAX,
            i32::MIN,
            u32::MAX,
            1_u64 << 32,
            1_u64 << 53,
            i64::MIN,
            i64::MAX,
            u64::MAX,
        ]) else {
            unreachable!()
        };
        Self { words: words.into_iter().collect(), extremes, seeds }
    }

    /// `None` leaves it to libFuzzer, which changes bytes.
    pub fn mutant(&self, bytes: &[u8], seed: u32) -> Option<Vec<u8>> {
        let rng = &mut Rng::new(seed.into());
        if self.seeds.is_empty() || rng.chance(0.15) {
            return None;
        }
        if let Some((json, rest)) = glb_parts(bytes) {
            let json = self.changed(json, rng)?;
            return Some(glb(&json, rest));
        }
        self.changed(bytes, rng).or_else(|| {
            let mut lines: Vec<_> = bytes.split(|&it| it == b'\n').map(<[u8]>::to_vec).collect();
            let at = index(lines.len(), rng);
            lines[at] = self.changed(&lines[at], rng)?;
            Some(lines.join(&b'\n'))
        })
    }

    fn changed(&self, text: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
        let mut json: Json = serde_json::from_slice(text).ok()?;
        let (count, value) = (nodes(&json).count(), self.any_value(&json, rng));
        match node_mut(&mut json, index(count, rng))? {
            Json::Object(object) if rng.chance(0.9) => {
                let key = object.keys().nth(index(object.len(), rng)).cloned().unwrap_or_default();
                let word = rng.pick(&self.words)?.clone();
                match rng.int(0..6) {
                    0 => _ = object.remove(&key),
                    1 => _ = object.remove(&key).map(|moved| object.insert(word, moved)),
                    2 => _ = object.insert(word, value),
                    _ => {
                        let (key, value) = self.entry_like(object, rng).unwrap_or((word, value));
                        object.insert(key, value);
                    }
                }
            }
            Json::Array(items) if !items.is_empty() && rng.chance(0.9) => {
                let [one, other] = [(); 2].map(|()| index(items.len(), rng));
                match rng.int(0..4) {
                    0 => _ = items.remove(one),
                    1 => items.swap(one, other),
                    2 => items.insert(one, items[other].clone()),
                    _ => items.insert(one, value),
                }
            }
            // libFuzzer knows what the code has compared texts with.
            Json::String(text) if rng.chance(0.5) => {
                let (mut bytes, length) = (text.clone().into_bytes(), text.len());
                bytes.resize(length + 32, 0);
                let length = libfuzzer_sys::fuzzer_mutate(&mut bytes, length, length + 32);
                *text = String::from_utf8_lossy(&bytes[..length]).into_owned();
            }
            number @ Json::Number(_) if rng.chance(0.8) => {
                let numbers: Vec<_> = self.extremes.iter().filter(|it| it.is_number()).collect();
                let near = number.as_i64().map(|it| it.saturating_add(rng.int(-4..=4)).into());
                *number =
                    near.filter(|_| rng.chance(0.3)).or(rng.pick(&numbers).copied().cloned())?;
            }
            other => *other = value,
        }
        serde_json::to_vec(&json).ok()
    }

    fn any_value(&self, own: &Json, rng: &mut Rng) -> Json {
        let source = match rng.int(0..8) {
            0..3 => return self.extremes[index(self.extremes.len(), rng)].clone(),
            3 => return rng.pick(&self.words).cloned().into(),
            4..6 => own,
            _ => &self.seeds[index(self.seeds.len(), rng)],
        };
        nodes(source).nth(index(nodes(source).count(), rng)).cloned().unwrap_or_default()
    }

    /// An entry of an object in the seeds that has a key in common with `object`.
    fn entry_like(
        &self,
        object: &serde_json::Map<String, Json>,
        rng: &mut Rng,
    ) -> Option<(String, Json)> {
        let objects = nodes(rng.pick(&self.seeds)?).filter_map(Json::as_object);
        let alike: Vec<_> =
            objects.filter(|it| it.keys().any(|key| object.contains_key(key))).collect();
        let model = rng.pick(&alike)?;
        model.iter().nth(index(model.len(), rng)).map(|(key, value)| (key.clone(), value.clone()))
    }
}

fn index(count: usize, rng: &mut Rng) -> usize {
    rng.int(0..count.max(1) as i64) as usize
}

pub fn nodes(json: &Json) -> impl Iterator<Item = &Json> {
    let mut waiting = vec![json];
    std::iter::from_fn(move || {
        let node = waiting.pop()?;
        waiting.extend(node.as_array().into_iter().flatten());
        waiting.extend(node.as_object().into_iter().flat_map(|it| it.values()));
        Some(node)
    })
}

fn node_mut(json: &mut Json, at: usize) -> Option<&mut Json> {
    let mut waiting = vec![json];
    for _ in 0..at {
        match waiting.pop()? {
            Json::Array(items) => waiting.extend(items),
            Json::Object(object) => waiting.extend(object.values_mut()),
            _ => {}
        }
    }
    waiting.pop()
}

/// The JSON of a `.glb`, and the chunks after it.
fn glb_parts(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (head, body) = bytes.split_at_checked(GLB_HEAD).filter(|_| bytes.starts_with(b"glTF"))?;
    body.split_at_checked(u32::from_le_bytes(head[12..16].try_into().ok()?) as usize)
}

pub fn glb(json: &[u8], rest: &[u8]) -> Vec<u8> {
    let mut json = json.to_vec();
    json.resize(json.len().next_multiple_of(4), b' ');
    let numbers = [2, GLB_HEAD + json.len() + rest.len(), json.len()];
    let numbers = numbers.map(|it| (it as u32).to_le_bytes());
    [b"glTF", numbers.as_flattened(), b"JSON", &json, rest].concat()
}
