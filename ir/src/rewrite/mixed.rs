//! Lists such as `[%i, 4, %n]`, which an op stores as numbers with a gap for each operand.

use crate::context::DYNAMIC;
use crate::storage::{Ir, Value};
use crate::support::List;

/// An offset, size or stride that is either written in the op or given by an operand.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Mixed {
    /// It is written in the op.
    Static(i64),
    /// It is an operand of type `index`.
    Dynamic(Value),
}

impl Mixed {
    /// The number, if it is static or a constant defines it.
    pub fn constant(self, ir: &Ir) -> Option<i64> {
        match self {
            Self::Static(number) => Some(number),
            Self::Dynamic(value) => value.constant_integer(ir),
        }
    }

    /// Whether both are sure to be the same number.
    pub fn is_same(self, ir: &Ir, other: Self) -> bool {
        self == other || self.constant(ir).is_some_and(|number| other.constant(ir) == Some(number))
    }

    /// The number as a type states it: [`DYNAMIC`] unless it is static.
    pub fn to_static(self) -> i64 {
        if let Self::Static(number) = self { number } else { DYNAMIC }
    }

    /// Puts `values` in the places of `statics` that are [`DYNAMIC`].
    pub fn join(statics: &[i64], values: &[Value]) -> List<Self> {
        let mut values = values.iter();
        let item = |&number: &i64| {
            if number == DYNAMIC {
                values.next().map(|&value| Self::Dynamic(value))
            } else {
                Some(Self::Static(number))
            }
        };
        statics.iter().map_while(item).collect()
    }

    /// The items with each operand that is a constant, and that `accept` agrees to, made static.
    pub fn with_constants(ir: &Ir, items: &[Self], accept: fn(i64) -> bool) -> List<Self> {
        let refine = |&item: &Self| {
            item.constant(ir).filter(|&number| number != DYNAMIC && accept(number)).map_or(item, Self::Static)
        };
        items.iter().map(refine).collect()
    }

    /// The inverse of [`Mixed::join`].
    pub fn split(items: &[Self]) -> (List<i64>, List<Value>) {
        let mut statics = List::new();
        let mut values = List::new();
        for &item in items {
            match item {
                Self::Static(number) => statics.push(number),
                Self::Dynamic(value) => {
                    statics.push(DYNAMIC);
                    values.push(value);
                }
            }
        }
        (statics, values)
    }
}

impl From<i64> for Mixed {
    fn from(number: i64) -> Self {
        Self::Static(number)
    }
}

impl From<Value> for Mixed {
    fn from(value: Value) -> Self {
        Self::Dynamic(value)
    }
}
