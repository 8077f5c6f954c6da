//! An editor with all that reaches it from outside: requests, the log, builds and signals.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, SystemTime};

use modoki::__private::Interrupt;
use modoki::frame::PlayState;
use tokio::sync::oneshot;

use crate::api::http::{Call, Server};
use crate::api::{Answer, Reply, Router, reply_to};
use crate::code::{BuildEvent, Code, Stamp};
use crate::console::Level;
use crate::editor::Editor;
use crate::project::Address;
use crate::refusal::{Reason, Result};

/// So that a flood of requests leaves time for frames.
const MOST_EVENTS_AT_ONCE: usize = 64;

pub(crate) struct Host {
    pub(crate) editor: Editor,
    pub(crate) router: Router,
    events: Receiver<Event>,
    inbox: Inbox,
    /// The replies that wait for background work.
    owed: Vec<(u64, oneshot::Sender<Reply>)>,
    /// After those, so that it waits for no request that will never be answered.
    server: Server,
    log: Option<Receiver<(Level, String)>>,
    interrupt: Option<Interrupt>,
    /// What the compiler is at, while it runs.
    pub(crate) building: Option<String>,
    /// The program that is to take this one's place.
    successor: Option<PathBuf>,
    /// When the last build began.
    pub(crate) built_at: Option<SystemTime>,
    /// What it warned of, for the Console of the editor that it makes.
    pub(crate) build_warnings: Vec<String>,
    is_dismissed: bool,
}

pub(crate) enum Event {
    Call(Call),
    Build(BuildEvent),
    /// The program that started this editor has ended.
    Dismissal,
}

/// How other threads reach the host.
#[derive(Clone)]
pub(crate) struct Inbox {
    sender: Sender<Event>,
    wake: Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>,
}

impl Inbox {
    /// Says whether the host is still there.
    pub(crate) fn send(&self, event: Event) -> bool {
        let is_sent = self.sender.send(event).is_ok();
        self.wake.get().into_iter().for_each(|wake| wake());
        is_sent
    }

    /// For a host that sleeps in a window's event loop, and not in [`Host::wait`].
    pub(crate) fn wake_by(&self, wake: impl Fn() + Send + Sync + 'static) {
        _ = self.wake.set(Box::new(wake));
    }
}

impl Host {
    pub(crate) fn start(editor: Editor, address: Address) -> Result<Self> {
        let (sender, events) = channel();
        let inbox = Inbox { sender, wake: Arc::default() };
        let (port, own) = (address.port, inbox.clone());
        let server = Server::start(address, move |call| _ = own.send(Event::Call(call)));
        let server = server.map_err(|error| {
            Reason::Failed.because(format!("cannot listen on port {port}: {error}"))
        })?;
        editor.claim.announce(&server.address)?;
        let (owed, log, interrupt, building, successor, is_dismissed) = Default::default();
        let router = Router::default();
        Ok(Self {
            editor,
            router,
            events,
            inbox,
            owed,
            server,
            log,
            interrupt,
            building,
            successor,
            built_at: None,
            build_warnings: Vec::new(),
            is_dismissed,
        })
    }

    pub(crate) fn address(&self) -> &Address {
        &self.server.address
    }

    pub(crate) fn inbox(&self) -> &Inbox {
        &self.inbox
    }

    /// Takes over what a process has only one of.
    pub(crate) fn own_process(&mut self, log: Receiver<(Level, String)>) {
        (self.log, self.interrupt) = (Some(log), Some(Interrupt::listen()));
    }

    pub(crate) fn watch_code(&self, built: Stamp) {
        let inbox = self.inbox.clone();
        Code::watch(self.editor.root().to_owned(), built, move |event| {
            inbox.send(Event::Build(event))
        });
    }

    /// Sleeps until something arrives, or for at most `longest`.
    pub(crate) fn wait(&mut self, longest: Duration) {
        if let Ok(event) = self.events.recv_timeout(longest) {
            self.handle(event);
        }
    }

    pub(crate) fn update(&mut self) {
        for _ in 0..MOST_EVENTS_AT_ONCE {
            let Some(event) = self.events.try_recv().ok().filter(|_| !self.editor.has_exited())
            else {
                break;
            };
            self.handle(event);
        }
        self.editor.update();
        for (id, reply) in std::mem::take(&mut self.owed) {
            match self.editor.take_outcome(id) {
                Some(outcome) => _ = reply.send(reply_to(&self.editor, outcome)),
                None => self.owed.push((id, reply)),
            }
        }
        for (level, text) in self.log.iter().flat_map(Receiver::try_iter) {
            self.editor.console.say(level, text);
        }
    }

    /// Whether it has been told to end.
    pub(crate) fn is_over(&self) -> bool {
        self.editor.has_exited()
            || self.is_dismissed
            || self.interrupt.as_ref().is_some_and(Interrupt::has_come)
    }

    /// The newly built editor, once starting it would interrupt nothing.
    pub(crate) fn successor(&self) -> Option<&PathBuf> {
        let is_idle = self.editor.play_state() == PlayState::Stopped
            && self.editor.work().is_empty()
            && !self.editor.is_building();
        self.successor.as_ref().filter(|_| is_idle && !self.is_over())
    }

    pub(crate) fn handle(&mut self, event: Event) {
        match event {
            // Its client has been told that it timed out.
            Event::Call(call) if call.reply.is_closed() => {}
            Event::Call(Call { request, reply }) => {
                match self.router.answer(&mut self.editor, request) {
                    Answer::Now(answer) => _ = reply.send(answer),
                    Answer::Later(work) => self.owed.push((work, reply)),
                }
            }
            Event::Build(BuildEvent::Started) => {
                (self.building, self.successor) = (Some(String::new()), None);
                self.built_at = Some(SystemTime::now());
                self.build_warnings.clear();
                self.editor.console.say(Level::Info, "building the game's code");
            }
            Event::Build(BuildEvent::Progress(name)) => self.building = Some(name),
            Event::Build(BuildEvent::Said(level, text)) => {
                self.build_warnings.extend((level == Level::Warn).then(|| text.clone()));
                self.editor.console.say(level, text);
            }
            Event::Build(BuildEvent::Ended(program)) => {
                if program.is_none() {
                    self.editor.console.say(
                        Level::Error,
                        "the build failed, so the editor keeps the code that it has",
                    );
                }
                (self.building, self.successor) = (None, program);
            }
            Event::Dismissal => self.is_dismissed = true,
        }
    }
}
