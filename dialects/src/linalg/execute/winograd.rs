//! Winograd's transforms, each of which multiplies tiles by a matrix along both axes. They compute in `f64`.

use irdl_ir::interpreter::{Array, Execute, Executed, Kernel, Machine, Scalar};
use irdl_ir::prelude::*;

use crate::arith::evaluate::{Float, Number};
use crate::arith::kernels::{decode, encode};
use crate::linalg::*;

/// Whole numbers, and what they are all multiplied by.
#[derive(Clone, Copy)]
struct Matrix(&'static [&'static [i8]], f64);

/// For an axis that is not transformed.
const IDENTITY: Matrix = Matrix(&[&[1]], 1.0);

/// The matrices for the filter, the input and the output, scaled as MLIR scales them.
#[rustfmt::skip]
fn matrices(variant: WinogradConv2DFmr) -> [Matrix; 3] {
    match variant {
        WinogradConv2DFmr::F2x3 => [
            Matrix(&[&[-2, 0, 0], &[1, -1, 1], &[1, 1, 1], &[0, 0, 2]], 0.5),
            Matrix(&[&[-1, 0, 1, 0], &[0, -1, 1, 0], &[0, 1, 1, 0], &[0, -1, 0, 1]], 1.0),
            Matrix(&[&[1, 1, 1, 0], &[0, -1, 1, 1]], 1.0),
        ],
        WinogradConv2DFmr::F4x3 => [
            Matrix(&[&[12, 0, 0], &[-4, 4, -4], &[-4, -4, -4], &[1, -2, 4], &[1, 2, 4], &[0, 0, 12]], 1.0 / 12.0),
            Matrix(&[&[4, 0, -5, 0, 1, 0], &[0, 4, -4, -1, 1, 0], &[0, -4, -4, 1, 1, 0],
                &[0, 4, -2, -4, 2, 0], &[0, -4, -2, 4, 2, 0], &[0, 4, 0, -5, 0, 1]], 1.0 / 16.0),
            Matrix(&[&[1, 2, 2, 1, 1, 0], &[0, -2, 2, -2, 2, 0], &[0, 2, 2, 4, 4, 0], &[0, -2, 2, -8, 8, 4]], 4.0),
        ],
        WinogradConv2DFmr::F2x5 => [
            Matrix(&[&[60, 0, 0, 0, 0], &[10, -10, 10, -10, 10], &[-10, -10, -10, -10, -10],
                &[-16, 8, -4, 2, -1], &[1, 2, 4, 8, 16], &[0, 0, 0, 0, 60]], 1.0 / 60.0),
            Matrix(&[&[2, 3, -4, -3, 2, 0], &[0, 2, 1, -5, 2, 0], &[0, -2, -5, -1, 2, 0],
                &[0, 4, -2, -4, 2, 0], &[0, -2, -4, 2, 4, 0], &[0, 2, 3, -4, -3, 2]], 1.0 / 16.0),
            Matrix(&[&[1, 2, 2, 4, 2, 0], &[0, -2, 2, -2, 4, 1]], 8.0),
        ],
    }
}

/// Which element of the source stands at a row and a column of the tile behind an element of the result.
type Source<'a> = &'a dyn Fn(&[i64], [i64; 2]) -> List<i64>;

/// Gives an array like `output`. Each element is a tile of `source`, weighted by the row of each axis's matrix
/// that `rows` picks, and added to the element of `output` if the op `accumulates`.
fn transform(
    machine: &mut Machine<'_>,
    [source, output]: [&Array; 2],
    matrices: [Matrix; 2],
    rows: &dyn Fn(&[i64]) -> [i64; 2],
    place: Source<'_>,
    accumulates: bool,
) -> Executed {
    let kind = Float::format(machine.ir(), source.element_type())
        .ok_or_else(|| Diagnostic::error("needs floats"))?;
    let result = machine.generate(output.element_type(), output.shape(), &mut |machine, index| {
        let rows = rows(index);
        let [Some(down), Some(across)] = [0, 1].map(|axis| matrices[axis].0.get(rows[axis] as usize)) else {
            bail!("has tiles of the wrong size");
        };
        let mut weights = Vec::new();
        let mut elements = Vec::<Scalar>::new();
        for ((&first, row), (&second, column)) in
            down.iter().zip(0..).flat_map(|row| across.iter().zip(0..).map(move |column| (row, column)))
        {
            weights.push(f64::from(first) * f64::from(second) * matrices[0].1 * matrices[1].1);
            elements.push(source.get(&place(index, [row, column]))?);
        }
        if accumulates {
            weights.push(1.0);
            elements.push(output.get(index)?);
        }
        let weighted_sum = Kernel::new(move |elements| {
            let terms = elements
                .iter()
                .zip(&weights)
                .map(|(element, weight)| decode::<Float>(kind, element).to_f64() * weight);
            Some(encode(&Float::from_host(kind, terms.sum())?))
        });
        Ok(machine.apply_to_scalars(&weighted_sum, &elements))
    })?;
    machine.give(result)
}

/// `matrix` for each of the first two axes of `tiles` that is transformed.
fn along_axes(matrix: Matrix, tiles: &Array) -> [Matrix; 2] {
    [0, 1].map(|axis| if tiles.shape()[axis] == 1 { IDENTITY } else { matrix })
}

impl Execute for WinogradFilterTransformOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let filter = machine.array(self.filter(ir))?;
        let output = machine.array(self.output(ir))?;
        let place = |index: &[i64], [row, column]: [i64; 2]| [index[3], row, column, index[2]].into();
        let axes = along_axes(matrices(self.fmr(ir))[0], &output);
        transform(machine, [&filter, &output], axes, &|index| [index[0], index[1]], &place, false)
    }
}

impl Execute for WinogradInputTransformOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let input = machine.array(self.input(ir))?;
        let output = machine.array(self.output(ir))?;
        let [_, matrix, back] = matrices(self.fmr(ir));
        let [height, width] = along_axes(back, &output).map(|back| back.0.len() as i64);
        let place = |index: &[i64], [row, column]: [i64; 2]| {
            [index[4], index[2] * height + row, index[3] * width + column, index[5]].into()
        };
        transform(
            machine,
            [&input, &output],
            along_axes(matrix, &output),
            &|index| [index[0], index[1]],
            &place,
            false,
        )
    }
}

impl Execute for WinogradOutputTransformOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let tiles = machine.array(self.value(ir))?;
        let output = machine.array(self.output(ir))?;
        let axes = along_axes(matrices(self.fmr(ir))[2], &tiles);
        let [height, width] = axes.map(|matrix| matrix.0.len() as i64);
        let place = |index: &[i64], [row, column]: [i64; 2]| {
            [row, column, index[1] / height, index[2] / width, index[0], index[3]].into()
        };
        transform(
            machine,
            [&tiles, &output],
            axes,
            &|index| [index[1] % height, index[2] % width],
            &place,
            true,
        )
    }
}
