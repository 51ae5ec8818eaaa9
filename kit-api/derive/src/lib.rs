//! The `Props` derive. Use it through `camkit-api`, where it is documented.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{
    Attribute, Data, DataEnum, DeriveInput, Error, Expr, Field, Fields, Ident, Lit, Meta, ext::IdentExt,
};

/// Declares a struct as a set of props, or a plain enum as a choice.
#[proc_macro_derive(Props, attributes(prop))]
pub fn derive_props(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let input = syn::parse_macro_input!(input as DeriveInput);
    let expanded = match &input.data {
        Data::Struct(data) => record(&input.ident, &data.fields),
        Data::Enum(data) => choice(&input.ident, data),
        Data::Union(_) => Err(Error::new_spanned(&input.ident, "props are a struct or a plain enum")),
    };
    expanded.unwrap_or_else(Error::into_compile_error).into()
}

/// This file's text, which `camkit kit new` copies into a new kit.
#[doc(hidden)]
#[proc_macro]
pub fn own_source(_: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let source = include_str!("lib.rs");
    quote!(#source).into()
}

fn record(name: &Ident, fields: &Fields) -> syn::Result<TokenStream> {
    let declarations = fields.iter().map(declaration).collect::<syn::Result<Vec<_>>>()?;
    let (members, readings) = (fields.members(), fields.iter().map(reading));
    let rereadings = fields.iter().zip(fields.members()).map(rereading);
    Ok(quote! {
        impl camkit_api::props::PropType for #name {
            type Literal = ::core::convert::Infallible;

            fn kind() -> camkit_api::props::Kind {
                camkit_api::props::Kind::Record(<Self as camkit_api::props::Props>::declare())
            }

            fn literal(never: Self::Literal) -> camkit_api::props::Value {
                match never {}
            }

            fn read(value: &camkit_api::props::Value) -> ::core::option::Option<Self> {
                <Self as camkit_api::props::Props>::take(&mut value.items()?.iter())
            }

            fn reread(&mut self, value: &camkit_api::props::Value) -> ::core::option::Option<()> {
                camkit_api::props::Props::retake(self, &mut value.items()?.iter())
            }
        }

        impl camkit_api::props::Props for #name {
            fn declare() -> ::std::vec::Vec<camkit_api::props::Prop> {
                let mut _props = ::std::vec::Vec::new();
                #(_props.extend(#declarations);)*
                _props
            }

            fn take(_fields: &mut ::core::slice::Iter<'_, camkit_api::props::Value>) -> ::core::option::Option<Self> {
                ::core::option::Option::Some(Self {
                    #(#members: #readings,)*
                })
            }

            fn retake(&mut self, _fields: &mut ::core::slice::Iter<'_, camkit_api::props::Value>) -> ::core::option::Option<()> {
                #(#rereadings?;)*
                ::core::option::Option::Some(())
            }
        }
    })
}

/// Whether a field is marked `#[prop(flatten)]`.
fn is_flattened(field: &Field) -> bool {
    let mut settings = field.attrs.iter().filter(|attribute| attribute.path().is_ident("prop"));
    settings.any(|attribute| attribute.parse_args::<Ident>().is_ok_and(|word| word == "flatten"))
}

/// Takes a field's value from the iterator `_fields`.
fn reading(field: &Field) -> TokenStream {
    let ty = &field.ty;
    match is_flattened(field) {
        true => quote!(<#ty as camkit_api::props::Props>::take(_fields)?),
        false => quote!(camkit_api::props::PropType::read(_fields.next()?)?),
    }
}

/// The same, into the field as it is.
fn rereading((field, member): (&Field, syn::Member)) -> TokenStream {
    match is_flattened(field) {
        true => quote!(camkit_api::props::Props::retake(&mut self.#member, _fields)),
        false => quote!(camkit_api::props::PropType::reread(&mut self.#member, _fields.next()?)),
    }
}

/// The props that a field declares.
fn declaration(field: &Field) -> syn::Result<TokenStream> {
    let ident = field.ident.as_ref().ok_or_else(|| Error::new_spanned(field, "a prop needs a name"))?;
    let (name, help, ty) = (ident.unraw().to_string(), doc_text(&field.attrs), &field.ty);
    if is_flattened(field) {
        return Ok(quote!(<#ty as camkit_api::props::Props>::declare()));
    }
    let mut settings = Vec::new();
    for attribute in field.attrs.iter().filter(|attribute| attribute.path().is_ident("prop")) {
        attribute.parse_nested_meta(|meta| {
            if meta.path.is_ident("place") {
                let place = place(&meta)?;
                settings.push(quote!(prop.set_place(camkit_api::props::Place::#place);));
                return Ok(());
            }
            let value: Expr = meta.value()?.parse()?;
            settings.push(match meta.path.require_ident()?.to_string().as_str() {
                "default" => quote!(prop.default = <#ty as camkit_api::props::PropType>::literal(#value);),
                "min" => quote!(prop.min = f64::from(#value);),
                "max" => quote!(prop.max = f64::from(#value);),
                "unit" => quote!(prop.unit = ::std::string::String::from(#value);),
                _ => {
                    return Err(meta.error(
                        "a prop takes `default`, `min`, `max`, `unit` and `place`, or `flatten` alone",
                    ));
                }
            });
            Ok(())
        })?;
    }
    Ok(quote!({
        #[allow(unused_mut)]
        let mut prop = camkit_api::props::Prop::new(#name, #help, <#ty as camkit_api::props::PropType>::kind());
        #(#settings)*
        [prop]
    }))
}

/// The variant that `place` or `place = "x"` stands for.
fn place(meta: &syn::meta::ParseNestedMeta) -> syn::Result<TokenStream> {
    if !meta.input.peek(syn::Token![=]) {
        return Ok(quote!(Point));
    }
    match meta.value()?.parse::<syn::LitStr>()?.value().as_str() {
        "x" => Ok(quote!(X)),
        "y" => Ok(quote!(Y)),
        "z" => Ok(quote!(Z)),
        _ => {
            Err(meta.error(r#"write `place` for a point, or `place = "x"`, `"y"` or `"z"` for a coordinate"#))
        }
    }
}

fn choice(name: &Ident, data: &DataEnum) -> syn::Result<TokenStream> {
    if let Some(variant) = data.variants.iter().find(|variant| !variant.fields.is_empty()) {
        return Err(Error::new_spanned(variant, "a choice holds no data"));
    }
    let variants: Vec<_> = data.variants.iter().map(|variant| &variant.ident).collect();
    let words = variants.iter().map(|variant| snake_case(&variant.unraw().to_string()));
    let indices: Vec<_> = (0..variants.len() as u32).collect();
    Ok(quote! {
        impl camkit_api::props::PropType for #name {
            type Literal = Self;

            fn kind() -> camkit_api::props::Kind {
                camkit_api::props::Kind::Choice(::std::vec![#(::std::string::String::from(#words)),*])
            }

            fn literal(choice: Self) -> camkit_api::props::Value {
                camkit_api::props::Value::Index(match choice { #(Self::#variants => #indices,)* })
            }

            fn read(value: &camkit_api::props::Value) -> ::core::option::Option<Self> {
                match value {
                    #(camkit_api::props::Value::Index(#indices) => ::core::option::Option::Some(Self::#variants),)*
                    _ => ::core::option::Option::None,
                }
            }
        }
    })
}

fn doc_text(attributes: &[Attribute]) -> String {
    let lines = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => match &pair.value {
            Expr::Lit(syn::ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
            _ => None,
        },
        _ => None,
    });
    lines.collect::<Vec<_>>().join(" ")
}

fn snake_case(camel: &str) -> String {
    let mut snake = String::new();
    for letter in camel.chars() {
        if letter.is_uppercase() && !snake.is_empty() {
            snake.push('_');
        }
        snake.extend(letter.to_lowercase());
    }
    snake
}
