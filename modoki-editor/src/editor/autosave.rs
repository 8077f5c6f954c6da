//! Keeps unsaved work, and where the author was, for the next editor.

use std::fs;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use modoki::assets::{FileError, read_json, write_atomically};
use modoki::ecs::Guid;
use modoki::scene::Context;
use serde::{Deserialize, Serialize};

use super::Editor;
use crate::console::{Console, Level};
use crate::document::{Content, Document};
use crate::json::pretty;
use crate::project::Folder;
use crate::refusal::{Reason, Result};
use crate::scene_view::SceneView;

const FORMAT_VERSION: u32 = 1;
const PERIOD: Duration = Duration::from_secs(1);
const AUTOSAVE: &str = "autosave.json";
/// What a killed editor left. It has its own name, so that this one's autosave leaves it alone.
const RECOVERED: &str = "recovered.json";
const PLACE: &str = "place.json";

pub(super) struct Autosave {
    offer: Option<Kept>,
    /// Where the last editor was.
    pub(super) last_place: Option<Place>,
    /// The documents that the file has, each with its state and whether that is unsaved.
    kept: Vec<(Guid, u64, bool)>,
    place: Option<Place>,
    last_time: Instant,
    writer: Option<JoinHandle<Result<(), FileError>>>,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
struct Kept {
    format_version: u32,
    /// The scene, and then the prefabs that are open on top of it.
    documents: Vec<KeptDocument>,
}

#[derive(Deserialize, Serialize)]
struct KeptDocument {
    path: Option<String>,
    guid: Guid,
    /// The file as the work began from it, and the work. Neither is there if it was saved.
    texts: Option<[String; 2]>,
}

#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub(super) struct Place {
    pub(super) scene: Guid,
    pub(super) selection: Vec<Guid>,
    pub(super) view: SceneView,
}

impl Autosave {
    pub(super) fn find(folder: &Folder, console: &mut Console) -> Self {
        let (left, recovered) = (folder.private(AUTOSAVE), folder.private(RECOVERED));
        if left.exists() {
            discard(folder);
            _ = fs::rename(left, &recovered);
        }
        let offer = match read_json::<Kept>(&recovered) {
            Ok(kept) => Some(kept).filter(|kept| kept.format_version <= FORMAT_VERSION),
            Err(error) if error.is_not_found() => None,
            Err(error) => {
                console.say(Level::Error, error);
                None
            }
        };
        let (last_place, last_time) = (read_json(folder.private(PLACE)).ok(), Instant::now());
        Self { offer, last_place, kept: Vec::new(), place: None, last_time, writer: None }
    }
}

/// Even work that the author has declined goes to the trash.
fn discard(folder: &Folder) {
    let trash = folder.locate(&folder.trash());
    if folder.private(RECOVERED).exists() && fs::create_dir_all(&trash).is_ok() {
        _ = fs::rename(folder.private(RECOVERED), trash.join(RECOVERED));
    }
}

impl Editor {
    /// The files that a killed editor had unsaved work on. `recover` brings it back.
    pub fn recoverable(&self) -> Vec<&str> {
        let documents = self.autosave.offer.iter().flat_map(|kept| &kept.documents);
        let unsaved = documents.filter(|it| it.texts.is_some());
        unsaved.map(|it| it.path.as_deref().unwrap_or("Untitled")).collect()
    }

    pub(super) fn keep_autosave(&mut self) {
        let is_busy = self.autosave.writer.as_ref().is_some_and(|it| !it.is_finished());
        if self.autosave.last_time.elapsed() >= PERIOD && !is_busy {
            self.start_autosave();
        }
    }

    /// Waits until the files are up to date.
    pub(crate) fn keep_autosave_now(&mut self) {
        self.start_autosave();
        self.finish_autosave();
    }

    fn start_autosave(&mut self) {
        self.finish_autosave();
        let started = Instant::now();
        let scene = self.waiting.first().unwrap_or(&self.document);
        let place =
            Place { scene: scene.guid, selection: scene.selection.clone(), view: self.view };
        if self.autosave.place.as_ref() != Some(&place) {
            // Losing it costs no more than the camera's position.
            _ = write_atomically(self.folder.private(PLACE), &pretty(&place));
            self.autosave.place = Some(place);
        }

        let has_work = self.is_unsaved() && !self.has_exited;
        let state = |it: &Document| (it.guid, it.history.state(), it.is_unsaved());
        let states: Vec<_> = self.documents().filter(|_| has_work).map(state).collect();
        if states != self.autosave.kept {
            self.autosave.kept = states;
            match has_work {
                true => self.autosave.writer = Some(self.write_aside()),
                false => _ = fs::remove_file(self.folder.private(AUTOSAVE)),
            }
        }
        // Copying a huge scene takes a while, so that is done less often.
        self.autosave.last_time = Instant::now() + started.elapsed() * 50;
    }

    fn finish_autosave(&mut self) {
        if let Some(Ok(Err(error))) = self.autosave.writer.take().map(JoinHandle::join) {
            self.console.say(Level::Error, format!("unsaved work is not kept aside: {error}"));
        }
    }

    fn write_aside(&self) -> JoinHandle<Result<(), FileError>> {
        let copy = |it: &Document| {
            let work = it.is_unsaved().then(|| (it.base.clone(), it.content.clone()));
            (it.path.as_ref().map(ToString::to_string), it.guid, work)
        };
        let documents: Vec<_> = self.documents().map(copy).collect();
        let (registry, prefabs) = (self.stage.world().registry().clone(), self.prefabs.clone());
        let file = self.folder.private(AUTOSAVE);
        thread::spawn(move || {
            let context = Context::new(&registry, &prefabs);
            let text = |content: &Content| {
                content.to_bytes(context).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
            };
            let mut kept = Kept { format_version: FORMAT_VERSION, documents: Vec::new() };
            for (path, guid, work) in documents {
                let texts = work.map(|(base, content)| {
                    let base = Content::parse("", &base, guid, content.prefab.is_some(), context)?;
                    Ok([text(&base)?, text(&content)?])
                });
                let texts = texts.transpose().map_err(|error: FileError| error)?;
                kept.documents.push(KeptDocument { path, guid, texts });
            }
            write_atomically(file, &pretty(&kept))
        })
    }

    pub(super) fn recover(&mut self, is_declined: bool) -> Result<()> {
        let Some(kept) = &self.autosave.offer else {
            return Err(Reason::Conflict.because("there is no unsaved work to bring back"));
        };
        if !is_declined {
            self.refuse_to_lose(true)?;
            let documents = kept.documents.iter().map(|it| self.revived(it));
            let mut documents = documents.collect::<Result<Vec<_>>>()?;
            let place = self.autosave.last_place.clone();
            let place = place.filter(|place| documents.iter().any(|it| it.guid == place.scene));
            if let Some((scene, place)) = documents.first_mut().zip(place.as_ref()) {
                scene.selection.clone_from(&place.selection);
            }
            if let Some(top) = documents.pop() {
                self.open_alone(top)?;
                (self.waiting, self.view) = (documents, place.map_or(self.view, |it| it.view));
                // The file may have changed since.
                self.follow_document();
                self.keep_autosave_now();
            }
        }
        self.autosave.offer = None;
        match is_declined {
            true => discard(&self.folder),
            false => _ = fs::remove_file(self.folder.private(RECOVERED)),
        }
        Ok(())
    }

    fn revived(&self, kept: &KeptDocument) -> Result<Document> {
        let moved = self.manifest().get(kept.guid).map(|entry| self.folder.of_asset(entry.path()));
        let path = kept.path.as_deref().map(|path| self.folder.resolve(path)).transpose()?;
        // A copy of the file has its GUID too, and must not get the work.
        let path = path.clone().filter(|path| self.folder.exists(path)).or(moved).or(path);
        let Some([base, work]) = &kept.texts else {
            return path.map_or_else(super::opening::untitled, |path| self.read_document(&path));
        };
        let name = path.as_ref().map_or("Untitled", |path| path.as_str());
        let is_prefab = name.to_lowercase().ends_with(".prefab.json");
        let content = Content::parse(name, work.as_bytes(), kept.guid, is_prefab, self.context())?;
        let mut document = Document::new(content, kept.guid, path, base.clone().into_bytes());
        document.history.mark_unsaved();
        Ok(document)
    }
}

impl Drop for Editor {
    /// Unless `exit` has dropped it, unsaved work is offered to the next editor.
    fn drop(&mut self) {
        if !thread::panicking() {
            self.keep_autosave_now();
        }
    }
}
