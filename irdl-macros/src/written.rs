//! A field's type as it is written: its multiplicity, and the constraint inside it.

use proc_macro2::{Ident, Literal, TokenStream, TokenTree};
use quote::quote_spanned;
use syn::{GenericArgument, PathArguments, Type};

use crate::support::Core;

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
        let (span, spelling) = (token.span(), token.to_string());
        let is_in_path = previous == [":", ":"];
        match (&token, variables.iter().position(|variable| variable.ident == spelling)) {
            (TokenTree::Ident(_), Some(index)) if !is_in_path => {
                let base = lower(core, variables[index].base.clone(), &variables[..index], keeps_variables);
                let (index, core) = (Literal::usize_unsuffixed(index), core.at(span));
                lowered.extend(if keeps_variables {
                    quote_spanned!(span=> #core::constraints::VarConstraint<#index, #base>)
                } else {
                    base
                });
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
