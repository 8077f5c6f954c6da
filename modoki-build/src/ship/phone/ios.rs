//! The settings of Capacitor's Xcode project, which is in `folder`.

use std::path::Path;

use modoki::__private::Orientation;
use modoki::assets::FileError;

use super::text::{between, edit, escaped};

const INFO: &str = "App/App/Info.plist";

/// Hides the status bar. An iPad keeps to an orientation only if the app has the whole screen.
pub(super) fn fill_screen(folder: &Path) -> Result<(), FileError> {
    const KEYS: &str =
        "\t<key>UIRequiresFullScreen</key>\n\t<true/>\n\t<key>UIStatusBarHidden</key>\n\t<true/>\n";
    edit(&folder.join(INFO), "the status bar's setting", |text| {
        let (before, after) = text.split_at(text.rfind("</dict>")?);
        Some([before, KEYS, after].concat())
    })
}

pub(super) fn set_name(folder: &Path, name: &str) -> Result<(), FileError> {
    let place = ["<key>CFBundleDisplayName</key>", "<string>", "</string>"];
    edit(&folder.join(INFO), "the app's name", |text| between(text, place, &escaped(name)))
}

pub(super) fn set_id(folder: &Path, before: &str, id: &str) -> Result<(), FileError> {
    let [old, new] = [before, id].map(|id| format!("PRODUCT_BUNDLE_IDENTIFIER = {id};"));
    let change =
        |text: &str| (text.contains(&old) || text.contains(&new)).then(|| text.replace(&old, &new));
    edit(&folder.join("App/App.xcodeproj/project.pbxproj"), "the app's id", change)
}

pub(super) fn set_orientation(folder: &Path, orientation: Orientation) -> Result<(), FileError> {
    let ways: &[&str] = match orientation {
        Orientation::Auto => &["Portrait", "PortraitUpsideDown", "LandscapeLeft", "LandscapeRight"],
        Orientation::Portrait => &["Portrait"],
        Orientation::Landscape => &["LandscapeLeft", "LandscapeRight"],
    };
    let items =
        ways.iter().map(|way| format!("\n\t\t<string>UIInterfaceOrientation{way}</string>"));
    let items = items.collect::<String>() + "\n\t";
    edit(&folder.join(INFO), "the orientation", |text| {
        ["", "~ipad"].iter().try_fold(text.to_owned(), |text, device| {
            let key = format!("<key>UISupportedInterfaceOrientations{device}</key>");
            between(&text, [&key, "<array>", "</array>"], &items)
        })
    })
}
