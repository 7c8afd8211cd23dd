//! `require(...)` on a type or an attribute. To a rule, a parameter is just what a property is: a name with an accessor.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Expr, Visibility};

use super::{Compiler, block_of_rules};
use crate::errors::Errors;
use crate::op::model::{Count, Field, FieldOptions, Handle, OpModel, Options, Role};
use crate::support::{Core, local};

/// The closure that checks the `rules` on an `owner` and its context, if there are any.
pub fn of_parameters(
    core: &Core,
    owner: &Ident,
    parameters: &[&Ident],
    rules: &[Expr],
    errors: &mut Errors,
) -> Option<TokenStream> {
    if rules.is_empty() {
        return None;
    }
    let op = as_op(core, owner, parameters);
    let mut compiler = Compiler { is_op: false, ..Compiler::new(&op) };
    let checks = rules.iter().filter_map(|rule| errors.take(compiler.rule(rule, &[]))).collect();
    let [untyped, handle, cx] = ["op", "handle", "ir"].map(local);
    let block = block_of_rules(&op, quote!(#handle), checks);
    Some(quote!(|#handle, #cx| {
        let #untyped = #core::__private::requirements::Parameters;
        #block
    }))
}

fn as_op(core: &Core, owner: &Ident, parameters: &[&Ident]) -> OpModel {
    let property = |(index, &ident): (usize, &&Ident)| Field {
        ident: ident.clone(),
        documentation: String::new(),
        declaration: String::new(),
        role: Role::Property,
        count: Count::One,
        is_range: false,
        constraint: None,
        region_constraints: Vec::new(),
        options: FieldOptions::default(),
        index,
    };
    OpModel {
        core: core.clone(),
        visibility: Visibility::Inherited,
        own: Handle {
            attributes: Vec::new(),
            ident: owner.clone(),
            options: Options::default(),
            formats: Vec::new(),
        },
        members: Vec::new(),
        shared: Vec::new(),
        variables: Vec::new(),
        fields: parameters.iter().enumerate().map(property).collect(),
        are_all_read: true,
        slots: Vec::new(),
    }
}
