/// Data that an entity can carry, at most one of each type.
///
/// `#[derive(Component)]` also makes the type [`Reflect`](crate::Reflect), so that once it is
/// [registered](crate::World::register) files, the editor and tools can reach its fields. A struct
/// with no fields is a *tag*. For data that only code will touch, `impl Component for T {}` is
/// enough.
///
/// ```
/// use modoki_ecs::prelude::*;
///
/// /// Turns an entity about its Y axis.
/// #[derive(Component, Clone, Default)]
/// struct Spin {
///     /// Radians per second.
///     #[field(range = -10.0..=10.0)]
///     speed: f64,
/// }
/// ```
///
/// | `#[component(..)]` | meaning |
/// |---|---|
/// | `name = "UIElement"` | the name in files; by default the type's |
/// | `former = "Old"` | a name that older files use; may be repeated |
/// | `category = "UI"` | where an editor lists it |
/// | `resource` | a scene has at most one |
/// | `crate = path` | where `modoki_ecs` is, if the dependency was renamed |
///
/// | `#[field(..)]` | meaning |
/// |---|---|
/// | `name = "isVisible"` | the name in files; by default the field's, in camel case |
/// | `former = "old"` | a name that older files use; may be repeated |
/// | `range = 0.0..=1.0`, `step = 0.1` | what an editor offers; either end may be left out. Not enforced |
/// | `group = "Shadow"` | the section that an editor shows it in |
/// | `angle` | radians, which an editor shows as degrees |
/// | `runtime_only` | never saved |
/// | `read_only` | an editor shows it and does not offer to change it |
/// | `parts(x = "rx", y = "ry")` | files hold these members of the field, each under its own name |
/// | `unit` | files hold the members `value` and `unit` as `width` and `widthUnit` |
/// | `json_text` | files hold it as a string that contains JSON |
/// | `skip` | not reflected; the type need not be a [`FieldValue`](crate::FieldValue) |
///
/// Doc comments become tooltips. The only field of a tuple struct is named `value`, and so is the
/// choice of an enum whose variants hold no data.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component",
    note = "add `#[derive(Component)]` to it"
)]
pub trait Component: Send + Sync + 'static {}
