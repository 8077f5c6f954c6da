//! Finds the entities that a line is about.

use modoki::assets::__private::guids_in;
use modoki::ecs::{Guid, World};

use crate::console::Line;
use crate::which::{entity_of, guid_of};

const MOST: usize = 8;

/// Those that are in `world`, the most certain first. A name stands for all that have it.
pub(super) fn mentions(line: &Line, world: &World) -> Vec<Guid> {
    let spelled = line.entity.into_iter().chain(guids_in(line.text.as_bytes()));
    let mut found = Vec::new();
    let mut add = |guid: Guid| {
        if found.len() < MOST && !found.contains(&guid) {
            found.push(guid);
        }
    };
    let spelled: Vec<_> = spelled.filter(|guid| entity_of(world, *guid).is_some()).collect();
    spelled.iter().copied().for_each(&mut add);
    for name in line.text.split("entity \"").skip(1).filter_map(unquoted) {
        let named = || world.hierarchy().find_all_by_name(&name).map(|it| guid_of(world, it));
        if !named().any(|guid| spelled.contains(&guid)) {
            named().take(MOST).for_each(&mut add);
        }
    }
    found
}

/// The text up to the closing quote, as it was before `{:?}` escaped it.
fn unquoted(text: &str) -> Option<String> {
    let (mut letters, mut name) = (text.chars(), String::new());
    loop {
        name.push(match letters.next()? {
            '"' => return Some(name),
            '\\' => match letters.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'u' => {
                    let digits: String =
                        letters.by_ref().skip(1).take_while(|it| *it != '}').collect();
                    char::from_u32(u32::from_str_radix(&digits, 16).ok()?)?
                }
                other => other,
            },
            letter => letter,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_comes_back_from_its_quotes() {
        for name in ["Crate", "The \"big\" one", "a\\b\tc", "é\u{200d}蛙"] {
            assert_eq!(unquoted(&format!("{name:?}: a \"fault\"")[1..]).as_deref(), Some(name));
        }
        assert_eq!(unquoted("never closed\\"), None);
    }
}
