/// Which of some on-off things are down, and which changed in this tick. Few are down at once, so
/// lists serve, and they keep the order of the presses.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Switches<T> {
    pub(crate) held: Vec<T>,
    pub(crate) pressed: Vec<T>,
    pub(crate) released: Vec<T>,
}

impl<T> Default for Switches<T> {
    fn default() -> Self {
        let list = || Vec::with_capacity(16);
        Self { held: list(), pressed: list(), released: list() }
    }
}

impl<T: Copy + PartialEq> Switches<T> {
    pub(crate) fn begin_tick(&mut self) {
        self.pressed.clear();
        self.released.clear();
    }

    pub(crate) fn set(&mut self, switch: T, down: bool) {
        if down == self.held.contains(&switch) {
            return;
        }
        let edges = if down {
            self.held.push(switch);
            &mut self.pressed
        } else {
            self.held.retain(|held| *held != switch);
            &mut self.released
        };
        if !edges.contains(&switch) {
            edges.push(switch);
        }
    }

    pub(crate) fn release_all(&mut self) {
        while let Some(&switch) = self.held.first() {
            self.set(switch, false);
        }
    }
}
