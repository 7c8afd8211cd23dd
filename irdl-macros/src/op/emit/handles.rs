//! The handle types, their rustdoc, and how they convert to and from an untyped op.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse_quote;

use crate::op::model::{Handle, OpModel, Role};
use crate::support::{declare, field_table};

/// The structs, and their trait implementations.
pub fn emit(op: &OpModel, is_sound: bool) -> (TokenStream, TokenStream) {
    let core = &op.core;
    let visibility = &op.visibility;
    let family = &op.own.ident;
    let has_required_field =
        op.fields.iter().any(|field| field.role != Role::Region && !field.may_be_absent());
    let needs_nothing = (!has_required_field).then(|| {
        quote!(
            const HAS_REQUIRED_FIELD: bool = false;
        )
    });
    let mut types = TokenStream::new();
    let mut impls = TokenStream::new();
    for (position, handle) in op.handles().enumerate() {
        let Handle { attributes, ident, .. } = handle;
        let (inner, wrapped, untyped, definitions) = match position.checked_sub(1) {
            None => (quote!(#core::Op), quote!(op), quote!(handle.0), quote!(&__DEFINITIONS)),
            Some(index) => (
                quote!(#family),
                quote!(#family(op)),
                quote!(handle.0.0),
                quote!(::core::slice::from_ref(&__DEFINITIONS[#index])),
            ),
        };
        // The names of an unsound op are left out, so that its dialect does not complain of them again.
        let named = if !is_sound {
            Vec::new()
        } else if position == 0 {
            op.handles().collect()
        } else {
            vec![handle]
        };
        let names = named.into_iter().filter_map(|handle| handle.options.name.as_ref());
        let reference = reference(op, handle);
        let attributes = [attributes.clone(), vec![parse_quote!(#[doc = #reference])]].concat();
        types.extend(declare(&attributes, visibility, "struct", ident, quote!((#inner);)));
        impls.extend(quote! {
            impl #core::OpDeclaration for #ident {
                const NAMES: &'static [&'static str] = &[#(#names),*];
                #needs_nothing

                #[inline]
                fn definitions() -> &'static [#core::OpDefinition] {
                    #definitions
                }

                #[inline]
                fn wrap(op: #core::Op) -> Self {
                    Self(#wrapped)
                }
            }

            impl ::core::convert::From<#ident> for #core::Op {
                #[inline]
                fn from(handle: #ident) -> Self {
                    #untyped
                }
            }

            impl ::core::ops::Deref for #ident {
                type Target = #inner;

                #[inline]
                fn deref(&self) -> &#inner {
                    &self.0
                }
            }
        });
    }
    (types, impls)
}

/// The Markdown that follows the user's own doc comment.
fn reference(op: &OpModel, handle: &Handle) -> String {
    let mut text = String::from("\n\n");
    let mut format = handle.options.format.as_ref();
    // A member without a syntax of its own has the family's.
    if format.is_none() && handle.options.print.is_none() {
        format = op.own.options.format.as_ref();
    }
    let name = handle.options.name.as_ref().map_or("<name>".into(), |name| name.value());
    text += &format!("```text\n{name} {}\n```\n\n", format.map(|format| format.text()).unwrap_or_default());
    if handle.ident != op.own.ident {
        return text + &format!("Its fields are those of [`{}`], to which it derefs.", op.own.ident);
    }
    if !op.members.is_empty() {
        let members: Vec<String> = op.members.iter().map(|member| format!("[`{}`]", member.ident)).collect();
        text += &format!("This handle views any of {}.\n\n", members.join(", "));
    }
    text += &field_table(
        op.fields.iter().map(|field| (field.name(), &*field.declaration, &*field.documentation)),
    );
    for variable in &op.variables {
        text +=
            &format!("\nEvery `{}` is the same, and satisfies `{}`.", variable.ident, variable.declaration);
    }
    text
}
