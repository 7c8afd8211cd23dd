//! Moving elements into tiles and out of them.

use irdl_ir::interpreter::{Execute, Executed, Machine, for_each_index};
use irdl_ir::prelude::*;

use crate::execution::numbers;
use crate::linalg::pack::Tiling;
use crate::linalg::{PackOp, UnPackOp};

impl Tiling {
    /// Visits each index of the packed tensor, with the unpacked one that belongs to it, unless it is padding.
    fn for_each(
        &self,
        unpacked: &[i64],
        packed: &[i64],
        mut visit: impl FnMut(&[i64], Option<&[i64]>) -> Executed,
    ) -> Executed {
        ensure!(self.tile_sizes.iter().all(|&size| size > 0), "needs positive tile sizes");
        let needed = self.packed_shape(unpacked);
        ensure!(*needed == *packed, "needs the packed shape {needed:?}, but has {packed:?}");
        let mut origin = List::from(unpacked);
        for_each_index(packed, &mut |index| {
            let (outer, inner) = index.split_at(unpacked.len());
            self.outer_dimensions(unpacked.len()).zip(outer).for_each(|(at, &index)| origin[at] = index);
            for ((&at, &size), &index) in self.tiled_dimensions.iter().zip(&self.tile_sizes).zip(inner) {
                origin[at as usize] = origin[at as usize] * size + index;
            }
            visit(index, origin.iter().zip(unpacked).all(|(index, size)| index < size).then_some(&origin))
        })
    }
}

impl Execute for PackOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let tiling = Tiling { tile_sizes: numbers(machine, &self.mixed_tiles(ir))?, ..self.tiling(ir) };
        let source = machine.array(self.source(ir))?;
        let mut packed = machine.array(self.dest(ir))?;
        let padding = self
            .padding_value(ir)
            .map(|value| machine.pack(value.ty(ir), machine.get(value).clone()))
            .transpose()?;
        tiling.for_each(source.shape(), &List::from(packed.shape()), |index, origin| {
            match (origin, &padding) {
                (Some(origin), _) => packed.set(index, &source.get(origin)?),
                (None, Some(padding)) => packed.set(index, padding),
                (None, None) => {
                    bail!("needs a `padding_value`, since whole tiles do not make up {:?}", source.shape())
                }
            }
        })?;
        machine.give(packed)
    }
}

impl Execute for UnPackOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let tiling = Tiling { tile_sizes: numbers(machine, &self.mixed_tiles(ir))?, ..self.tiling(ir) };
        let packed = machine.array(self.source(ir))?;
        let mut unpacked = machine.array(self.dest(ir))?;
        tiling.for_each(&List::from(unpacked.shape()), packed.shape(), |index, origin| {
            origin.map_or(Ok(()), |origin| unpacked.set(origin, &packed.get(index)?))
        })?;
        machine.give(unpacked)
    }
}
