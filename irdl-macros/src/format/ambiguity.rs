//! Refuses a format whose text could not be read back with one token of lookahead.
//!
//! The parser decides whether an optional part is there by looking at the next token. That goes wrong if what
//! follows the part can begin with the same token:
//!
//! ```text
//! attr-dict $body    // is `{` the start of the attributes, or of the region?
//! ```
//!
//! The check walks the format backwards, and keeps the set of tokens that can come next. An element that is
//! always there replaces the set with its own first token. An optional one adds its token, and it is a mistake
//! if the set has that already. Where a first token is unknown, as for a `custom` directive, nothing is refused.

use super::{Element, ElementKind, first_read};
use crate::errors::Errors;

/// How the text of an element that is not a literal, a group or an `oilist` begins and goes on.
pub struct Outline {
    /// Its first token in words, such as "`{`" or "a value", if that is known.
    pub opening: Option<String>,
    pub may_be_absent: bool,
    /// Whether a comma after it would be taken as announcing a further item.
    pub is_list: bool,
}

pub fn quoted(literal: &str) -> String {
    format!("`{literal}`")
}

/// A token that can come next, and the element that it would begin.
type Opening<'a> = (String, &'a Element);

pub fn check(elements: &[Element], outline: &dyn Fn(&Element) -> Outline, errors: &mut Errors) {
    Ambiguity { outline, errors }.sequence(elements, Vec::new(), false);
}

struct Ambiguity<'a> {
    outline: &'a dyn Fn(&Element) -> Outline,
    errors: &'a mut Errors,
}

impl Ambiguity<'_> {
    /// Goes backwards through elements that `following` comes after, and returns what can open them. In a
    /// branch that is `taken`, the first element is there.
    fn sequence<'e>(
        &mut self,
        elements: &'e [Element],
        mut following: Vec<Opening<'e>>,
        taken: bool,
    ) -> Vec<Opening<'e>> {
        for element in elements.iter().rev() {
            let is_first = first_read(elements).is_some_and(|first| std::ptr::eq(first, element));
            following = match &element.kind {
                ElementKind::Whitespace(_) => following,
                ElementKind::Literal(literal) => vec![(quoted(literal), element)],
                ElementKind::Group { then, otherwise } => {
                    let own = self.sequence(then, following.clone(), true);
                    let instead = self.sequence(otherwise, following, false);
                    self.optional(own, instead)
                }
                ElementKind::OiList(clauses) => {
                    let after = following.clone();
                    clauses.iter().rev().fold(following, |others, clause| {
                        let own = self.sequence(clause, after.clone(), true);
                        self.optional(own, others)
                    })
                }
                _ => self.leaf(element, following, (taken && is_first) || element.anchor.is_some()),
            };
        }
        following
    }

    fn leaf<'e>(
        &mut self,
        element: &'e Element,
        following: Vec<Opening<'e>>,
        is_there: bool,
    ) -> Vec<Opening<'e>> {
        let Outline { opening, may_be_absent, is_list } = (self.outline)(element);
        if let Some((_, comma)) = following.iter().find(|(token, _)| is_list && *token == quoted(",")) {
            let message =
                "this comma would be read as part of the list before it: put the list in brackets, or last";
            self.errors.push(comma.place.error(message));
        }
        let own = opening.into_iter().map(|token| (token, element)).collect();
        if may_be_absent && !is_there { self.optional(own, following) } else { own }
    }

    fn optional<'e>(&mut self, mut own: Vec<Opening<'e>>, instead: Vec<Opening<'e>>) -> Vec<Opening<'e>> {
        for (token, element) in instead {
            if own.iter().any(|(own, _)| *own == token) {
                let remedy = match token.as_str() {
                    "`{`" => "write `attr-dict-with-keyword`, or put a keyword between them",
                    _ => "open one of them with a keyword of its own",
                };
                let message =
                    format!("this opens with {token}, and so does something optional before it: {remedy}");
                self.errors.push(element.place.error(message));
            } else {
                own.push((token, element));
            }
        }
        own
    }
}
