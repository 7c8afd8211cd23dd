//! Lowers a written constraint to a Rust type: variables to `VarConstraint`s, integer literals to `Count`s.

use proc_macro2::{Literal, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;

use crate::op::model::{Field, OpModel, Variable};
use crate::support::Core;

/// With `keeps_variables` off, a variable is just its base, which has the same Rust value.
fn lower(core: &Core, written: TokenStream, variables: &[Variable], keeps_variables: bool) -> TokenStream {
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

/// The `Rule` of a field that has a constraint, and else that of a flag.
pub fn rule(core: &Core, field: &Field, variables: &[Variable]) -> TokenStream {
    let Some(written) = &field.constraint else {
        return quote!(#core::constraints::Rule::of::<#core::UnitAttr>());
    };
    let (constraint, core) =
        (lower(core, written.to_token_stream(), variables, true), core.at(written.span()));
    quote_spanned!(written.span()=> #core::constraints::Rule::of::<#constraint>())
}

/// The field's constraint, for signatures.
pub fn plain(op: &OpModel, field: &Field) -> TokenStream {
    let core = &op.core;
    let written =
        field.constraint.as_ref().map_or_else(|| quote!(#core::UnitAttr), ToTokens::to_token_stream);
    lower(core, written, &op.variables, false)
}

/// The Rust type of the field's property, or of its value's type.
pub fn value_type(op: &OpModel, field: &Field) -> TokenStream {
    let (span, constraint) = (field.constraint.span(), plain(op, field));
    let core = op.core.at(span);
    quote_spanned!(span=> #core::constraints::ValueOf<#constraint>)
}
