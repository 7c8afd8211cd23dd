//! The ops that move elements between lanes.

use irdl_ir::interpreter::{Array, Datum, Execute, Executed, Machine, Scalar, View};
use irdl_ir::prelude::*;

use super::{as_vector, give_as, give_lanes, result_type};
use crate::execution::{block, numbers};
use crate::vector::shape::scalar_bits;
use crate::vector::*;

impl Execute for StepOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        give_lanes(machine, result_type(self, ir), &mut |_, lane| Ok(Scalar::from_word(lane[0] as u64)))
    }
}

impl Execute for BroadcastOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let source = as_vector(machine, self.source(ir))?;
        give_lanes(machine, result_type(self, ir), &mut |_, lane| {
            let trailing = lane[lane.len() - source.shape().len()..].iter().zip(source.shape());
            source.get(&trailing.map(|(&index, size)| index.min(size - 1)).collect::<List<_>>())
        })
    }
}

impl Execute for ShapeCastOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let source = machine.array(self.source(ir))?;
        give_as(machine, source, self.result(ir).ty(ir))
    }
}

/// Earlier lanes hold the less significant bits.
impl Execute for BitCastOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let source = machine.array(self.source(ir))?;
        let ty = result_type(self, ir);
        let [Some(from), Some(to)] = [source.element_type(), ty.element_type(ir)]
            .map(|element| scalar_bits(ir, element).map(|bits| bits as usize).filter(|&bits| bits > 0))
        else {
            bail!("can only be run on numbers");
        };
        let size = from.div_ceil(8);
        let mut position = 0;
        give_lanes(machine, ty, &mut |_, _| {
            let bits = position..position + to;
            position = bits.end;
            let mut parts = (bits.start / from..bits.end.div_ceil(from)).map(|lane| source.at(lane));
            if let Some(undefined) = parts.find(|part| !part.is_defined()) {
                return Ok(undefined);
            }
            let mut bytes = vec![0; to.div_ceil(8)];
            for (target, bit) in bits.enumerate() {
                let lane = bit / from;
                let bit_in_lane = bit % from;
                let byte = source.bytes()[lane * size + bit_in_lane / 8];
                bytes[target / 8] |= (byte >> (bit_in_lane % 8) & 1) << (target % 8);
            }
            Ok(Scalar::from_bytes(&bytes))
        })
    }
}

/// The row-major positions of the elements at `position` in the leading dimensions, if that is in bounds.
fn part_at(vector: &Array, position: &[i64]) -> Option<std::ops::Range<usize>> {
    let rest = &vector.shape()[position.len()..];
    let first: List<i64> = position.iter().copied().chain(rest.iter().map(|_| 0)).collect();
    let start = vector.position(&first).ok()?;
    Some(start..start + rest.iter().product::<i64>() as usize)
}

fn give_poison(machine: &mut Machine<'_>, ty: Type) -> Executed {
    let poison = machine.poison();
    match ty.cast(machine.ir()) {
        Some(vector) => give_lanes(machine, vector, &mut |_, _| Ok(poison.clone())),
        None => machine.give(poison),
    }
}

impl Execute for ExtractOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let source = machine.array(self.source(ir))?;
        let ty = self.result(ir).ty(ir);
        match (part_at(&source, &numbers(machine, &self.position(ir))?), ty.cast(ir)) {
            (None, _) => give_poison(machine, ty),
            (Some(part), None) => machine.give(source.at(part.start)),
            (Some(mut part), Some(vector)) => give_lanes(machine, vector, &mut |_, _| {
                Ok(part.next().map(|at| source.at(at)).unwrap_or_default())
            }),
        }
    }
}

impl Execute for InsertOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let value = as_vector(machine, self.value_to_store(ir))?;
        let mut dest = machine.array(self.dest(ir))?;
        let Some(part) = part_at(&dest, &numbers(machine, &self.position(ir))?) else {
            return give_poison(machine, self.result(ir).ty(ir));
        };
        part.zip(value.elements()).for_each(|(position, element)| dest.set_at(position, &element));
        machine.give(dest)
    }
}

impl Execute for ToElementsOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let source = machine.array(self.source(ir))?;
        machine.give_all(source.elements().map(Datum::from).collect())
    }
}

impl Execute for FromElementsOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let ty = result_type(self, ir);
        let mut vector = machine.zeros(ty.element_type(ir), ty.shape(ir))?;
        for (position, element) in self.elements(ir).into_iter().enumerate() {
            vector.set_at(position, &machine.scalar(element)?);
        }
        machine.give(vector)
    }
}

/// Gives the block of `source` whose leading dimensions start at `offsets`.
fn give_block(machine: &mut Machine<'_>, source: Value, offsets: &[i64], ty: VectorType) -> Executed {
    let source = machine.view(source)?;
    let mut start = offsets.to_vec();
    start.resize(source.shape().len(), 0);
    let part = machine.snapshot(&block(&source, &start, ty.shape(machine.ir()))?)?;
    machine.give(part)
}

/// Gives `dest` with `value` in the block at `offsets`.
fn give_with_block(machine: &mut Machine<'_>, value: Value, dest: Value, offsets: &[i64]) -> Executed {
    let value = machine.view(value)?;
    let dest = machine.view(dest)?;
    block(&dest, offsets, value.shape())?.copy_from(&value)?;
    let dest = machine.snapshot(&dest)?;
    machine.give(dest)
}

impl Execute for ExtractStridedSliceOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        give_block(machine, self.source(ir), &self.offsets(ir), result_type(self, ir))
    }
}

impl Execute for ScalableExtractOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        give_block(machine, self.source(ir), &[self.pos(ir)], result_type(self, ir))
    }
}

impl Execute for InsertStridedSliceOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        give_with_block(machine, self.value_to_store(ir), self.dest(ir), &self.offsets(ir))
    }
}

impl Execute for ScalableInsertOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        give_with_block(machine, self.value_to_store(ir), self.dest(ir), &[self.pos(ir)])
    }
}

impl Execute for ShuffleOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let first = machine.array(self.v1(ir))?;
        let second = machine.array(self.v2(ir))?;
        let mask = self.mask(ir);
        let row_length = first.shape().iter().skip(1).product::<i64>() as usize;
        let mut position = 0;
        give_lanes(machine, result_type(self, ir), &mut |machine, _| {
            let row = mask[position / row_length];
            let column = position % row_length;
            position += 1;
            if row == POISON_INDEX {
                return Ok(machine.poison());
            }
            let picked = row as usize * row_length + column;
            let boundary = first.element_count();
            Ok(if picked < boundary { first.at(picked) } else { second.at(picked - boundary) })
        })
    }
}

impl Execute for InterleaveOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let even = machine.array(self.lhs(ir))?;
        let odd = machine.array(self.rhs(ir))?;
        let mut elements = even.elements().zip(odd.elements()).flat_map(<[Scalar; 2]>::from);
        give_lanes(machine, result_type(self, ir), &mut |_, _| Ok(elements.next().unwrap_or_default()))
    }
}

impl Execute for DeinterleaveOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let source = machine.array(self.source(ir))?;
        let shape = result_type(self, ir).shape(ir);
        let pairs = View::from(source.reshaped(&[shape.iter().product(), 2])?);
        for (result, side) in self.result_values(ir).zip(0..) {
            let half = machine.snapshot(&block(&pairs, &[0, side], &[pairs.shape()[0], 1])?)?;
            machine.set(result, half.reshaped(shape)?);
        }
        Ok(())
    }
}

impl Execute for TransposeOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let source = machine.view(self.vector(ir))?;
        let order = self.permutation(ir);
        let permuted = source.with_layout(source.layout().select(order.iter().map(|&at| at as usize)))?;
        let vector = machine.snapshot(&permuted)?;
        machine.give(vector)
    }
}
