//! Choosing, moving and combining members and lanes.

use std::rc::Rc;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, InstBuilder, types};
use irdl_dialects::llvm::{self, Combiner};
use irdl_ir::prelude::*;

use super::data::Data;
use super::function::{Translated, Translator};

const REGISTER_BYTES: usize = 16;

impl Translator<'_> {
    /// One of two values by a condition, or the lanes of two registers by a mask.
    pub fn choose(
        &mut self,
        condition: clif::Value,
        then: clif::Value,
        otherwise: clif::Value,
    ) -> clif::Value {
        if self.type_of(then) == types::I128 {
            // Half by half: Cranelift would turn a choice by a comparison into a minimum, which it lacks at this width.
            let (then_low, then_high) = self.ins().isplit(then);
            let (otherwise_low, otherwise_high) = self.ins().isplit(otherwise);
            let low = self.ins().select(condition, then_low, otherwise_low);
            let high = self.ins().select(condition, then_high, otherwise_high);
            return self.ins().iconcat(low, high);
        }
        if !self.type_of(condition).is_vector() {
            return self.ins().select(condition, then, otherwise);
        }
        let mask = self.reinterpret(condition, self.type_of(then));
        self.ins().bitselect(mask, then, otherwise)
    }

    pub fn select(&mut self, op: llvm::SelectOp) -> Translated<Data> {
        let ir = self.ir;
        let condition = op.condition(ir);
        let result = op.res(ir);
        let conditions = match self.data(condition) {
            Data::Parts(single) if condition.ty(ir) == Type::I1 => single,
            Data::Mask(masks)
                if self.shape(result)?.register().is_some()
                    && masks.len() == self.shape(result)?.parts().1 =>
            {
                masks
            }
            _ => {
                let operands = [condition, op.true_value(ir), op.false_value(ir)];
                return self.for_lanes(result, &operands, |this, x| Ok(this.choose(x[0], x[1], x[2])));
            }
        };
        let choices = self.parts(op.true_value(ir)).into_iter().zip(self.parts(op.false_value(ir)));
        let mut all = conditions.iter().cycle().zip(choices);
        self.assemble(result.ty(ir), &mut |this, _| {
            let (&condition, (then, otherwise)) = all.next().expect("the operands have the result's type");
            this.choose(condition, then, otherwise)
        })
    }

    pub fn extract_member(&mut self, op: llvm::ExtractValueOp) -> Data {
        let whole = self.data(op.container(self.ir));
        op.position(self.ir).iter().fold(&whole, |outer, &index| &outer.members()[index as usize]).clone()
    }

    pub fn insert_member(&mut self, op: llvm::InsertValueOp) -> Data {
        let mut whole = self.data(op.container(self.ir));
        let mut member = &mut whole;
        for index in op.position(self.ir) {
            let Data::Members(members) = member else {
                unreachable!("a verified position leads through aggregates")
            };
            member = &mut Rc::make_mut(members)[index as usize];
        }
        *member = self.data(op.value(self.ir));
        whole
    }

    /// The lane that a constant `position` picks in `vector`. One out of bounds gives poison, so any will do.
    fn known_lane(&self, position: Value, vector: Value) -> Translated<Option<usize>> {
        let lanes = self.shape(vector)?.lanes;
        Ok(position.constant_integer(self.ir).map(|lane| lane as usize % lanes))
    }

    fn is_lane(&mut self, position: Value, lane: usize) -> clif::Value {
        let position = self.scalar(position);
        let position = self.resize(position, types::I64);
        self.ins().icmp_imm_u(IntCC::Equal, position, lane as i64)
    }

    /// The lane at `index` in the `parts` of a vector.
    fn lane_of(&mut self, parts: &[clif::Value], index: usize) -> clif::Value {
        let ty = self.type_of(parts[0]);
        let count = ty.lane_count() as usize;
        if ty.is_vector() {
            self.ins().extractlane(parts[index / count], (index % count) as u8)
        } else {
            parts[index]
        }
    }

    pub fn extract_lane(&mut self, op: llvm::ExtractElementOp) -> Translated<Data> {
        let vector = op.vector(self.ir);
        let position = op.position(self.ir);
        if let Some(lane) = self.known_lane(position, vector)? {
            let parts = self.parts(vector);
            return Ok(self.lane_of(&parts, lane).into());
        }
        let lanes = self.lanes(vector);
        let mut found = lanes[0];
        for (index, &lane) in lanes.iter().enumerate().skip(1) {
            let is_picked = self.is_lane(position, index);
            found = self.choose(is_picked, lane, found);
        }
        Ok(found.into())
    }

    pub fn insert_lane(&mut self, op: llvm::InsertElementOp) -> Translated<Data> {
        let vector = op.vector(self.ir);
        let position = op.position(self.ir);
        let new = self.scalar(op.value(self.ir));
        let Some(lane) = self.known_lane(position, vector)? else {
            let mut indices = 0..;
            return self.for_lanes(vector, &[vector], |this, old| {
                let is_picked = this.is_lane(position, indices.next().unwrap_or(0));
                Ok(this.choose(is_picked, new, old[0]))
            });
        };
        let mut parts = self.parts(vector);
        match self.shape(vector)?.register().map(|register| register.lane_count() as usize) {
            Some(count) => {
                parts[lane / count] = self.ins().insertlane(parts[lane / count], new, (lane % count) as u8)
            }
            None => parts[lane] = new,
        }
        Ok(Data::Parts(parts))
    }

    pub fn shuffle(&mut self, op: llvm::ShuffleVectorOp) -> Translated<Data> {
        let ir = self.ir;
        let shape = self.shape(op.res(ir))?;
        let mut sources = self.parts(op.v1(ir));
        sources.extend(self.parts(op.v2(ir)));
        let mask: Vec<usize> = op.mask(ir).iter().map(|&lane| lane.max(0) as usize).collect();
        if let Some(ty) = shape.register().filter(|&ty| ty == self.type_of(sources[0])) {
            let shuffled =
                mask.chunks(ty.lane_count() as usize).map(|lanes| self.shuffle_registers(&sources, lanes));
            if let Some(registers) = shuffled.collect() {
                return Ok(Data::Parts(registers));
            }
        }
        let mut known = foldhash::HashMap::default();
        let lanes = mask
            .iter()
            .map(|&lane| *known.entry(lane).or_insert_with(|| self.lane_of(&sources, lane)))
            .collect();
        Ok(self.join(shape, lanes))
    }

    /// The register with these `lanes` of `sources`, if they come from no more than two registers.
    fn shuffle_registers(&mut self, sources: &[clif::Value], lanes: &[usize]) -> Option<clif::Value> {
        let count = lanes.len();
        let first = lanes[0] / count;
        if lanes.iter().copied().eq(first * count..(first + 1) * count) {
            return Some(sources[first]);
        }
        let second =
            lanes.iter().map(|lane| lane / count).find(|&register| register != first).unwrap_or(first);
        let lane_bytes = REGISTER_BYTES / count;
        let mut bytes = Vec::new();
        for &lane in lanes {
            let side = [first, second].iter().position(|&register| register == lane / count)?;
            let start = side * REGISTER_BYTES + lane % count * lane_bytes;
            bytes.extend((start..start + lane_bytes).map(|byte| byte as u8));
        }
        let pattern = self.builder.func.dfg.immediates.push(bytes.into());
        let [left, right] = [first, second].map(|register| self.reinterpret(sources[register], types::I8X16));
        let shuffled = self.ins().shuffle(left, right, pattern);
        Some(self.reinterpret(shuffled, self.type_of(sources[0])))
    }

    /// Combines the lanes of `vector` in their order. `limits` are a mask, and how many lanes count.
    pub fn reduce(
        &mut self,
        combiner: Combiner,
        start: Option<Value>,
        vector: Value,
        limits: Option<[Value; 2]>,
    ) -> Translated<Data> {
        let number = self.shape(vector)?.number;
        let limits = limits.map(|[mask, length]| (self.lanes(mask), self.scalar(length)));
        let mut lanes = self.lanes(vector).into_iter().enumerate();
        let mut total =
            start.map_or_else(|| lanes.next().expect("a vector has a lane").1, |start| self.scalar(start));
        for (index, lane) in lanes {
            let combined = match combiner {
                Combiner::Instruction(opcode) => self.combine(opcode, number, total, lane)?,
                Combiner::Extreme(predicate) => self.extreme(predicate, number.width(), &[total, lane]),
                Combiner::Float(function) => self.apply(function, number, &[total, lane])?,
            };
            total = match &limits {
                Some((mask, length)) => {
                    let is_within = self.ins().icmp_imm_u(IntCC::UnsignedGreaterThan, *length, index as i64);
                    let counts = self.ins().band(is_within, mask[index]);
                    self.choose(counts, combined, total)
                }
                None => combined,
            };
        }
        Ok(total.into())
    }
}
