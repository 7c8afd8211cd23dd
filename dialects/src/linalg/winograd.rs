//! The three transforms of Winograd's algorithm for convolutions in two dimensions.
//!
//! An axis whose filter has size 1 is not transformed.

use irdl_ir::prelude::*;

use super::WinogradConv2DFmr;

type TensorOfRank<Element, N> = And<RankedTensorOf<Element>, Rank<N>>;

impl WinogradConv2DFmr {
    /// The sizes of an output tile, of the filter, and of the input tile that they need.
    fn sizes(self) -> (i64, i64, i64) {
        let (output, filter) = match self {
            Self::F2x3 => (2, 3),
            Self::F4x3 => (4, 3),
            Self::F2x5 => (2, 5),
        };
        (output, filter, output + filter - 1)
    }
}

fn verify_output(cx: &Context, output: RankedTensorType, needed: &[i64]) -> Verified {
    ensure!(
        shapes_compatible(needed, output.shape(cx)),
        "needs {} as its output, but has {}",
        output.with_shape(cx, needed).display(cx),
        output.display(cx)
    );
    Ok(())
}

/// Transforms a filter.
#[irdl_op(name = "linalg.winograd_filter_transform", traits(NoEffects), verify,
    format(attr-dict "fmr" "(" $fmr ")" "ins" "(" $filter ":" type($filter) ")"
        "outs" "(" $output ":" type($output) ")" "->" type($result)))]
pub struct WinogradFilterTransformOp<Element: AnyType> {
    /// The filter, in the layout FHWC.
    filter: Operand<TensorOfRank<Element, 4>>,
    /// The destination, in the layout HWCF.
    #[irdl(destination)]
    output: Operand<TensorOfRank<Element, 4>>,
    /// The variant of the algorithm.
    fmr: Prop<WinogradConv2DFmr>,
    /// The updated destination.
    result: Res<TensorOfRank<Element, 4>>,
}

impl WinogradFilterTransformOp {
    fn verify(self, ir: &Ir) -> Verified {
        let (_, size, tile) = self.fmr(ir).sizes();
        let shape = self.filter_type(ir).shape(ir);
        let filters = shape[0];
        let height = shape[1];
        let width = shape[2];
        let channels = shape[3];
        ensure!(
            [(size, size), (size, 1), (1, size)].contains(&(height, width)),
            "needs a filter of {size}x{size}, {size}x1 or 1x{size}, but has {}",
            self.filter_type(ir).display(ir)
        );
        let [height, width] = [height, width].map(|size| if size == 1 { 1 } else { tile });
        verify_output(ir, self.output_type(ir), &[height, width, channels, filters])
    }
}

/// Cuts an image into overlapping tiles, and transforms each.
#[irdl_op(name = "linalg.winograd_input_transform", traits(NoEffects), verify,
    format(attr-dict "fmr" "(" $fmr ")" "ins" "(" $input ":" type($input) ")"
        "outs" "(" $output ":" type($output) ")" "->" type($result)))]
pub struct WinogradInputTransformOp<Element: AnyType> {
    /// The image, in the layout NHWC.
    input: Operand<TensorOfRank<Element, 4>>,
    /// The destination: the height and width of a tile, the rows and columns of tiles, N and C.
    #[irdl(destination)]
    output: Operand<TensorOfRank<Element, 6>>,
    /// The variant of the algorithm.
    fmr: Prop<WinogradConv2DFmr>,
    /// The updated destination.
    result: Res<TensorOfRank<Element, 6>>,
}

impl WinogradInputTransformOp {
    fn verify(self, ir: &Ir) -> Verified {
        let (step, filter, tile) = self.fmr(ir).sizes();
        let input = self.input_type(ir).shape(ir);
        let output = self.output_type(ir);
        let [(height, rows), (width, columns)] = [0, 1].map(|axis| match input[axis + 1] {
            DYNAMIC => (tile, DYNAMIC),
            size if output.shape(ir)[axis] == 1 => (1, size),
            size => (tile, (size - (filter - 1)).max(0) / step),
        });
        verify_output(ir, output, &[height, width, rows, columns, input[0], input[3]])
    }
}

/// Transforms tiles of products back, and joins them into an image.
#[irdl_op(name = "linalg.winograd_output_transform", traits(NoEffects), verify,
    format(attr-dict "fmr" "(" $fmr ")" "ins" "(" $value ":" type($value) ")"
        "outs" "(" $output ":" type($output) ")" "->" type($result)))]
pub struct WinogradOutputTransformOp<Element: AnyType> {
    /// The products: the height and width of a tile, the rows and columns of tiles, N and F.
    value: Operand<TensorOfRank<Element, 6>>,
    /// The destination, in the layout NHWF.
    #[irdl(destination)]
    output: Operand<TensorOfRank<Element, 4>>,
    /// The variant of the algorithm.
    fmr: Prop<WinogradConv2DFmr>,
    /// The updated destination.
    result: Res<TensorOfRank<Element, 4>>,
}

impl WinogradOutputTransformOp {
    fn verify(self, ir: &Ir) -> Verified {
        let (step, _, tile) = self.fmr(ir).sizes();
        let shape = self.value_type(ir).shape(ir);
        let [height, width] = [0, 1].map(|axis| match (shape[axis], shape[axis + 2]) {
            (DYNAMIC, _) | (_, DYNAMIC) => Ok(DYNAMIC),
            (1, count) => Ok(count),
            (size, count) if size == tile => Ok(count.saturating_mul(step)),
            (size, _) => bail!("needs tiles of size {tile} or 1, but has {size}"),
        });
        verify_output(ir, self.output_type(ir), &[shape[4], height?, width?, shape[5]])
    }
}
