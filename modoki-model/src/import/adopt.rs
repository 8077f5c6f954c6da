use modoki_assets::EntryKind;
use modoki_ecs::{AssetRef, FieldValue};

use super::plan::{Item, Plan, read};
use super::source::file_name;
use crate::Model;

impl Plan {
    /// Takes over the GUIDs of the files that the original engine, or a person, made for a model.
    pub(super) fn adopt_originals(&mut self, model: &Model) {
        if !self.is_foreign() {
            return;
        }
        let own = AssetRef::<Model>::new(self.guids.model).to_value();
        let mut adopted = Vec::new();
        for entry in self.manifest.entries() {
            let is_prefab = entry.kind() == EntryKind::Prefab;
            let wanted = is_prefab || entry.kind() == EntryKind::Mesh;
            let read = wanted.then(|| read(&self.source, entry.path()).ok().flatten());
            let Some((file, _)) = read.flatten() else { continue };
            if is_prefab {
                let first = file.get("entities").and_then(|rows| rows.get("0"));
                let source =
                    first.and_then(|row| row.get("traits")?.get("ModelSource")?.get("glbPath"));
                if source == Some(&own) && file_stem(entry.path()) == self.name() {
                    adopted.push((Item::Prefab.to_string(), entry.guid()));
                }
            } else if file.get("model") == Some(&own)
                && let Some(part) = file.get("mesh").and_then(|name| model.part(name.as_str()?))
            {
                adopted.push((Item::mesh(part.name()).to_string(), entry.guid()));
                let material = file
                    .get("material")
                    .and_then(|it| self.manifest.get(it.as_str()?.parse().ok()?));
                if let Some((name, material)) = part.material_name().zip(material)
                    && file_stem(material.path()) == file_name(name)
                {
                    adopted.push((Item::material(name).to_string(), material.guid()));
                }
            }
        }
        self.guids.known.extend(adopted);
    }
}

fn file_stem(path: &str) -> &str {
    path.rsplit('/').next().and_then(|name| name.split('.').next()).unwrap_or_default()
}
