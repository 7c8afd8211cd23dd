//! A field's type as it is written: its multiplicity, and the constraint inside it.

use proc_macro2::{Ident, Literal, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::{GenericArgument, PathArguments, Type};

use crate::support::{Core, respan};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Count {
    One,
    Optional,
    Variadic,
    Nested,
}

#[derive(Clone)]
pub struct Variable {
    pub ident: Ident,
    pub base: TokenStream,
    /// The base as it is written.
    pub declaration: String,
}

/// The last name in a type's path, and its type arguments.
pub fn split(ty: &Type) -> Option<(&Ident, Vec<&Type>)> {
    let segment = match ty {
        Type::Path(path) => path.path.segments.last()?,
        Type::Group(group) => return split(&group.elem),
        _ => return None,
    };
    let PathArguments::AngleBracketed(arguments) = &segment.arguments else {
        return Some((&segment.ident, Vec::new()));
    };
    let types = arguments
        .args
        .iter()
        .map(|argument| if let GenericArgument::Type(ty) = argument { Some(ty) } else { None });
    Some((&segment.ident, types.collect::<Option<_>>()?))
}

pub fn unwrap<'a>(ty: &'a Type, wrapper: &str) -> Option<&'a Type> {
    split(ty)
        .filter(|(name, arguments)| *name == wrapper && arguments.len() == 1)
        .map(|(_, arguments)| arguments[0])
}

/// The Rust type of a constraint: variables become `VarConstraint`s, and integer literals `Count`s.
///
/// With `keeps_variables` off, a variable is just its base, which has the same Rust value.
pub fn lower(
    core: &Core,
    written: TokenStream,
    variables: &[Variable],
    keeps_variables: bool,
) -> TokenStream {
    let mut lowered = TokenStream::new();
    let mut previous = [String::new(), String::new()];
    for token in written {
        let span = token.span();
        let spelling = token.to_string();
        let is_in_path = previous == [":", ":"];
        match (&token, variables.iter().position(|variable| variable.ident == spelling)) {
            (TokenTree::Ident(_), Some(index)) if !is_in_path => {
                let base = lower(core, variables[index].base.clone(), &variables[..index], keeps_variables);
                let index = Literal::usize_unsuffixed(index);
                lowered.extend(if keeps_variables {
                    quote!(<#base as #core::__private::IsConstraint>::Variable<#index>)
                } else {
                    base
                });
            }
            // A `Vec` checks its items by itself, and so would not see the variables.
            (TokenTree::Ident(_), _)
                if spelling == "Vec" && !is_in_path && keeps_variables && !variables.is_empty() =>
            {
                let core = core.at(span);
                lowered.extend(quote_spanned!(span=> #core::constraints::ArrayOf));
            }
            (TokenTree::Literal(_), _) if previous != ["Count", "<"] => {
                let core = core.at(span);
                lowered.extend(quote_spanned!(span=> #core::constraints::Count<#token>));
            }
            (TokenTree::Group(group), _) if group.delimiter() == proc_macro2::Delimiter::None => {
                lowered.extend(lower(core, group.stream(), variables, keeps_variables));
            }
            _ => lowered.extend([token]),
        }
        previous = [std::mem::take(&mut previous[1]), spelling];
    }
    lowered
}

/// The `Rule` of a lowered constraint.
pub fn rule(core: &Core, constraint: TokenStream) -> TokenStream {
    quote!(<#constraint as #core::__private::IsConstraint>::RULE)
}

/// `SubjectOf` or `ValueOf` a lowered constraint.
pub fn projected(core: &Core, alias: &str, constraint: TokenStream) -> TokenStream {
    let alias = Ident::new(alias, Span::call_site());
    applied(quote!(#core::__private::#alias), constraint)
}

/// `generic<argument>`. It spans just what the argument does, so that an error in a constraint is the same one at
/// each use, and is shown once.
pub fn applied(generic: TokenStream, argument: TokenStream) -> TokenStream {
    let spans: Vec<Span> = argument.clone().into_iter().map(|token| token.span()).collect();
    let [first, last] =
        [spans.first(), spans.last()].map(|span| span.copied().unwrap_or_else(Span::call_site));
    let open = respan(quote!(#generic<), first);
    quote_spanned!(last=> #open #argument>)
}

/// Whether this is a Rust number to which a literal does not convert, as that is an `i32` or an `f64` by default.
pub fn is_exact_number(constraint: &impl quote::ToTokens) -> bool {
    matches!(&*crate::support::spelling(constraint), "u8" | "u16" | "u32" | "u64" | "f32")
}

/// The trait of what a builder, a setter or a constructor takes for a property or a parameter.
pub fn input(core: &Core, count: Count, constraint: TokenStream) -> TokenStream {
    match count {
        Count::One if is_exact_number(&constraint) => quote!(#core::IntoNumber<#constraint>),
        Count::One => quote!(#core::IntoValue<#constraint>),
        Count::Optional => quote!(#core::IntoOptional<#constraint>),
        _ => quote!(#core::IntoList<#constraint>),
    }
}

/// `Option<ty>`.
pub fn option_of(ty: TokenStream) -> TokenStream {
    applied(quote!(::core::option::Option), ty)
}
