//! `#[irdl_interface]`: reads and checks the trait.

mod emit;

use darling::FromMeta;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::{
    FnArg, GenericParam, ItemTrait, Pat, Path, ReceiverKind, TraitItem, TraitItemFn, Type, TypeParamBound,
};

use crate::errors::Errors;
use crate::options::{self, Expression, Listed};
use crate::support::Core;

/// The supertraits that are not taken for interfaces.
const PLAIN_TRAITS: [&str; 13] = [
    "Clone",
    "Copy",
    "Debug",
    "Eq",
    "Hash",
    "PartialEq",
    "Send",
    "Sized",
    "Sync",
    "AttributeView",
    "OpDeclaration",
    "OpView",
    "TypeView",
];

#[derive(FromMeta, Default)]
#[darling(default)]
struct Options {
    on: Option<Path>,
    implies: Listed<Path>,
    verify: Option<Expression>,
    #[darling(rename = "crate")]
    core: Option<Path>,
}

/// What implements the interface.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Root {
    Op,
    Type,
    Attribute,
}

struct Interface<'a> {
    core: Core,
    root: Root,
    item: &'a ItemTrait,
    methods: Vec<Method<'a>>,
    /// Those that are interfaces.
    supertraits: Vec<&'a Path>,
    options: Options,
}

struct Method<'a> {
    item: &'a TraitItemFn,
    names: Vec<Ident>,
    types: Vec<&'a Type>,
}

pub fn expand(options: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let options: Options = options::read(options, &mut errors);
    let Some(item) =
        options::read_item::<ItemTrait>(item, "an interface is declared as a `trait`", &mut errors)
    else {
        return errors.finish(quote!());
    };
    if !item.generics.params.is_empty() {
        errors.on(&item.generics, "an interface has no generic parameters: remove them");
    }
    let methods: Vec<Method> =
        item.items.iter().filter_map(|member| read_method(member, &mut errors)).collect();
    let interface = Interface {
        core: Core::find(options.core.as_ref()),
        root: read_root(&options, &mut errors),
        supertraits: item.supertraits.iter().filter_map(extended_interface).collect(),
        item: &item,
        methods,
        options,
    };
    errors.finish(emit::emit(&interface))
}

fn read_root(options: &Options, errors: &mut Errors) -> Root {
    match &options.on {
        Some(root) if root.is_ident("Type") => Root::Type,
        Some(root) if root.is_ident("Attribute") => Root::Attribute,
        Some(root) if !root.is_ident("Op") => {
            errors
                .on(root, "write `on = Type` or `on = Attribute`, or leave this out for an interface on ops");
            Root::Op
        }
        _ => Root::Op,
    }
}

fn extended_interface(bound: &TypeParamBound) -> Option<&Path> {
    let TypeParamBound::Trait(bound) = bound else { return None };
    let last = bound.path.segments.last()?;
    let is_plain = !last.arguments.is_none() || PLAIN_TRAITS.iter().any(|plain| last.ident == plain);
    if is_plain { None } else { Some(&bound.path) }
}

fn read_method<'a>(member: &'a TraitItem, errors: &mut Errors) -> Option<Method<'a>> {
    let TraitItem::Fn(item) = member else {
        errors.on(member, "an interface holds only methods: make this a method that takes `self`");
        return None;
    };
    if !item.sig.receiver().is_some_and(|receiver| matches!(receiver.kind, ReceiverKind::Value)) {
        errors.on(&item.sig.ident, "an interface's method takes the op's handle by value: start with `self`");
        return None;
    }
    if let Some(generic) =
        item.sig.generics.params.iter().find(|generic| !matches!(generic, GenericParam::Lifetime(_)))
    {
        errors.on(
            generic,
            "an interface's method is called through a table, so it cannot be generic: use `&dyn`",
        );
        return None;
    }
    let parameters = item
        .sig
        .inputs
        .iter()
        .filter_map(|input| if let FnArg::Typed(typed) = input { Some(typed) } else { None });
    let named = parameters.enumerate().map(|(index, parameter)| {
        let name =
            if let Pat::Ident(pattern) = &*parameter.pat { pattern.ident.to_string() } else { String::new() };
        let name =
            syn::parse_str(name.trim_start_matches('_')).unwrap_or_else(|_| format_ident!("argument{index}"));
        (name, &*parameter.ty)
    });
    let (names, types) = named.unzip();
    Some(Method { item, names, types })
}
