/// Whether the bytes of a JSON file have a comment, which a save would lose.
pub fn has_comments(bytes: &[u8]) -> bool {
    let units = |unit: fn([u8; 2]) -> u16| bytes.as_chunks().0.iter().copied().map(unit);
    match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => has_slash(units(u16::from_le_bytes)),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => has_slash(units(u16::from_be_bytes)),
        _ => has_slash(bytes.iter().copied().map(u16::from)),
    }
}

/// Outside its strings, JSON has no other use for one.
fn has_slash(mut units: impl Iterator<Item = u16>) -> bool {
    let mut is_in_string = false;
    while let Some(unit) = units.next() {
        match u8::try_from(unit) {
            Ok(b'"') => is_in_string = !is_in_string,
            Ok(b'\\') => _ = units.next(),
            Ok(b'/') if !is_in_string => return true,
            _ => {}
        }
    }
    false
}
