//! What a build has made.

use std::fmt;
use std::path::PathBuf;

use serde::Serialize;

use super::Target;

/// So many of the largest assets that were left out are named.
const MOST_NAMED: usize = 20;

/// The result of a build. `Display` gives a summary of some lines.
#[derive(Clone, Debug)]
pub struct Shipped {
    /// What it is for.
    pub target: Target,
    /// Where it is.
    pub folder: PathBuf,
    /// The files that players get.
    pub files: Vec<SizedFile>,
    /// The assets in the pack.
    pub packed: Vec<SizedFile>,
    /// The others.
    pub left_out: Vec<SizedFile>,
}

/// A file's path within its folder, and its size.
#[derive(Clone, Debug, Serialize)]
pub struct SizedFile {
    pub(super) path: String,
    pub(super) bytes: u64,
}

impl fmt::Display for Shipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { target, folder, files, packed, left_out } = self;
        let line = |f: &mut fmt::Formatter<'_>, file: &SizedFile| {
            write!(f, "\n  {:>9}  {}", size(file.bytes), file.path)
        };
        write!(f, "Built for {target} in {} ({})", folder.display(), total(files))?;
        files.iter().try_for_each(|file| line(f, file))?;
        write!(f, "\nPacked {} ({})", assets(packed.len()), total(packed))?;
        if !left_out.is_empty() {
            let (count, bytes) = (assets(left_out.len()), total(left_out));
            write!(
                f,
                "\nLeft out {count} ({bytes}); `content` in the config says what is shipped"
            )?;
        }
        let mut largest: Vec<_> = left_out.iter().collect();
        largest.sort_by_key(|file| std::cmp::Reverse(file.bytes));
        largest.iter().take(MOST_NAMED).try_for_each(|file| line(f, file))?;
        if largest.len() > MOST_NAMED {
            write!(f, "\n  and {} more", largest.len() - MOST_NAMED)?;
        }
        match target {
            Target::Desktop => Ok(()),
            Target::Web => write!(f, "\nTo try it: python3 -m http.server -d {folder:?}"),
            Target::Android => {
                write!(f, "\nOpen {} in Android Studio", folder.join("android").display())
            }
            Target::Ios => {
                write!(f, "\nOpen {} in Xcode", folder.join("ios/App/App.xcworkspace").display())
            }
        }
    }
}

fn assets(count: usize) -> String {
    format!("{count} asset{}", if count == 1 { "" } else { "s" })
}

fn total(files: &[SizedFile]) -> String {
    size(files.iter().map(|file| file.bytes).sum())
}

fn size(bytes: u64) -> String {
    match bytes {
        ..1000 => format!("{bytes} B"),
        1000..999_950 => format!("{:.1} kB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}
