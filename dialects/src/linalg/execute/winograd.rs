//! Winograd's transforms, each of which multiplies tiles by a matrix along both axes. They compute in `f64`.

use irdl_ir::interpreter::{Array, Execute, Executed, Kernel, Machine, Scalar};
use irdl_ir::prelude::*;

use crate::arith::evaluate::{Float, Number};
use crate::arith::kernels::{decode, encode};
use crate::linalg::*;

/// One transform. Each element of its result is a weighted sum of one tile of its source.
struct Transform<'a> {
    source: &'a Array,
    /// The destination, whose shape the result has.
    output: &'a Array,
    /// The matrices for the vertical and the horizontal axis.
    matrices: [WinogradMatrix; 2],
    /// For an index of the result, the row of each matrix that holds its weights.
    matrix_rows: &'a dyn Fn(&[i64]) -> [i64; 2],
    source_index: SourceIndex<'a>,
    /// Whether the sum is added to the element of the destination.
    accumulates: bool,
}

/// For an index of the result, the index in the source of the element at a row and a column of its tile.
type SourceIndex<'a> = &'a dyn Fn(&[i64], [i64; 2]) -> List<i64>;

impl Transform<'_> {
    fn run(&self, machine: &mut Machine<'_>) -> Executed {
        let Some(kind) = Float::format(machine.ir(), self.source.element_type()) else {
            bail!("needs floats")
        };
        let result =
            machine.generate(self.output.element_type(), self.output.shape(), &mut |machine, index| {
                let (weights, elements) = self.terms(index)?;
                // As a kernel, the sum is undefined if any of its elements is.
                let weighted_sum = Kernel::new(move |elements| {
                    let values = elements.iter().map(|element| decode::<Float>(kind, element).to_f64());
                    let sum = values.zip(&weights).map(|(value, weight)| value * weight).sum();
                    Some(encode(&Float::from_host(kind, sum)?))
                });
                Ok(machine.apply_to_scalars(&weighted_sum, &elements))
            })?;
        machine.give(result)
    }

    /// The weights and the elements that make up the result at `index`.
    fn terms(&self, index: &[i64]) -> Executed<(Vec<f64>, Vec<Scalar>)> {
        let [vertical, horizontal] = self.matrices;
        let [down, across] = (self.matrix_rows)(index);
        let down = vertical.rows.get(down as usize);
        let across = horizontal.rows.get(across as usize);
        let Some((down, across)) = down.zip(across) else { bail!("has tiles of the wrong size") };
        let mut weights = Vec::new();
        let mut elements = Vec::new();
        for (row, &first) in (0..).zip(*down) {
            for (column, &second) in (0..).zip(*across) {
                let numerator = f64::from(first) * f64::from(second);
                weights.push(numerator * vertical.denominator.recip() * horizontal.denominator.recip());
                elements.push(self.source.get(&(self.source_index)(index, [row, column]))?);
            }
        }
        if self.accumulates {
            weights.push(1.0);
            elements.push(self.output.get(index)?);
        }
        Ok((weights, elements))
    }
}

/// `matrix` for each of the first two axes of `tiles` that is transformed.
fn along_axes(matrix: WinogradMatrix, tiles: &Array) -> [WinogradMatrix; 2] {
    [0, 1].map(|axis| if tiles.shape()[axis] == 1 { WinogradMatrix::ONE } else { matrix })
}

/// The height and the width of a tile of the convolution's output.
fn tile_size(variant: WinogradConv2DFmr, tiles: &Array) -> [i64; 2] {
    along_axes(variant.matrices().output, tiles).map(|matrix| matrix.rows.len() as i64)
}

/// From the layout (filter, row, column, channel) to (row, column, channel, filter).
impl Execute for WinogradFilterTransformOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let filter = machine.array(self.filter(ir))?;
        let output = machine.array(self.output(ir))?;
        let transform = Transform {
            source: &filter,
            output: &output,
            matrices: along_axes(self.fmr(ir).matrices().filter, &output),
            matrix_rows: &|index| [index[0], index[1]],
            source_index: &|index, [row, column]| [index[3], row, column, index[2]].into(),
            accumulates: false,
        };
        transform.run(machine)
    }
}

/// From the layout (image, y, x, channel) to (row, column, tile's y, tile's x, image, channel).
impl Execute for WinogradInputTransformOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let input = machine.array(self.input(ir))?;
        let output = machine.array(self.output(ir))?;
        let [height, width] = tile_size(self.fmr(ir), &output);
        let transform = Transform {
            source: &input,
            output: &output,
            matrices: along_axes(self.fmr(ir).matrices().input, &output),
            matrix_rows: &|index| [index[0], index[1]],
            source_index: &|index, [row, column]| {
                [index[4], index[2] * height + row, index[3] * width + column, index[5]].into()
            },
            accumulates: false,
        };
        transform.run(machine)
    }
}

/// From the layout (row, column, tile's y, tile's x, image, filter) to (image, y, x, filter).
impl Execute for WinogradOutputTransformOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let tiles = machine.array(self.value(ir))?;
        let output = machine.array(self.output(ir))?;
        let [height, width] = tile_size(self.fmr(ir), &tiles);
        let transform = Transform {
            source: &tiles,
            output: &output,
            matrices: along_axes(self.fmr(ir).matrices().output, &tiles),
            matrix_rows: &|index| [index[1] % height, index[2] % width],
            source_index: &|index, [row, column]| {
                [row, column, index[1] / height, index[2] / width, index[0], index[3]].into()
            },
            accumulates: true,
        };
        transform.run(machine)
    }
}
