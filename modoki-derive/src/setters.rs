use proc_macro2::{TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::{Attribute, Data, DeriveInput, Error, Field, Result, Type, Visibility};

pub(crate) fn expand(input: &DeriveInput) -> Result<TokenStream> {
    let Data::Struct(data) = &input.data else {
        return Err(Error::new(input.ident.span(), "only a struct can have setters"));
    };
    let setters = data.fields.iter().filter_map(setter);
    let (ident, (parameters, arguments, bounds)) = (&input.ident, input.generics.split_for_impl());
    Ok(quote! {
        impl #parameters #ident #arguments #bounds {
            #(#setters)*
        }
    })
}

fn setter(Field { ident, ty, vis, attrs, .. }: &Field) -> Option<TokenStream> {
    let is_settable = !matches!(vis, Visibility::Inherited) && !attrs.iter().any(says_read_only);
    let field = ident.as_ref().filter(|_| is_settable)?;
    let method = format_ident!("with_{}", field);
    let doc = format!("Returns it with [`{0}`](field@Self::{0}) set.", format_ident!("{}", field));
    // Through `Into`, a literal would take its default type and not the field's.
    let (parameter, value) = match is_primitive(ty) {
        true => (quote!(#ty), quote!(#field)),
        false => (quote!(impl ::core::convert::Into<#ty>), quote!(#field.into())),
    };
    Some(quote! {
        #[doc = #doc]
        #[must_use]
        #vis fn #method(mut self, #field: #parameter) -> Self {
            self.#field = #value;
            self
        }
    })
}

fn says_read_only(attribute: &Attribute) -> bool {
    let is_it = |token| matches!(token, TokenTree::Ident(name) if name == "read_only");
    let list = attribute.meta.require_list().ok().filter(|list| list.path.is_ident("field"));
    list.is_some_and(|list| list.tokens.clone().into_iter().any(is_it))
}

fn is_primitive(ty: &Type) -> bool {
    const PRIMITIVES: &str = "bool f32 f64 i8 i16 i32 i64 isize u8 u16 u32 u64 usize";
    matches!(ty, Type::Path(ty) if PRIMITIVES.split(' ').any(|name| ty.path.is_ident(name)))
}
