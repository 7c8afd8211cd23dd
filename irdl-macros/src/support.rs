//! Small things that every macro needs.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, ExprLit, Lit, LitStr, Meta, Path, Token, Visibility};

use crate::errors::Errors;

/// The path of `irdl_ir`, under whatever name the user's crate knows it.
#[derive(Clone)]
pub struct Core(TokenStream);

impl Core {
    pub fn find(chosen: Option<&Path>) -> Self {
        Self(chosen.map(Path::to_token_stream).unwrap_or_else(|| {
            let name = Ident::new(&dependency_name(), Span::call_site());
            quote!(::#name)
        }))
    }

    /// Whether the path means the same in every module.
    pub fn is_absolute(&self) -> bool {
        self.0.clone().into_iter().next().is_some_and(|first| matches!(&*first.to_string(), ":" | "crate"))
    }

    /// The path as part of an expression that errors should blame on `span`.
    pub fn at(&self, span: Span) -> TokenStream {
        respan(self.0.clone(), span)
    }
}

/// What the user's `Cargo.toml` calls `irdl-ir`.
fn dependency_name() -> String {
    #[cfg(feature = "renamed")]
    if let Ok(proc_macro_crate::FoundCrate::Name(name)) = proc_macro_crate::crate_name("irdl-ir") {
        return name;
    }
    "irdl_ir".into()
}

impl ToTokens for Core {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.0.to_tokens(tokens);
    }
}

/// A variable of generated code, which no name of the user's can capture.
pub fn local(name: &str) -> Ident {
    Ident::new(name, Span::mixed_site())
}

/// The text of the doc comments among `attributes`.
pub fn documentation(attributes: &[Attribute]) -> String {
    let line = |attribute: &Attribute| match &attribute.meta {
        Meta::NameValue(doc) if doc.path.is_ident("doc") => match &doc.value {
            Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
            _ => None,
        },
        _ => None,
    };
    let lines: Vec<String> = attributes.iter().filter_map(line).collect();
    lines.iter().map(|line| line.strip_prefix(' ').unwrap_or(line)).collect::<Vec<_>>().join("\n")
}

/// The declaration of a `Copy` item. It derives what the user's `attributes` do not, and is spanned on the
/// user's name for it, so that the compiler's notes point there.
pub fn declare(
    attributes: &[Attribute],
    visibility: &Visibility,
    keyword: &str,
    ident: &Ident,
    body: TokenStream,
) -> TokenStream {
    let derived: Vec<Path> = attributes
        .iter()
        .filter(|attribute| attribute.path().is_ident("derive"))
        .flat_map(|derive| {
            derive.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated).unwrap_or_default()
        })
        .collect();
    let is_derived =
        |name: &str| derived.iter().any(|path| path.segments.last().is_some_and(|last| last.ident == name));
    let names =
        ["Clone", "Copy", "PartialEq", "Eq", "Hash", "Debug"].into_iter().filter(|name| !is_derived(name));
    let names = names.map(|name| Ident::new(name, Span::call_site()));
    let keyword = Ident::new(keyword, ident.span());
    let body = respan(body, ident.span());
    quote!(#(#attributes)* #[derive(#(#names),*)] #visibility #keyword #ident #body)
}

/// Moves the outermost tokens to `span`.
pub fn respan(tokens: TokenStream, span: Span) -> TokenStream {
    let respan = |mut token: TokenTree| {
        token.set_span(span);
        token
    };
    tokens.into_iter().map(respan).collect()
}

/// The Markdown table of each field's name, declaration and documentation.
pub fn field_table<'a>(fields: impl Iterator<Item = (String, &'a str, &'a str)>) -> String {
    let row = |(name, declaration, documentation): (String, &str, &str)| {
        format!("| `{name}` | `{declaration}` | {} |\n", documentation.replace('\n', " ").replace('|', "\\|"))
    };
    let rows: String = fields.map(row).collect();
    if rows.is_empty() { rows } else { format!("| field | declaration | |\n|---|---|---|\n{rows}") }
}

/// A type as people write it, without the spaces that tokens print with.
pub fn spelling(tokens: impl ToTokens) -> String {
    tokens.to_token_stream().to_string().split_whitespace().collect::<String>().replace(',', ", ")
}

/// "; did you mean `x`?" for the candidate nearest to `name`, if one is near.
pub fn suggestion(
    name: &str,
    prefix: &str,
    candidates: impl IntoIterator<Item = impl AsRef<str>>,
) -> Option<String> {
    nearest(name, candidates).map(|nearest| format!("; did you mean `{prefix}{}`?", nearest.as_ref()))
}

/// The candidate nearest to `name`, if one is near.
pub fn nearest<T: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = T>) -> Option<T> {
    let distance =
        |candidate: &T| strsim::damerau_levenshtein(&name.to_lowercase(), &candidate.as_ref().to_lowercase());
    candidates.into_iter().min_by_key(distance).filter(|nearest| distance(nearest) <= name.len().div_ceil(3))
}

/// Whether the lexer reads `text` as one identifier.
pub fn is_keyword(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && text.chars().all(|character| character.is_ascii_alphanumeric() || "_$.".contains(character))
}

/// Whether `name` is `dialect.member`. If not, that is reported.
pub fn check_full_name(name: &LitStr, noun: &str, errors: &mut Errors) -> bool {
    let text = name.value();
    let is_valid = is_keyword(&text) && text.contains('.') && !text.split('.').any(str::is_empty);
    if !is_valid {
        errors.on(name, format!("write the {noun}'s name as \"dialect.{noun}\", in letters, digits and `_`"));
    }
    is_valid
}

/// The constant that runs these checks at compile time, up to the first that fails.
///
/// It is a free constant, since `cargo check` does not evaluate generic ones.
pub fn at_compile_time(checks: TokenStream) -> TokenStream {
    if checks.is_empty() { checks } else { quote!(const _: () = { #checks };) }
}

/// The check that fails at `span` with the `message` if the `condition` holds.
pub fn refuse_if(span: Span, condition: TokenStream, message: &str) -> TokenStream {
    quote_spanned!(span=> if #condition { ::core::panic!("{}", #message) })
}

/// The call of a check in `irdl_ir`'s `refusals`, which fails at `span`. That costs the compiler less than [`refuse_if`].
pub fn refusal(core: &Core, span: Span, check: &str, arguments: TokenStream) -> TokenStream {
    let core = core.at(span);
    let check = Ident::new(check, span);
    quote_spanned!(span=> #core::__private::refusals::#check(#arguments);)
}

/// The statement `call?;`, for a call whose error needs no conversion. The compiler checks it faster than a `?`.
pub fn attempt(call: TokenStream) -> TokenStream {
    let error = local("error");
    quote!(if let ::core::result::Result::Err(#error) = #call { return ::core::result::Result::Err(#error); })
}

/// `Some(value)` or `None`, as code.
pub fn optional(value: Option<impl ToTokens>) -> TokenStream {
    match value {
        Some(value) => quote!(::core::option::Option::Some(#value)),
        None => quote!(::core::option::Option::None),
    }
}

/// Tells the compiler that `implementor` lists `interface`, since an `impl` of any other is refused.
pub fn listing(core: &Core, interface: &Path, implementor: &Ident) -> TokenStream {
    let name = interface.segments.last().map(|last| last.ident.to_string());
    quote! {
        #[diagnostic::do_not_recommend]
        impl #core::__private::Listed<{ #core::__private::key(#name) }, #core::__private::Unmarked> for #implementor {}
    }
}

/// The first place where the tokens have the word `name`.
pub fn mention(tokens: TokenStream, name: &str) -> Option<Ident> {
    tokens.into_iter().find_map(|token| match token {
        TokenTree::Ident(ident) if ident == name => Some(ident),
        TokenTree::Group(group) => mention(group.stream(), name),
        _ => None,
    })
}
