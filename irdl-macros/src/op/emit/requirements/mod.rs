//! Compiles the rules between an op's fields into verifiers: those of `require(...)`, `like`, `per` and `yields`.
//!
//! A rule is a Rust expression over the fields. Each part of it becomes both code and words:
//!
//! ```text
//! count(indices) == memref.rank()
//! needs 2 `indices`, the rank of `memref` (memref<4x4xf32>), but has 1
//! ```
//!
//! So the message cannot disagree with the check. This file has the rules, `term` the values that they compare,
//! and `premises` the conditions and reasons around them.

mod parameters;
mod premises;
mod term;

pub use parameters::of_parameters;
use premises::Premise;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{BinOp, Expr, parse_quote};
pub use term::noun;
use term::{Scope, Term, called};

use super::slots;
use crate::errors::Errors;
use crate::op::model::{Field, Handle, OpModel, Role};
use crate::support::{attempt, local};

const NOT_A_RULE: &str = "a rule is a comparison, `has(field)`, a call that gives a `bool`, or `if has(field) { rules }`: check anything else in `verify`";

/// What a relation takes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sides {
    /// Two values of any one kind.
    Alike,
    Numbers,
    Shapes,
    ListAndBound,
    List,
}

/// The rules that are written as calls: the name, the relation, its sides, and its words.
const NAMED_RULES: [(&str, &str, Sides, &str); 7] = [
    ("multiple_of", "MultipleOf", Sides::Numbers, "a multiple of "),
    ("compatible", "Compatible", Sides::Shapes, "compatible with "),
    ("implied_by", "ImpliedBy", Sides::Shapes, "implied by "),
    ("dimensions", "Dimensions", Sides::ListAndBound, "distinct dimensions below "),
    ("permutation", "Permutation", Sides::ListAndBound, "a permutation of the dimensions below "),
    ("distinct", "Distinct", Sides::List, "distinct"),
    ("increasing", "Increasing", Sides::List, "in increasing order"),
];

/// The hooks of one op, each a closure or nothing, and its rules in words.
#[derive(Default)]
pub struct Verifiers {
    pub on_entry: Vec<TokenStream>,
    /// What regions yield is checked after the ops in them.
    pub on_exit: Vec<TokenStream>,
    pub statements: Vec<String>,
}

/// Reports the rules that cannot be compiled.
pub fn check(op: &OpModel, errors: &mut Errors) {
    let mut compiler = Compiler::new(op);
    for rule in op.shared.iter().chain(op.handles()).flat_map(|handle| &handle.options.require.0) {
        errors.take(compiler.rule(rule, &[]));
    }
    for region in op.fields_of(Role::Region) {
        errors.take(compiler.yields(region));
    }
}

/// The verifiers of the op to which the options of `handles` apply. Its rules have passed [`check`].
pub fn emit(op: &OpModel, handles: &[&Handle]) -> Verifiers {
    let mut compiler = Compiler::new(op);
    let mut early: TokenStream = op.fields_of(Role::Mixed).map(|list| compiler.gaps(list)).collect();
    let ties: Vec<Expr> = op.fields.iter().filter_map(tie_rule).collect();
    for rule in ties.iter().chain(handles.iter().flat_map(|handle| &handle.options.require.0)) {
        early.extend(compiler.rule(rule, &[]));
    }
    // The core checks the ties of arguments with the op's shape, since their accessors rely on them.
    for argument in op.fields_of(Role::Argument) {
        let Some(model) = op.tie_of(argument) else { continue };
        let relation = if argument.options.like.is_some() { "the types of" } else { "one item for each of" };
        compiler.statements.push(format!("`{}` to have {relation} `{}`", argument.name(), noun(op, model)));
    }
    let late: TokenStream = op.fields_of(Role::Region).flat_map(|region| compiler.yields(region)).collect();
    Verifiers { on_entry: closure(op, early), on_exit: closure(op, late), statements: compiler.statements }
}

/// The rule that a field's `like` or `per` stands for.
fn tie_rule(field: &Field) -> Option<Expr> {
    let own = &field.ident;
    match (&field.options.like, &field.options.per) {
        _ if field.role == Role::Argument => None,
        (Some(model), _) => Some(parse_quote!(#own == #model)),
        (_, Some(model)) => Some(parse_quote!(count(#own) == count(#model))),
        (None, None) => None,
    }
}

fn closure(op: &OpModel, body: TokenStream) -> Vec<TokenStream> {
    if body.is_empty() {
        return Vec::new();
    }
    let core = &op.core;
    let [untyped, ir] = ["op", "ir"].map(local);
    let own = &op.own.ident;
    let block = block_of_rules(op, quote!(<#own as #core::OpDeclaration>::wrap(#untyped)), body);
    vec![quote!(|#untyped, #ir| #block)]
}

/// The block that checks the compiled `rules` on the typed `handle`.
fn block_of_rules(op: &OpModel, handle: TokenStream, rules: TokenStream) -> TokenStream {
    let core = &op.core;
    let this = local("this");
    quote!({
        #[allow(unused_imports)]
        use #core::__private::requirements::{self as __rules, Number as __Number, Numbers as __Numbers};
        #[allow(unused_variables)]
        let #this = #handle;
        #rules
        ::core::result::Result::Ok(())
    })
}

struct Compiler<'a> {
    op: &'a OpModel,
    /// Whether the fields are an op's, and not the parameters of a type or an attribute.
    is_op: bool,
    statements: Vec<String>,
}

impl<'a> Compiler<'a> {
    fn new(op: &'a OpModel) -> Self {
        Self { op, is_op: true, statements: Vec::new() }
    }

    fn rule(&mut self, rule: &Expr, premises: &[Premise]) -> syn::Result<TokenStream> {
        let mut scope = Scope::new(self.op);
        let check = match rule {
            Expr::If(conditional) => return self.conditional(conditional, premises),
            _ if let Some(arguments) = called(rule, "because") => {
                return self.explained(rule, &arguments, premises);
            }
            _ if called(rule, "one_of").is_some() => self.choice(rule, "one_of", &mut scope, premises)?,
            _ if called(rule, "none_of").is_some() => self.choice(rule, "none_of", &mut scope, premises)?,
            Expr::Binary(binary) => {
                let (relation, kinds, words) = match binary.op {
                    BinOp::Eq(_) => ("Equal", Sides::Alike, ""),
                    BinOp::Ne(_) => ("NotEqual", Sides::Alike, "other than "),
                    BinOp::Lt(_) => ("Below", Sides::Numbers, "less than "),
                    BinOp::Le(_) => ("AtMost", Sides::Numbers, "at most "),
                    BinOp::Gt(_) => ("Above", Sides::Numbers, "more than "),
                    BinOp::Ge(_) => ("AtLeast", Sides::Numbers, "at least "),
                    _ => return Err(syn::Error::new_spanned(binary.op, NOT_A_RULE)),
                };
                let sides = [scope.term(&binary.left)?, scope.term(&binary.right)?];
                self.relation((relation, kinds, words), &sides, premises, rule.span())
            }
            _ if let Some((field, is_needed)) = self.presence(rule) => {
                let slot = slots::of_any(self.op, field);
                let name = noun(self.op, field);
                let verb = if is_needed { "needs" } else { "cannot have" };
                let statement = format!("{}`{name}`", if is_needed { "" } else { "no " });
                let message = self.record(premises, &statement, &format!("{verb} `{name}`"));
                let [untyped, ir] = ["op", "ir"].map(local);
                attempt(
                    quote!(__rules::check(#untyped, #ir, #slot.is_present(#untyped, #ir) == #is_needed, #message)),
                )
            }
            _ if let Some([value]) = called(rule, "has").as_deref() => {
                let Term { code, phrase, .. } = scope.term(value)?;
                let statement = format!("{phrase} to be known");
                let message = self.record(premises, &statement, &format!("needs {statement}"));
                let [untyped, ir] = ["op", "ir"].map(local);
                quote_spanned!(rule.span()=> __rules::check(#untyped, #ir, #code.is_some(), #message)?;)
            }
            _ if let Some((&(name, relation, kinds, words), arguments)) =
                NAMED_RULES.iter().find_map(|named| Some((named, called(rule, named.0)?))) =>
            {
                let needed = if kinds == Sides::List { 1 } else { 2 };
                if arguments.len() != needed {
                    let count = if needed == 1 { "one argument" } else { "two arguments" };
                    return Err(syn::Error::new_spanned(rule, format!("`{name}` takes {count}")));
                }
                let sides: Vec<Term> =
                    arguments.into_iter().map(|side| scope.term(side)).collect::<syn::Result<_>>()?;
                self.relation((relation, kinds, words), &sides, premises, rule.span())
            }
            Expr::MethodCall(_) | Expr::Call(_) => {
                let Term { code, sentence, .. } = scope.term(rule)?;
                let statement = format!("that {sentence}");
                let [untyped, ir] = ["op", "ir"].map(local);
                if let Some(position) = scope.position() {
                    let message = format!("requires {statement}, but that is not so for item #{{<}}");
                    let message = self.record(premises, &statement, &message);
                    quote_spanned!(rule.span()=> __rules::check_item(#untyped, #ir, #code, #position, #message)?;)
                } else {
                    let message = self.record(premises, &statement, &format!("requires {statement}"));
                    quote_spanned!(rule.span()=> __rules::check(#untyped, #ir, #code, #message)?;)
                }
            }
            _ => return Err(syn::Error::new_spanned(rule, NOT_A_RULE)),
        };
        scope.enclose(check)
    }

    fn relation(
        &mut self,
        (relation, kinds, words): (&str, Sides, &str),
        sides: &[Term],
        premises: &[Premise],
        span: Span,
    ) -> TokenStream {
        let left = &sides[0];
        let right = sides.get(1);
        let origin = right.map(Term::origin).unwrap_or_default();
        let statement = format!("{} to be {words}{}", left.phrase, right.map_or("", |right| &right.phrase));
        let message = match (&left.counted, right) {
            (_, Some(right)) if let Some(comparison) = comparison(relation, left, right) => {
                format!("needs {comparison}, but has {{<}} against {{>}}")
            }
            (Some(items), Some(_)) => format!("needs {words}{{>}} {items}{origin}, but has {{<}}"),
            (None, Some(_)) => format!("needs {} to be {words}{{>}}{origin}, but has {{<}}", left.phrase),
            (_, None) if relation == "Distinct" => format!("needs {statement}, but has {{>}} twice"),
            (_, None) => format!("needs {statement}, but has {{<}}"),
        };
        let message = self.record(premises, &statement, &message);
        let relation = Ident::new(relation, span);
        let routine = match kinds {
            Sides::Alike => quote_spanned!(span=> alike),
            Sides::Numbers => quote_spanned!(span=> alike::<__Number>),
            Sides::Shapes => quote_spanned!(span=> alike::<__Numbers>),
            Sides::ListAndBound => quote_spanned!(span=> bounded),
            Sides::List => quote_spanned!(span=> list),
        };
        let sides = sides.iter().map(|side| &side.code);
        let [untyped, ir] = ["op", "ir"].map(local);
        attempt(
            quote!(__rules::relate(#untyped, #ir, __rules::Relation::#relation, __rules::#routine(#(#sides),*), #message)),
        )
    }

    /// `one_of(value, [choices])`, or `none_of`.
    fn choice(
        &mut self,
        rule: &Expr,
        name: &str,
        scope: &mut Scope,
        premises: &[Premise],
    ) -> syn::Result<TokenStream> {
        let Some([value, Expr::Array(choices)]) =
            called(rule, name).as_deref().and_then(|it| <[&Expr; 2]>::try_from(it).ok())
        else {
            let message = format!("`{name}` takes a value and a list, as in `{name}(count(sizes), [1, 3])`");
            return Err(syn::Error::new_spanned(rule, message));
        };
        let Term { code, phrase, .. } = scope.term(value)?;
        let choices = scope.terms(choices.elems.iter())?;
        let is_wanted = name == "one_of";
        let words = if is_wanted { "" } else { "other than " };
        let listed: Vec<&str> = choices.iter().map(|choice| &*choice.phrase).collect();
        let statement = format!("{phrase} to be {words}{}", listed.join(" or "));
        let message = if is_wanted {
            format!("needs {phrase} to be {{>}}, but has {{<}}")
        } else {
            format!("cannot have {{<}} as {phrase}")
        };
        let message = self.record(premises, &statement, &message);
        let choices = choices.iter().map(|choice| &choice.code);
        let [untyped, ir, sides] = ["op", "ir", "sides"].map(local);
        let wrong =
            quote_spanned!(rule.span()=> __rules::wrong_choice(#ir, #code, &[#(#choices),*], #is_wanted));
        Ok(quote!(if let ::core::option::Option::Some(#sides) = #wrong {
            return ::core::result::Result::Err(__rules::Owner::complain(#untyped, #ir, #message, &#sides));
        }))
    }

    fn yields(&mut self, region: &Field) -> syn::Result<TokenStream> {
        let Some(needed) = &region.options.yields else { return Ok(quote!()) };
        let mut scope = Scope::new(self.op);
        let needed = scope.term(&needed.0)?;
        let name = region.name();
        let statement = format!("`{name}` to yield {}", needed.phrase);
        let message = format!("needs region `{name}` to yield {{>}}{}, but it yields {{<}}", needed.origin());
        let message = self.record(&[], &statement, &message);
        let code = needed.code;
        let index = region.index;
        let [untyped, ir] = ["op", "ir"].map(local);
        scope.enclose(attempt(quote!(__rules::yields(#untyped, #ir, #index, #code, #message))))
    }

    fn gaps(&self, list: &Field) -> TokenStream {
        let [values, numbers] = self.op.halves(list).map(|half| &self.op.fields[half]);
        let values = values.index;
        let numbers = Scope::new(self.op).accessor(numbers, numbers.ident.span());
        let [untyped, ir] = ["op", "ir"].map(local);
        attempt(quote!(__rules::gaps(#untyped, #ir, #values, &#numbers)))
    }
}

/// Words for a relation between the same quantity of two things: "{x} to have the same rank as {y}".
fn comparison(relation: &str, left: &Term, right: &Term) -> Option<String> {
    let (quantity, first) = left.measure.as_ref()?;
    let (other_quantity, second) = right.measure.as_ref()?;
    if quantity != other_quantity {
        return None;
    }
    let (before, after) = match relation {
        "Equal" => ("the same", "as"),
        "Below" => ("a smaller", "than"),
        "AtMost" => ("no greater", "than"),
        "Above" => ("a greater", "than"),
        "AtLeast" => ("no smaller", "than"),
        "Compatible" => ("a", "compatible with that of"),
        _ => return None,
    };
    Some(format!("{first} to have {before} {quantity} {after} {second}"))
}
