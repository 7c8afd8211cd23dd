//! The Rust types and the rule of a field's constraint.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;

use crate::op::model::{Field, OpModel, Variable};
use crate::options::Expression;
use crate::support::{Core, local, mention};
use crate::written::{self, lower, projected};

/// The `Rule` of a field that has a constraint, and else that of a flag.
pub fn rule(core: &Core, field: &Field, variables: &[Variable]) -> TokenStream {
    let Some(written) = &field.constraint else {
        return quote!(#core::constraints::Rule::of::<#core::UnitAttr>());
    };
    written::rule(core, lower(core, written.to_token_stream(), variables, true))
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
    projected(&op.core, "ValueOf", plain(op, field))
}

/// The subject of the field's constraint, through which its value is read and stored.
pub fn subject(op: &OpModel, field: &Field) -> TokenStream {
    projected(&op.core, "SubjectOf", plain(op, field))
}

/// The function that makes a property's default. It checks the value, unless that would need the op's variables.
pub fn default(op: &OpModel, field: &Field, default: &Expression) -> TokenStream {
    let core = &op.core;
    let subject = subject(op, field);
    let cx = local("cx");
    let value = default.as_default(core, &field.constraint, &cx);
    let attribute = quote!(#core::__private::access::to_attribute::<#subject>(#value, #cx));
    let is_used = |variable: &Variable| {
        mention(field.constraint.to_token_stream(), &variable.ident.to_string()).is_some()
    };
    if op.variables.iter().any(is_used) {
        return quote!(|#cx| #attribute);
    }
    let rule = rule(core, field, &[]);
    let name = format!("{}::{}", op.own.ident, field.name());
    let span = default.0.span();
    let core = core.at(span);
    quote_spanned!(span=> |#cx| #core::__private::access::checked_default(#attribute, &#rule, #name, #cx))
}
