//! The table, in Markdown.

use super::measure::Measured;
use super::{Engine, Goal, Unit, Workload};

pub const HEADER: &str = "\
| workload | unit | Modoki | Bevy | hecs | Bevy ÷ Modoki | hecs ÷ Modoki | goal |
|---|---|--:|--:|--:|--:|--:|---|";

pub fn row(workload: &Workload, results: &[Measured]) -> String {
    let best = |is_wanted: &dyn Fn(Engine) -> bool| {
        let wanted = results.iter().filter(|result| is_wanted(result.engine));
        wanted.min_by(|a, b| a.minimum.total_cmp(&b.minimum))
    };
    let of = |engine| best(&|candidate| candidate == engine);
    let ours = of(Engine::Modoki).expect("every workload runs on Modoki").minimum;
    let speedup = |peer: Option<Engine>| {
        let peer = peer.map_or_else(|| best(&|engine| engine != Engine::Modoki), of);
        peer.map(|peer| peer.minimum / ours)
    };

    let [modoki, bevy, hecs] =
        [Engine::Modoki, Engine::Bevy, Engine::Hecs].map(|it| of(it).map(cell).unwrap_or_default());
    let [over_bevy, over_hecs] = [Engine::Bevy, Engine::Hecs]
        .map(|peer| speedup(Some(peer)).map(figure).unwrap_or_default());
    let verdict = |goal: &Goal| {
        let (text, is_met) = match *goal {
            Goal::Faster(times, peer) => {
                (format!("{times}× {}", name(peer)), speedup(peer).is_some_and(|it| it >= times))
            }
            Goal::Within(times, peer) => (
                format!("within {times} of {}", name(peer)),
                speedup(peer).is_some_and(|it| it * times >= 1.0),
            ),
            Goal::AtMost(limit) => (format!("at most {limit}"), ours <= limit),
        };
        format!("{text}: {}", if is_met { "met" } else { "**missed**" })
    };
    let goals = workload.goals.iter().map(verdict).collect::<Vec<_>>().join("; ");
    let unit = match workload.unit {
        Unit::Nanoseconds => "ns",
        Unit::Microseconds => "µs",
        Unit::Bytes => "bytes",
    };
    let name = &workload.name;
    format!(
        "| {name} | {unit} | {modoki} | {bevy} | {hecs} | {over_bevy} | {over_hecs} | {goals} |"
    )
}

pub fn variant_rows(results: &[Measured]) -> String {
    let row = |result: &Measured| {
        let [modoki, bevy, hecs] = [Engine::Modoki, Engine::Bevy, Engine::Hecs]
            .map(|engine| if engine == result.engine { cell(result) } else { String::new() });
        format!("| · {} | | {modoki} | {bevy} | {hecs} | | | |", result.label)
    };
    results.iter().map(row).collect::<Vec<_>>().join("\n")
}

fn name(peer: Option<Engine>) -> &'static str {
    match peer {
        None => "the best",
        Some(Engine::Modoki) => "Modoki",
        Some(Engine::Bevy) => "Bevy",
        Some(Engine::Hecs) => "hecs",
        Some(Engine::Rapier) => "rapier",
    }
}

fn cell(result: &Measured) -> String {
    format!("{} ({})", figure(result.minimum), figure(result.median))
}

/// Three significant digits, or the whole part if that is longer.
fn figure(number: f64) -> String {
    let decimals = (2.0 - number.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{number:.decimals$}")
}
