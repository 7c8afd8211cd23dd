//! `softmax`, which takes several nests of loops and so is not structured.

use irdl_ir::prelude::*;

use super::canonicalize::skip_softmax_casts;
use super::structured::{Ranked, shape_of};

/// Exponentiates the elements, and scales them to a sum of one along a dimension.
#[irdl_op(name = "linalg.softmax", verify,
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

impl SoftmaxOp {
    fn verify(self, ir: &Ir) -> Verified {
        let input = *self.input_type(ir);
        let output = *self.output_type(ir);
        let dimension = self.dimension(ir);
        let shape = shape_of(ir, input);
        ensure!(
            shapes_compatible(shape, shape_of(ir, output)),
            "needs {} and {} to have the same shape",
            input.display(ir),
            output.display(ir)
        );
        ensure!(dimension < shape.len() as i64, "has no dimension {dimension} in {}", input.display(ir));
        Ok(())
    }
}
