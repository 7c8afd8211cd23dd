//! The static `OpDefinition` of each op: its tables of fields, its traits and its hooks.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::LitStr;
use syn::spanned::Spanned;

use super::{assertions, constraints, hooks, parser, printer};
use crate::op::check::MOST_VARIABLES;
use crate::op::model::*;
use crate::op::read::read_variable;
use crate::support::{documentation, optional, spelling};

pub fn emit(op: &OpModel, is_sound: bool) -> TokenStream {
    let core = &op.core;
    let ops = op.ops();
    let count = ops.len();
    let tables = tables(op, &op.variables, is_sound);
    let assertions = is_sound.then(|| assertions::of_fields(op, &op.own));
    let syntax = syntax(op, &op.own, is_sound).unwrap_or_else(|| syntax_constants(op, &[], None));
    let definitions = ops.iter().map(|handles| definition(op, handles, is_sound));
    let spec = is_sound.then(|| spec_accessors(op));
    quote! {
        #tables
        #syntax
        #assertions
        static __DEFINITIONS: [#core::OpDefinition; #count] = [#(#definitions),*];
        #spec
    }
}

/// The constants that the members of a family declare with `spec`, and the methods that find them.
fn spec_accessors(op: &OpModel) -> TokenStream {
    let Some(ty) = &op.own.options.spec_type else { return quote!() };
    let core = &op.core;
    let ident = &op.own.ident;
    let specs = op.members.iter().filter_map(|member| member.options.spec.as_ref().map(|spec| &spec.0));
    quote! {
        static __SPECS: &[#ty] = &[#(#specs),*];

        impl #ident {
            /// The constant that this member of the family declares.
            pub fn spec(self, ir: &#core::Ir) -> &'static #ty {
                &__SPECS[#core::__private::access::member_index(self.0.definition(ir), &__DEFINITIONS)]
            }

            /// The constant of the member that is being read, for its custom directives.
            #[allow(dead_code)]
            pub(crate) fn parsed_spec(parser: &#core::OpParser<'_>) -> &'static #ty {
                &__SPECS[#core::__private::access::member_index(parser.definition(), &__DEFINITIONS)]
            }
        }
    }
}

fn multiplicity(op: &OpModel, field: &Field) -> TokenStream {
    let core = &op.core;
    match field.count {
        Count::One => quote!(#core::Multiplicity::One),
        Count::Optional => quote!(#core::Multiplicity::Optional),
        Count::Variadic => quote!(#core::Multiplicity::Variadic),
        Count::Nested => {
            let slot = op.slot(&field.group_sizes_name()).unwrap_or_default();
            quote!(#core::Multiplicity::Nested { sizes_slot: #slot })
        }
    }
}

fn description(field: &Field, name: &str) -> TokenStream {
    let Field { documentation, declaration, .. } = field;
    quote!(name: #name, documentation: #documentation, declaration: #declaration)
}

/// The constants that describe the fields. A member that narrows a variable shadows them with its own.
fn tables(op: &OpModel, variables: &[Variable], is_sound: bool) -> TokenStream {
    let core = &op.core;
    // Too many variables are a mistake that has been reported. Those beyond the limit would add more errors.
    let variables =
        if is_sound { variables } else { &op.variables[..op.variables.len().min(MOST_VARIABLES)] };
    let value = |field: &Field| {
        let description = description(field, &field.name());
        let multiplicity = multiplicity(op, field);
        let rule = constraints::rule(core, field, variables);
        let printed = optional(field.options.printed.as_ref());
        let effects = field.effects().into_iter().map(|(kind, _)| Ident::new(kind, Span::call_site()));
        quote!(#core::ValueField {
            __non_exhaustive: (),
            #description, multiplicity: #multiplicity, rule: #rule, effects: &[#(#core::EffectKind::#effects),*], printed_name: #printed
        })
    };
    let region = |field: &Field| {
        let description = description(field, &field.name());
        let multiplicity = multiplicity(op, field);
        let rules = field
            .region_constraints
            .iter()
            .map(|ty| quote_spanned!(ty.span()=> #core::constraints::RegionRule::of::<#ty>()));
        let arguments =
            optional(field.constraint.is_some().then(|| constraints::rule(core, field, variables)));
        let named = super::regions::named_arguments(op, field, variables);
        quote!(#core::RegionField { __non_exhaustive: (), #description, multiplicity: #multiplicity, rules: &[#(#rules),*], arguments: #arguments, named_arguments: #named })
    };
    let operands = op.fields_of(Role::Operand).map(value);
    let results = op.fields_of(Role::Result).map(value);
    let regions = op.fields_of(Role::Region).map(region);
    let properties = op.slots.iter().map(|name| property(op, name, variables));
    quote! {
        const __OPERANDS: &[#core::ValueField] = &[#(#operands),*];
        const __RESULTS: &[#core::ValueField] = &[#(#results),*];
        const __PROPERTIES: &[#core::PropertyField] = &[#(#properties),*];
        const __REGIONS: &[#core::RegionField] = &[#(#regions),*];
    }
}

fn property(op: &OpModel, name: &str, variables: &[Variable]) -> TokenStream {
    let core = &op.core;
    let Some(field) = op.fields.iter().find(|field| field.is_property() && field.text_name() == name) else {
        let aliases = [(OPERAND_SIZES, "operand_segment_sizes"), (RESULT_SIZES, "result_segment_sizes")];
        let aliases = aliases.iter().filter(|alias| alias.0 == name).map(|alias| alias.1);
        return quote!(#core::PropertyField::segments(#name, &[#(#aliases),*]));
    };
    let presence = match (field.role, field.count) {
        (Role::Flag, _) => quote!(Flag),
        (_, Count::One) => quote!(Required),
        _ => quote!(Optional),
    };
    let default = match &field.options.default {
        Some(default) if field.role == Role::Property => Some(constraints::default(op, field, default)),
        _ => None,
    };
    let default = optional(default);
    let description = description(field, name);
    let field_name = field.name();
    let aliases = &field.options.aliases.0;
    let rule = constraints::rule(core, field, variables);
    quote!(#core::PropertyField {
        __non_exhaustive: (),
        #description, field_name: #field_name, aliases: &[#(#aliases),*], presence: #core::Presence::#presence, default: #default, rule: #rule
    })
}

/// The constants for the handle's custom form, if it has one. A member's shadow the family's.
fn syntax(op: &OpModel, handle: &Handle, is_sound: bool) -> Option<TokenStream> {
    let core = &op.core;
    let options = &handle.options;
    if !is_sound {
        return None;
    }
    if let (Some(parse), Some(print)) = (&options.parse, &options.print) {
        let parse = parse.function(core, &handle.ident, "parse", "parse");
        let print = hooks::adapter(
            op,
            handle,
            &print.function(core, &handle.ident, "print", "print"),
            &[quote!(&mut #core::OpPrinter<'_>)],
            quote!(()),
        );
        return Some(syntax_constants(op, &[parse], Some(print)));
    }
    let parsers: Vec<TokenStream> =
        handle.formats.iter().map(|format| parser::emit(op, &format.elements)).collect();
    Some(syntax_constants(op, &parsers, Some(printer::emit(op, &handle.formats.first()?.elements))))
}

fn syntax_constants(op: &OpModel, parsers: &[TokenStream], printer: Option<TokenStream>) -> TokenStream {
    let core = &op.core;
    let printer = optional(printer);
    quote! {
        const __PARSERS: &[fn(&mut #core::OpParser<'_>) -> #core::ParseResult] = &[#(#parsers),*];
        const __PRINTER: ::core::option::Option<fn(#core::Op, &mut #core::OpPrinter<'_>)> = #printer;
    }
}

fn layout(op: &OpModel, role: Role, sizes: &str) -> TokenStream {
    let core = &op.core;
    match op.slot(sizes) {
        Some(slot) => quote!(#core::__private::Layout::Stored(#slot)),
        None if op.varying(role).is_empty() => quote!(#core::__private::Layout::Fixed),
        None if let [list] = op.varying(role)[..] => {
            let index = list.index;
            quote!(#core::__private::Layout::OneList(#index))
        }
        None => quote!(#core::__private::Layout::Shared),
    }
}

/// The op's variables, with the bases that `member` gives them.
fn narrowed_variables(op: &OpModel, member: &Handle) -> Vec<Variable> {
    let narrow = |variable: &Variable| {
        let narrowed = member.options.variables.0.iter().find(|it| it.ident == variable.ident);
        narrowed.map_or_else(|| variable.clone(), |it| read_variable(it, &op.core))
    };
    op.variables.iter().map(narrow).collect()
}

/// What a member of a family declares anew: narrower variables, or a syntax of its own.
fn overrides(op: &OpModel, member: &Handle, is_sound: bool) -> TokenStream {
    let narrows = !member.options.variables.0.is_empty();
    let tables = narrows.then(|| tables(op, &narrowed_variables(op, member), is_sound));
    let syntax = syntax(op, member, is_sound);
    let assertions = (is_sound && !member.formats.is_empty()).then(|| assertions::of_formats(op, member));
    let bases = (is_sound && narrows).then(|| assertions::of_bases(op, &narrowed_variables(op, member)));
    quote!(#tables #syntax #assertions #bases)
}

fn definition(op: &OpModel, handles: &[&Handle], is_sound: bool) -> TokenStream {
    let core = &op.core;
    let last = handles[handles.len() - 1];
    let overrides = (!op.members.is_empty()).then(|| overrides(op, last, is_sound));
    let name = last.options.name.as_ref().map(LitStr::value).unwrap_or_default();
    let aliases = &last.options.aliases.0;
    let documentation = documentation(&last.attributes);
    let with_syntax =
        handles.iter().rev().find(|handle| handle.options.format.is_some() || handle.options.print.is_some());
    let format =
        optional(with_syntax.and_then(|handle| handle.options.format.as_ref()).map(|format| format.text()));
    let default_dialect = handles.iter().rev().find_map(|handle| handle.options.default_dialect.as_ref());
    let default_dialect = default_dialect.map(LitStr::value).unwrap_or_default();
    let variables = narrowed_variables(op, last);
    let names = variables.iter().map(|it| it.ident.to_string());
    let bases = variables.iter().map(|it| &it.declaration);
    let traits: Vec<&syn::Type> = handles.iter().flat_map(|handle| &handle.options.traits.0).collect();
    let trait_models = traits.iter().map(|ty| {
        let name = spelling(ty);
        let core = core.at(ty.span());
        quote_spanned!(ty.span()=> <#ty as #core::__private::IsOpTrait>::MODEL.named(#name))
    });
    let trait_assertions = is_sound.then(|| assertions::of_traits(op, handles, &traits));
    let interfaces = handles.iter().flat_map(|handle| {
        handle.options.implements.0.iter().map(|interface| {
            let mut ident = handle.ident.clone();
            ident.set_span(interface.span());
            quote_spanned!(interface.span()=> <#ident as #interface>::MODEL)
        })
    });
    let marked = op.marked_interfaces().map(|(_, interface)| {
        let ident = &op.own.ident;
        let interface = Ident::new(interface, Span::call_site());
        quote!(<#ident as #core::#interface>::MODEL)
    });
    let interfaces = marked.chain(interfaces);
    let successors = op.fields_of(Role::Successor).map(|field| {
        let description = description(field, &field.name());
        let multiplicity = multiplicity(op, field);
        quote!(#core::SuccessorField { __non_exhaustive: (), #description, multiplicity: #multiplicity })
    });
    let operand_layout = layout(op, Role::Operand, OPERAND_SIZES);
    let result_layout = layout(op, Role::Result, RESULT_SIZES);
    let field_order = op.ordered_fields().into_iter().map(Field::name);
    let hooks = hooks::emit(op, handles, is_sound);
    quote!({
        #overrides
        const __TRAITS: &[#core::traits::TraitModel] = &[#(#trait_models),*];
        #trait_assertions
        #core::OpDefinition {
            name: #name,
            aliases: &[#(#aliases),*],
            documentation: #documentation,
            format: #format,
            variables: &[#(#names),*],
            variable_bases: &[#(#bases),*],
            operands: __OPERANDS,
            results: __RESULTS,
            properties: __PROPERTIES,
            regions: __REGIONS,
            successors: &[#(#successors),*],
            field_order: &[#(#field_order),*],
            traits: __TRAITS,
            interfaces: &[#(#interfaces),*],
            flags: #core::traits::Flags::of(__TRAITS),
            operand_layout: #operand_layout,
            result_layout: #result_layout,
            default_dialect: #default_dialect,
            hooks: #hooks,
        }
    })
}
