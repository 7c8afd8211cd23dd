//! Where the size of a dimension comes from.
//!
//! Most ops state the sizes of their result, or take them from an operand. A loop keeps the size of what it carries if
//! the value that it yields has the size of the initial one, assuming that the present one does: that is an induction.

use irdl_dialects::{bufferization, memref, scf, tensor};
use irdl_ir::prelude::*;

use crate::pipeline::tensors::TransposedOp;

/// How many steps one question may take, so that a long chain is not walked for each of its links.
const MOST_STEPS: usize = 256;

/// A number that the program has, or could ask for.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum Quantity {
    Number(Mixed),
    /// The size of a dimension of a ranked tensor or memref.
    Size(Value, usize),
}

/// How a size follows from quantities that exist before its tensor or memref does.
pub(in crate::pipeline) enum Derivation {
    Same(Quantity),
    Sum(List<Quantity>),
    Product(List<Quantity>),
}

/// Follows sizes back, for a limited number of steps.
pub(in crate::pipeline) struct Tracer<'a> {
    pub ir: &'a Ir,
    steps: usize,
    /// The sizes of loop arguments that the induction takes to be the initial ones, each with that.
    assumed: Vec<(Quantity, Quantity)>,
    /// Those for which that has been shown without assumptions.
    proven: Vec<(Quantity, Quantity)>,
}

impl<'a> Tracer<'a> {
    pub fn new(ir: &'a Ir) -> Self {
        Self { ir, steps: 0, assumed: Vec::new(), proven: Vec::new() }
    }

    /// Counts a step, and returns whether it may be taken.
    pub fn step(&mut self) -> bool {
        self.steps += 1;
        self.steps <= MOST_STEPS
    }

    /// The earliest quantity that is known to be the same.
    pub fn origin(&mut self, mut quantity: Quantity) -> Quantity {
        while self.step() {
            quantity = match quantity {
                Quantity::Number(number) => match (number.constant(self.ir), number) {
                    (None, Mixed::Dynamic(value)) => match measured_by(self.ir, value) {
                        Some((shaped, dimension)) => Quantity::Size(shaped, dimension),
                        None => break,
                    },
                    (constant, _) => return Quantity::Number(constant.map_or(number, Mixed::Static)),
                },
                Quantity::Size(shaped, dimension) => match self.derive(shaped, dimension) {
                    Some(Derivation::Same(earlier)) => earlier,
                    _ => break,
                },
            };
        }
        quantity
    }

    pub fn derive(&mut self, shaped: Value, dimension: usize) -> Option<Derivation> {
        let ir = self.ir;
        let shape = shape_of(ir, shaped);
        if *shape.get(dimension)? != DYNAMIC {
            return Some(Derivation::Same(Quantity::Number(shape[dimension].into())));
        }
        if let Some(sizes) = stated_sizes(ir, shaped) {
            return Some(Derivation::Same(Quantity::Number(*sizes.get(dimension)?)));
        }
        if let Some((source, dimension)) = same_as(ir, shaped, dimension) {
            return (dimension < shape_of(ir, source).len())
                .then_some(Derivation::Same(Quantity::Size(source, dimension)));
        }
        let product = |source: Value, group: &[i64]| {
            Derivation::Product(group.iter().map(|&it| Quantity::Size(source, it as usize)).collect())
        };
        if let Some(collapse) = shaped.defined_by::<tensor::CollapseShapeOp>(ir) {
            Some(product(collapse.src(ir), &collapse.reassociation(ir)[dimension]))
        } else if let Some(collapse) = shaped.defined_by::<memref::CollapseShapeOp>(ir) {
            Some(product(collapse.src(ir), &collapse.reassociation(ir)[dimension]))
        } else if let Some(pad) = shaped.defined_by::<tensor::PadOp>(ir) {
            let borders = [pad.low_padding(ir)[dimension], pad.high_padding(ir)[dimension]];
            let source = Quantity::Size(pad.source(ir), dimension);
            Some(Derivation::Sum(borders.into_iter().map(Quantity::Number).chain([source]).collect()))
        } else if let Some(concat) = shaped.defined_by::<tensor::ConcatOp>(ir) {
            let mut parts = concat.inputs(ir).into_iter().map(|part| Quantity::Size(part, dimension));
            let is_axis = concat.dim(ir) as usize == dimension;
            Some(if is_axis { Derivation::Sum(parts.collect()) } else { Derivation::Same(parts.next()?) })
        } else if let Some(choice) = shaped.defined_by::<scf::IfOp>(ir) {
            let mut size_from = |region: Region| {
                let yielded = region.entry(ir)?.last_op(ir)?.operand(ir, shaped.index(ir));
                Some(self.origin(Quantity::Size(yielded, dimension)))
            };
            // What both branches can name is defined before them.
            let size = size_from(choice.then_region(ir))?;
            (size_from(choice.else_region(ir))? == size).then_some(Derivation::Same(size))
        } else {
            self.carried(shaped, dimension).map(Derivation::Same)
        }
    }

    /// The initial size of an argument or a result of a loop that keeps it.
    fn carried(&mut self, shaped: Value, dimension: usize) -> Option<Quantity> {
        let ir = self.ir;
        let (loop_op, position) = match shaped.defining_op(ir) {
            Some(op) => (op.cast::<scf::ForOp>(ir)?, shaped.index(ir)),
            // The induction variable comes first.
            None => (shaped.block(ir)?.parent(ir)?.cast::<scf::ForOp>(ir)?, shaped.index(ir).checked_sub(1)?),
        };
        let initial = Quantity::Size(loop_op.init_args_uses(ir).get(position)?.value(ir), dimension);
        let next =
            Quantity::Size(loop_op.terminator(ir).results_uses(ir).get(position)?.value(ir), dimension);
        let own = Quantity::Size(loop_op.body_block(ir).argument(ir, position + 1), dimension);
        if let Some(&(_, size)) = self.assumed.iter().chain(&self.proven).find(|known| known.0 == own) {
            return Some(size);
        }
        let size = self.origin(initial);
        self.assumed.push((own, size));
        let is_kept = self.origin(next) == size;
        self.assumed.pop();
        if is_kept && self.assumed.is_empty() {
            self.proven.push((own, size));
        }
        is_kept.then_some(size)
    }
}

/// The shape of a ranked tensor or memref. That of anything else is empty.
pub(in crate::pipeline) fn shape_of(ir: &Ir, shaped: Value) -> &[i64] {
    shaped.ty(ir).cast::<ShapedType>(ir).and_then(|ty| ty.shape(ir)).unwrap_or_default()
}

/// The dimension whose size `value` is, if a `dim` op gives it.
pub(in crate::pipeline) fn measured_by(ir: &Ir, value: Value) -> Option<(Value, usize)> {
    let (source, index) = match value.defined_by::<tensor::DimOp>(ir) {
        Some(dim) => (dim.source(ir), dim.index(ir)),
        None => value.defined_by::<memref::DimOp>(ir).map(|dim| (dim.source(ir), dim.index(ir)))?,
    };
    let dimension = usize::try_from(index.constant_integer(ir)?).ok()?;
    (dimension < shape_of(ir, source).len()).then_some((source, dimension))
}

/// The sizes of `shaped`, if its op lists them.
fn stated_sizes(ir: &Ir, shaped: Value) -> Option<List<Mixed>> {
    let op = shaped.defining_op(ir)?;
    let shape = shape_of(ir, shaped);
    let kept = |sizes: List<Mixed>, dropped: List<bool>| {
        sizes.into_iter().zip(dropped).filter(|(_, is_dropped)| !is_dropped).map(|(size, _)| size).collect()
    };
    Some(if let Some(empty) = op.cast::<tensor::EmptyOp>(ir) {
        empty.sizes(ir)
    } else if let Some(alloc) = op.cast::<memref::AllocLikeOp>(ir) {
        alloc.sizes(ir)
    } else if let Some(expand) = op.cast::<tensor::ExpandShapeOp>(ir) {
        expand.mixed_output_shape(ir)
    } else if let Some(expand) = op.cast::<memref::ExpandShapeOp>(ir) {
        expand.output_sizes(ir)
    } else if let Some(extract) = op.cast::<tensor::ExtractSliceOp>(ir) {
        kept(extract.slice(ir).sizes, extract.slice(ir).dropped_dims(shape)?)
    } else if let Some(subview) = op.cast::<memref::SubViewOp>(ir) {
        kept(subview.slice(ir).sizes, subview.dropped_dims(ir)?)
    } else if let Some(view) = op.cast::<memref::ViewOp>(ir) {
        Mixed::join(shape, &view.sizes(ir))
    } else if let Some(splat) = op.cast::<tensor::SplatOp>(ir) {
        Mixed::join(shape, &splat.dynamic_sizes(ir))
    } else if let Some(generate) = op.cast::<tensor::GenerateOp>(ir) {
        Mixed::join(shape, &generate.dynamic_extents(ir))
    } else {
        let alloc = op.cast::<bufferization::AllocTensorOp>(ir).filter(|alloc| alloc.copy(ir).is_none())?;
        Mixed::join(shape, &alloc.dynamic_sizes(ir))
    })
}

/// The dimension of an operand that a dimension of `shaped` is.
fn same_as(ir: &Ir, shaped: Value, dimension: usize) -> Option<(Value, usize)> {
    let op = shaped.defining_op(ir)?;
    let permuted = |source: Value, map: AffineMap| Some((source, map.results(ir)[dimension].as_dim(ir)?));
    if let Some(update) = op.cast::<AnyDestinationStyle>(ir) {
        Some((update.tied_destination(ir, shaped)?.value(ir), dimension))
    } else if let Some(cast) = op.cast::<tensor::CastOp>(ir) {
        Some((cast.source(ir), dimension))
    } else if let Some(cast) = op.cast::<memref::CastOp>(ir) {
        Some((cast.source(ir), dimension))
    } else if let Some(transposed) = op.cast::<TransposedOp>(ir) {
        permuted(transposed.source(ir), transposed.permutation(ir))
    } else if let Some(transpose) = op.cast::<memref::TransposeOp>(ir) {
        permuted(transpose.r#in(ir), transpose.permutation(ir))
    } else {
        Some((op.cast::<bufferization::AllocTensorOp>(ir)?.copy(ir)?, dimension))
    }
}
