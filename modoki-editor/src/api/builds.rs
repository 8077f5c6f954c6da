//! A build as the API spells it: its state, and its stream of events.

use std::convert::Infallible;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use hyper::body::{Body, Bytes, Frame};
use modoki_build::__private::Report;
use serde_json::{Value as Json, json};
use tokio::sync::mpsc;
use tokio::time::timeout;

use crate::build_log::{BuildLog, Ending, Feed};

/// The routes that start a build, and answer with its events.
pub(super) const STREAMED: [&str; 2] = ["build", "add-native-target"];
/// After so long with no event, a comment shows that the editor is still there.
const QUIET: Duration = Duration::from_secs(15);
/// The state has the first so many of the errors, and of the warnings.
const MOST_LISTED: usize = 20;

pub(super) fn state(feed: Option<&Feed>) -> Json {
    let Some(log) = feed.map(Feed::borrow) else { return json!({ "state": "idle" }) };
    let (step, progress) = log.position();
    let running = || json!({ "state": "running", "step": step, "progress": progress });
    let mut body = log.ending.as_ref().map_or_else(running, result);
    body["platform"] = log.target.name().into();
    for (key, name) in [("errors", "error"), ("warnings", "warning")] {
        let found = log.reports.iter().map(event).filter(|(own, _)| *own == name);
        body[key] = found.take(MOST_LISTED).map(|(_, mut data)| data["text"].take()).collect();
    }
    body
}

fn result(ending: &Ending) -> Json {
    let mut body = match ending {
        Ending::Shipped(it) => json!({
            "state": "done",
            "folder": it.folder.to_string_lossy(),
            "files": it.files,
            "packed": it.packed.len(),
            "leftOut": it.left_out,
        }),
        Ending::Scaffolded(folder) => {
            json!({ "state": "done", "folder": folder.to_string_lossy() })
        }
        Ending::Cancelled => json!({ "state": "cancelled", "error": ending.message() }),
        Ending::Failed(cause) => json!({ "state": "failed", "error": cause }),
    };
    body["ok"] = ending.is_success().into();
    body
}

fn event(report: &Report) -> (&'static str, Json) {
    match report {
        Report::Step(text) => ("step", json!({ "text": text })),
        Report::Progress { done, total, current } => {
            ("progress", json!({ "done": done, "total": total, "text": current }))
        }
        Report::Output(text) => ("output", json!({ "text": text })),
        Report::Warning(text) => ("warning", json!({ "text": text })),
        Report::Error(text) => ("error", json!({ "text": text })),
    }
}

/// The body of a `text/event-stream` reply.
pub(super) struct Events {
    texts: mpsc::Receiver<String>,
    on_progress: Box<dyn Fn() + Send>,
}

impl Events {
    /// From the build's start to its end. `on_progress` is called when the client has room for more.
    pub(super) fn of(mut feed: Feed, on_progress: impl Fn() + Send + 'static) -> Self {
        let (sender, texts) = mpsc::channel(1);
        tokio::spawn(async move {
            let mut sent = 0;
            loop {
                let (text, is_over) = news(&feed.borrow_and_update(), &mut sent);
                if sender.send(text).await.is_err() || is_over {
                    break;
                }
                if let Ok(Err(_gone)) = timeout(QUIET, feed.changed()).await {
                    break;
                }
            }
        });
        Self { texts, on_progress: Box::new(on_progress) }
    }
}

/// What follows the reports that have been `sent`, and whether that is all.
fn news(log: &BuildLog, sent: &mut usize) -> (String, bool) {
    let fresh = log.reports[std::mem::replace(sent, log.reports.len())..].iter().map(event);
    let events = fresh.chain(log.ending.as_ref().map(|ending| ("done", result(ending))));
    let text: String =
        events.map(|(name, data)| format!("event: {name}\ndata: {data}\n\n")).collect();
    (if text.is_empty() { ":\n\n".to_owned() } else { text }, log.ending.is_some())
}

impl Body for Events {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        let text = std::task::ready!(self.texts.poll_recv(context));
        (self.on_progress)();
        Poll::Ready(text.map(|text| Ok(Frame::data(text.into()))))
    }
}
