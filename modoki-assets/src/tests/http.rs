use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::time::Duration;

use modoki_ecs::AssetRef;
use modoki_tasks::Pool;

use super::rig::*;
use super::*;

/// Serves this many requests on loopback, and returns the server's URL.
fn serve(requests: usize) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten().take(requests) {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let (status, body, claimed) = match head[0].split(' ').nth(1).unwrap() {
                "/ship/m.mat.json?v=a/b" => ("200 OK", r#"{ "beside": "a b.bin" }"#, None),
                "/ship/a%20b.bin" => ("200 OK", "far", None),
                "/moved" => ("302 Found\r\nLocation: /ship/a%20b.bin", "", None),
                "/cut" => ("200 OK", "half", Some(8)),
                "/huge" => ("200 OK", "", Some(1 << 40)),
                _ => ("404 Not Found", "", None),
            };
            let length = claimed.unwrap_or(body.len() as u64);
            let head =
                format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {length}");
            stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
        }
    });
    url
}

#[test]
fn a_game_that_opts_in_loads_a_url_and_the_files_beside_it() {
    let url = AssetRef::<Material>::from_url(&(serve(2) + "/ship/m.mat.json?v=a/b")).unwrap();
    let mut rig = Rig::new(MemorySource::new(), Pool::new());
    let _owner = rig.load(url.clone(), &["only if the game asks for that"]);
    rig.assets.set_url_source(HttpSource::new());
    rig.settle(&[]);
    assert_eq!(rig.assets.get(&url).unwrap().0, b"far");
}

#[test]
fn redirects_are_followed_and_failures_name_the_url_and_the_cause() {
    let (server, source) = (serve(5), HttpSource::new());
    let read = |path| source.read(&format!("{server}{path}"));
    assert_eq!(read("/moved").unwrap(), b"far");
    assert_contains(read("/none").unwrap_err(), "/none: the server answered 404");
    assert_contains(read("/cut").unwrap_err(), &format!("cannot read {server}/cut"));
    assert_contains(read("/huge").unwrap_err(), "/huge is over the limit of 512 MB");
    assert_contains(read("/a b").unwrap_err(), "bad URL");
}

#[test]
fn a_server_that_never_answers_is_given_up_on() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let source = HttpSource::new().with_timeout(Duration::from_millis(50));
    for scheme in ["http", "https"] {
        let url = format!("{scheme}://{}/", silent.local_addr().unwrap());
        assert_contains(source.read(&url).unwrap_err(), "timeout");
    }
}
