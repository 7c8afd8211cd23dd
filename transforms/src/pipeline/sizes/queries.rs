//! Gives sizes as values, and asks for each where it is decided.
//!
//! ```mlir
//! %t = linalg.transpose ins(%x) ...
//! %n = tensor.dim %t, %c1       // becomes the size of %x, so that it does not count as a use of %t
//! ```
//!
//! A tensor's sizes never change, so it does not matter when they are asked for.

use foldhash::HashMap;
use irdl_dialects::arith::{AddIOp, MulIOp};
use irdl_dialects::mixed::ToValue;
use irdl_dialects::{memref, tensor};
use irdl_ir::prelude::*;

use super::derivation::{Derivation, Quantity, Tracer, measured_by, shape_of};
use crate::bufferize::Exposure;

/// The size of a dimension. It is static just if the type says so.
pub(in crate::pipeline) fn size_of(rw: &mut Rewriter<'_>, mut shaped: Value, mut dimension: usize) -> Mixed {
    let stated = shape_of(rw, shaped)[dimension];
    if stated != DYNAMIC {
        return stated.into();
    }
    let mut tracer = Tracer::new(rw);
    while tracer.step()
        && let Some(Derivation::Same(earlier)) = tracer.derive(shaped, dimension)
    {
        match earlier {
            Quantity::Number(number) => return number.to_value(rw).into(),
            Quantity::Size(source, position) => (shaped, dimension) = (source, position),
        }
    }
    measure_at_definition(rw, shaped, dimension).to_value(rw).into()
}

pub(in crate::pipeline) fn sizes_of(rw: &mut Rewriter<'_>, shaped: Value) -> List<Mixed> {
    (0..shape_of(rw, shaped).len()).map(|dimension| size_of(rw, shaped, dimension)).collect()
}

pub(in crate::pipeline) fn dynamic_sizes_of(rw: &mut Rewriter<'_>, shaped: Value) -> List<Value> {
    Mixed::split(&sizes_of(rw, shaped)).1
}

/// Creates a `dim` op, unless the size is static.
pub(in crate::pipeline) fn measure(rw: &mut Rewriter<'_>, shaped: Value, dimension: usize) -> Mixed {
    let size = if shaped.ty(rw).is::<TensorType>(rw) { tensor::DimOp::size } else { memref::DimOp::size };
    size(rw, shaped, dimension)
}

fn measure_at_definition(rw: &mut Rewriter<'_>, shaped: Value, dimension: usize) -> Mixed {
    rw.at(InsertionPoint::after_value(rw, shaped), |rw| measure(rw, shaped, dimension))
}

pub(in crate::pipeline) fn add(rw: &mut Rewriter<'_>, left: Mixed, right: Mixed) -> Mixed {
    match (left, right) {
        (Mixed::Static(left), Mixed::Static(right)) => left.wrapping_add(right).into(),
        (Mixed::Static(0), other) | (other, Mixed::Static(0)) => other,
        _ => AddIOp::builder(left.to_value(rw), right.to_value(rw)).build(rw).result(rw).into(),
    }
}

pub(in crate::pipeline) fn multiply(rw: &mut Rewriter<'_>, left: Mixed, right: Mixed) -> Mixed {
    match (left, right) {
        (Mixed::Static(left), Mixed::Static(right)) => left.wrapping_mul(right).into(),
        (Mixed::Static(1), other) | (other, Mixed::Static(1)) => other,
        _ => MulIOp::builder(left.to_value(rw), right.to_value(rw)).build(rw).result(rw).into(),
    }
}

/// Replaces each `tensor.dim` with what its size follows from. Dominating blocks must come first.
pub(in crate::pipeline) fn answer_size_queries(rw: &mut Rewriter<'_>, blocks: &[Block], exposure: &Exposure) {
    let ops = blocks.iter().flat_map(|block| block.ops(rw));
    let queries: Vec<tensor::DimOp> = ops.filter_map(|op| op.cast(rw)).collect();
    let mut answers = Answers::default();
    for &query in &queries {
        if let Some((shaped, dimension)) = measured_by(rw, query.result(rw))
            && !exposure.contains(shaped)
        {
            rw.position_before(query);
            let size = answers.find(rw, Quantity::Size(shaped, dimension)).to_value(rw);
            rw.replace_op(query, &[size]);
        }
    }
}

#[derive(Default)]
struct Answers {
    known: HashMap<Quantity, Mixed>,
}

impl Answers {
    fn get(&self, quantity: Quantity) -> Option<Mixed> {
        match quantity {
            Quantity::Number(number) => Some(number),
            Quantity::Size(..) => self.known.get(&quantity).copied(),
        }
    }

    /// Each answer is computed right where its tensor is defined, so that it serves all who can ask.
    fn find(&mut self, rw: &mut Rewriter<'_>, wanted: Quantity) -> Mixed {
        let mut pending = vec![wanted];
        while let Some(quantity) = pending.pop() {
            let (Quantity::Size(shaped, dimension), None) = (quantity, self.get(quantity)) else { continue };
            let (parts, is_product) = match Tracer::new(rw).derive(shaped, dimension) {
                Some(Derivation::Same(same)) => (List::from([same]), false),
                Some(Derivation::Sum(parts)) => (parts, false),
                Some(Derivation::Product(parts)) => (parts, true),
                None => {
                    self.known.insert(quantity, measure_at_definition(rw, shaped, dimension));
                    continue;
                }
            };
            let Some(numbers) = parts.iter().map(|&part| self.get(part)).collect::<Option<List<Mixed>>>()
            else {
                pending.push(quantity);
                pending.extend(parts);
                continue;
            };
            let (combine, neutral) = if is_product { (multiply as Combine, 1) } else { (add as Combine, 0) };
            let answer = rw.at(InsertionPoint::after_value(rw, shaped), |rw| {
                numbers.into_iter().fold(Mixed::Static(neutral), |total, number| combine(rw, total, number))
            });
            self.known.insert(quantity, answer);
        }
        self.known[&wanted]
    }
}

type Combine = fn(&mut Rewriter<'_>, Mixed, Mixed) -> Mixed;
