//! The ops that read or replace elements and slices.

use irdl_ir::interpreter::{Array, Datum, Execute, Executed, Machine, View, for_each_index};
use irdl_ir::prelude::*;

use super::wholes::{element, yielded};
use crate::execution::*;
use crate::slice::{Slice, without_dropped};
use crate::tensor::*;

impl Execute for ExtractOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let indices = machine.integers(&self.indices(ir))?;
        let scalar = match machine.get(self.tensor(ir)) {
            Datum::SharedTensor(view) => view.get(&indices)?,
            _ => machine.array(self.tensor(ir))?.get(&indices)?,
        };
        let element = machine.unpack(self.tensor(ir).ty(ir).element_type_or_self(ir), scalar)?;
        machine.give(element)
    }
}

impl Execute for InsertOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let mut array = machine.array(self.dest(ir))?;
        array.set(&machine.integers(&self.indices(ir))?, &element(machine, self.scalar(ir))?)?;
        machine.give(array)
    }
}

/// The sizes of `slice` without those that a part of type `ty` leaves out.
fn part_shape(ir: &Ir, slice: &Slice, sizes: &[i64], ty: RankedTensorType) -> List<i64> {
    slice.dropped_dims(ty.shape(ir)).map_or_else(|| sizes.into(), |dropped| without_dropped(sizes, &dropped))
}

impl Execute for ExtractSliceOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let slice = self.slice(ir);
        let [offsets, sizes, strides] = slice_numbers(machine, &slice)?;
        let part = machine.source_view(self.source(ir))?.slice(&offsets, &sizes, &strides)?;
        let array =
            machine.snapshot(&part)?.reshaped(&part_shape(ir, &slice, &sizes, self.result_type(ir)))?;
        give_checked(machine, array, self.result(ir))
    }
}

/// `whole` with `slice` replaced by `part`, which is of type `ty`.
fn inserted(
    machine: &mut Machine<'_>,
    part: Array,
    ty: RankedTensorType,
    whole: View,
    slice: &Slice,
) -> Executed<Array> {
    let [offsets, sizes, strides] = slice_numbers(machine, slice)?;
    let shape = part_shape(machine.ir(), slice, &sizes, ty);
    ensure!(
        *shape == *part.shape(),
        "inserts the shape {:?} into a slice of the shape {shape:?}",
        part.shape()
    );
    whole.slice(&offsets, &sizes, &strides)?.copy_from(&part.reshaped(&sizes)?.into())?;
    machine.snapshot(&whole)
}

impl Execute for InsertSliceOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let part = machine.array(self.source(ir))?;
        let whole = machine.view(self.dest(ir))?;
        let array = inserted(machine, part, self.source_type(ir), whole, &self.slice(ir))?;
        machine.give(array)
    }
}

/// It changes what its destination holds, which the loop around it reads afterwards.
impl Execute for ParallelInsertSliceOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let part = machine.array(self.source(ir))?;
        let dest = self.dest(ir);
        let whole = machine.view(dest)?;
        // With no other holder, the elements are updated in place.
        machine.set(dest, Datum::Unset);
        let updated = inserted(machine, part, self.source_type(ir), whole, &self.slice(ir))?;
        machine.set(dest, updated);
        Ok(())
    }
}

/// The part of `whole` that has `sizes` elements from `offsets` on.
fn window(whole: &View, offsets: &[i64], sizes: &[i64]) -> Executed<View> {
    whole.slice(offsets, sizes, &sizes.iter().map(|_| 1).collect::<List<_>>())
}

impl Execute for ConcatOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let inputs: Vec<View> =
            self.inputs(ir).into_iter().map(|input| machine.view(input)).collect::<Executed<_>>()?;
        let dim = self.dim(ir) as usize;
        let mut shape = List::from(inputs[0].shape());
        shape[dim] = inputs.iter().fold(0, |size: i64, input| size.saturating_add(input.shape()[dim]));
        let whole = View::from(machine.zeros(self.result_type(ir).element_type(ir), &shape)?);
        let mut offsets: List<i64> = shape.iter().map(|_| 0).collect();
        for input in &inputs {
            shape[dim] = input.shape()[dim];
            window(&whole, &offsets, &shape)?.copy_from(input)?;
            offsets[dim] += shape[dim];
        }
        let array = machine.snapshot(&whole)?;
        give_checked(machine, array, self.result(ir))
    }
}

impl Execute for PadOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let low = numbers(machine, &self.low_padding(ir))?;
        let high = numbers(machine, &self.high_padding(ir))?;
        let source = machine.view(self.source(ir))?;
        let region = self.region(ir);
        let ty = source.element_type();
        let sizes = source.shape();
        let shape: List<i64> =
            (0..sizes.len()).map(|at| sizes[at].saturating_add(low[at]).saturating_add(high[at])).collect();
        let padding = match self.uniform_padding(ir) {
            Some(_) => {
                yielded(machine, region, ty, &low).and_then(|scalar| machine.splat(ty, &shape, &scalar))?
            }
            None => machine.generate(ty, &shape, &mut |machine, index| {
                let is_inside =
                    (0..index.len()).all(|at| (0..sizes[at]).contains(&index[at].saturating_sub(low[at])));
                if is_inside { Ok(Default::default()) } else { yielded(machine, region, ty, index) }
            })?,
        };
        let whole = View::from(padding);
        window(&whole, &low, sizes)?.copy_from(&source)?;
        let array = machine.snapshot(&whole)?;
        give_checked(machine, array, self.result(ir))
    }
}

/// The slices of a tensor that an array of coordinates picks.
struct PickedSlices {
    coordinates: Vec<i64>,
    dims: List<i64>,
    /// The shape of the coordinates without its last size, and that of one slice.
    batch: List<i64>,
    sizes: List<i64>,
}

impl PickedSlices {
    fn new(machine: &mut Machine<'_>, indices: Value, dims: List<i64>, whole: &View) -> Executed<Self> {
        let indices = machine.array(indices)?;
        let mut batch = List::from(indices.shape());
        let mut sizes = List::from(whole.shape());
        batch.pop();
        dims.iter().for_each(|&dim| sizes[dim as usize] = 1);
        Ok(Self { coordinates: machine.integers_of(&indices)?, dims, batch, sizes })
    }

    fn shape(&self) -> Vec<i64> {
        [&self.batch[..], &self.sizes].concat()
    }

    /// Visits each slice of `whole`, with its counterpart in `slices`, which has [`PickedSlices::shape`].
    fn for_each(&self, whole: &View, slices: &View, visit: fn(&View, &View) -> Executed) -> Executed {
        let mut rows = self.coordinates.chunks(self.dims.len());
        let rank = self.batch.len();
        for_each_index(&self.batch, &mut |index| {
            let mut offsets: List<i64> = self.sizes.iter().map(|_| 0).collect();
            for (&dim, &coordinate) in self.dims.iter().zip(rows.next().unwrap_or_default()) {
                offsets[dim as usize] = coordinate;
            }
            let mut layout = slices.layout().select(rank..rank + self.sizes.len());
            layout.offset = slices.layout().select(0..rank).position(index)?;
            visit(&window(whole, &offsets, &self.sizes)?, &slices.with_layout(layout)?)
        })
    }
}

impl Execute for GatherOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let source = machine.view(self.source(ir))?;
        let picks = PickedSlices::new(machine, self.indices(ir), self.gather_dims(ir), &source)?;
        let mut shape = picks.shape();
        let slices = View::from(machine.zeros(source.element_type(), &shape)?);
        picks.for_each(&source, &slices, |picked, slice| slice.copy_from(picked))?;
        if self.result_type(ir).rank(ir) < shape.len() {
            // The result may leave out the dimensions that were gathered, which have size 1.
            for &dim in picks.dims.iter().rev() {
                shape.remove(picks.batch.len() + dim as usize);
            }
        }
        let array = machine.snapshot(&slices)?.reshaped(&shape)?;
        machine.give(array)
    }
}

impl Execute for ScatterOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let source = machine.array(self.source(ir))?;
        let whole = machine.view(self.dest(ir))?;
        let picks = PickedSlices::new(machine, self.indices(ir), self.scatter_dims(ir), &whole)?;
        picks.for_each(&whole, &source.reshaped(&picks.shape())?.into(), View::copy_from)?;
        let array = machine.snapshot(&whole)?;
        give_checked(machine, array, self.result(ir))
    }
}
