//! Constants, and ops that come to a value or a constant without any new op.

use crate::traits::ConstantLike;
use crate::*;

/// What one result of a folded op comes to.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Folded {
    /// A value that exists already.
    Value(Value),
    /// A constant, which the op's dialect materializes.
    Constant(Attribute),
}

impl From<Value> for Folded {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl From<Attribute> for Folded {
    fn from(constant: Attribute) -> Self {
        Self::Constant(constant)
    }
}

impl Op {
    /// What each result comes to, if the op's `fold` hook can tell.
    pub fn folded(self, ir: &Ir) -> Option<List<Folded>> {
        self.definition(ir).hooks.fold?(self, ir)
    }
}

impl Value {
    /// The constant, if a [`ConstantLike`] op defines the value.
    pub fn constant(self, ir: &Ir) -> Option<Attribute> {
        match *self.defining_op(ir).filter(|op| op.has_trait::<ConstantLike>(ir))?.folded(ir)? {
            [Folded::Constant(constant)] => Some(constant),
            _ => None,
        }
    }

    /// The constant, if it is an integer or an index that fits.
    pub fn constant_integer(self, ir: &Ir) -> Option<i64> {
        self.constant(ir)?.cast::<IntegerAttr>(ir)?.as_i64(ir)
    }
}

impl Rewriter<'_> {
    /// Lets the dialect called `dialect` create an op whose result is this constant.
    pub fn materialize_constant(&mut self, dialect: &str, constant: Attribute, ty: Type) -> Option<Value> {
        self.dialect(dialect)?.materialize_constant?(self, constant, ty)
    }
}
