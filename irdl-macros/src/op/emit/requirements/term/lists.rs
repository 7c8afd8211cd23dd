//! The terms on lists: `count`, `each` and `matching`.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::Expr;
use syn::spanned::Spanned;

use super::{Scope, Term, field_named, noun};
use crate::op::emit::slots;
use crate::op::model::Role;
use crate::support::local;

impl Scope<'_> {
    pub(super) fn count(&mut self, counted: &Expr) -> syn::Result<Term> {
        let span = counted.span();
        let [untyped, ir] = ["op", "ir"].map(local);
        let Some(field) = field_named(self.op, counted) else {
            let Term { code, phrase, .. } = self.term(counted)?;
            let items = phrase.strip_prefix("the ").unwrap_or(&phrase);
            return Ok(Term::new(quote_spanned!(span=> #code.len()), format!("the number of {items}")));
        };
        let code = if field.role == Role::Property {
            let list = self.accessor(field, span);
            quote_spanned!(span=> #list.len())
        } else {
            let slot = slots::of_any(self.op, field);
            quote!(#slot.count(#untyped, #ir))
        };
        let items = format!("`{}`", noun(self.op, field));
        Ok(Term { counted: Some(items.clone()), ..Term::new(code, format!("the number of {items}")) })
    }

    /// The code of the items that `each` or `matching` goes through, and the words for their list.
    fn items_of(&self, list: &Expr) -> syn::Result<(TokenStream, String)> {
        let mut inner = Self::new(self.op);
        let Term { code, mut phrase, .. } = inner.term(list)?;
        if !inner.is_plain() {
            return Err(syn::Error::new_spanned(
                list,
                "`each` takes a list that is always there: check this in `verify`",
            ));
        }
        let items = match field_named(self.op, list) {
            Some(field) if field.role == Role::Mixed => quote!(__rules::static_items(#code)),
            Some(field) if field.is_value() || field.role == Role::Argument => {
                phrase = format!("`{}`", field.name());
                let values = self.accessor(field, list.span());
                let viewer = self.viewer(field);
                quote_spanned!(list.span()=> #values.into_iter().map(#viewer))
            }
            _ => code,
        };
        Ok((items, phrase))
    }

    pub(super) fn each(&mut self, list: &Expr) -> syn::Result<Term> {
        let (items, phrase) = self.items_of(list)?;
        if self.items.replace(items).is_some() {
            return Err(syn::Error::new_spanned(
                list,
                "a rule has one `each`: write `matching` to go through another list in step with it",
            ));
        }
        Ok(Term::new(local("item").into_token_stream(), format!("each of {phrase}")))
    }

    pub(super) fn matching(&mut self, list: &Expr, span: Span) -> syn::Result<Term> {
        let (items, phrase) = self.items_of(list)?;
        let partner = Self::partner(self.partners.len());
        self.partners.push((items, span));
        Ok(Term::new(partner.into_token_stream(), format!("the matching item of {phrase}")))
    }
}
