//! Prints JSON with one field to a line, two spaces to a level, and a line feed at the end.

use modoki_ecs::Value;

/// `serde_json` refuses to read containers that are nested deeper.
const DEEPEST: usize = 127;

/// `None` if it nests too deep.
pub(super) fn print(file: &Value) -> Option<Vec<u8>> {
    let mut out = Vec::new();
    value(&mut out, file, 0)?;
    out.push(b'\n');
    Some(out)
}

fn value(out: &mut Vec<u8>, value: &Value, depth: usize) -> Option<()> {
    let is_container = |value: &Value| matches!(value, Value::List(_) | Value::Record(_));
    match value {
        _ if is_container(value) && depth == DEEPEST => None,
        Value::Record(fields) if !fields.is_empty() => {
            block(out, *b"{}", fields.iter().map(|(key, field)| (Some(key), field)), depth)
        }
        Value::List(items) if items.iter().any(is_container) => {
            block(out, *b"[]", items.iter().map(|item| (None, item)), depth)
        }
        // A list of plain values is one field, so it takes one line.
        Value::List(items) => {
            out.push(b'[');
            for (at, item) in items.iter().enumerate() {
                out.extend(if at == 0 { &b""[..] } else { b", " });
                serde_json::to_writer(&mut *out, item).ok()?;
            }
            out.push(b']');
            Some(())
        }
        _ => serde_json::to_writer(out, value).ok(),
    }
}

fn block<'a>(
    out: &mut Vec<u8>,
    [open, close]: [u8; 2],
    items: impl Iterator<Item = (Option<&'a str>, &'a Value)>,
    depth: usize,
) -> Option<()> {
    let new_line = |out: &mut Vec<u8>, depth: usize| {
        out.push(b'\n');
        out.resize(out.len() + 2 * depth, b' ');
    };
    for (at, (key, item)) in items.enumerate() {
        out.push(if at == 0 { open } else { b',' });
        new_line(out, depth + 1);
        if let Some(key) = key {
            serde_json::to_writer(&mut *out, key).ok()?;
            out.extend(b": ");
        }
        value(out, item, depth + 1)?;
    }
    new_line(out, depth);
    out.push(close);
    Some(())
}
