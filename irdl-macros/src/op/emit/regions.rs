//! Typed regions: the table of a region's `Arg` fields, and the accessors of its block and terminator.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::{constraints, slots};
use crate::op::check_directives::{before_region, is_typed, with_alike};
use crate::op::check_format::Part;
use crate::op::model::{Count, Field, Format, OpModel, Role, Variable};
use crate::support::{optional, refuse_if};

/// The `ArgumentField`s of a region.
pub fn named_arguments(op: &OpModel, region: &Field, variables: &[Variable]) -> TokenStream {
    let core = &op.core;
    let entries = op.arguments_of(region).into_iter().map(|field| {
        let Field { documentation, declaration, .. } = field;
        let name = field.name();
        let multiplicity = if field.count == Count::One { quote!(One) } else { quote!(Variadic) };
        let rule = constraints::rule(core, field, variables);
        let tie = optional(op.tie_of(field).map(|model| {
            let name = super::requirements::noun(op, model);
            let slot = slots::of_any(op, model);
            let shares_types = field.options.like.is_some();
            quote!(#core::__private::Tie { name: #name, slot: #slot, shares_types: #shares_types })
        }));
        quote!(#core::ArgumentField {
            name: #name, documentation: #documentation, declaration: #declaration,
            multiplicity: #core::Multiplicity::#multiplicity, rule: #rule, tie: #tie
        })
    });
    quote!(&[#(#entries),*])
}

/// The position of an `Arg`'s region among the regions, and its own among that region's arguments.
pub fn position_of_argument(op: &OpModel, argument: &Field) -> (usize, usize) {
    let Some(region) = op.region_of(argument) else { return (0, 0) };
    let index = op.arguments_of(region).iter().position(|other| other.ident == argument.ident);
    (region.index, index.unwrap_or_default())
}

/// The accessors that `block` and `terminator` ask for.
pub fn accessors(op: &OpModel, region: &Field) -> TokenStream {
    let core = &op.core;
    let index = region.index;
    let name = region.name();
    let accessor = |method, summary: String, item: TokenStream, [single, optional]: [TokenStream; 2]| {
        let (ty, routine) = if region.always_has_block() {
            (item, single)
        } else {
            (quote!(::core::option::Option<#item>), optional)
        };
        quote! {
            #[doc = #summary]
            #[inline]
            pub fn #method(self, ir: &#core::Ir) -> #ty {
                #core::__private::access::#routine(self.0, ir, #index)
            }
        }
    };
    let block = region.options.block.as_ref().map(|method| {
        let routines = [quote!(single_block), quote!(optional_block)];
        accessor(method, format!("The first block of `{name}`."), quote!(#core::Block), routines)
    });
    let terminator = region.options.terminator.as_ref().zip(region.terminator_type()).map(|(method, ty)| {
        let routines = [quote!(single_terminator), quote!(optional_terminator)];
        accessor(method, format!("The op that ends `{name}`."), quote!(#ty), routines)
    });
    quote!(#block #terminator)
}

/// Each argument that a format names without a type must have one that follows from what is before its region.
pub fn assertions(op: &OpModel, format: &Format) -> TokenStream {
    let mut assertions = TokenStream::new();
    for region in op.fields_of(Role::Region) {
        let Some(earlier) = before_region(op, &format.elements, op.position_of(region)) else { continue };
        let earlier = with_alike(op, earlier);
        let binders = op.fields.iter().enumerate().filter(|&(index, field)| {
            let part = if field.is_value() { Part::Types(index) } else { Part::Field(index) };
            let is_always_there = field.is_range
                || (field.count == Count::One && !(field.is_property() && field.may_be_absent()));
            (field.is_value() || field.role == Role::Property) && is_always_there && earlier.contains(&part)
        });
        let rules: Vec<TokenStream> = binders.map(|(_, field)| super::assertions::rule(op, field)).collect();
        for argument in op.arguments_of(region) {
            if argument.options.like.is_some() || is_typed(op, &format.elements, argument) {
                continue;
            }
            let core = &op.core;
            let rule = super::assertions::rule(op, argument);
            let name = argument.name();
            let message = format!(
                "the type of `{name}` is not known when its region is read: write `typed(${name})`, or put a type that decides it before `${}`",
                region.name()
            );
            let bound = quote!(#core::constraints::Variables::NONE #(.union(#rules.binds))*);
            assertions.extend(refuse_if(
                argument.ident.span(),
                quote!(!#rule.infers.holds(#bound)),
                &message,
            ));
        }
    }
    assertions
}

/// An `Arg` that is `per` a property is counted at run time, so this makes sure that the property is a list.
pub fn list_assertion(op: &OpModel, argument: &Field) -> Option<TokenStream> {
    let model = op.tie_of(argument).filter(|model| model.role == Role::Property)?;
    let ty = constraints::value_type(op, model);
    let span = argument.options.per.as_ref()?.span();
    Some(quote_spanned!(span=> const _: fn(#ty) -> usize = |list| list.len();))
}
