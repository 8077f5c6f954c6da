//! Helpers for messages that people read.

use std::fmt::Display;
use std::ops::RangeInclusive;

/// A type's name without its module paths: `Query<&mut Transform>`.
pub fn short_type_name(full: &str) -> String {
    let mut short = String::new();
    let mut path_start = 0;
    for piece in full.split("::") {
        short.truncate(path_start);
        let is_delimiter = |c: char| !(c.is_alphanumeric() || c == '_');
        path_start = short.len() + piece.rfind(is_delimiter).map_or(0, |at| at + 1);
        short.push_str(piece);
    }
    short.replace("'_, ", "")
}

/// The candidate that `wanted` is most likely a misspelling of, if any is close.
pub fn nearest<'a>(wanted: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wanted = wanted.to_lowercase();
    let allowed = wanted.len().div_ceil(3).min(4);
    known
        .into_iter()
        .filter(|name| name.len().abs_diff(wanted.len()) <= allowed)
        .map(|name| (strsim::osa_distance(&wanted, &name.to_lowercase()), name))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, name)| name)
}

/// `; did you mean ...?` for the end of a message, or nothing.
pub fn did_you_mean(nearest: Option<&str>) -> String {
    nearest.map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}

/// The warning for a number that has been replaced. It leaves the faulty value out, so one that
/// changes at every tick is still one warning.
pub fn out_of_range<N: Display>(name: impl Display, range: &RangeInclusive<N>, used: N) -> String {
    format!("{name} must be from {} to {}; {used} is used", range.start(), range.end())
}

/// What to do about a component's name that is not registered. A game's own name is often close to
/// one of the engine's, so a near name does not rule that out.
pub fn register_or_respell(name: &str, nearest: Option<&str>) -> String {
    let register = format!("it is the game's own, call `app.register::<{name}>()` in its setup");
    match nearest {
        Some(nearest) => format!("did you mean `{nearest}`? If {register}"),
        None => format!("if {register}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_cut_inside_generics_and_tuples() {
        let full = "ecs::query::Query<'_, (&mut a::b::Pos, core::option::Option<&c::Vel>), ()>";
        assert_eq!(short_type_name(full), "Query<(&mut Pos, Option<&Vel>), ()>");
    }

    #[test]
    fn only_close_names_are_suggested() {
        let known = ["Transform", "Camera", "Light"];
        assert_eq!(nearest("transfrom", known), Some("Transform"));
        assert_eq!(nearest("RigidBody", known), None);
    }
}
