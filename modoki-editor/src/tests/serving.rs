use std::io::{Read, Write};
use std::net::TcpStream;

use super::*;
use crate::host::Host;
use crate::project::Address;

struct Served {
    host: Host,
    folder: TempDir,
}

impl Served {
    fn new() -> Self {
        let Desk { editor, folder, .. } = Desk::new();
        let host = Host::start(editor, Address { port: 0, token: "sesame".into() }).unwrap();
        Self { host, folder }
    }

    fn connect(&self, text: &str) -> TcpStream {
        let port = self.host.address().port;
        let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
        stream
            .write_all(text.replace("PORT", &port.to_string()).replace('\n', "\r\n").as_bytes())
            .unwrap();
        stream
    }

    /// The status and the body.
    fn send(&mut self, text: &str) -> (u16, String) {
        let mut stream = self.connect(text);
        let client = std::thread::spawn(move || {
            let mut reply = String::new();
            stream.read_to_string(&mut reply).map(|_| reply)
        });
        while !client.is_finished() {
            self.host.wait(Duration::from_millis(2));
        }
        let reply = client.join().unwrap().unwrap();
        (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.to_owned())
    }
}

const OURS: &str = "Host: 127.0.0.1:PORT\nAuthorization: Bearer sesame";

#[test]
fn only_the_owner_gets_in() {
    let mut served = Served::new();
    for (headers, status) in [
        (OURS, 200),
        ("Host: localhost:PORT\nOrigin: http://localhost:PORT\nAuthorization: bearer sesame", 200),
        ("Host: 127.0.0.1:PORT", 401),
        ("Host: 127.0.0.1:PORT\nAuthorization: Bearer sesamy", 401),
        ("Host: 127.0.0.1:PORT\nAuthorization: Bearer ", 401),
        ("Host: game.example:PORT\nAuthorization: Bearer sesame", 403),
        ("Host: localhost.game.example:PORT\nAuthorization: Bearer sesame", 403),
        (&format!("{OURS}\nOrigin: http://game.example"), 403),
        (&format!("{OURS}\nOrigin: http://localhost:1"), 403),
        (&format!("{OURS}\nOrigin: null"), 403),
    ] {
        assert_eq!(
            served.send(&format!("GET /api/identity HTTP/1.1\n{headers}\n\n")).0,
            status,
            "{headers}"
        );
    }
    let file = served.folder.path().join(".modoki/editor.json");
    assert_eq!(Address::last_known(served.folder.path()).unwrap().token, "sesame");
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o777, 0o600);
    drop(served.host);
    assert!(!file.exists());
}

#[test]
fn stalled_clients_and_wrong_bodies_hold_nobody_up() {
    let mut served = Served::new();
    let post = |length: usize, body: &str| {
        format!("POST /api/scene-mutate HTTP/1.1\n{OURS}\nContent-Length: {length}\n\n{body}")
    };
    let _stalled: Vec<_> = (0..20)
        .flat_map(|_| ["", "GET /api/iden", &post(100, "{")].map(|it| served.connect(it)))
        .collect();
    assert_eq!(served.send(&post(1 << 30, "")).0, 413);
    assert_eq!(served.send(&post(3, "[1]")).0, 400);
    let deep = "[".repeat(100_000);
    assert_eq!(served.send(&post(deep.len() + 7, &format!("{{\"ops\":{deep}"))).0, 400);
    let (status, body) = served
        .send(&format!("GET /api/scene-state?where=Transform.x%3E5&full=1 HTTP/1.1\n{OURS}\n\n"));
    assert!(status == 200 && body.contains("Yard") && !body.contains("Crate"), "{body}");
}

#[test]
fn a_build_with_a_bad_stream_is_refused_before_it_starts() {
    let mut served = Served::new();
    let mut get = |route| served.send(&format!("GET /api/{route} HTTP/1.1\n{OURS}\n\n"));
    let (status, body) = get("build?platform=desktop&stream=maybe");
    assert!(status == 400 && body.contains("`stream` must be true or false"), "{body}");
    assert!(get("build-status").1.contains("idle"));
}
