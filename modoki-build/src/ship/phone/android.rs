//! The settings of Capacitor's Android project, which is in `folder`.

use std::path::Path;

use modoki::__private::Orientation;
use modoki::assets::{FileError, write_atomically};

use super::text::{between, edit, escaped};

const ACTIVITY: &str = include_str!("MainActivity.java");
const MAIN: &str = "app/src/main";

/// Before Android 15 an app must ask to draw from edge to edge, and older web views tell a page of
/// no insets, so the activity does both.
pub(super) fn fill_screen(folder: &Path, id: &str) -> Result<(), FileError> {
    let path = folder.join(MAIN).join("java").join(id.replace('.', "/")).join("MainActivity.java");
    write_atomically(path, format!("package {id};\n\n{ACTIVITY}").as_bytes())
}

pub(super) fn set_name(folder: &Path, name: &str) -> Result<(), FileError> {
    let name = escaped(name).replace('\\', r"\\").replace('\'', r"\'").replace('"', "\\\"");
    // These would start a reference to another resource.
    let name = if name.starts_with(['@', '?']) { format!("\\{name}") } else { name };
    edit(&folder.join(MAIN).join("res/values/strings.xml"), "the app's name", |text| {
        let text = between(text, ["\"app_name\"", ">", "</string>"], &name)?;
        between(&text, ["\"title_activity_main\"", ">", "</string>"], &name)
    })
}

/// The code stays in its package, which need not be the id.
pub(super) fn set_id(folder: &Path, id: &str) -> Result<(), FileError> {
    let change = |text: &str| between(text, ["applicationId ", "\"", "\""], id);
    edit(&folder.join("app/build.gradle"), "the app's id", change)
}

pub(super) fn set_orientation(folder: &Path, orientation: Orientation) -> Result<(), FileError> {
    const ATTRIBUTE: &str = "android:screenOrientation=";
    const ACTIVITY_NAME: &str = "android:name=\".MainActivity\"";
    let value = match orientation {
        Orientation::Auto => "fullUser",
        Orientation::Portrait => "portrait",
        Orientation::Landscape => "sensorLandscape",
    };
    edit(&folder.join(MAIN).join("AndroidManifest.xml"), "the orientation", |text| {
        let name = text.find(ACTIVITY_NAME)?;
        let (start, end) = (text[..name].rfind('<')?, name + text[name..].find('>')?);
        let tag = between(&text[start..end], [ATTRIBUTE, "\"", "\""], value).unwrap_or_else(|| {
            let with_it = format!("{ACTIVITY_NAME}\n            {ATTRIBUTE}\"{value}\"");
            text[start..end].replacen(ACTIVITY_NAME, &with_it, 1)
        });
        Some([&text[..start], &tag, &text[end..]].concat())
    })
}
