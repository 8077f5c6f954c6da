//! Chooses the assets to ship, makes sure that they are whole, and packs them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use modoki::__private::EmbeddedProject;
use modoki::EnginePlugin;
use modoki::assets::__private::{Fault, Reach};
use modoki::assets::{
    AssetSource, Entry, EntryKind, FileError, FolderSource, Manifest, PackSource, parse_json,
};
use modoki::frame::App;
use modoki::scene::__private::parse_scene;
use modoki::scene::{Context, Finding, Prefab, Prefabs, Severity};
use serde::de::IgnoredAny;

use super::output::sized;
use super::summary::SizedFile;
use crate::error::Error;
use crate::report::{Report, Reporter};

/// A project's assets, parted into those that a build ships and the rest.
pub(super) struct Selection {
    pub(super) source: Arc<FolderSource>,
    manifest: Arc<Manifest>,
    /// With their sprites.
    pub(super) packed: Vec<Entry>,
    left_out: Vec<Entry>,
}

impl Selection {
    /// Fails if what is shipped has an error or a broken reference. What is left out may have any.
    pub(super) fn of(
        project: &EmbeddedProject,
        has_code: bool,
        reporter: &mut Reporter<'_>,
    ) -> Result<Self, Error> {
        let root = project.folder().unwrap_or(Path::new(""));
        let folder = project.assets_folder().map_or_else(|| root.join("assets"), PathBuf::from);
        let source = Arc::new(FolderSource::new(folder));
        let manifest = Arc::new(Manifest::scan(&*source));
        let mut reach = Reach::new(source.clone(), Arc::clone(&manifest), project.content());
        reach.finish();
        let (packed, left_out) =
            manifest.entries().iter().cloned().partition(|it| reach.includes(it));
        let selection = Self { source, manifest, packed, left_out };

        let warnings = project.warnings().iter().chain(selection.manifest.warnings());
        let mut reports: Vec<_> = warnings.cloned().map(Report::Warning).collect();
        let config = root.join(EmbeddedProject::CONFIG);
        if project.is_content_misread() {
            let cause = "`content` has a mistake, so it is unclear what to ship";
            reports.push(Report::Error(format!("{}: {cause}", config.display())));
        }
        reports.extend(reach.faults().iter().map(|fault| report_of(fault, &config)));
        for name in &project.content().excluded {
            if let Err(error) = selection.manifest.find(EntryKind::Scene, name) {
                reports.push(Report::Warning(format!(
                    "{}: an entry of `content.scenes` excludes nothing: {error}",
                    config.display()
                )));
            }
        }
        reports.extend(selection.check(project, has_code, reporter)?);
        // A game's code may name the scene to start with, or need none.
        if !has_code && project.content().included.is_empty() {
            reports.extend(selection.lack_of_main_scene().map(Report::Error));
        }
        let errors = reports.iter().filter(|it| matches!(it, Report::Error(_))).count();
        reports.into_iter().for_each(|report| reporter.report(report));
        match errors {
            0 => Ok(selection),
            1 => Err(Error::Failed("nothing was built, since the project has an error".into())),
            _ => Err(Error::Failed(format!(
                "nothing was built, since the project has {errors} errors"
            ))),
        }
    }

    fn lack_of_main_scene(&self) -> Option<String> {
        let problem = match self.manifest.find(EntryKind::Scene, "main") {
            Ok(main) if self.packed.contains(main) => return None,
            Ok(main) => format!("{main} is excluded"),
            Err(error) => error.to_string(),
        };
        Some(format!("there is no scene to start with: {problem}; list one in `content.scenes`"))
    }

    fn check(
        &self,
        project: &EmbeddedProject,
        has_code: bool,
        reporter: &Reporter<'_>,
    ) -> Result<Vec<Report>, Error> {
        let mut app = App::new();
        app.add_plugin(EnginePlugin);
        // A prefab that cannot be read is reported when its own turn comes.
        let (prefabs, _) = Prefabs::read_all(&*self.source, &self.manifest);
        let context = Context::new(app.world().registry(), &prefabs);
        let made_in_code: Vec<_> =
            project.content().made_in_code.iter().map(|it| it.to_string()).collect();
        let mut reports = Vec::new();
        for entry in &self.packed {
            reporter.go_on()?;
            let findings = self.findings(entry, context);
            for (finding, is_reference) in findings.unwrap_or_else(|it| vec![((&it).into(), false)])
            {
                if is_reference && made_in_code.iter().any(|guid| finding.problem.contains(guid)) {
                    continue;
                } else if is_reference || finding.severity == Severity::Error {
                    reports.push(Report::Error(finding.to_string()));
                } else if !has_code {
                    // With code, most would be of components that only the game knows.
                    reports.push(Report::Warning(finding.to_string()));
                }
            }
        }
        Ok(reports)
    }

    /// Each with whether it is of a reference, as those are that only the manifest brings to light.
    fn findings(
        &self,
        entry: &Entry,
        context: Context<'_>,
    ) -> Result<Vec<(Finding, bool)>, FileError> {
        if !entry.path().to_ascii_lowercase().ends_with(".json") {
            return Ok(Vec::new());
        }
        let (place, bytes) = (self.source.locate(entry.path()), self.source.read(entry.path())?);
        let contexts = [context, context.with_assets(&self.manifest)];
        let [plain, all] = match entry.kind() {
            EntryKind::Scene => {
                let scene = parse_scene(place, &bytes, Some(entry.guid()))?;
                contexts.map(|context| scene.check(context))
            }
            EntryKind::Prefab => {
                let prefab = Prefab::parse(place, &bytes)?;
                contexts.map(|context| prefab.check(context))
            }
            _ => parse_json::<IgnoredAny>(place, &bytes).map(|_| Default::default())?,
        };
        let plain: BTreeSet<_> = plain.iter().map(Finding::to_string).collect();
        Ok(all.into_iter().map(|it| (it.clone(), !plain.contains(&it.to_string()))).collect())
    }

    /// Also makes sure that each asset has the same GUID in the pack as in the project.
    pub(super) fn write_pack(&self, path: &Path) -> Result<(), Error> {
        PackSource::write(path, &*self.source, &self.packed)?;
        let shipped = Manifest::scan(&PackSource::open(path)?);
        match self.packed.iter().find(|&entry| shipped.get(entry.guid()) != Some(entry)) {
            None => Ok(()),
            Some(entry) => Err(Error::Failed(format!(
                "{entry} would have another GUID in the pack; if it has none, store one with \
                 `modoki fmt`, and if it shares one with a copy, change the copy's `id`"
            ))),
        }
    }

    /// The files that are packed, and those that are left out.
    pub(super) fn into_lists(self) -> (Vec<SizedFile>, Vec<SizedFile>) {
        let list = |entries: &[Entry]| {
            let files = entries.iter().filter(|entry| entry.kind() != EntryKind::Sprite);
            files.map(|entry| sized(&self.source.locate(""), entry.path().to_owned())).collect()
        };
        (list(&self.packed), list(&self.left_out))
    }
}

fn report_of(fault: &Fault, config: &Path) -> Report {
    match fault {
        Fault::Unlisted(problem) => Report::Error(format!("{}: {problem}", config.display())),
        Fault::Broken(message) => Report::Error(message.clone()),
        Fault::NamesExcluded(file, scene) => Report::Warning(format!(
            "{}: it names the scene {scene}, which `content.scenes` leaves out",
            file.display()
        )),
    }
}
