//! The ops that make a tensor from sizes, elements or other tensors.

use irdl_ir::prelude::*;

use super::PadOp;
use super::canonicalize;
use crate::mixed::Mixed;
use crate::shape;
use crate::sizes::ResultSizes;

/// Makes a tensor whose contents are undefined.
#[irdl_op(name = "tensor.empty", traits(NoEffects), verify, implements(ResultSizes, Speculatable),
    canonicalize(canonicalize::refine_empty),
    format("(" $dynamic_sizes ")" attr-dict ":" type($result)))]
pub struct EmptyOp {
    /// One size for each `?` of the type.
    dynamic_sizes: Vec<Operand<Index>>,
    /// The new tensor.
    result: Res<AnyRankedTensor>,
}

impl EmptyOp {
    /// The size of each dimension.
    pub fn sizes(self, ir: &Ir) -> List<Mixed> {
        Mixed::join(self.result_type(ir).shape(ir), &self.dynamic_sizes(ir))
    }

    fn verify(self, ir: &Ir) -> Verified {
        shape::verify_dynamic_sizes(ir, self.result_type(ir), self.dynamic_sizes_uses(ir).len())
    }
}

/// Makes a tensor of the given elements.
#[irdl_op(name = "tensor.from_elements", traits(Pure), verify, fold,
    format($elements attr-dict ":" type($result)))]
pub struct FromElementsOp<T: And<AnyRankedTensor, StaticShape>> {
    /// The elements, in row-major order.
    elements: Vec<Operand<ElementOf<T>>>,
    /// The new tensor.
    #[irdl(printed = "from_elements")]
    result: Res<T>,
}

impl FromElementsOp {
    fn verify(self, ir: &Ir) -> Verified {
        let ty = self.result_type(ir);
        let given = self.elements_uses(ir).len();
        ensure!(
            ty.element_count(ir) == Some(given as u64),
            "needs one operand for each element of {}, but has {given}",
            ty.display(ir)
        );
        Ok(())
    }
}

/// Makes a tensor whose elements are all the same.
#[irdl_op(name = "tensor.splat", traits(NoEffects), implements(Speculatable), verify, fold,
    format($input ("[" $dynamic_sizes^ "]")? attr-dict ":" type($aggregate)))]
pub struct SplatOp<T: AnyRankedTensor> {
    /// The element.
    input: Operand<ElementOf<T>>,
    /// One size for each `?` of the type.
    dynamic_sizes: Vec<Operand<Index>>,
    /// The new tensor.
    #[irdl(printed = "splat")]
    aggregate: Res<T>,
}

impl SplatOp {
    fn verify(self, ir: &Ir) -> Verified {
        shape::verify_dynamic_sizes(ir, self.aggregate_type(ir), self.dynamic_sizes_uses(ir).len())
    }
}

/// Makes a tensor by computing each element from its indices.
#[irdl_op(name = "tensor.generate", traits(RecursiveEffects), verify, verify_regions, implements(ResultSizes),
    canonicalize(canonicalize::refine_generate),
    format($dynamic_extents $body attr-dict ":" type($result)))]
pub struct GenerateOp {
    /// One size for each `?` of the type.
    dynamic_extents: Vec<Operand<Index>>,
    /// The new tensor.
    #[irdl(printed = "generated")]
    result: Res<AnyRankedTensor>,
    /// Takes the indices, and yields the element.
    body: Region<SingleBlock, EndsWith<YieldOp>>,
}

impl GenerateOp {
    fn verify(self, ir: &Ir) -> Verified {
        shape::verify_dynamic_sizes(ir, self.result_type(ir), self.dynamic_extents_uses(ir).len())
    }

    fn verify_regions(self, ir: &Ir) -> Verified {
        verify_element_region(ir, self.body(ir), self.result_type(ir))
    }
}

/// Gives the element that a `generate` or a `pad` asks its region for.
#[irdl_op(name = "tensor.yield", traits(Pure, Terminator, HasParent<GenerateOp, PadOp>), format(
    $value attr-dict ":" type($value)))]
pub struct YieldOp {
    /// The element.
    value: Operand<AnyType>,
}

impl YieldOp {
    /// The value that the region of a `generate` or a `pad` yields.
    pub fn yielded_by(ir: &Ir, region: Region) -> Option<Value> {
        Some(region.entry(ir)?.last_op(ir)?.cast::<Self>(ir)?.value(ir))
    }
}

/// Checks a region that maps the indices of `tensor` to an element.
pub(super) fn verify_element_region(ir: &Ir, region: Region, tensor: RankedTensorType) -> Verified {
    let arguments = region.argument_types(ir);
    let rank = tensor.rank(ir);
    let element = tensor.element_type(ir);
    ensure!(
        arguments.len() == rank && arguments.iter().all(|ty| ty.is_index()),
        "needs a region that takes {rank} indices, but it takes {}",
        display_types(ir, &arguments)
    );
    ensure!(
        YieldOp::yielded_by(ir, region).is_some_and(|value| value.ty(ir) == element),
        "needs a region that yields the element type, {}",
        element.display(ir)
    );
    Ok(())
}

/// Joins tensors along one dimension.
#[irdl_op(name = "tensor.concat", traits(NoEffects), implements(Speculatable), verify,
    canonicalize(canonicalize::skip_single_concat, canonicalize::refine_concat),
    format("dim" "(" $dim ")" $inputs attr-dict ":" functional-type(operands, results)))]
pub struct ConcatOp<Element: AnyType, N: AnyCount> {
    /// The dimension.
    dim: Prop<NonNegative<i64>>,
    /// The parts, whose other sizes are the same.
    inputs: Vec<Operand<And<RankedTensorOf<Element>, Rank<N>>>>,
    /// The whole.
    #[irdl(printed = "concat")]
    result: Res<And<RankedTensorOf<Element>, Rank<N>>>,
}

impl ConcatOp {
    /// The shape of the result, as far as the types of the inputs tell, if they fit together.
    pub(super) fn inferred_shape(self, ir: &Ir) -> Option<List<i64>> {
        let dim = self.dim(ir) as usize;
        let inputs = self.inputs(ir);
        let mut shapes = inputs.iter().filter_map(|input| input.ty(ir).cast::<RankedTensorType>(ir));
        let mut whole = List::from(shapes.next()?.shape(ir));
        for part in shapes {
            for (dimension, (size, &other)) in whole.iter_mut().zip(part.shape(ir)).enumerate() {
                if dimension == dim {
                    *size = shape::add(*size, other);
                } else if *size == DYNAMIC {
                    *size = other;
                } else if !sizes_compatible(*size, other) {
                    return None;
                }
            }
        }
        Some(whole)
    }

    fn verify(self, ir: &Ir) -> Verified {
        let dim = self.dim(ir);
        let result = self.result_type(ir);
        ensure!(!self.inputs_uses(ir).is_empty(), "needs at least one input");
        ensure!(dim < result.rank(ir) as i64, "joins dimension {dim}, which {} lacks", result.display(ir));
        let Some(inferred) = self.inferred_shape(ir) else {
            bail!("needs inputs whose sizes only differ in dimension {dim}");
        };
        ensure!(
            shapes_compatible(&inferred, result.shape(ir)),
            "gives the shape {}, which is not that of {}",
            shape::display(ir, &inferred),
            result.display(ir)
        );
        Ok(())
    }
}
