use std::collections::BTreeMap;

use crate::event::LARGEST;
use crate::{AxisSource, Control, Device, Key, MouseButton, PadAxis, PadButton};

/// The named buttons and axes, and what each is bound to, as a resource. A change applies from the
/// next tick.
///
/// The default has the axes `moveX`, `moveY`, `lookX` and `lookY`, and the buttons `confirm`,
/// `cancel`, `menu`, `pause`, `jump`, `aim`, `navUp`, `navDown`, `navLeft` and `navRight`.
#[derive(Clone, Debug, PartialEq)]
pub struct Bindings {
    pub(crate) buttons: BTreeMap<String, Vec<Control>>,
    /// Sources are sorted, so that their sum does not depend on the order of a file's keys.
    pub(crate) axes: BTreeMap<String, BTreeMap<AxisSource, f64>>,
    dead_zone: f64,
}

pub(crate) const WIDEST_DEAD_ZONE: f64 = 0.95;

impl Default for Bindings {
    fn default() -> Self {
        let mut bindings = Self::empty();
        let buttons: [(_, &[Key], _); _] = [
            ("confirm", &[Key::Enter, Key::Space], PadButton::South),
            ("cancel", &[Key::Escape], PadButton::East),
            ("menu", &[Key::Escape], PadButton::Start),
            ("pause", &[Key::P], PadButton::Start),
            ("jump", &[Key::Space], PadButton::South),
            ("aim", &[Key::F], PadButton::LeftTrigger),
            ("navUp", &[Key::ArrowUp, Key::W], PadButton::Up),
            ("navDown", &[Key::ArrowDown, Key::S], PadButton::Down),
            ("navLeft", &[Key::ArrowLeft, Key::A], PadButton::Left),
            ("navRight", &[Key::ArrowRight, Key::D], PadButton::Right),
        ];
        for (name, keys, pad_button) in buttons {
            bindings.set_button(name, keys.iter().copied()).bind_button(name, pad_button);
        }
        for (axis, button, scale) in [
            ("moveX", "navLeft", -1.0),
            ("moveX", "navRight", 1.0),
            ("moveY", "navDown", -1.0),
            ("moveY", "navUp", 1.0),
        ] {
            for control in bindings.button(button).to_vec() {
                bindings.bind_axis(axis, control, scale);
            }
        }
        bindings
            .bind_axis("moveX", PadAxis::LeftX, 1.0)
            .bind_axis("moveY", PadAxis::LeftY, 1.0)
            .bind_axis("lookX", PadAxis::RightX, 1.0)
            .bind_axis("lookY", PadAxis::RightY, 1.0);
        bindings
    }
}

impl Bindings {
    /// No buttons and no axes.
    pub fn empty() -> Self {
        Self { buttons: BTreeMap::new(), axes: BTreeMap::new(), dead_zone: 0.2 }
    }

    /// How far a stick or trigger moves before it counts. The default is 0.2.
    pub fn dead_zone(&self) -> f64 {
        self.dead_zone
    }

    /// Sets the dead zone, clamped to between 0 and 0.95. NaN changes nothing.
    pub fn set_dead_zone(&mut self, dead_zone: f64) -> &mut Self {
        if !dead_zone.is_nan() {
            self.dead_zone = dead_zone.clamp(0.0, WIDEST_DEAD_ZONE);
        }
        self
    }
}

/// Buttons.
impl Bindings {
    /// Whether there is such a button, bound or not.
    pub fn has_button(&self, name: &str) -> bool {
        self.buttons.contains_key(name)
    }

    /// The buttons' names, sorted.
    pub fn button_names(&self) -> impl Iterator<Item = &str> {
        self.buttons.keys().map(String::as_str)
    }

    /// What a button is bound to, in the order it was bound.
    pub fn button(&self, name: &str) -> &[Control] {
        self.buttons.get(name).map_or(&[], Vec::as_slice)
    }

    /// Adds a button with nothing bound, unless there is one. On-screen controls can hold it.
    pub fn add_button(&mut self, name: &str) -> &mut Self {
        self.buttons.entry(name.to_owned()).or_default();
        self
    }

    /// Binds one more control to a button, which is added if it is new.
    pub fn bind_button(&mut self, name: &str, control: impl Into<Control>) -> &mut Self {
        let (controls, control) =
            (self.buttons.entry(name.to_owned()).or_default(), control.into());
        if !controls.contains(&control) {
            controls.push(control);
        }
        self
    }

    /// Binds a button to these controls and no others.
    pub fn set_button(
        &mut self,
        name: &str,
        controls: impl IntoIterator<Item = impl Into<Control>>,
    ) -> &mut Self {
        self.buttons.insert(name.to_owned(), Vec::new());
        controls.into_iter().fold(self, |bindings, control| bindings.bind_button(name, control))
    }

    /// Binds a control in place of the button's others on its kind of device, as an options
    /// screen does. Keyboard and mouse count as one kind.
    pub fn rebind_button(&mut self, name: &str, control: impl Into<Control>) -> &mut Self {
        let control = control.into();
        if let Some(controls) = self.buttons.get_mut(name) {
            controls.retain(|bound| !bound.device().goes_with(control.device()));
        }
        self.bind_button(name, control)
    }

    /// Takes a control off a button, and says whether it was on it.
    pub fn unbind_button(&mut self, name: &str, control: impl Into<Control>) -> bool {
        let control = control.into();
        let controls = self.buttons.get_mut(name);
        controls.is_some_and(|all| all.extract_if(.., |bound| *bound == control).count() > 0)
    }

    /// Removes a button, and says whether there was one.
    pub fn remove_button(&mut self, name: &str) -> bool {
        self.buttons.remove(name).is_some()
    }

    /// The label of the button's first control on `device`, or an empty string.
    ///
    /// Keyboard and mouse stand in for each other. `confirm` reads `Click` or `Tap` when nothing
    /// on the mouse or the screen is bound to it, since that is how those confirm in a UI.
    pub fn prompt(&self, name: &str, device: Device) -> &str {
        let Some(controls) = self.buttons.get(name) else { return "" };
        let own = controls.iter().find(|control| control.device() == device);
        match (own, name, device) {
            (Some(control), ..) => control.label(),
            (None, "confirm", Device::Mouse) => MouseButton::Left.label(),
            (None, "confirm", Device::Touch) => Control::Touch.label(),
            (None, ..) => controls
                .iter()
                .find(|control| control.device().goes_with(device))
                .map_or("", |control| control.label()),
        }
    }
}

/// Axes.
impl Bindings {
    /// Whether there is such an axis, bound or not.
    pub fn has_axis(&self, name: &str) -> bool {
        self.axes.contains_key(name)
    }

    /// The axes' names, sorted.
    pub fn axis_names(&self) -> impl Iterator<Item = &str> {
        self.axes.keys().map(String::as_str)
    }

    /// An axis's sources, each with its scale.
    pub fn axis(&self, name: &str) -> impl Iterator<Item = (AxisSource, f64)> + use<'_> {
        self.axes.get(name).into_iter().flatten().map(|(source, scale)| (*source, *scale))
    }

    /// Adds an axis with nothing bound, unless there is one. On-screen controls can push it.
    pub fn add_axis(&mut self, name: &str) -> &mut Self {
        self.axes.entry(name.to_owned()).or_default();
        self
    }

    /// Makes `source` times `scale` a part of an axis, which is added if it is new. A source that
    /// is there already gets the new scale. A scale that is not finite counts as 0.
    pub fn bind_axis(
        &mut self,
        name: &str,
        source: impl Into<AxisSource>,
        scale: f64,
    ) -> &mut Self {
        let scale = if scale.is_finite() { scale.clamp(-LARGEST, LARGEST) } else { 0.0 };
        self.axes.entry(name.to_owned()).or_default().insert(source.into(), scale);
        self
    }

    /// Takes a source off an axis, and says whether it was on it.
    pub fn unbind_axis(&mut self, name: &str, source: impl Into<AxisSource>) -> bool {
        self.axes.get_mut(name).is_some_and(|sources| sources.remove(&source.into()).is_some())
    }

    /// Removes an axis, and says whether there was one.
    pub fn remove_axis(&mut self, name: &str) -> bool {
        self.axes.remove(name).is_some()
    }
}
