use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{Data, DeriveInput, Error, Path, Result, parse_quote};

use crate::attributes::{ComponentAttributes, Place, tooltip};
use crate::{field_value, fields};

pub(crate) fn expand(input: &DeriveInput, ecs: Path) -> Result<TokenStream> {
    let attributes = ComponentAttributes::parse(&input.attrs)?;
    let ecs = attributes.ecs.unwrap_or(ecs);
    let mut choice = None;
    let fields = match &input.data {
        Data::Struct(data) => {
            fields::describe(&data.fields, &quote!(Self), Place::ComponentField, &ecs)?
        }
        Data::Enum(data) if data.variants.iter().all(|variant| variant.fields.is_empty()) => {
            choice = Some(field_value::expand(input, ecs.clone())?);
            quote!(
                ::std::vec![#ecs::__private::Field::<Self>::new("value", |it| it, |it| it, |it| it)]
            )
        }
        _ => {
            let message = "only a struct, or an enum whose variants hold no data, can be reflected; \
                           for a component without reflection, write `impl Component for ... {}`";
            return Err(Error::new(input.ident.span(), message));
        }
    };
    let kind = match &input.data {
        _ if attributes.resource => quote!(Resource),
        Data::Struct(data) if data.fields.is_empty() => quote!(Tag),
        _ => quote!(Data),
    };
    let ident = &input.ident;
    let name = attributes.name.map_or_else(|| ident.unraw().to_string(), |name| name.value());
    let (former, tooltip) = (attributes.former, tooltip(&input.attrs));
    let category = attributes.category.iter();

    let mut generics = input.generics.clone();
    let bounds = parse_quote!(Self: ::core::marker::Send + ::core::marker::Sync + 'static);
    generics.make_where_clause().predicates.push(bounds);
    let (parameters, arguments, bounds) = generics.split_for_impl();
    Ok(quote! {
        #[automatically_derived]
        impl #parameters #ecs::Component for #ident #arguments #bounds {}

        #[automatically_derived]
        impl #parameters #ecs::Reflect for #ident #arguments #bounds {
            fn schema() -> #ecs::__private::Schema<Self> {
                #ecs::__private::Schema {
                    name: #name,
                    former_names: &[#(#former),*],
                    tooltip: #tooltip,
                    category: [#(#category)*].into_iter().next(),
                    kind: #ecs::ComponentKind::#kind,
                    fields: #fields,
                }
            }
        }

        #choice
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error_of(input: DeriveInput) -> String {
        expand(&input, parse_quote!(ecs)).unwrap_err().to_string()
    }

    #[test]
    fn a_misspelt_key_lists_the_valid_ones() {
        let error = error_of(parse_quote!(
            struct A {
                #[field(rnage = 0..1)]
                x: f64,
            }
        ));
        assert!(
            error.starts_with("here `#[field(..)]` takes only: skip, name, former, range"),
            "{error}"
        );
    }

    #[test]
    fn two_fields_cannot_share_a_name() {
        let input = parse_quote!(
            struct A {
                #[field(unit)]
                gap: Length,
                gap_unit: bool,
            }
        );
        assert_eq!(error_of(input), "the name `gapUnit` is used twice");
    }

    #[test]
    fn an_enum_with_data_points_to_the_plain_impl() {
        assert!(
            error_of(parse_quote!(
                enum A {
                    B(u8),
                }
            ))
            .contains("impl Component for")
        );
    }
}
