//! The shapes of option that darling does not know by itself.

use darling::FromMeta;
use darling::ast::NestedMeta;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Expr, Meta, Token, Type};

use crate::errors::Errors;
use crate::format::FormatSource;
use crate::support::{Core, mention, refuse_if};

/// Reads a macro's options. One that is wrong is reported, and the others still count.
pub fn read<T: FromMeta + Default>(tokens: TokenStream, errors: &mut Errors) -> T {
    let mut items =
        errors.take(enclose_types.parse2(tokens).and_then(NestedMeta::parse_meta_list)).unwrap_or_default();
    errors.take(T::from_list(&items)).unwrap_or_else(|| {
        items.retain(|item| T::from_list(std::slice::from_ref(item)).is_ok());
        T::from_list(&items).unwrap_or_default()
    })
}

/// Turns `spec_type = T` into `spec_type(T)`. What follows `=` is read as an expression, which few types are.
fn enclose_types(input: ParseStream) -> syn::Result<TokenStream> {
    let mut tokens = TokenStream::new();
    while !input.is_empty() {
        let token: TokenTree = input.parse()?;
        let takes_type = matches!(&token, TokenTree::Ident(option) if option == "spec_type");
        tokens.extend([token]);
        if takes_type && input.parse::<Option<Token![=]>>()?.is_some() {
            let ty: Type = input.parse()?;
            tokens.extend(quote!((#ty)));
        }
    }
    Ok(tokens)
}

/// `option = any type`.
pub struct TypeOption(Type);

impl FromMeta for TypeOption {
    fn from_meta(meta: &Meta) -> darling::Result<Self> {
        Ok(Self(meta.require_list()?.parse_args()?))
    }
}

impl ToTokens for TypeOption {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.0.to_tokens(tokens);
    }
}

/// `option(a, b, c)`.
pub struct Listed<T>(pub Vec<T>);

impl<T> Default for Listed<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Parse> FromMeta for Listed<T> {
    fn from_meta(meta: &Meta) -> darling::Result<Self> {
        let items = meta.require_list()?.parse_args_with(Punctuated::<T, Token![,]>::parse_terminated)?;
        Ok(Self(items.into_iter().collect()))
    }
}

/// `option = anything`, unlike darling's own, which looks inside a string.
#[derive(Clone)]
pub struct Expression(pub Expr);

impl FromMeta for Expression {
    fn from_meta(meta: &Meta) -> darling::Result<Self> {
        Ok(Self(meta.require_name_value()?.value.clone()))
    }
}

impl Expression {
    /// The value of `default = value`, or of `default = |cx| value`, converted to the field's type.
    pub fn as_default(&self, core: &Core, constraint: &impl quote::ToTokens, cx: &Ident) -> TokenStream {
        let Self(value) = self;
        if matches!(value, Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(_), .. })) {
            let core = core.at(value.span());
            return quote_spanned!(value.span()=> #core::__private::Input::convert(#value, #cx));
        }
        let made = if matches!(value, Expr::Closure(_)) {
            quote!(::core::convert::identity(#value)(#cx))
        } else {
            quote!(#value)
        };
        if crate::written::is_exact_number(constraint) {
            return made;
        }
        quote_spanned!(value.span()=> ::core::convert::Into::into(#made))
    }

    /// Refuses a default that is written as an integer, if the `rule` of the field `name` is sure to refuse it.
    pub fn check_default(&self, core: &Core, rule: &TokenStream, name: &str) -> Option<TokenStream> {
        let Self(value) = self;
        let integer: i64 = value.to_token_stream().to_string().replace(' ', "").parse().ok()?;
        let message =
            format!("the constraint of `{name}` refuses {integer}: change the default, or the constraint");
        Some(refuse_if(
            value.span(),
            quote!(#core::__private::checks::refuses_integer(&#rule, #integer)),
            &message,
        ))
    }
}

/// `hook`, for the method of that name, or `hook = function`.
pub struct Hook {
    pub span: Span,
    function: Option<Expr>,
}

impl FromMeta for Hook {
    fn from_meta(meta: &Meta) -> darling::Result<Self> {
        let function =
            if matches!(meta, Meta::Path(_)) { None } else { Some(Expression::from_meta(meta)?.0) };
        Ok(Self { span: meta.path().span(), function })
    }
}

impl Hook {
    /// The hook's function. `stand_in` is the module of `missing_hooks` that explains an absent method.
    pub fn function(&self, core: &Core, owner: &Ident, method: &str, stand_in: &str) -> TokenStream {
        let method = Ident::new(method, self.span);
        let mut owner = owner.clone();
        owner.set_span(self.span);
        self.or_default(core, stand_in, quote_spanned!(self.span=> #owner::#method))
    }

    /// As [`Self::function`], for a hook that takes `self` and one more argument. Called as a method, it is not
    /// taken for a function of the same name that the owner has from `Constraint` or `Subject`.
    pub fn method(&self, core: &Core, method: &str, stand_in: &str) -> TokenStream {
        let method = Ident::new(method, self.span);
        self.or_default(
            core,
            stand_in,
            quote_spanned!(self.span=> |__owner, __argument| __owner.#method(__argument)),
        )
    }

    /// Whether the function is given by its name, and so has a signature of its own, unlike a closure.
    pub fn is_named(&self) -> bool {
        matches!(self.function, None | Some(Expr::Path(_)))
    }

    /// Whether the hook is given as an expression that has the word `name`.
    pub fn mentions(&self, name: &str) -> bool {
        mention(self.function.to_token_stream(), name).is_some()
    }

    fn or_default(&self, core: &Core, stand_in: &str, default: TokenStream) -> TokenStream {
        if let Some(function) = &self.function {
            return quote!(#function);
        }
        let stand_in = Ident::new(stand_in, Span::call_site());
        let body = quote! {
            #[allow(unused_imports)]
            use #core::__private::missing_hooks::#stand_in::StandIn as _;
            #default
        };
        quote_spanned!(self.span=> { #body })
    }
}

/// Reads the item under a macro's attribute. `expected` says what that must be.
pub fn read_item<T: Parse>(item: TokenStream, expected: &str, errors: &mut Errors) -> Option<T> {
    syn::parse2(item).map_err(|error| errors.at(error.span(), expected)).ok()
}

/// Checks that the options give one syntax.
pub fn check_syntax(
    parse: &Option<Hook>,
    print: &Option<Hook>,
    format: &Option<FormatSource>,
    also_parse: &[FormatSource],
    errors: &mut Errors,
) {
    match (parse, print, format) {
        (Some(hook), _, Some(_)) | (_, Some(hook), Some(_)) => {
            errors.at(hook.span, "the syntax is a `format` or a hand-written `parse` and `print`: remove one, or use `custom<...>`");
        }
        (Some(hook), None, _) | (None, Some(hook), _) => {
            errors.at(hook.span, "`parse` and `print` go together: add the other")
        }
        _ => {}
    }
    if let Some(spelling) = also_parse.first()
        && format.is_none()
    {
        errors.push(spelling.place.error("`also_parse` adds a spelling to a `format`: write that first"));
    }
}
