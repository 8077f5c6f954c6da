//! What a frame of the editor's panels costs in a large scene, against a small one.

use std::time::Duration;

use modoki_editor::__private::{Command, Editor, Op, Shell};
use modoki_editor::GameEditor;
use serde_json::json;
use tempfile::TempDir;

use crate::harness::{Checksum, Engine, Round, Unit, Workload, measure};

pub const NAME: &str = "a frame of the editor's panels";
const GOAL: f64 = 2.0;

/// What happens before each frame, which is not timed.
type Case = fn(&Editor, u32) -> Command;

const CASES: [(&str, Case); 3] = [
    ("still, with one selected", |_, _| select_first()),
    ("one dragged", |editor, round| {
        let fields = [("x", round)].into_iter().collect();
        let ops = vec![Op::set(editor.selection()[0], "Transform", fields)];
        Command::SceneMutate { path: None, ops, return_scene: false }
    }),
    ("playing, with a tenth turning", |_, _| Command::Step { ticks: None, seed: None }),
];

struct Window {
    editor: Editor,
    shell: Shell,
    context: egui::Context,
    _project: TempDir,
}

fn select_first() -> Command {
    Command::SetSelection { guids: vec!["Group 0".into()], asset: None }
}

/// Roots with nine cubes each.
fn scene(entities: usize) -> String {
    let guid = |at: usize| format!("{at:08x}-0000-4000-8000-000000000000");
    let entity = |at: usize| match (at / 10, at % 10) {
        (group, 0) => json!({ "traits": {
            "EntityAttributes": { "name": format!("Group {group}"), "guid": guid(at) },
            "Transform": { "x": group % 100 * 4, "z": group / 100 * 4 }, "Rotate3D": {} } }),
        (group, cube) => json!({ "traits": {
            "EntityAttributes": { "name": "Cube", "guid": guid(at), "parentId": guid(group * 10) },
            "Transform": { "y": cube }, "Renderable3DPrimitive": {} } }),
    };
    json!({ "entities": (0..entities).map(entity).collect::<Vec<_>>() }).to_string()
}

impl Window {
    fn with(entities: usize) -> Self {
        let project = TempDir::new().expect("there is a folder for temporary files");
        let assets = project.path().join("assets");
        std::fs::create_dir(&assets)
            .and_then(|()| std::fs::write(assets.join("main.scene.json"), scene(entities)))
            .expect("the scene can be written");
        let (setup, context) = (GameEditor::default(), egui::Context::default());
        Shell::style(&context);
        let mut editor = Editor::open(&setup, Some(project.path())).expect("it is a project");
        editor.run_in(1, select_first()).expect("the scene has a first group");
        Self { editor, shell: Shell::new(&setup), context, _project: project }
    }

    /// Lays the panels out and turns them into triangles.
    fn frame(&mut self) -> Vec<egui::ClippedPrimitive> {
        let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1600.0, 900.0));
        let input = egui::RawInput { screen_rect: Some(screen), ..Default::default() };
        let mut output = self.context.run_ui(input, |ui| self.shell.lay_out(ui, &mut self.editor));
        output.textures_delta.clear();
        self.context.tessellate(output.shapes, 1.0)
    }
}

fn rounds(entities: usize, case: Case) -> Round {
    let mut window = Window::with(entities);
    // The first frames size the panels, and show less than the rest.
    (0..3).for_each(|_| drop(window.frame()));
    let mut round = 0;
    Box::new(move |meter| {
        round += 1;
        let command = case(&window.editor, round);
        window.editor.run_in(1, command).expect("the command is valid");
        assert!(!meter.time(1, || window.frame()).is_empty());
        Checksum::Exact(window.editor.selection().len() as u64)
    })
}

/// Prints a table of its own, as it has no peer.
pub fn run(budget: Duration) -> Result<(), String> {
    println!("\n| {NAME} | 100,000 entities, µs | 1,000 | ratio | goal |\n|---|--:|--:|--:|---|");
    for (name, case) in CASES {
        let workload = Workload::new(name, Unit::Microseconds, &[])
            .with(Engine::Modoki, "large", move || rounds(100_000, case))
            .with(Engine::Modoki, "small", move || rounds(1_000, case));
        let results = measure(&workload, budget)?;
        let [large, small] =
            [0, 1].map(|at| format!("{:.0} ({:.0})", results[at].minimum, results[at].median));
        let ratio = results[0].minimum / results[1].minimum;
        let verdict = if ratio <= GOAL { "met" } else { "**missed**" };
        println!("| {name} | {large} | {small} | {ratio:.2} | at most {GOAL}: {verdict} |");
    }
    Ok(())
}
