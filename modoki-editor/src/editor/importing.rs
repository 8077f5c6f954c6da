//! Bringing files into the assets. Models take a while, and so are imported in the background.

use std::fs;
use std::path::{Path, PathBuf};

use modoki::assets::{EntryKind, FileError, parse_json, read_file, write_atomically};
use modoki::ecs::Record;
use modoki::model::{FileChange, ImportReport, ModelImport};
use modoki::tasks::{Pool, Task};

use super::Editor;
use super::files::{at, from_base64};
use crate::command::Done;
use crate::console::Level;
use crate::project::ProjectPath;
use crate::refusal::{Reason, Result};

/// How many outcomes are kept for whoever waits for them.
const KEPT_OUTCOMES: usize = 32;

/// Something that goes on after its command has returned.
#[derive(Debug)]
pub struct Work {
    /// What [`Done::work`] gave.
    pub id: u64,
    /// What it is, for a progress bar.
    pub label: String,
    task: Task<Result<ImportReport, FileError>>,
    /// The folder that holds an uploaded file until it is imported.
    upload: Option<PathBuf>,
}

pub(super) struct Imports {
    /// One thread, since two imports at once could take the same names.
    pool: Pool,
    running: Vec<Work>,
    outcomes: Vec<(u64, Result<Done>)>,
    count: u64,
}

impl Work {
    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.task.progress()
    }
}

impl Drop for Work {
    fn drop(&mut self) {
        self.upload.iter().for_each(|folder| _ = fs::remove_dir_all(folder));
    }
}

impl Default for Imports {
    fn default() -> Self {
        Self { pool: Pool::with_threads(1), running: Vec::new(), outcomes: Vec::new(), count: 0 }
    }
}

impl Editor {
    /// The kinds of asset that `reimport` converts. All others are loaded as they are.
    pub(crate) const REIMPORTED: [EntryKind; 1] = [EntryKind::Model];

    /// What is going on in the background.
    pub fn work(&self) -> &[Work] {
        &self.imports.running
    }

    /// Imports a file that the author has chosen in the window. It alone may be from anywhere.
    pub fn import_dropped(&mut self, file: &Path, folder: &str) -> Result<Done> {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        if !file.is_file() {
            return Err(Reason::Invalid.because(format!("{} is no file", file.display())));
        } else if EntryKind::of_path(&name) == EntryKind::Model {
            return self.import_model(file, Some(folder), None);
        }
        let sidecar = read_file(file.with_file_name(format!("{name}.meta.json")));
        let meta = sidecar.ok().and_then(|bytes| parse_json("", &bytes).ok()).unwrap_or_default();
        self.add_file(&name, read_file(file)?, meta, Some(folder))
    }

    pub(super) fn import_file(
        &mut self,
        source: &str,
        content: Option<&str>,
        folder: Option<&str>,
    ) -> Result<Done> {
        let source = self.folder.resolve(source)?;
        let bytes = content.map_or_else(|| self.folder.read(&source), from_base64)?;
        match (EntryKind::of_path(source.name()), content) {
            (EntryKind::Model, None) => {
                self.import_model(&self.folder.locate(&source), folder, None)
            }
            (EntryKind::Model, Some(_)) => {
                let upload = self.folder.private(&format!("upload-{}", self.imports.count));
                let file = upload.join(source.name());
                write_atomically(&file, &bytes)?;
                self.import_model(&file, folder, Some(upload.clone()))
                    .inspect_err(|_| _ = fs::remove_dir_all(upload))
            }
            _ => self.add_file(source.name(), bytes, Record::new(), folder),
        }
    }

    pub(super) fn reimport(&mut self, path: &str) -> Result<Done> {
        let path = self.folder.resolve_asset(path)?;
        match self.entry(&path)?.kind() {
            kind if Self::REIMPORTED.contains(&kind) => {
                self.import_model(&self.folder.locate(&path), None, None)
            }
            kind => {
                Err(Reason::Invalid
                    .because(format!("`{path}` is a {kind}; only models are imported")))
            }
        }
    }

    pub(super) fn finish_work(&mut self) {
        while let Some(outcome) = self.imports.running.first_mut().and_then(|work| work.task.take())
        {
            let work = self.imports.running.remove(0);
            let outcome = match outcome {
                Ok(Ok(report)) => self.take_in_import(&work.label, report),
                Ok(Err(error)) => Err(Reason::Invalid.because(error)),
                Err(panic) => Err(Reason::Failed.because(panic)),
            };
            match &outcome {
                Ok(done) => {
                    self.console.say(Level::Info, format!("{}: done", work.label));
                    done.warnings.iter().for_each(|warning| self.console.say(Level::Warn, warning));
                }
                Err(refusal) => self.console.say(Level::Error, refusal),
            }
            let outcomes = &mut self.imports.outcomes;
            outcomes.drain(..outcomes.len().saturating_sub(KEPT_OUTCOMES));
            outcomes.push((work.id, outcome));
            self.revision += 1;
        }
    }

    /// How some work went, once it is over.
    pub(crate) fn take_outcome(&mut self, work: u64) -> Option<Result<Done>> {
        self.imports.outcomes.extract_if(.., |(id, _)| *id == work).next().map(|(_, it)| it)
    }

    fn add_file(
        &mut self,
        name: &str,
        bytes: Vec<u8>,
        meta: Record,
        folder: Option<&str>,
    ) -> Result<Done> {
        let folder = self.folder.resolve(folder.unwrap_or(self.assets_folder()))?;
        let path = self.folder.unused(&self.folder.resolve_asset(folder.join(name).as_str())?);
        let changes = self.as_new_asset(&path, bytes, meta)?;
        self.change_files(&format!("Import {name}"), changes, None).map(|done| at(done, &path))
    }

    fn import_model(
        &mut self,
        file: &Path,
        folder: Option<&str>,
        upload: Option<PathBuf>,
    ) -> Result<Done> {
        let mut import =
            ModelImport::new(self.stage.world(), file, self.folder.locate(self.folder.assets()));
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        if let Some(folder) =
            folder.filter(|_| !file.starts_with(self.folder.locate(self.folder.assets())))
        {
            let folder = self.folder.resolve(folder)?;
            // The importer makes this folder, for the meshes and the materials.
            self.folder.resolve_asset(folder.join(&stem).as_str())?;
            import = import.with_destination(self.folder.in_assets(&folder).unwrap_or_default());
        }
        let Imports { pool, running, count, .. } = &mut self.imports;
        *count += 1;
        let task = pool.spawn(|progress| import.run(progress));
        running.push(Work { id: *count, label: format!("Import {stem}"), task, upload });
        Ok(Done { work: Some(*count), ..Done::default() })
    }

    fn take_in_import(&mut self, label: &str, report: ImportReport) -> Result<Done> {
        let changed = report.files.into_iter().filter(|file| file.change != FileChange::Unchanged);
        let before: Vec<(ProjectPath, _)> =
            changed.map(|it| (self.folder.of_asset(&it.path), it.before)).collect();
        let done = self.record_files(label, self.folder.way_back_to(before)?, None);
        let prefab = report.prefab.guid().and_then(|guid| self.manifest().get(guid));
        let path = prefab.map(|entry| self.folder.of_asset(entry.path()).to_string());
        Ok(Done { path, warnings: report.warnings, ..done })
    }
}
