//! Describes a struct's fields, for a component or a record.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Error, Fields, Member, Path, Result};

use crate::attributes::{FieldAttributes, Place, tooltip};
use crate::names::camel_case;

/// One name in files, and the place in the struct that it stands for.
struct Entry {
    name: String,
    former: Vec<String>,
    place: TokenStream,
    /// The member of the field that it is, if files split the field.
    part: Option<String>,
    is_unit: bool,
}

/// An expression that gives a `Vec<Field<Owner>>`.
pub(crate) fn describe(
    fields: &Fields,
    owner: &TokenStream,
    place: Place,
    ecs: &Path,
) -> Result<TokenStream> {
    let mut taken = Names::default();
    let mut described = Vec::new();
    for (field, member) in fields.iter().zip(fields.members()) {
        let attributes = FieldAttributes::parse(&field.attrs, place)?;
        if attributes.skip {
            continue;
        }
        let name = match (&attributes.name, &member) {
            (Some(name), _) => name.value(),
            (None, Member::Named(name)) => camel_case(name),
            (None, Member::Unnamed(_)) if fields.len() == 1 => "value".into(),
            (None, Member::Unnamed(index)) => index.index.to_string(),
        };
        let whole = name.clone();
        for Entry { name, former, place, part, is_unit } in entries(name, &member, &attributes) {
            former.iter().chain([&name]).try_for_each(|name| taken.claim(name, field.span()))?;
            // The span puts a missing `FieldValue` on the field's type.
            let new = quote_spanned! {field.ty.span()=>
                #ecs::__private::Field::<#owner>::new(
                    #name, |it| &it.#place, |it| &it.#place, |it| &mut it.#place,
                )
            };
            let (tooltip, details) = (tooltip(&field.attrs), details(&attributes, is_unit));
            let part = part.iter();
            described.push(quote!({
                let mut field = #new;
                field.info.tooltip = #tooltip;
                field.info.former_names = &[#(#former),*];
                #(field.info.part_of = ::core::option::Option::Some((#whole, #part));)*
                #details
                field
            }));
        }
    }
    Ok(quote!(::std::vec![#(#described),*]))
}

fn entries(name: String, member: &Member, attributes: &FieldAttributes) -> Vec<Entry> {
    let entry = |suffix: &str, part: Option<&str>, place| Entry {
        name: format!("{name}{suffix}"),
        former: attributes.former.iter().map(|former| former.value() + suffix).collect(),
        place,
        part: part.map(str::to_owned),
        is_unit: !suffix.is_empty(),
    };
    if attributes.unit {
        vec![
            entry("", Some("value"), quote!(#member.value)),
            entry("Unit", Some("unit"), quote!(#member.unit)),
        ]
    } else if attributes.parts.is_empty() {
        vec![entry("", None, member.to_token_stream())]
    } else {
        let parts = attributes.parts.iter().map(|(part, name)| Entry {
            name: name.value(),
            ..entry("", Some(&part.to_token_stream().to_string()), quote!(#member.#part))
        });
        parts.collect()
    }
}

/// Statements that copy the attributes into `field`. A unit takes none that describe a number.
fn details(attributes: &FieldAttributes, is_unit: bool) -> TokenStream {
    let FieldAttributes { range, step, group, angle, runtime_only, read_only, json_text, .. } =
        attributes;
    let (range, step, group) = (range.iter(), step.iter(), group.iter());
    let of_number = (!is_unit).then(|| {
        quote! {
            #(field.set_range(#range);)*
            #(field.info.step = ::core::option::Option::Some(::core::convert::From::from(#step));)*
            field.info.is_angle = #angle;
        }
    });
    quote! {
        #(field.info.group = ::core::option::Option::Some(#group);)*
        field.info.is_runtime_only |= #runtime_only;
        field.info.is_read_only = #read_only;
        field.info.is_json_text = #json_text;
        #of_number
    }
}

/// The names that one type has given out.
#[derive(Default)]
pub(crate) struct Names(Vec<String>);

impl Names {
    pub(crate) fn claim(&mut self, name: &str, span: Span) -> Result<()> {
        if self.0.iter().any(|taken| taken == name) {
            return Err(Error::new(span, format!("the name `{name}` is used twice")));
        }
        self.0.push(name.into());
        Ok(())
    }
}
