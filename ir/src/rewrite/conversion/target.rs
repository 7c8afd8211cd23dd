//! Which ops may be left after a conversion.

use crate::builtin::{BuiltinDialect, UnrealizedConversionCastOp};
use crate::definition::Dialect;
use crate::storage::{Ir, Op, OpView};
use crate::support::brief_debug;

type LegalityRule<'a> = dyn Fn(Op, &Ir) -> Option<bool> + 'a;

/// Which ops may be left after a conversion.
///
/// Patterns are not tried on a legal op, and an illegal one that is left is an error. Any other op is
/// converted if a pattern applies. Where several rules speak of one op, the last one decides.
#[derive(Default)]
pub struct ConversionTarget<'a> {
    rules: Vec<Box<LegalityRule<'a>>>,
    refuses_others: bool,
}

brief_debug!(ConversionTarget<'_>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Legality {
    Legal,
    Illegal,
    Unspecified,
}

impl<'a> ConversionTarget<'a> {
    /// The ops that are a `V` may stay.
    pub fn legal<V: OpView>(&mut self) -> &mut Self {
        self.legal_if(|_: V, _| true)
    }

    /// The ops that are a `V` must go.
    pub fn illegal<V: OpView>(&mut self) -> &mut Self {
        self.legal_if(|_: V, _| false)
    }

    /// The ops that are a `V` may stay if `is_legal` accepts them, and must go otherwise.
    pub fn legal_if<V: OpView>(&mut self, is_legal: impl Fn(V, &Ir) -> bool + 'a) -> &mut Self {
        self.rules.push(Box::new(move |op, ir| Some(is_legal(op.cast(ir)?, ir))));
        self
    }

    /// The ops of a dialect may stay.
    pub fn legal_dialect(&mut self, dialect: impl Dialect) -> &mut Self {
        self.dialect(dialect.definition().name, true)
    }

    /// The ops of a dialect must go.
    pub fn illegal_dialect(&mut self, dialect: impl Dialect) -> &mut Self {
        self.dialect(dialect.definition().name, false)
    }

    /// The ops of which no rule speaks must go, but for the builtin ones.
    pub fn illegal_by_default(&mut self) -> &mut Self {
        self.refuses_others = true;
        self
    }

    fn dialect(&mut self, name: &'static str, is_legal: bool) -> &mut Self {
        self.rules.push(Box::new(move |op, ir| op.is_of_dialect(ir, name).then_some(is_legal)));
        self
    }

    pub(super) fn legality(&self, op: Op, ir: &Ir) -> Legality {
        match self.rules.iter().rev().find_map(|rule| rule(op, ir)) {
            Some(true) => Legality::Legal,
            Some(false) => Legality::Illegal,
            None if op.is::<UnrealizedConversionCastOp>(ir) => Legality::Legal,
            None if self.refuses_others && op.dialect(ir) != BuiltinDialect.definition().name => {
                Legality::Illegal
            }
            None => Legality::Unspecified,
        }
    }
}
