//! Gives each operand that is not in place a tensor of its own.

use irdl_dialects::bufferization::AllocTensorOp;
use irdl_dialects::mixed::{Mixed, ToValue};
use irdl_dialects::sizes::AnyResultSizes;
use irdl_dialects::{memref, tensor};
use irdl_ir::prelude::*;

use super::analysis::{OneShotAnalysis, PlannedCopy};
use super::interface::{AnyBufferizable, AnyTensorLike, Schedule};
use super::layout::memory_space;
use super::rewrite::BufferTypes;
use crate::marks::Cause;

/// Carries out the decisions of an analysis of `root`, after which no conflict is left.
pub fn insert_tensor_copies(
    rewriter: &mut Rewriter<'_>,
    root: impl Into<Op>,
    analysis: OneShotAnalysis,
) -> Result<(), Diagnostic> {
    let plan = CopyPlan::of(rewriter, &analysis);
    let options = analysis.options().clone();
    drop(analysis);
    carry_out(rewriter, root.into(), plan, &mut BufferTypes::new(&options))
}

/// The copies that an analysis calls for.
pub(super) struct CopyPlan {
    copies: Vec<PlannedCopy>,
    /// The borrowed tensors whose buffers change while they are needed.
    disturbed: Vec<Value>,
}

impl CopyPlan {
    pub fn of(ir: &Ir, analysis: &OneShotAnalysis) -> Self {
        Self { copies: analysis.planned_copies(ir), disturbed: analysis.disturbed_tensors() }
    }
}

pub(super) fn carry_out(
    rewriter: &mut Rewriter<'_>,
    root: Op,
    CopyPlan { copies, disturbed }: CopyPlan,
    types: &mut BufferTypes<'_>,
) -> Verified {
    let spaces = memory_spaces(rewriter, root, &copies, types)?;
    for (copy, space) in copies.into_iter().zip(spaces) {
        let op = copy.operand.op();
        let contents = if copy.keeps_contents { Contents::Copied } else { Contents::Undefined(space) };
        let outcome = match copy.view {
            Some(view) => copy_result(rewriter, op, view, contents, copy.cause),
            None => {
                rewriter.position_before(unsealed(rewriter, op));
                rewriter.set_location(copy.cause.at(rewriter, op.location(rewriter)));
                let own = allocate(rewriter, copy.operand.value(rewriter), contents);
                own.map(|own| rewriter.set_operand(copy.operand, own))
            }
        };
        outcome.map_err(|error| super::blame(rewriter, op, error))?;
    }
    for value in disturbed {
        let Some(op) = value.defining_op(rewriter) else { continue };
        copy_result(rewriter, op, value, Contents::Copied, Cause::Borrowed)
            .map_err(|error| super::blame(rewriter, op, error))?;
    }
    Ok(())
}

/// The memory space of each operand whose contents are not kept.
fn memory_spaces(
    ir: &Ir,
    root: Op,
    copies: &[PlannedCopy],
    types: &mut BufferTypes<'_>,
) -> Result<Vec<Option<Attribute>>, Diagnostic> {
    let operands = copies.iter().map(|copy| (!copy.keeps_contents).then(|| copy.operand.value(ir)));
    for value in operands.clone().flatten() {
        // Most are empty tensors, whose types depend on nothing else.
        match value.defined_by::<tensor::EmptyOp>(ir) {
            Some(empty) => types.infer(ir, *empty)?,
            None => {
                types.infer(ir, root)?;
                break;
            }
        }
    }
    Ok(operands.map(|value| memory_space(ir, types.of(ir, value?).ok()?)).collect())
}

#[derive(Clone, Copy)]
enum Contents {
    Copied,
    /// In this memory space.
    Undefined(Option<Attribute>),
}

/// The op before which something for `op` can stand.
fn unsealed(ir: &Ir, op: Op) -> Op {
    let is_sealed = |parent: &Op| {
        parent.cast::<AnyBufferizable>(ir).and_then(|model| model.schedule(ir)) == Some(Schedule::Sealed)
    };
    op.ancestors(ir).take_while(is_sealed).last().unwrap_or(op)
}

fn copy_result(
    rewriter: &mut Rewriter<'_>,
    op: Op,
    result: Value,
    contents: Contents,
    cause: Cause,
) -> Verified {
    // A size is the same in both, and taking it from the original keeps the copy free to go.
    let uses: List<Use> =
        result.uses(rewriter).filter(|operand| !operand.op().is::<tensor::DimOp>(rewriter)).collect();
    rewriter.position_after(op);
    let own = cause.of(rewriter, |rewriter| allocate(rewriter, result, contents))?;
    uses.into_iter().for_each(|operand| rewriter.set_operand(operand, own));
    Ok(())
}

fn allocate(rewriter: &mut Rewriter<'_>, value: Value, contents: Contents) -> Result<Value, Diagnostic> {
    let ty = value.ty(rewriter);
    if let Some(tensor_like) = ty.cast::<AnyTensorLike>(rewriter) {
        return tensor_like.copy(rewriter, value).ok_or_else(|| {
            Diagnostic::error(format!("it needs a copy of a {}, which has none", ty.display(rewriter)))
        });
    }
    if !ty.is::<RankedTensorType>(rewriter) {
        return Err(Diagnostic::error("it needs a copy of an unranked tensor")
            .help("cast the tensor to a ranked type first"));
    }
    Ok(match contents {
        Contents::Copied => AllocTensorOp::builder(&[]).copy(value).build_as(rewriter, ty).tensor(rewriter),
        Contents::Undefined(space) => allocate_tensor_like(rewriter, value, space),
    })
}

/// Creates a `bufferization.alloc_tensor` with the type and sizes of a ranked tensor, and no contents.
pub fn allocate_tensor_like(
    rewriter: &mut Rewriter<'_>,
    like: Value,
    memory_space: Option<Attribute>,
) -> Value {
    let ty = like.ty(rewriter);
    let sizes = dynamic_sizes(rewriter, like);
    AllocTensorOp::builder(&sizes).memory_space(memory_space).build_as(rewriter, ty).tensor(rewriter)
}

/// The size of a ranked tensor or memref in each dimension that its type leaves open.
pub fn dynamic_sizes(rewriter: &mut Rewriter<'_>, shaped: Value) -> List<Value> {
    let ty = shaped.ty(rewriter);
    let shape: List<i64> =
        ty.cast::<ShapedType>(rewriter).and_then(|ty| ty.shape(rewriter)).unwrap_or_default().into();
    // Other ops may tell a size by reading an operand, whose contents need not last until here.
    let is_updated = shape.contains(&DYNAMIC) && shaped.defined_by::<AnyDestinationStyle>(rewriter).is_some();
    let model = if is_updated { shaped.defined_by::<AnyResultSizes>(rewriter) } else { None };
    let size = |dimension: usize| {
        let known = model.and_then(|model| model.result_size(rewriter, shaped, dimension));
        let measure = if ty.is::<TensorType>(rewriter) { tensor::DimOp::size } else { memref::DimOp::size };
        let size: Mixed = known.unwrap_or_else(|| measure(rewriter, shaped, dimension));
        size.to_value(rewriter)
    };
    (0..shape.len()).filter(|&dimension| shape[dimension] == DYNAMIC).map(size).collect()
}
