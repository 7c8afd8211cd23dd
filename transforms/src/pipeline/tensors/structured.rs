//! What the rewrites ask of structured ops.

use irdl_dialects::linalg::{AnyStructured, IndexOp, IteratorType, YieldOp};
use irdl_dialects::tensor::EmptyOp;
use irdl_ir::prelude::*;

use super::{is_tensor, plain_type, static_count};
use crate::pipeline::sizes::{dynamic_sizes_of, shape_of};

pub(super) fn is_destination(ir: &Ir, operand: Use) -> bool {
    tied_result(ir, operand).is_some()
}

/// The tensors that `op` has as destinations.
pub(super) fn tensor_destinations(ir: &Ir, op: Op) -> impl Iterator<Item = Value> {
    let destinations = op.cast::<AnyDestinationStyle>(ir).map(|op| op.destinations(ir).values(ir));
    destinations.into_iter().flatten().filter(|&destination| is_tensor(ir, destination))
}

pub(super) fn tied_result(ir: &Ir, operand: Use) -> Option<Value> {
    operand.op().cast::<AnyDestinationStyle>(ir)?.tied_result(ir, operand)
}

/// Whether a destination's contents do not matter, since its op writes every element and reads none.
pub(super) fn is_overwritten(ir: &Ir, destination: Use) -> bool {
    destination.op().cast::<AnyStructured>(ir).is_some_and(|op| {
        !op.payload_uses(ir, destination) && op.indexing_maps(ir)[destination.index()].is_permutation(ir)
    })
}

pub(super) fn is_empty(ir: &Ir, value: Value) -> bool {
    value.defined_by::<EmptyOp>(ir).is_some()
}

/// Creates a `tensor.empty` that is like `ty` but for its sizes.
pub(super) fn new_empty(rw: &mut Rewriter<'_>, ty: RankedTensorType, sizes: &[Mixed]) -> Value {
    let (shape, dynamic_sizes) = Mixed::split(sizes);
    let ty = ty.with_shape(rw, &shape);
    EmptyOp::builder(&dynamic_sizes).build_as(rw, ty).result(rw)
}

/// Creates a `tensor.empty` with the type and the sizes of `model`.
pub(super) fn empty_like(rw: &mut Rewriter<'_>, model: Value) -> Value {
    let ty = model.ty(rw);
    EmptyOp::builder(&dynamic_sizes_of(rw, model)).build_as(rw, ty).result(rw)
}

/// Whether `linalg.fill` takes elements of this type.
pub(super) fn is_fillable(cx: &Context, element: Type) -> bool {
    element.is_float(cx) || element.is_signless_integer(cx) || element.is_index()
}

/// Whether `op` can be [repeated](repeat) on parts of its operands, and is small enough that doing so for each part
/// keeps the program's growth linear.
pub(super) fn is_repeatable(ir: &Ir, op: AnyStructured) -> bool {
    const MOST_REPEATED: usize = 64;
    op.result_count(ir) == 1
        && op.operand_count(ir) <= MOST_REPEATED
        && op.walk::<Op>(ir).nth(MOST_REPEATED).is_none()
        && op.walk::<IndexOp>(ir).next().is_none()
        && op.has_no_effects(ir)
}

/// Creates an op like `op` on other operands, and returns its one result.
pub(super) fn repeat(rw: &mut Rewriter<'_>, op: AnyStructured, operands: List<Value>) -> Value {
    let mut state = OpState::like(rw, *op);
    state.result_types = operands.last().map(|destination| destination.ty(rw)).into_iter().collect();
    state.operands = operands;
    let repeated = rw.create(&state);
    rw.clone_blocks(op.regions(rw)[0], repeated.regions(rw)[0], &mut Mapping::new());
    repeated.result_at(rw, 0)
}

/// A structured op whose one result is computed element by element, with no regard to its destination.
pub(super) struct Pointwise {
    pub op: AnyStructured,
    pub destination: Use,
    pub maps: List<AffineMap>,
}

impl Pointwise {
    pub fn of(ir: &Ir, op: Op) -> Option<Self> {
        let op = op.cast::<AnyStructured>(ir).filter(|op| op.result_count(ir) == 1)?;
        let destination = op.result_at(ir, 0).tied_destination(ir)?;
        if op.payload_uses(ir, destination) {
            return None;
        }
        let maps = op.indexing_maps(ir);
        let is_pointwise = maps[destination.index()].is_permutation(ir)
            && !op.iterator_types(ir).contains(&IteratorType::Reduction);
        is_pointwise.then_some(Self { op, destination, maps })
    }

    pub fn result(&self, ir: &Ir) -> Value {
        self.op.result_at(ir, 0)
    }

    pub fn inputs(&self) -> Uses {
        Uses::new(*self.op, 0..self.destination.index())
    }

    /// Whether the op was given no place to write, so that any can be chosen.
    pub fn has_empty_destination(&self, ir: &Ir) -> bool {
        is_empty(ir, self.destination.value(ir))
    }

    /// Whether each element of the result comes from the element of `input` at the same place.
    pub fn is_aligned(&self, ir: &Ir, input: Use) -> bool {
        let shape = |operand: Use| Some(operand.value(ir).ty(ir).cast::<RankedTensorType>(ir)?.shape(ir));
        let mut indices = self.maps[input.index()].results(ir).iter().enumerate();
        self.maps[self.destination.index()].is_identity(ir)
            && shape(input).is_some_and(|sizes| {
                Some(sizes) == shape(self.destination)
                    && indices.all(|(position, index)| {
                        index.as_dim(ir) == Some(position)
                            || (sizes[position] == 1 && index.as_constant(ir) == Some(0))
                    })
            })
    }
}

/// An op that computes nothing: it fills, broadcasts, transposes or copies.
#[derive(Clone, Copy)]
pub(super) struct Move {
    /// A ranked tensor, or the one element.
    pub source: Value,
    /// From the indices of the result to those of the source.
    pub map: AffineMap,
}

impl Move {
    pub fn making(ir: &Ir, result: Value) -> Option<Self> {
        let payload = result.defined_by::<AnyStructured>(ir)?.payload(ir);
        let element = *payload.first_op(ir)?.cast::<YieldOp>(ir)?.values(ir).first()?;
        let pointwise =
            Pointwise::of(ir, result.defining_op(ir)?).filter(|op| op.has_empty_destination(ir))?;
        let to_loops = pointwise.maps[pointwise.destination.index()].inverse_permutation(ir)?;
        if element.block(ir) != Some(payload) {
            return Some(Self { source: element, map: AffineMap::new(ir, to_loops.dim_count(ir), 0, &[]) });
        }
        let source = pointwise.op.operand(ir, element.index(ir));
        let map = pointwise.maps[element.index(ir)];
        if is_tensor(ir, source) {
            let types = [plain_type(ir, source)?, plain_type(ir, result)?];
            // Only an index that is a loop by itself says how a dynamic size of the source relates to the result's.
            let is_static = types.iter().all(|ty| !ty.shape(ir).contains(&DYNAMIC));
            if !is_static && !map.is_projected_permutation(ir, true) {
                return None;
            }
        }
        Some(Self { source, map: map.compose(ir, to_loops) })
    }

    /// The move that makes `result`, if it is a fill or gives the elements of a tensor more dimensions or places.
    pub fn spreading_into(ir: &Ir, result: Value) -> Option<Self> {
        let extent = |value: Value| {
            let shape = shape_of(ir, value);
            (shape.iter().filter(|&&size| size == DYNAMIC).count(), static_count(shape), shape.len())
        };
        Self::making(ir, result).filter(|it| !is_tensor(ir, it.source) || extent(it.source) < extent(result))
    }
}
