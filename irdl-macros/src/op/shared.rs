//! `#[irdl_fields]`: fields that several ops share, with their piece of a format and their options.
//!
//! A macro sees only its own item, so the shared fields become a `macro_rules!` of their name. An op that has
//! a field `Fields<Name>` hands itself to that macro, which hands it back with the declaration attached.

use darling::FromMeta;
use darling::util::Ignored;
use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Fields, FieldsNamed, ItemStruct, Type, Visibility};

use super::check::field_options;
use super::model::Options;
use super::read::format_names;
use super::read_fields::read_fields;
use crate::errors::Errors;
use crate::format::FormatSource;
use crate::options::{self, read_item};
use crate::support::Core;
use crate::written::unwrap;

/// The attribute in which an op gets a declaration: `(options) { fields }`, or after a mistake only the fields.
const ATTACHED: &str = "__irdl_fields";

/// The options of an op that shared fields may bring along. Each op reads them among its own.
#[derive(FromMeta, Default)]
#[darling(default)]
struct Permitted {
    format: Ignored,
    traits: Ignored,
    implements: Ignored,
    require: Ignored,
    verify: Ignored,
    verify_regions: Ignored,
    fold: Ignored,
    canonicalize: Ignored,
}

/// What a field `name: Fields<...>` brings beside its fields.
pub struct Included {
    pub name: Ident,
    /// `None` if the declaration has a mistake, which was reported there.
    pub options: Option<Options>,
}

/// Checks a declaration of shared fields, and emits the macro that attaches it to an op.
pub fn expand(options: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let Some(item) = read_item(item, "shared fields are declared as a `struct`", &mut errors) else {
        return errors.finish(quote!());
    };
    let fields = check(options.clone(), &item, &mut errors);
    let options = (errors.count() == 0).then(|| quote!((#options)));
    let ItemStruct { attrs, vis, ident, .. } = &item;
    let hidden = format_ident!("{ATTACHED}_{ident}");
    let attached = format_ident!("{ATTACHED}");
    let export = matches!(vis, Visibility::Public(_)).then(|| quote!(#[macro_export] #[doc(hidden)]));
    errors.finish(quote! {
        #export
        macro_rules! #hidden {
            ([$($__attribute:tt)*] $($__item:tt)*) => {
                $($__attribute)* #[#attached(#options { #(#fields),* })] $($__item)*
            };
        }

        #(#attrs)*
        #[doc(inline)]
        #vis use #hidden as #ident;
    })
}

/// Reports the mistakes that show without an op, and returns the fields that can be read.
fn check<'a>(options: TokenStream, item: &'a ItemStruct, errors: &mut Errors) -> Vec<&'a syn::Field> {
    if !item.generics.params.is_empty() {
        errors.on(&item.generics, "shared fields have no variables of their own: declare these on each op");
    }
    for nested in item.fields.iter().filter(|field| shared_name(field).is_some()) {
        errors.on(&nested.ty, "shared fields do not nest: give each op both");
    }
    if errors.count() > 0 {
        return Vec::new();
    }
    let (fields, are_all_read) = read_fields(&item.fields, errors);
    fields.iter().for_each(|field| field_options(field, errors));
    let _: Permitted = options::read(options.clone(), errors);
    if errors.count() == 0
        && are_all_read
        && let Some(format) = options::read::<Options>(options, errors).format
    {
        format.parse(&format_names(&fields), errors);
    }
    let is_read = |written: &&syn::Field| fields.iter().any(|it| written.ident.as_ref() == Some(&it.ident));
    item.fields.iter().filter(is_read).collect()
}

/// The `Name` of a field `Fields<Name>`.
fn shared_name(field: &syn::Field) -> Option<&Type> {
    if field.ident.is_some() { unwrap(&field.ty, "Fields") } else { None }
}

/// The call that fetches the next declaration which the op still lacks.
pub fn fetch(options: &TokenStream, item: &ItemStruct) -> Option<TokenStream> {
    let fetched = item.attrs.iter().filter(|attribute| attribute.path().is_ident(ATTACHED)).count();
    let name = item.fields.iter().filter_map(shared_name).nth(fetched)?;
    // The options' mistakes are reported once all is there.
    let mut later = Errors::default();
    let core = Core::find(options::read::<Options>(options.clone(), &mut later).core.as_ref());
    later.finish(quote!());
    // This span keeps errors in the op's own tokens from being blamed on the macro.
    Some(quote_spanned!(item.ident.span()=> #name! { [#[#core::irdl_op(#options)]] #item }))
}

/// Puts the attached fields in the place of each `Fields<Name>`.
pub fn include(item: &mut ItemStruct, errors: &mut Errors) -> Vec<Included> {
    let mut attached: Vec<_> = item.attrs.extract_if(.., |it| it.path().is_ident(ATTACHED)).collect();
    let Fields::Named(FieldsNamed { named, .. }) = &mut item.fields else { return Vec::new() };
    let mut included = Vec::new();
    for field in std::mem::take(named) {
        // The first declaration to be fetched is the last attribute.
        let attribute = if shared_name(&field).is_some() { attached.pop() } else { None };
        let (Some(attribute), Some(name)) = (attribute, field.ident.clone()) else {
            named.push(field);
            continue;
        };
        if let Some(option) = field.attrs.iter().find(|attribute| attribute.path().is_ident("irdl")) {
            errors.on(option, "shared fields have their options where they are declared: remove this");
        }
        let Some((options, fields)) = errors.take(attribute.parse_args_with(read_attached)) else { continue };
        for mut shared in fields.named {
            // An error in this op, such as a name that is taken, is shown at its own field.
            shared.ident.iter_mut().for_each(|ident| ident.set_span(name.span()));
            named.push(shared);
        }
        let options = options.map(|options| options::read(naming_self(options, &item.ident), errors));
        included.push(Included { name, options });
    }
    included
}

fn read_attached(input: ParseStream) -> syn::Result<(Option<TokenStream>, FieldsNamed)> {
    let options = if input.peek(syn::token::Paren) { Some(input.parse::<Group>()?.stream()) } else { None };
    Ok((options, input.parse()?))
}

/// The tokens with `op` in the place of each `Self`.
fn naming_self(tokens: TokenStream, op: &Ident) -> TokenStream {
    let replace = |token| match token {
        TokenTree::Ident(ident) if ident == "Self" => TokenTree::Ident(op.clone()),
        TokenTree::Group(group) => {
            let mut replaced = Group::new(group.delimiter(), naming_self(group.stream(), op));
            replaced.set_span(group.span());
            TokenTree::Group(replaced)
        }
        other => other,
    };
    tokens.into_iter().map(replace).collect()
}

/// Writes out each `$name` of shared fields in the formats of `options`.
pub fn spell_out(options: &mut Options, included: &[Included]) {
    let piece = |variable: &str| -> Option<&FormatSource> {
        included.iter().find(|it| it.name.unraw() == variable)?.options.as_ref()?.format.as_ref()
    };
    options.format.iter_mut().chain(&mut options.also_parse).for_each(|format| format.substitute(piece));
}
