use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Data, DataEnum, DeriveInput, Error, Fields, Ident, Path, Result};

use crate::attributes::{FieldAttributes, Place};
use crate::fields::{self, Names};
use crate::names::kebab_case;

/// The bodies of the trait's functions, and an item that they share.
struct Bodies {
    shared: TokenStream,
    field_type: TokenStream,
    to_value: TokenStream,
    from_value: TokenStream,
    assign: TokenStream,
}

pub(crate) fn expand(input: &DeriveInput, ecs: Path) -> Result<TokenStream> {
    let ecs = FieldAttributes::parse(&input.attrs, Place::Type)?.ecs.unwrap_or(ecs);
    let ident = &input.ident;
    let Bodies { shared, field_type, to_value, from_value, assign } = match &input.data {
        Data::Enum(data) if input.generics.params.is_empty() => choice(data, &ecs)?,
        Data::Struct(data) if input.generics.params.is_empty() => {
            record(ident, &data.fields, &ecs)?
        }
        _ => {
            return Err(Error::new(
                ident.span(),
                "implement `FieldValue` by hand for a union or a generic type",
            ));
        }
    };
    Ok(quote! {
        const _: () = {
            #shared

            #[automatically_derived]
            impl #ecs::FieldValue for #ident {
                fn field_type() -> #ecs::FieldType {
                    #field_type
                }

                fn to_value(&self) -> #ecs::Value {
                    #to_value
                }

                fn from_value(value: &#ecs::Value) -> ::core::result::Result<Self, #ecs::ValueError> {
                    #from_value
                }

                fn assign(&mut self, path: &str, value: &#ecs::Value) -> #ecs::__private::Assigned {
                    #assign
                }
            }
        };
    })
}

fn choice(data: &DataEnum, ecs: &Path) -> Result<Bodies> {
    let mut taken = Names::default();
    let (mut names, mut former) = (Vec::new(), Vec::new());
    for variant in &data.variants {
        let span = variant.ident.span();
        if !variant.fields.is_empty() {
            return Err(Error::new(
                span,
                "a choice cannot hold data; implement `FieldValue` by hand",
            ));
        }
        let attributes = FieldAttributes::parse(&variant.attrs, Place::Variant)?;
        let name = attributes.name.map_or_else(|| kebab_case(&variant.ident), |name| name.value());
        let old: Vec<_> = attributes.former.iter().map(|name| name.value()).collect();
        old.iter().chain([&name]).try_for_each(|name| taken.claim(name, span))?;
        names.push(name);
        former.push(quote!(&[#(#old),*]));
    }
    let variants: Vec<_> = data.variants.iter().map(|variant| &variant.ident).collect();
    let indices = 0..variants.len();
    Ok(Bodies {
        shared: quote!(const NAMES: &[&str] = &[#(#names),*];),
        field_type: quote!(#ecs::FieldType::Choice(NAMES)),
        to_value: quote!(#ecs::Value::from(match *self { #(Self::#variants {} => #names,)* })),
        from_value: quote! {
            #ecs::__private::choice_from_value(value, NAMES, &[#(#former),*]).map(|index| match index {
                #(#indices => Self::#variants {},)*
                _ => ::core::unreachable!(),
            })
        },
        assign: quote!(#ecs::__private::assign_choice(self, path, value)),
    })
}

fn record(ident: &Ident, fields: &Fields, ecs: &Path) -> Result<Bodies> {
    let fields = fields::describe(fields, &ident.to_token_stream(), Place::RecordField, ecs)?;
    Ok(Bodies {
        shared: quote! {
            static FIELDS: ::std::sync::LazyLock<::std::vec::Vec<#ecs::__private::Field<#ident>>> =
                ::std::sync::LazyLock::new(|| #fields);
        },
        field_type: quote!(#ecs::__private::record_type(&FIELDS)),
        to_value: quote!(#ecs::__private::record_to_value(self, &FIELDS)),
        from_value: quote!(#ecs::__private::record_from_value(value, &FIELDS)),
        assign: quote!(#ecs::__private::assign_record(self, path, value, &FIELDS)),
    })
}
