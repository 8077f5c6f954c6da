//! `modoki mcp`, from a client that knows only the protocol.

use std::io::{BufRead, BufReader};
use std::process::{Child, ChildStdout, Stdio};

use base64::Engine as _;
use modoki::assets::Texture;

use super::*;

pub(super) struct Client {
    server: Child,
    replies: BufReader<ChildStdout>,
}

impl Client {
    pub(super) fn start(project: &Folder) -> Self {
        let mut server =
            project.modoki("mcp .").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut client = Self { replies: BufReader::new(server.stdout.take().unwrap()), server };
        let hello = json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": { "name": "test", "version": "1" } });
        assert_eq!(client.ask("initialize", hello)["serverInfo"]["name"], "modoki");
        client.say(json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }));
        client
    }

    fn say(&mut self, message: Json) {
        writeln!(self.server.stdin.as_mut().unwrap(), "{message}").unwrap();
    }

    fn ask(&mut self, method: &str, params: Json) -> Json {
        self.say(json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }));
        let mut line = String::new();
        self.replies.read_line(&mut line).unwrap();
        serde_json::from_str::<Json>(&line).unwrap()["result"].take()
    }

    pub(super) fn call(&mut self, tool: &str, arguments: Json) -> Json {
        self.ask("tools/call", json!({ "name": format!("modoki_{tool}"), "arguments": arguments }))
    }

    #[track_caller]
    pub(super) fn use_tool(&mut self, tool: &str, arguments: Json) -> Json {
        let result = self.call(tool, arguments);
        assert_eq!(result["isError"], false, "{result}");
        serde_json::from_str(result["content"][0]["text"].as_str().unwrap()).unwrap()
    }

    pub(super) fn hang_up(mut self) {
        drop(self.server.stdin.take());
        assert!(self.server.wait().unwrap().success());
    }
}

#[test]
fn a_client_builds_a_level_plays_it_and_gets_a_picture() {
    let project = Folder::with(&[("project.config.json", "{}")]);
    let mut client = Client::start(&project);
    let tools = client.ask("tools/list", json!({}))["tools"].take();
    let mutate =
        tools.as_array().unwrap().iter().find(|it| it["name"] == "modoki_mutate_scene").unwrap();
    assert_eq!(mutate["inputSchema"]["required"], json!(["ops"]));

    let solid = |name, transform: Json, color: u32, body| {
        let traits = json!({ "Transform": transform, "Renderable3DPrimitive": { "color": color },
            "RigidBody3D": { "bodyType": body }, "Collider3D": { "shape": "box" } });
        json!({ "op": "addEntity", "name": name, "traits": traits })
    };
    let floor = solid("Floor", json!({ "y": -0.5, "sx": 8, "sz": 8 }), 0x808080, "static");
    client.use_tool(
        "mutate_scene",
        json!({ "ops": [floor, solid("Crate", json!({ "y": 3 }), 0xff0000, "dynamic")] }),
    );
    let wrong =
        client.call("mutate_scene", json!({ "ops": [{ "op": "removeEntity", "entity": "Crat" }] }));
    assert!(
        wrong["isError"] == true && wrong.to_string().contains("did you mean `Crate`"),
        "{wrong}"
    );
    client.use_tool("save_all", json!({ "path": MAIN }));

    client.use_tool("play_control", json!({ "action": "step", "ticks": 180 }));
    let landed =
        client.use_tool("get_scene_state", json!({ "name": "Crate", "bounds": true }))["entities"]
            [0]
        .take();
    assert!((landed["traits"]["Transform"]["y"].as_f64().unwrap() - 0.5).abs() < 0.05, "{landed}");

    let picture = client.call("render_scene", json!({ "width": 640 }))["content"][0].take();
    let png = base64::prelude::BASE64_STANDARD.decode(picture["data"].as_str().unwrap()).unwrap();
    let side = |key: &str| landed["screen"][key].as_f64().unwrap() / 2.0;
    let at = (side("y") + side("h") / 2.0) as usize * 640 + (side("x") + side("w") / 2.0) as usize;
    let [red, green, ..] = Texture::decode(&png).unwrap().pixels()[at];
    assert!(picture["mimeType"] == "image/png" && red > 120 && green < 80, "{red} {green}");

    client.hang_up();
    assert!(!project.path(".modoki/editor.json").exists(), "its editor has ended with it");
}

#[test]
fn a_client_attaches_to_the_running_editor_and_leaves_it_running() {
    let project = Folder::for_forager();
    let (_editor, api) = headless(&project);
    let mut client = Client::start(&project);
    client.use_tool("create_entity", json!({ "spec": { "kind": "circle" } }));
    client.hang_up();
    assert_eq!(api.get("editor-state")["undo"]["undoLabel"], "Create Circle");
}
