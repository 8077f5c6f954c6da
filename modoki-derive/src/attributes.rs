//! Reads `#[component(..)]`, `#[field(..)]` and doc comments.

use syn::meta::ParseNestedMeta;
use syn::{Attribute, Error, Expr, ExprLit, Ident, Lit, LitStr, Meta, Path, Result};

#[derive(Default)]
pub(crate) struct ComponentAttributes {
    pub(crate) name: Option<LitStr>,
    pub(crate) former: Vec<LitStr>,
    pub(crate) category: Option<LitStr>,
    pub(crate) resource: bool,
    pub(crate) ecs: Option<Path>,
}

impl ComponentAttributes {
    pub(crate) fn parse(attributes: &[Attribute]) -> Result<Self> {
        let mut this = Self::default();
        parse_each(
            attributes,
            "component",
            "name, former, category, resource, crate",
            |key, meta| {
                match key {
                    "name" => this.name = Some(name(meta)?),
                    "former" => this.former.push(name(meta)?),
                    "category" => this.category = Some(meta.value()?.parse()?),
                    "resource" => this.resource = true,
                    _ => this.ecs = Some(meta.value()?.parse()?),
                }
                Ok(())
            },
        )?;
        Ok(this)
    }
}

/// Where `#[field(..)]` stands, which decides the keys that it may have.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    ComponentField,
    RecordField,
    Variant,
    Type,
}

impl Place {
    fn keys(self) -> &'static str {
        const ALL: &str = "skip, name, former, range, step, group, angle, runtime_only, read_only, \
                           parts, unit, json_text";
        match self {
            Self::ComponentField => ALL,
            // A record is written whole, which would reset a field that it skipped.
            Self::RecordField => &ALL["skip, ".len()..],
            Self::Variant => "name, former",
            Self::Type => "crate",
        }
    }
}

#[derive(Default)]
pub(crate) struct FieldAttributes {
    pub(crate) name: Option<LitStr>,
    pub(crate) former: Vec<LitStr>,
    pub(crate) range: Option<Expr>,
    pub(crate) step: Option<Expr>,
    pub(crate) group: Option<LitStr>,
    pub(crate) parts: Vec<(Ident, LitStr)>,
    pub(crate) angle: bool,
    pub(crate) runtime_only: bool,
    pub(crate) read_only: bool,
    pub(crate) unit: bool,
    pub(crate) json_text: bool,
    pub(crate) skip: bool,
    pub(crate) ecs: Option<Path>,
}

impl FieldAttributes {
    pub(crate) fn parse(attributes: &[Attribute], place: Place) -> Result<Self> {
        let mut this = Self::default();
        parse_each(attributes, "field", place.keys(), |key, meta| {
            match key {
                "name" => this.name = Some(name(meta)?),
                "former" => this.former.push(name(meta)?),
                "range" => this.range = Some(meta.value()?.parse()?),
                "step" => this.step = Some(meta.value()?.parse()?),
                "group" => this.group = Some(meta.value()?.parse()?),
                "parts" => meta.parse_nested_meta(|part| {
                    this.parts.push((part.path.require_ident()?.clone(), name(&part)?));
                    Ok(())
                })?,
                "angle" => this.angle = true,
                "runtime_only" => this.runtime_only = true,
                "read_only" => this.read_only = true,
                "unit" => this.unit = true,
                "json_text" => this.json_text = true,
                "skip" => this.skip = true,
                _ => this.ecs = Some(meta.value()?.parse()?),
            }
            Ok(())
        })?;
        match this.parts.first() {
            Some((part, _)) if this.unit || this.name.is_some() || !this.former.is_empty() => {
                Err(Error::new(
                    part.span(),
                    "`parts` gives all the names; leave out `name`, `former` and `unit`",
                ))
            }
            _ => Ok(this),
        }
    }
}

/// Calls `each` for every key of the attributes named `attribute`. `keys` lists those allowed.
fn parse_each(
    attributes: &[Attribute],
    attribute: &str,
    keys: &str,
    mut each: impl FnMut(&str, &ParseNestedMeta<'_>) -> Result<()>,
) -> Result<()> {
    attributes.iter().filter(|candidate| candidate.path().is_ident(attribute)).try_for_each(
        |found| {
            found.parse_nested_meta(|meta| {
                match keys.split(", ").find(|key| meta.path.is_ident(key)) {
                    Some(key) => each(key, &meta),
                    None => {
                        Err(meta.error(format!("here `#[{attribute}(..)]` takes only: {keys}")))
                    }
                }
            })
        },
    )
}

fn name(meta: &ParseNestedMeta<'_>) -> Result<LitStr> {
    let name: LitStr = meta.value()?.parse()?;
    if name.value().contains('.') {
        return Err(Error::new(
            name.span(),
            "a name cannot have a dot, which separates a path's steps",
        ));
    }
    Ok(name)
}

/// The first paragraph of the doc comment, on one line. No editor runs in a browser, so a web build
/// leaves it out.
pub(crate) fn tooltip(attributes: &[Attribute]) -> proc_macro2::TokenStream {
    let line = |attribute: &Attribute| match &attribute.meta {
        Meta::NameValue(doc) if doc.path.is_ident("doc") => match &doc.value {
            Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value().trim().to_owned()),
            _ => None,
        },
        _ => None,
    };
    let lines = attributes.iter().filter_map(line).skip_while(String::is_empty);
    let text = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
    quote::quote!(if ::core::cfg!(target_family = "wasm") { "" } else { #text })
}
