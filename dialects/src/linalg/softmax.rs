//! `softmax`, which takes several nests of loops and so is not structured.

use irdl_ir::prelude::*;

use super::canonicalize::skip_softmax_casts;
use super::structured::Ranked;

/// Exponentiates the elements, and scales them to a sum of one along a dimension.
#[irdl_op(name = "linalg.softmax",
    require(compatible(output.shape(), input.shape()), dimension < input.rank()),
    canonicalize(skip_softmax_casts), format(
    attr-dict "dimension" "(" $dimension ")" "ins" "(" $input ":" type($input) ")"
    "outs" "(" $output ":" type($output) ")" ("->" type($result)^)?))]
pub struct SoftmaxOp<Element: AnyType> {
    /// The source.
    #[irdl(read)]
    input: Operand<And<Ranked, ShapedOf<Element>>>,
    /// The destination.
    #[irdl(read, write, destination)]
    output: Operand<And<Ranked, ShapedOf<Element>>>,
    /// The dimension along which the elements are summed.
    dimension: Prop<NonNegative<i64>>,
    /// The updated destination, if that is a tensor.
    result: Vec<Res<AnyRankedTensor>>,
}
