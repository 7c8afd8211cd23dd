//! Translates one value of a `require(...)` rule, such as `count(indices)`, twice at once: into the code that computes
//! it, and into the words for it in an error message, "the number of `indices`".
//!
//! Both come from one walk over the expression, so a message always names just what the check compared. The words
//! are made from the names of the fields and functions, and depend on where the term stands, which is why a [`Term`]
//! has several wordings.

mod lists;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{BinOp, Expr, ExprLit, Lifetime, Lit};

use crate::op::emit::{constraints, slots};
use crate::op::model::{Count, Field, OpModel, Role};
use crate::op::ties::no_such_field;
use crate::support::{local, spelling};

#[derive(Default)]
pub struct Term {
    pub code: TokenStream,
    /// What it is called as one side of a rule: "the type of `x`".
    pub phrase: String,
    /// What it is called inside another term. `{x}` lets the message show the field's type or value.
    mention: String,
    /// For a call that gives a `bool`, what it claims: "{x} has identity layout".
    pub sentence: String,
    /// What it counts, if it is a count of something with a name.
    pub counted: Option<String>,
    /// If it is a quantity of one thing, the two apart: "rank" and "{x}".
    pub measure: Option<(String, String)>,
    is_constant: bool,
}

impl Term {
    fn new(code: TokenStream, phrase: String) -> Self {
        Self { code, mention: phrase.clone(), phrase, ..Self::default() }
    }

    /// A call of `function` on `subject`. A subject without words is the op itself.
    fn of(code: TokenStream, function: &Ident, subject: &str) -> Self {
        let quantity = quantity(function);
        if subject.is_empty() {
            return Self {
                sentence: format!("it {}", words(function)),
                ..Self::new(code, format!("the {quantity}"))
            };
        }
        let phrase = format!("the {quantity} of {subject}");
        let sentence = format!("{subject} {}", words(function));
        Self { sentence, measure: Some((quantity, subject.into())), ..Self::new(code, phrase) }
    }

    /// What follows the term's value in a message, to say where that comes from.
    pub fn origin(&self) -> String {
        if self.is_constant {
            String::new()
        } else if self.phrase.starts_with('`') && !self.phrase.contains(' ') {
            format!(", the value of {}", self.phrase)
        } else {
            format!(", {}", self.phrase)
        }
    }
}

/// What a message calls a field: a property as the text does, and a mixed list after its operands.
pub fn noun(op: &OpModel, field: &Field) -> String {
    match field.role {
        Role::Mixed if let Some(values) = &field.options.values => op
            .field_called(values)
            .map_or_else(String::new, Field::name)
            .trim_start_matches("dynamic_")
            .into(),
        _ => field.text_name(),
    }
}

/// The arguments, if `expression` calls the function `name`.
pub fn called<'a>(expression: &'a Expr, name: &str) -> Option<Vec<&'a Expr>> {
    let Expr::Call(call) = expression else { return None };
    let Expr::Path(function) = &*call.func else { return None };
    if function.path.is_ident(name) { Some(call.args.iter().collect()) } else { None }
}

pub fn field_named<'a>(op: &'a OpModel, expression: &Expr) -> Option<&'a Field> {
    let Expr::Path(path) = expression else { return None };
    op.field_called(path.path.get_ident()?)
}

fn words(name: &Ident) -> String {
    name.unraw().to_string().replace('_', " ")
}

/// What a function without further arguments gives: "rank", or for `element_count`, "number of elements".
fn quantity(name: &Ident) -> String {
    let words = words(name);
    match words.strip_suffix(" count") {
        Some(item) => format!("number of {item}s"),
        None if words == "ty" => "type".into(),
        None => words,
    }
}

fn mentions(terms: &[Term]) -> String {
    let named = terms.iter().map(|term| term.mention.as_str()).filter(|mention| !mention.is_empty());
    named.collect::<Vec<_>>().join(" and ")
}

/// The terms of one rule.
pub struct Scope<'a> {
    op: &'a OpModel,
    /// What `each(...)` goes through.
    items: Option<TokenStream>,
    /// The lists that `matching(...)` goes through in step with that, each with its place.
    partners: Vec<(TokenStream, Span)>,
    /// Whether the rule asks how far `each` has come.
    needs_position: bool,
    /// Whether a `?` may skip the rule.
    may_skip: bool,
}

impl<'a> Scope<'a> {
    pub fn new(op: &'a OpModel) -> Self {
        Self { op, items: None, partners: Vec::new(), needs_position: false, may_skip: false }
    }

    /// Whether the terms so far need no code around them.
    pub fn is_plain(&self) -> bool {
        self.items.is_none() && self.partners.is_empty() && !self.may_skip
    }

    /// The variable that holds the position of the item, if the terms so far have an `each`.
    pub fn position(&mut self) -> Option<Ident> {
        self.needs_position = self.items.is_some();
        self.needs_position.then(|| local("position"))
    }

    fn label() -> Lifetime {
        Lifetime::new("'rule", Span::mixed_site())
    }

    /// The rule's `check`, inside what its `each` and `?` need.
    pub fn enclose(self, mut check: TokenStream) -> syn::Result<TokenStream> {
        if self.may_skip {
            let label = Self::label();
            check = quote!(#label: { #check });
        }
        let Some(mut items) = self.items else {
            return match self.partners.first() {
                Some(&(_, span)) => Err(syn::Error::new(
                    span,
                    "`matching` goes with an `each` in the same rule: write `each` here",
                )),
                None => Ok(check),
            };
        };
        let mut pattern = local("item").into_token_stream();
        for (position, (list, _)) in self.partners.iter().enumerate() {
            let partner = Self::partner(position);
            pattern = quote!((#pattern, #partner));
            items = quote!(::core::iter::zip(#items, #list));
        }
        if self.needs_position {
            let position = local("position");
            pattern = quote!((#position, #pattern));
            items = quote!(::core::iter::zip(0.., #items));
        }
        Ok(quote!(for #pattern in #items { #check }))
    }

    fn partner(position: usize) -> Ident {
        local(&format!("partner{position}"))
    }

    pub fn term(&mut self, expression: &Expr) -> syn::Result<Term> {
        let ir = local("ir");
        let span = expression.span();
        if let Some([counted]) = called(expression, "count").as_deref() {
            return self.count(counted);
        }
        if let Some([list]) = called(expression, "each").as_deref() {
            return self.each(list);
        }
        if let Some([list]) = called(expression, "matching").as_deref() {
            return self.matching(list, span);
        }
        Ok(match expression {
            Expr::Paren(inner) => self.term(&inner.expr)?,
            Expr::Group(inner) => self.term(&inner.expr)?,
            Expr::Lit(_) | Expr::Unary(_) => constant(expression),
            Expr::Path(path) => match (field_named(self.op, expression), path.path.get_ident()) {
                (Some(field), _) => self.field(field, span),
                (None, Some(name)) if name == "self" => {
                    Term::new(local("this").into_token_stream(), String::new())
                }
                (None, Some(name)) if !name.to_string().starts_with(char::is_uppercase) => {
                    return Err(no_such_field(self.op, &name.unraw().to_string(), span));
                }
                _ => constant(expression),
            },
            Expr::Try(known) => {
                let mut term = self.term(&known.expr)?;
                self.may_skip = true;
                let label = Self::label();
                let value = local("value");
                let code = term.code;
                term.code = quote_spanned!(span=> (match #code {
                    ::core::option::Option::Some(#value) => #value,
                    ::core::option::Option::None => break #label,
                }));
                term
            }
            Expr::Array(list) => {
                let core = &self.op.core;
                let items = self.terms(list.elems.iter())?;
                let codes = items.iter().map(|item| &item.code);
                let code = quote!(#core::List::from([#(#codes),*]));
                if items.iter().all(|item| item.is_constant) {
                    Term { code, ..constant(expression) }
                } else {
                    Term::new(code, mentions(&items))
                }
            }
            Expr::Cast(named) => {
                let mut term = self.term(&named.expr)?;
                let items = spelling(&named.ty).replace('_', " ");
                term.phrase = format!("the number of {items}");
                term.counted = Some(items);
                term.measure = None;
                term
            }
            Expr::Binary(binary) if matches!(binary.op, BinOp::Add(_) | BinOp::Mul(_)) => {
                let Term { code: left, phrase: first, .. } = self.term(&binary.left)?;
                let Term { code: right, phrase: second, .. } = self.term(&binary.right)?;
                if matches!(binary.op, BinOp::Add(_)) {
                    Term::new(
                        quote_spanned!(span=> #left.saturating_add(#right)),
                        format!("{first} plus {second}"),
                    )
                } else {
                    Term::new(
                        quote_spanned!(span=> #left.saturating_mul(#right)),
                        format!("{first} times {second}"),
                    )
                }
            }
            Expr::MethodCall(call) => {
                let receiver = self.term(&call.receiver)?;
                let arguments = self.terms(call.args.iter())?;
                let method = &call.method;
                let codes = arguments.iter().map(|argument| &argument.code);
                let Term { code, mention, .. } = &receiver;
                let code = quote_spanned!(span=> #code.#method(#ir, #(#codes),*));
                let term = Term::of(code, method, mention);
                if arguments.iter().all(|argument| argument.mention.is_empty()) {
                    return Ok(term);
                }
                // With arguments, the method's name reads as what joins them: "{x} without {y}".
                let sentence = format!("{} {}", term.sentence, mentions(&arguments));
                Term { sentence: sentence.clone(), ..Term::new(term.code, sentence) }
            }
            Expr::Call(call)
                if let Expr::Path(function) = &*call.func
                    && let Some(last) = function.path.segments.last() =>
            {
                let arguments = self.terms(call.args.iter())?;
                let codes = arguments.iter().map(|argument| &argument.code);
                let code = quote_spanned!(span=> #function(#ir, #(#codes),*));
                Term::of(code, &last.ident, &mentions(&arguments))
            }
            _ => {
                let message = "a rule is made of fields, constants, lists, calls, `+`, `*` and `?`: compute anything else in a function";
                return Err(syn::Error::new_spanned(expression, message));
            }
        })
    }

    pub fn terms<'e>(&mut self, expressions: impl Iterator<Item = &'e Expr>) -> syn::Result<Vec<Term>> {
        expressions.map(|expression| self.term(expression)).collect()
    }

    /// The call of a field's accessor. An error in what it gives is shown at `span`.
    pub fn accessor(&self, field: &Field, span: Span) -> TokenStream {
        let mut own = self.op.own.ident.clone();
        own.set_span(span);
        let name = &field.ident;
        let handle = local("this");
        let ir = local("ir");
        quote_spanned!(span=> #own::#name(#handle, #ir))
    }

    /// The closure from one of a field's values to the view of its type.
    fn viewer(&self, field: &Field) -> TokenStream {
        let core = &self.op.core;
        let constraint =
            if field.is_range { quote!(#core::Type) } else { constraints::subject(self.op, field) };
        let [untyped, ir, value] = ["op", "ir", "value"].map(local);
        quote!(|#value| #core::__private::access::viewed_type::<#constraint>(#untyped, #ir, #value))
    }

    /// A field of values stands for their types, a mixed list for its numbers, and any other for what its accessor gives.
    fn field(&self, field: &Field, span: Span) -> Term {
        let name = noun(self.op, field);
        let accessor = self.accessor(field, span);
        let [untyped, ir] = ["op", "ir"].map(local);
        if field.role == Role::Mixed {
            let numbers = &self.op.fields[self.op.halves(field)[1]];
            return Term::new(self.accessor(numbers, span), format!("`{name}`"));
        }
        let (code, phrase) = match field.count {
            _ if !field.is_value() && field.role != Role::Argument => (accessor, format!("`{name}`")),
            Count::One => {
                let core = self.op.core.at(span);
                let constraint = constraints::subject(self.op, field);
                (
                    quote_spanned!(span=> #core::__private::access::viewed_type::<#constraint>(#untyped, #ir, #accessor)),
                    format!("the type of `{name}`"),
                )
            }
            Count::Optional => {
                let viewer = self.viewer(field);
                (quote_spanned!(span=> #accessor.map(#viewer)), format!("the type of `{name}`"))
            }
            Count::Variadic | Count::Nested => {
                let slot = crate::support::respan(slots::of_any(self.op, field), span);
                (quote_spanned!(span=> #slot.types(#untyped, #ir)), format!("the types of `{name}`"))
            }
        };
        Term { mention: format!("{{{name}}}"), ..Term::new(code, phrase) }
    }
}

fn constant(expression: &Expr) -> Term {
    let mut term = Term::new(expression.into_token_stream(), spelling(expression).replace(['{', '}'], ""));
    term.is_constant = true;
    // As an argument, a bare `true` or `false` would tell the reader nothing.
    if matches!(expression, Expr::Lit(ExprLit { lit: Lit::Bool(_), .. })) {
        term.mention.clear();
    }
    term
}
