//! What stands around a rule: `if condition { ... }` and `because(rule, "reason")`, and their words in its message.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, ExprIf, ExprLit, Lit, Stmt, UnOp};

use super::term::{Scope, Term, called, field_named, noun};
use super::{Compiler, NOT_A_RULE};
use crate::op::emit::slots;
use crate::op::model::Field;
use crate::support::local;

const NOT_A_CONDITION: &str = "the condition of a rule is `has(field)`, `!has(field)`, or a call that gives a `bool`: check anything else in `verify`";

#[derive(Clone)]
pub enum Premise {
    /// A field's name, and whether the op has that field.
    Has(String, bool),
    /// What a call claims, and whether that is so.
    Holds(String, bool),
    Reason(String),
}

impl Premise {
    fn opposite(self) -> Self {
        match self {
            Self::Has(name, has) => Self::Has(name, !has),
            Self::Holds(sentence, holds) => Self::Holds(sentence, !holds),
            Self::Reason(_) => self,
        }
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn conditional(
        &mut self,
        conditional: &ExprIf,
        premises: &[Premise],
    ) -> syn::Result<TokenStream> {
        let (condition, premise) = self.condition(&conditional.cond)?;
        let if_so = [premises, std::slice::from_ref(&premise)].concat();
        let if_not = [premises, &[premise.opposite()]].concat();
        let then = self.block(&conditional.then_branch.stmts, &if_so)?;
        let otherwise = match conditional.else_branch.as_ref().map(|(_, branch)| &**branch) {
            Some(Expr::Block(branch)) => self.block(&branch.block.stmts, &if_not)?,
            Some(further) => self.rule(further, &if_not)?,
            None => quote!(),
        };
        Ok(quote!(if #condition { #then } else { #otherwise }))
    }

    fn condition(&self, condition: &Expr) -> syn::Result<(TokenStream, Premise)> {
        if let Some((field, is_present)) = self.presence(condition) {
            let slot = slots::of_any(self.op, field);
            let [untyped, ir] = ["op", "ir"].map(local);
            let code = quote!(#slot.is_present(#untyped, #ir) == #is_present);
            return Ok((code, Premise::Has(noun(self.op, field), is_present)));
        }
        let mut scope = Scope::new(self.op);
        let (code, sentence) = if let Some([value]) = called(condition, "has").as_deref() {
            let Term { code, phrase, .. } = scope.term(value)?;
            (quote_spanned!(condition.span()=> #code.is_some()), format!("{phrase} is known"))
        } else if matches!(condition, Expr::MethodCall(_) | Expr::Call(_)) {
            let Term { code, sentence, .. } = scope.term(condition)?;
            (code, sentence)
        } else {
            return Err(syn::Error::new_spanned(condition, NOT_A_CONDITION));
        };
        if !scope.is_plain() {
            return Err(syn::Error::new_spanned(
                condition,
                "a condition has no `?` and no `each`: check this in `verify`",
            ));
        }
        Ok((code, Premise::Holds(sentence, true)))
    }

    fn block(&mut self, statements: &[Stmt], premises: &[Premise]) -> syn::Result<TokenStream> {
        let compile = |statement: &Stmt| match statement {
            Stmt::Expr(rule, _) => self.rule(rule, premises),
            other => Err(syn::Error::new_spanned(other, NOT_A_RULE)),
        };
        statements.iter().map(compile).collect()
    }

    /// `because(rule, "reason")`.
    pub(super) fn explained(
        &mut self,
        call: &Expr,
        arguments: &[&Expr],
        premises: &[Premise],
    ) -> syn::Result<TokenStream> {
        let [rule, Expr::Lit(ExprLit { lit: Lit::Str(reason), .. })] = arguments else {
            let message = "`because` takes a rule and its reason, as in `because(has(unique), \"the order is undefined\")`";
            return Err(syn::Error::new_spanned(call, message));
        };
        // Braces mark the holes of a message.
        let reason = reason.value().replace('{', "(").replace('}', ")");
        self.rule(rule, &[premises, &[Premise::Reason(reason)]].concat())
    }

    /// The field of `has(field)` or `!has(field)`, and whether it is the former.
    pub(super) fn presence(&self, rule: &Expr) -> Option<(&'a Field, bool)> {
        if !self.is_op {
            return None;
        }
        if let Expr::Unary(negated) = rule
            && matches!(negated.op, UnOp::Not(_))
        {
            return self.presence(&negated.expr).map(|(field, is_present)| (field, !is_present));
        }
        let [name] = called(rule, "has")?[..] else { return None };
        Some((field_named(self.op, name)?, true))
    }

    /// Notes a rule for the reference, and returns its message with the premises in it.
    pub(super) fn record(&mut self, premises: &[Premise], statement: &str, message: &str) -> String {
        let mut facts = Vec::new();
        let mut conditions = String::new();
        let mut reasons = String::new();
        for premise in premises {
            match premise {
                Premise::Has(name, has) => {
                    facts.push(format!("has {}`{name}`", if *has { "" } else { "no " }))
                }
                Premise::Holds(sentence, true) => conditions += &format!(" if {sentence}"),
                Premise::Holds(sentence, false) => conditions += &format!(" unless {sentence}"),
                Premise::Reason(reason) => reasons += &format!(", since {reason}"),
            }
        }
        let (demand, finding) = message.split_at(message.find(", but ").unwrap_or(message.len()));
        // This closes a clause such as ", the rank of `x`".
        let comma = if demand.contains(", the ") && !conditions.is_empty() { "," } else { "" };
        let mut statement = format!("{statement}{conditions}{reasons}").replace(['{', '}'], "`");
        let mut message = format!("{demand}{comma}{conditions}{reasons}{finding}");
        if !facts.is_empty() {
            let facts = facts.join(" and ");
            statement = format!("if it {facts}, {statement}");
            message = format!("{facts}, so it {message}");
        }
        self.statements.push(statement);
        message
    }
}
