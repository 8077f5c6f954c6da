//! Joins text fields to the platform's clipboard.

use std::error::Error;

use modoki_ecs::{ResMut, Warnings};
use modoki_frame::{App, IntoSystemConfig, Priority, Service};
use modoki_ui::__private::take_copied;
use modoki_ui::Ui;

pub(crate) const SYSTEM: &str = "engine.uiClipboard";

/// The clipboard, as the resource `Service<dyn Clipboard>`. Headless runs, tests and replays have
/// one of their own, in memory.
///
/// A system may write to it, but must not read it, or its run will not repeat. What the player
/// pastes arrives as typed text, which is recorded.
pub trait Clipboard: Send {
    /// What it holds. With no text in it, that is empty.
    fn text(&mut self) -> Result<String, Box<dyn Error>>;

    /// Replaces what it holds.
    fn set_text(&mut self, text: &str) -> Result<(), Box<dyn Error>>;
}

#[derive(Default)]
struct InMemory(String);

impl Clipboard for InMemory {
    fn text(&mut self) -> Result<String, Box<dyn Error>> {
        Ok(self.0.clone())
    }

    fn set_text(&mut self, text: &str) -> Result<(), Box<dyn Error>> {
        text.clone_into(&mut self.0);
        Ok(())
    }
}

/// A page may write to the clipboard. It reads it only when the player pastes, which comes as text.
#[cfg(target_family = "wasm")]
#[derive(Default)]
struct Browser(InMemory);

#[cfg(target_family = "wasm")]
impl Clipboard for Browser {
    fn text(&mut self) -> Result<String, Box<dyn Error>> {
        self.0.text()
    }

    fn set_text(&mut self, text: &str) -> Result<(), Box<dyn Error>> {
        crate::host::web::page::copy_text(text);
        self.0.set_text(text)
    }
}

pub(crate) fn open(is_played: bool) -> Box<dyn Clipboard> {
    match is_played {
        #[cfg(not(any(target_family = "wasm", target_os = "android", target_os = "ios")))]
        true => Box::new(desktop::Desktop::default()),
        #[cfg(target_family = "wasm")]
        true => Box::new(Browser::default()),
        _ => Box::new(InMemory::default()),
    }
}

pub(crate) fn copy_from_fields(app: &mut App) {
    fn copy(
        mut ui: ResMut<Ui>,
        clipboard: Option<ResMut<Service<dyn Clipboard>>>,
        warnings: &Warnings,
    ) {
        if let Some((text, mut clipboard)) = take_copied(ui.untracked()).zip(clipboard)
            && let Err(error) = clipboard.set_text(&text)
        {
            warnings.warn(format!("nothing was copied: {error}"));
        }
    }
    app.add_system(Priority::INPUT + 1, copy.named(SYSTEM));
}

#[cfg(not(target_family = "wasm"))]
pub(crate) fn paste(game: &mut crate::launch::Launched) {
    let clipboard = game.app.world_mut().resource_mut::<Service<dyn Clipboard>>();
    match clipboard.map(|mut clipboard| clipboard.untracked().text()) {
        Some(Ok(text)) if !text.is_empty() => game.feed(modoki_input::InputEvent::text(text)),
        Some(Err(error)) => log::warn!(target: "modoki", "nothing was pasted: {error}"),
        _ => {}
    }
}

#[cfg(not(any(target_family = "wasm", target_os = "android", target_os = "ios")))]
mod desktop {
    use std::error::Error;

    /// Opened at its first use, since that starts a thread on X11.
    #[derive(Default)]
    pub(super) struct Desktop(Option<arboard::Clipboard>);

    impl Desktop {
        fn opened(&mut self) -> Result<&mut arboard::Clipboard, arboard::Error> {
            let clipboard = self.0.take().map_or_else(arboard::Clipboard::new, Ok)?;
            Ok(self.0.insert(clipboard))
        }
    }

    impl super::Clipboard for Desktop {
        fn text(&mut self) -> Result<String, Box<dyn Error>> {
            match self.opened()?.get_text() {
                Err(arboard::Error::ContentNotAvailable) => Ok(String::new()),
                other => Ok(other?),
            }
        }

        fn set_text(&mut self, text: &str) -> Result<(), Box<dyn Error>> {
            Ok(self.opened()?.set_text(text)?)
        }
    }
}
