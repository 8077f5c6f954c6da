//! The names in files, as a person would write them.

const INITIALS: &[&str] =
    &["ccd", "glb", "ao", "fov", "fps", "guid", "id", "npr", "pbr", "ui", "url", "uv"];

/// `Renderable3DPrimitive` is `Renderable 3D Primitive`.
pub(super) fn of_component(name: &str) -> String {
    words(name).join(" ")
}

/// `castShadow` is `Cast shadow`, and `isVisible` is `Visible`. It does not repeat its `group`.
pub(super) fn of_field(name: &str, group: Option<&str>) -> String {
    let mut words = words(name);
    let is_needless =
        |it: &str| it == "is" || group.is_some_and(|own| own.eq_ignore_ascii_case(it));
    if words.len() > 1 && is_needless(words[0]) {
        words.remove(0);
    }
    sentence(&words)
}

/// `space-between` is `Space between`. A name with capitals or signs stays as it is.
pub(super) fn of_choice(name: &str) -> String {
    match name {
        "" => "None".to_owned(),
        "2d" | "3d" => name.to_uppercase(),
        "srgb" => "sRGB".to_owned(),
        _ if name.chars().all(|it| it.is_lowercase() || it == '-') => sentence(&words(name)),
        _ => name.to_owned(),
    }
}

fn words(name: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for part in name.split(['-', '_', ' ']).filter(|part| !part.is_empty()) {
        let (letters, mut start): (Vec<_>, _) = (part.char_indices().collect(), 0);
        for (number, pair) in letters.windows(2).enumerate() {
            let ((_, before), (at, this)) = (pair[0], pair[1]);
            let starts_word = letters.get(number + 2).is_some_and(|(_, next)| next.is_lowercase());
            if this.is_uppercase() && (before.is_lowercase() || starts_word)
                || this.is_ascii_digit() && before.is_alphabetic()
            {
                words.push(&part[std::mem::replace(&mut start, at)..at]);
            }
        }
        words.push(&part[start..]);
    }
    words
}

fn sentence(words: &[&str]) -> String {
    let cased = |word: &&str| {
        let lower = word.to_lowercase();
        let is_initials = INITIALS.contains(&&*lower) || !word.chars().any(char::is_lowercase);
        if is_initials { word.to_uppercase() } else { lower }
    };
    let text = words.iter().map(cased).collect::<Vec<_>>().join(" ");
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_become_words_and_initials_stay_together() {
        let components = ["Renderable3DPrimitive", "UIElement", "NPRPostFX", "Größe2D"];
        let expected = ["Renderable 3D Primitive", "UI Element", "NPR Post FX", "Größe 2D"];
        assert_eq!(components.map(of_component), expected);
        let fields = ["isVisible", "flipY", "aoTextureUv", "shadowMapSize", "shadow", ""];
        let expected = ["Visible", "Flip Y", "AO texture UV", "Map size", "Shadow", ""];
        assert_eq!(fields.map(|name| of_field(name, Some("Shadow"))), expected);
        assert_eq!(["space-between", "AgX", "%"].map(of_choice), ["Space between", "AgX", "%"]);
    }
}
