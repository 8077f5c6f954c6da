//! The derives of `modoki-ecs`. Use them through that crate, or through `modoki`.
//!
//! | derive | gives | its attributes are listed at |
//! |---|---|---|
//! | [`Component`] | storage on entities, and reflection | the trait `Component` |
//! | [`FieldValue`] | a type that a reflected field can have | the trait `FieldValue` |
//! | [`Setters`] | a `with_*` method for each public field | it has none |
//!
//! ```
//! #[derive(modoki_derive::Setters, Default)]
//! #[non_exhaustive]
//! pub struct Torch {
//!     pub label: String,
//!     pub fuel: f32,
//! }
//!
//! let torch = Torch::default().with_label("Spare").with_fuel(2.5);
//! assert_eq!((&*torch.label, torch.fuel), ("Spare", 2.5));
//! ```
#![forbid(unsafe_code)]

mod attributes;
mod component;
mod field_value;
mod fields;
mod names;
mod setters;

use proc_macro::TokenStream;
use syn::{DeriveInput, Path, parse_quote};

type Expander = fn(&DeriveInput, Path) -> syn::Result<proc_macro2::TokenStream>;

fn expand(input: TokenStream, expander: Expander, ecs: Path) -> TokenStream {
    let expanded = syn::parse(input).and_then(|input| expander(&input, ecs));
    expanded.unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Implements `Component` and `Reflect`. The trait `Component` lists the attributes.
#[proc_macro_derive(Component, attributes(component, field))]
pub fn component(input: TokenStream) -> TokenStream {
    expand(input, component::expand, parse_quote!(::modoki_ecs))
}

/// Implements `FieldValue`, for an enum of choices or a struct of fields. See the trait.
#[proc_macro_derive(FieldValue, attributes(field))]
pub fn field_value(input: TokenStream) -> TokenStream {
    expand(input, field_value::expand, parse_quote!(::modoki_ecs))
}

// `modoki` exports these two under the names above. So either crate can be a game's only
// dependency, and no macro has to read the game's manifest to learn which.

/// Implements `Component` and `Reflect`. The trait `Component` lists the attributes.
#[proc_macro_derive(EngineComponent, attributes(component, field))]
pub fn engine_component(input: TokenStream) -> TokenStream {
    expand(input, component::expand, parse_quote!(::modoki::ecs))
}

/// Implements `FieldValue`, for an enum of choices or a struct of fields. See the trait.
#[proc_macro_derive(EngineFieldValue, attributes(field))]
pub fn engine_field_value(input: TokenStream) -> TokenStream {
    expand(input, field_value::expand, parse_quote!(::modoki::ecs))
}

/// Gives a struct a `with_x` method for each public field `x`, which returns it with that field
/// set. Other crates build a `#[non_exhaustive]` struct from its default in this way.
#[proc_macro_derive(Setters)]
pub fn setters(input: TokenStream) -> TokenStream {
    let expanded = syn::parse(input).and_then(|input| setters::expand(&input));
    expanded.unwrap_or_else(syn::Error::into_compile_error).into()
}
