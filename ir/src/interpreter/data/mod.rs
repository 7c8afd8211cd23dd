//! What values hold while a program runs.

mod array;
mod buffer;
mod element;
mod layout;
mod scalar;
mod storage;
mod view;

use std::any::Any;
use std::rc::Rc;

pub use array::Array;
pub use buffer::{Access, Buffer};
pub use element::{Element, Footprint};
pub use layout::{Layout, check_sizes, element_count, for_each_index, next_index};
pub use scalar::{Origin, Scalar};
pub use storage::{ByteCounter, Row, Storage};
pub use view::View;

use crate::storage::Op;

/// What one value holds. Cloning it copies no elements.
#[derive(Clone, Default, Debug)]
#[non_exhaustive]
pub enum Datum {
    /// Nothing: the value has not been computed, or is needed no more.
    #[default]
    Unset,
    /// An integer, an index, a float or a complex number.
    Scalar(Scalar),
    /// A tensor or a vector.
    Array(Array),
    /// A tensor that shares a buffer with a memref, and holds whatever that holds when it is read.
    /// [`Machine::array`](super::Machine::array) reads it like any other.
    SharedTensor(View),
    /// A memref.
    View(View),
    /// A function.
    Function(Op),
    /// A value of a dialect's own type.
    Other(Rc<dyn Any>),
}

impl From<Scalar> for Datum {
    fn from(scalar: Scalar) -> Self {
        Self::Scalar(scalar)
    }
}

impl From<Array> for Datum {
    fn from(array: Array) -> Self {
        Self::Array(array)
    }
}

impl From<View> for Datum {
    fn from(view: View) -> Self {
        Self::View(view)
    }
}

/// An `index`.
impl From<i64> for Datum {
    fn from(index: i64) -> Self {
        Self::Scalar(Scalar::from_word(index as u64))
    }
}

/// An `i1`.
impl From<bool> for Datum {
    fn from(condition: bool) -> Self {
        Self::Scalar(Scalar::from_word(condition.into()))
    }
}
