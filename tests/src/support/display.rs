//! An X server of the test's own, for real windows. It needs Xvfb and xdotool.

use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use super::{Folder, Printed, finish, printed};

/// A process that does not outlive its test.
pub(crate) struct Running(Option<Child>);

impl Running {
    pub(crate) fn start(command: &mut Command) -> Self {
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        Self(Some(child.unwrap_or_else(|error| panic!("{command:?}: {error}; see ./dev test"))))
    }

    pub(crate) fn terminate(self) -> Self {
        finish(Command::new("kill").arg(self.0.as_ref().unwrap().id().to_string()), 0);
        self
    }

    /// With no chance to tidy up.
    pub(crate) fn kill(mut self) {
        let mut child = self.0.take().unwrap();
        child.kill().and_then(|()| child.wait()).unwrap();
    }

    /// Waits for it to exit with `code`.
    #[track_caller]
    pub(crate) fn finish(mut self, code: i32) -> Printed {
        let child = self.0.as_mut().unwrap();
        wait_until("the program to exit", || child.try_wait().unwrap());
        printed(self.0.take().unwrap().wait_with_output().unwrap(), code)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(mut child) = self.0.take() {
            // Asked politely, an X server removes its socket.
            let _ = Command::new("kill").arg(child.id().to_string()).status();
            let _ = child.wait();
        }
    }
}

pub(crate) struct Display {
    name: String,
    _server: Running,
    folder: Folder,
}

impl Display {
    pub(crate) fn start() -> Self {
        Self::of_size(640, 480)
    }

    pub(crate) fn of_size(width: u32, height: u32) -> Self {
        let folder = Folder::with(&[]);
        let arguments =
            &format!("-displayfd 1 -screen 0 {width}x{height}x24 -fbdir . -nolisten tcp -noreset");
        let mut server = Running::start(&mut folder.command("Xvfb", arguments));
        let mut number = String::new();
        let stdout = server.0.as_mut().and_then(|server| server.stdout.as_mut()).unwrap();
        BufReader::new(stdout).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        Self { name: format!(":{}", number.trim()), _server: server, folder }
    }

    pub(crate) fn show(&self, command: &mut Command) -> Running {
        self.show_at_scale("1", command)
    }

    pub(crate) fn show_at_scale(&self, scale: &str, command: &mut Command) -> Running {
        Running::start(command.env("DISPLAY", &self.name).env("WINIT_X11_SCALE_FACTOR", scale))
    }

    pub(crate) fn xdotool(&self, arguments: &str) -> String {
        finish(self.folder.command("xdotool", arguments).env("DISPLAY", &self.name), 0).stdout
    }

    /// Waits for a window with this title, and returns its id. It is at the screen's top left.
    pub(crate) fn window(&self, title: &str) -> String {
        let mut search = self.folder.command("xdotool", "search --onlyvisible --name");
        search.arg(title).env("DISPLAY", &self.name);
        wait_until("a window", || {
            let found = String::from_utf8(search.output().unwrap().stdout).unwrap();
            found.lines().next().map(str::to_owned)
        })
    }

    /// Waits until the screen shows `rgb` at a point.
    #[track_caller]
    pub(crate) fn expect_pixel(&self, x: usize, y: usize, rgb: [u8; 3]) {
        wait_until(&format!("{rgb:?} at ({x}, {y})"), || {
            (self.pixels()(x, y) == rgb).then_some(())
        });
    }

    /// The place in an area that shows `rgb` and is farthest to the right.
    pub(crate) fn rightmost(
        &self,
        rgb: [u8; 3],
        xs: Range<usize>,
        ys: Range<usize>,
    ) -> Option<(usize, usize)> {
        let pixel = self.pixels();
        xs.rev().flat_map(|x| ys.clone().map(move |y| (x, y))).find(|&(x, y)| pixel(x, y) == rgb)
    }

    /// Xvfb keeps the screen in a file, in the format of xwd.
    fn pixels(&self) -> impl Fn(usize, usize) -> [u8; 3] {
        let file = std::fs::read(self.folder.path("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]) as usize;
        let (header_size, row_size, colors) = (field(0), field(12), field(19));
        move |x, y| {
            let at = header_size + colors * 12 + y * row_size + x * 4;
            [file[at + 2], file[at + 1], file[at]]
        }
    }
}

#[track_caller]
pub(crate) fn wait_until<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    for _ in 0..2400 {
        if let Some(found) = found() {
            return found;
        }
        std::thread::sleep(Duration::from_millis(25));
    }
    panic!("waited a minute for {what}");
}
