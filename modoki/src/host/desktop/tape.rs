//! `--record` and `--replay`.

use std::fs::{self, File};
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use modoki_assets::{FileError, FileErrorKind};
use modoki_input::{Recorder, Replay};

use crate::Error;
use crate::launch::Launched;

pub(crate) struct RecordingFile {
    path: PathBuf,
    recorder: Recorder,
}

impl RecordingFile {
    pub(crate) fn start(path: &Path, launched: &mut Launched) -> Self {
        let file = LateFile { path: path.to_owned(), file: None };
        Self {
            path: path.to_owned(),
            recorder: Recorder::start(&mut launched.app, &launched.start, file),
        }
    }

    pub(crate) fn finish(self) -> Result<(), Error> {
        let unwritten = |error| FileError::new(&self.path, FileErrorKind::Write(error));
        let ticks = self.recorder.finish().map_err(unwritten)?;
        log::info!(target: "modoki", "recorded {ticks} ticks in {}", self.path.display());
        Ok(())
    }
}

/// Made at the first write, so that a run which fails to start leaves an older recording alone.
struct LateFile {
    path: PathBuf,
    file: Option<File>,
}

impl Write for LateFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.file {
            Some(file) => file.write(bytes),
            None => {
                self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
                self.file.insert(File::create(&self.path)?).write(bytes)
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.as_mut().map_or(Ok(()), File::flush)
    }
}

pub(super) struct ReplayFile<'a> {
    path: &'a Path,
    pub(super) replay: Replay,
}

impl<'a> ReplayFile<'a> {
    pub(super) fn open(path: &'a Path) -> Result<Self, Error> {
        let file = File::open(path).map_err(|it| FileError::new(path, FileErrorKind::Read(it)))?;
        let opened = Replay::open(BufReader::new(file));
        Ok(Self { path, replay: opened.map_err(|error| Error::Replay(path.to_owned(), error))? })
    }

    pub(super) fn finish(self) -> Result<(), Error> {
        let rest = if self.replay.is_at_end() { "" } else { ", and stopped there" };
        let ticks = self.replay.finish().map_err(|it| Error::Replay(self.path.to_owned(), it))?;
        log::info!(target: "modoki", "replayed {ticks} ticks of {}{rest}", self.path.display());
        Ok(())
    }
}
