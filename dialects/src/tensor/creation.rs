//! The ops that make a tensor from sizes, elements or other tensors.

use irdl_ir::prelude::*;

use super::PadOp;
use super::canonicalize;
use crate::mixed::Mixed;
use crate::shape;
use crate::sizes::ResultSizes;

/// Makes a tensor whose contents are undefined.
#[irdl_op(name = "tensor.empty", traits(NoEffects),
    require(count(dynamic_sizes) == result.dynamic_dim_count()), implements(ResultSizes, Speculatable),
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
}

/// Makes a tensor of the given elements.
#[irdl_op(name = "tensor.from_elements", traits(Pure),
    require(count(elements) == result.element_count()), fold,
    format($elements attr-dict ":" type($result)))]
pub struct FromElementsOp<T: And<AnyRankedTensor, StaticShape>> {
    /// The elements, in row-major order.
    elements: Vec<Operand<ElementOf<T>>>,
    /// The new tensor.
    #[irdl(printed = "from_elements")]
    result: Res<T>,
}

/// Makes a tensor whose elements are all the same.
#[irdl_op(name = "tensor.splat", traits(NoEffects), implements(Speculatable),
    require(count(dynamic_sizes) == aggregate.dynamic_dim_count()), fold,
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

/// Makes a tensor by computing each element from its indices.
#[irdl_op(name = "tensor.generate", traits(RecursiveEffects),
    require(count(dynamic_extents) == result.dynamic_dim_count(), count(indices) as region_arguments == result.rank()), implements(ResultSizes),
    canonicalize(canonicalize::refine_generate),
    format($dynamic_extents $body attr-dict ":" type($result)))]
pub struct GenerateOp {
    /// One size for each `?` of the type.
    dynamic_extents: Vec<Operand<Index>>,
    /// The new tensor.
    #[irdl(printed = "generated")]
    result: Res<AnyRankedTensor>,
    /// Computes one element.
    #[irdl(yields = result.element_type())]
    body: Region<SingleBlock, EndsWith<YieldOp>>,
    /// Where that element is.
    indices: Vec<Arg<Index>>,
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

/// Joins tensors along one dimension.
#[irdl_op(name = "tensor.concat", traits(NoEffects), implements(Speculatable),
    require(
        count(inputs) >= 1,
        dim < result.rank(),
        compatible(result.shape(), self.inferred_shape()?),
        because(has(self.inferred_shape()), "the sizes of its inputs may only differ in `dim`"),
    ),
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
}
