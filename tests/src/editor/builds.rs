//! Builds through the API and MCP, with the stand-ins for the tools.

use std::fs;

use super::mcp::Client;
use super::*;
use crate::shipping::Rig;
use crate::support::MEADOW;

/// The project is the rig's folder itself, where a client looks for the editor.
fn open() -> (Rig, Running, Api) {
    let rig = Rig::new();
    rig.0.write(MAIN, MEADOW);
    rig.0.write("project.config.json", r#"{ "app": { "appId": "org.example.game" } }"#);
    let editor = Running::start(&mut rig.modoki("edit . --headless"));
    let api = Api::of(&rig.0);
    (rig, editor, api)
}

fn events_in(mut stream: TcpStream) -> Vec<(String, Json)> {
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    assert_contains(&reply[..200], "content-type: text/event-stream");
    let events = reply.split("event: ").skip(1).map(|event| event.split_once("\ndata: ").unwrap());
    let data = |rest: &str| serde_json::from_str(rest.lines().next().unwrap()).unwrap();
    events.map(|(name, rest)| (name.to_owned(), data(rest))).collect()
}

#[test]
fn a_build_streams_its_steps_and_its_result() {
    let (rig, _editor, api) = open();
    let follow = |request: &str| events_in(api.connect(request, &json!({})).unwrap());
    assert_eq!(api.get("build-status")["state"], "idle");
    let stranger = Api { port: api.port, token: "wrong".into() };
    assert_contains(&stranger.get("build?platform=web").to_string(), "Authorization");
    assert_contains(&api.get("build?platform=console").to_string(), "`desktop`");
    api.post("create-entity", json!({ "spec": { "kind": "circle" } }));
    assert_contains(&api.get("build?platform=web").to_string(), "unsaved work");

    let events = follow("GET build?platform=web&force=1&dev=1");
    assert!(
        events.contains(&("step".into(), json!({ "text": "Compiling the game" }))),
        "{events:?}"
    );
    assert!(
        events.contains(&("progress".into(), json!({ "done": 1, "total": 2, "text": "game" })))
    );
    let (name, result) = events.last().unwrap();
    assert_eq!((&**name, &result["ok"], &result["packed"]), ("done", &json!(true), &json!(1)));
    assert!(rig.0.path("dist/web/index.html").is_file());
    assert!(!fs::read_to_string(rig.0.path("tools/cargo.log")).unwrap().contains("--profile"));
    wait_until("the summary", || {
        api.get("console-logs").to_string().contains("Built for web").then_some(())
    });

    assert_eq!(follow("POST add-native-target?platform=android").last().unwrap().1["ok"], true);
    assert!(rig.0.path("native/android/app/build.gradle").is_file());
    assert_contains(&follow("GET add-native-target?platform=web")[0].1.to_string(), "needs none");
}

#[test]
fn a_client_that_reads_nothing_stalls_nothing_and_a_cancelled_build_ends_its_tools() {
    let (rig, editor, api) = open();
    // Far more than a socket holds, and then a compiler that works until it is ended.
    let script = "yes $(printf %02000d 0) | head -n 8000 >&2\n\
        sh -c 'trap \"touch $TOOLS/ended; exit\" TERM; touch $TOOLS/busy; sleep 120 & wait'";
    rig.0.write("tools/build", script);
    let appears = |name| wait_until(name, || fs::remove_file(rig.0.path(name)).ok());
    let stalled = api.connect("GET build?platform=desktop", &json!({})).unwrap();
    appears("tools/busy");
    assert_eq!(api.get("build-status")["step"], "Compiling the game");
    assert_contains(&api.get("build?platform=web").to_string(), "a build is running");
    assert_contains(
        &finish(&mut rig.modoki("build . --target web"), 1).stderr,
        "being built already",
    );
    api.post("cancel-build", json!({}));
    api.expect("build-status", "/state", json!("cancelled"));
    appears("tools/ended");
    assert_eq!(events_in(stalled).last().unwrap().1["state"], "cancelled");

    assert_eq!(api.get("build?platform=desktop&stream=false")["state"], "running");
    appears("tools/busy");
    api.post("exit", json!({}));
    editor.finish(0);
    appears("tools/ended");
}

#[test]
fn the_mcp_tools_give_a_builds_result_or_its_errors() {
    let (rig, _editor, _) = open();
    let mut client = Client::start(&rig.0);
    assert_eq!(client.use_tool("add_native_target", json!({ "platform": "ios" }))["state"], "done");
    assert_eq!(client.use_tool("build", json!({ "platform": "ios" }))["packed"], 1);
    assert_eq!(client.use_tool("get_build_status", json!({}))["platform"], "ios");
    rig.0.write("assets/scenes/torn.json", "{");
    let failure = client.call("build", json!({ "platform": "web" }));
    assert!(
        failure["isError"] == true && failure.to_string().contains("torn.json: line 1"),
        "{failure}"
    );
    client.hang_up();
}
