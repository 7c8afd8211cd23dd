//! Loads and stores of the lanes that a mask picks.
//!
//! The address of a lane that is masked off may be invalid. Such a lane is sent to a slot on the stack instead, so every lane
//! can be read or written, and there is no branch.

use cranelift_codegen::ir::{self as clif, InstBuilder, types};
use irdl_ir::prelude::*;

use super::data::Data;
use super::function::{Translated, Translator};
use super::shape::Shape;

impl Translator<'_> {
    /// The address of each lane. `place` is a vector of those, or the first. If they are `packed`, a lane that is masked off
    /// takes no room.
    fn lane_addresses(
        &mut self,
        place: Value,
        is_packed: bool,
        mask: &[clif::Value],
        shape: Shape,
    ) -> Translated<List<clif::Value>> {
        let mut addresses = self.lanes(place);
        if !place.ty(self.ir).is::<VectorType>(self.ir) {
            ensure!(shape.number.fills_holder(), "cannot be compiled: its lanes are not whole bytes");
            let size = i64::from(shape.number.holder().bytes());
            for (index, &is_picked) in mask[..mask.len() - 1].iter().enumerate() {
                let previous = addresses[index];
                let next = self.ins().iadd_imm_s(previous, size);
                addresses.push(if is_packed { self.ins().select(is_picked, next, previous) } else { next });
            }
        }
        let slot = self.spare_slot();
        let spare = self.ins().stack_addr(types::I64, slot, 0);
        Ok(addresses
            .iter()
            .zip(mask)
            .map(|(&address, &is_picked)| self.ins().select(is_picked, address, spare))
            .collect())
    }

    pub fn masked_load(
        &mut self,
        place: Value,
        is_packed: bool,
        mask: Value,
        pass_thru: Option<Value>,
        result: Value,
    ) -> Translated<Data> {
        let shape = self.shape(result)?;
        let mask = self.lanes(mask);
        let addresses = self.lane_addresses(place, is_packed, &mask, shape)?;
        let one = Shape { lanes: 1, ..shape };
        let mut lanes: List<clif::Value> =
            addresses.into_iter().map(|address| self.read_parts(one, address, 0)[0]).collect();
        if let Some(pass_thru) = pass_thru {
            for ((lane, is_picked), otherwise) in lanes.iter_mut().zip(mask).zip(self.lanes(pass_thru)) {
                *lane = self.choose(is_picked, *lane, otherwise);
            }
        }
        Ok(self.join(shape, lanes))
    }

    pub fn masked_store(&mut self, place: Value, is_packed: bool, mask: Value, vector: Value) -> Translated {
        let shape = self.shape(vector)?;
        let mask = self.lanes(mask);
        let addresses = self.lane_addresses(place, is_packed, &mask, shape)?;
        for (address, lane) in addresses.into_iter().zip(self.lanes(vector)) {
            self.write_parts(&[lane], Shape { lanes: 1, ..shape }, address, 0);
        }
        Ok(())
    }
}
