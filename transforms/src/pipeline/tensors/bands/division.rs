//! Where the bands of a dimension start, and how wide they are.
//!
//! ```text
//! 16 × n rows, evenly in four:     4 × n rows each
//! n rows, in four with a rest:     q = n / 4 rows three times, then q + n % 4
//! 16 × n rows in the same chain:   16 × q rows three times, then 16 × (q + n % 4)
//! ```
//!
//! All tensors of a chain must be cut at matching places. Even bands are, since each is the same share of its tensor.
//! For bands with a rest, every size is the same number of units, here `n`, and the bands are counted in those.

use irdl_dialects::arith::{ConstantOp, DivUIOp, RemUIOp};
use irdl_dialects::mixed::ToValue;
use irdl_ir::prelude::*;

use crate::pipeline::sizes::{Sizes, add, multiply, size_of};
use crate::pipeline::tensors::plain_type;

/// Thinner bands would make slow kernels.
const LEAST_WIDTH: i64 = 4;

/// How a chain is divided into bands.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Division {
    pub count: i64,
    /// Whether the size may be no multiple of `count`, so that the last band also takes what is left over.
    pub has_rest: bool,
}

/// A dimension that is cut.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub dimension: usize,
    /// How many of its indices make a unit. It is 1 for even bands.
    pub unit: i64,
}

impl Division {
    /// How `dimension` of `tensor` is cut, if it can be.
    pub fn cut(self, ir: &Ir, sizes: &mut Sizes, tensor: Value, dimension: usize) -> Option<Cut> {
        let size = plain_type(ir, tensor)?.shape(ir)[dimension];
        if size != DYNAMIC {
            let is_even = size >= self.count * LEAST_WIDTH && size % self.count == 0;
            return (is_even && !self.has_rest).then_some(Cut { dimension, unit: 1 });
        }
        let size = sizes.size(ir, tensor, dimension);
        if !self.has_rest {
            return size.divided_by(self.count.into()).map(|_| Cut { dimension, unit: 1 });
        }
        if size.is_number() {
            return None;
        }
        Some(Cut { dimension, unit: size.common_factor().try_into().ok()? })
    }
}

/// The bands of one chain.
pub(super) enum Bands {
    Even {
        count: i64,
    },
    /// The widths are in units.
    WithRest {
        count: i64,
        usual_width: Mixed,
        last_width: Mixed,
    },
}

impl Bands {
    /// `tensor` is any one of the chain, and `cut` is how it is cut.
    pub fn new(rw: &mut Rewriter<'_>, division: Division, tensor: Value, cut: Cut) -> Self {
        let count = division.count;
        if !division.has_rest {
            return Self::Even { count };
        }
        let size = size_of(rw, tensor, cut.dimension);
        let units = divide(rw, size, cut.unit);
        let usual_width = divide(rw, units, count);
        // As a sum, it is known to be the widest.
        let rest = RemUIOp::builder(units.to_value(rw), ConstantOp::index(rw, count)).build(rw).result(rw);
        let last_width = add(rw, usual_width, rest.into());
        Self::WithRest { count, usual_width, last_width }
    }

    /// Where the band `index` starts in a dimension of this size.
    pub fn start(&self, rw: &mut Rewriter<'_>, size: Mixed, cut: Cut, index: i64) -> Mixed {
        if index == 0 {
            return 0.into();
        }
        let usual_width = self.width(rw, size, cut, 0);
        multiply(rw, usual_width, index.into())
    }

    /// The width of the band `index` in a dimension of this size.
    pub fn width(&self, rw: &mut Rewriter<'_>, size: Mixed, cut: Cut, index: i64) -> Mixed {
        match *self {
            Self::Even { count } => divide(rw, size, count),
            Self::WithRest { count, usual_width, last_width } => {
                let units = if index == count - 1 { last_width } else { usual_width };
                multiply(rw, units, cut.unit.into())
            }
        }
    }
}

/// Rounds down.
fn divide(rw: &mut Rewriter<'_>, size: Mixed, divisor: i64) -> Mixed {
    match size {
        Mixed::Static(size) => (size / divisor).into(),
        Mixed::Dynamic(_) if divisor == 1 => size,
        Mixed::Dynamic(size) => {
            DivUIOp::builder(size, ConstantOp::index(rw, divisor)).build(rw).result(rw).into()
        }
    }
}
