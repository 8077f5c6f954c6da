//! The benchmark of the panels: what a frame of them costs in a large scene, against a small one.
//!
//! `cargo run -p modoki-editor --example panel_cost`
#![allow(clippy::disallowed_methods, reason = "it measures time")]

use std::error::Error;
use std::time::{Duration, Instant};

use modoki::assets::write_atomically;
use modoki_editor::__private::{Command, Editor, Op, Shell};
use modoki_editor::GameEditor;
use serde_json::json;
use tempfile::TempDir;

const SIZES: [usize; 2] = [1_000, 100_000];
const ROUNDS: u32 = 60;
const GOAL: f64 = 2.0;

/// What happens before each frame, which is not timed.
type Case = fn(&mut Editor, u32) -> Command;

const CASES: [(&str, Case); 3] = [
    ("still, with one selected", |_, _| select(0)),
    ("one dragged", |editor, round| {
        let fields = [("x", round)].into_iter().collect();
        let ops = vec![Op::set(editor.selection()[0], "Transform", fields)];
        Command::SceneMutate { path: None, ops, return_scene: false }
    }),
    ("playing, with a tenth turning", |_, _| Command::Step { ticks: None }),
];

struct Window {
    editor: Editor,
    shell: Shell,
    context: egui::Context,
    _project: TempDir,
}

fn select(group: usize) -> Command {
    Command::SetSelection { guids: vec![format!("Group {group}").as_str().into()], asset: None }
}

impl Window {
    /// The scene is roots with nine cubes each.
    fn with(entities: usize) -> Result<Self, Box<dyn Error>> {
        let guid = |at: usize| format!("{at:08x}-0000-4000-8000-000000000000");
        let entity = |at: usize| match (at / 10, at % 10) {
            (group, 0) => json!({ "traits": {
                "EntityAttributes": { "name": format!("Group {group}"), "guid": guid(at) },
                "Transform": { "x": group % 100 * 4, "z": group / 100 * 4 }, "Rotate3D": {} } }),
            (group, cube) => json!({ "traits": {
                "EntityAttributes": { "name": "Cube", "guid": guid(at), "parentId": guid(group * 10) },
                "Transform": { "y": cube }, "Renderable3DPrimitive": {} } }),
        };
        let scene = json!({ "entities": (0..entities).map(entity).collect::<Vec<_>>() });
        let project = TempDir::new()?;
        write_atomically(
            project.path().join("assets/main.scene.json"),
            scene.to_string().as_bytes(),
        )?;
        let (setup, context) = (GameEditor::default(), egui::Context::default());
        Shell::style(&context);
        let editor = Editor::open(&setup, Some(project.path()))?;
        Ok(Self { editor, shell: Shell::new(&setup), context, _project: project })
    }

    /// Lays the panels out and turns them into triangles.
    fn frame(&mut self) -> Duration {
        let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1600.0, 900.0));
        let input = egui::RawInput { screen_rect: Some(screen), ..Default::default() };
        let start = Instant::now();
        let mut output = self.context.run_ui(input, |ui| self.shell.lay_out(ui, &mut self.editor));
        output.textures_delta.clear();
        std::hint::black_box(self.context.tessellate(output.shapes, 1.0));
        start.elapsed()
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut windows = [Window::with(SIZES[0])?, Window::with(SIZES[1])?];
    println!(
        "| a frame of the panels, in ms | {} entities | {} | ratio | goal |",
        SIZES[0], SIZES[1]
    );
    println!("|---|--:|--:|--:|---|");
    for (name, case) in CASES {
        let mut times = [Vec::new(), Vec::new()];
        for round in 0..ROUNDS {
            for (window, times) in windows.iter_mut().zip(&mut times) {
                let command = case(&mut window.editor, round);
                window.editor.run_in(1, command)?;
                times.push(window.frame());
            }
        }
        let [small, large] = times.map(|mut times| {
            times.sort();
            [0, times.len() / 2].map(|at| times[at].as_secs_f64() * 1e3)
        });
        let ratio = large[0] / small[0];
        let verdict = if ratio <= GOAL { "met" } else { "**missed**" };
        let [small, large] =
            [small, large].map(|[least, median]| format!("{least:.2} ({median:.2})"));
        println!("| {name} | {small} | {large} | {ratio:.2} | at most {GOAL}: {verdict} |");
    }
    Ok(())
}
