//! Turns Rust names into the names that files use.

use syn::Ident;
use syn::ext::IdentExt;

/// `shadow_map_size` becomes `shadowMapSize`.
pub(crate) fn camel_case(field: &Ident) -> String {
    let mut name = String::new();
    for word in field.unraw().to_string().split('_') {
        let mut letters = word.chars();
        if !name.is_empty() {
            name.extend(letters.next().into_iter().flat_map(char::to_uppercase));
        }
        name.extend(letters);
    }
    name
}

/// `SpaceBetween` becomes `space-between`, and `HDRImage` becomes `hdr-image`.
pub(crate) fn kebab_case(variant: &Ident) -> String {
    let letters: Vec<char> = variant.unraw().to_string().chars().collect();
    let mut name = String::new();
    for (at, letter) in letters.iter().enumerate() {
        let follows_word = at > 0 && letters[at - 1].is_lowercase();
        let starts_word = at > 0 && letters.get(at + 1).is_some_and(|next| next.is_lowercase());
        if letter.is_uppercase() && (follows_word || starts_word) {
            name.push('-');
        }
        name.extend(letter.to_lowercase());
    }
    name
}

#[cfg(test)]
mod tests {
    use syn::parse_quote;

    use super::*;

    #[test]
    fn names_follow_the_files_conventions() {
        assert_eq!(camel_case(&parse_quote!(shadow_map_size)), "shadowMapSize");
        assert_eq!(camel_case(&parse_quote!(r#loop)), "loop");
        assert_eq!(kebab_case(&parse_quote!(HStretch)), "h-stretch");
        assert_eq!(kebab_case(&parse_quote!(HDRImage)), "hdr-image");
        assert_eq!(kebab_case(&parse_quote!(Flat2D)), "flat2d");
    }
}
