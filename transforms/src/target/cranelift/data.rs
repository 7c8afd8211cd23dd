//! The values that hold one of LLVM's, and the ways between their forms.

use std::rc::Rc;

use cranelift_codegen::ir::{self as clif, Endianness, InstBuilder, MemFlagsData, types};
use cranelift_module::FuncOrDataId;
use irdl_dialects::llvm;
use irdl_ir::prelude::*;

use super::function::{Translated, Translator};
use super::shape::{Number, Shape, member_types};
use crate::target::constant::Constant;

/// What holds a value: see [`shape`](super::shape).
#[derive(Clone)]
pub enum Data {
    /// A number, the lanes of a vector, or its registers if it is packed.
    Parts(List<clif::Value>),
    /// A vector of `i1` as a comparison of packed vectors gives it, where all bits of a lane are alike. A `select`
    /// uses it so, and anything else has it turned into `Parts` first.
    Mask(List<clif::Value>),
    Members(Rc<Vec<Data>>),
}

impl From<clif::Value> for Data {
    fn from(value: clif::Value) -> Self {
        Self::Parts([value].into())
    }
}

impl Data {
    pub fn of_members(members: Vec<Self>) -> Self {
        Self::Members(Rc::new(members))
    }

    pub fn members(&self) -> &[Self] {
        if let Self::Members(members) = self { members } else { &[] }
    }
}

impl Translator<'_> {
    pub fn type_of(&self, value: clif::Value) -> clif::Type {
        self.builder.func.dfg.value_type(value)
    }

    pub fn shape(&self, value: Value) -> Translated<Shape> {
        Shape::of(self.ir, value.ty(self.ir))
    }

    /// The same bits under the type `ty`.
    pub fn reinterpret(&mut self, value: clif::Value, ty: clif::Type) -> clif::Value {
        if self.type_of(value) == ty {
            return value;
        }
        self.ins().bitcast(ty, MemFlagsData::new().with_endianness(Endianness::Little), value)
    }

    /// All the values in `data`, with masks turned into lanes.
    pub fn flatten(&mut self, data: &Data, parts: &mut List<clif::Value>) {
        match data {
            Data::Parts(own) => parts.extend(own.iter().copied()),
            Data::Members(members) => members.iter().for_each(|member| self.flatten(member, parts)),
            Data::Mask(registers) => {
                for lane in self.split(registers) {
                    let byte = self.resize(lane, types::I8);
                    parts.push(self.ins().band_imm_u(byte, 1));
                }
            }
        }
    }

    pub fn parts(&mut self, value: Value) -> List<clif::Value> {
        let mut parts = List::new();
        self.flatten(&self.data(value), &mut parts);
        parts
    }

    /// The reverse of [`Self::flatten`]. `next` gives each value, for the type that it must have.
    pub fn assemble(
        &mut self,
        ty: Type,
        next: &mut dyn FnMut(&mut Self, clif::Type) -> clif::Value,
    ) -> Translated<Data> {
        if let Some(members) = member_types(self.ir, ty)? {
            let members = members.into_iter().map(|member| self.assemble(member, next));
            return Ok(Data::of_members(members.collect::<Result<_, _>>()?));
        }
        let (part, count) = Shape::of(self.ir, ty)?.parts();
        Ok(Data::Parts((0..count).map(|_| next(self, part)).collect()))
    }

    /// The one value that holds a number or a pointer.
    pub fn scalar(&mut self, value: Value) -> clif::Value {
        self.parts(value)[0]
    }

    /// The lanes in `parts`, which may be registers.
    pub fn split(&mut self, parts: &[clif::Value]) -> List<clif::Value> {
        let mut lanes = List::new();
        for &part in parts {
            let ty = self.type_of(part);
            if ty.is_vector() {
                lanes.extend((0..ty.lane_count()).map(|lane| self.ins().extractlane(part, lane as u8)));
            } else {
                lanes.push(part);
            }
        }
        lanes
    }

    pub fn lanes(&mut self, value: Value) -> List<clif::Value> {
        let parts = self.parts(value);
        self.split(&parts)
    }

    /// The vector of this `shape` that has these lanes.
    pub fn join(&mut self, shape: Shape, lanes: List<clif::Value>) -> Data {
        let Some(ty) = shape.register() else { return Data::Parts(lanes) };
        let register = |lanes: &[clif::Value]| {
            let mut register = self.ins().splat(ty, lanes[0]);
            for (index, &lane) in (0u8..).zip(lanes).filter(|&(_, &lane)| lane != lanes[0]) {
                register = self.ins().insertlane(register, lane, index);
            }
            register
        };
        Data::Parts(lanes.chunks(ty.lane_count() as usize).map(register).collect())
    }

    /// Defines `result` lane by lane. `compute` gets one lane of each operand, where a single number counts for all.
    pub fn for_lanes(
        &mut self,
        result: Value,
        operands: &[Value],
        mut compute: impl FnMut(&mut Self, &[clif::Value]) -> Translated<clif::Value>,
    ) -> Translated<Data> {
        let shape = self.shape(result)?;
        let operands: List<List<clif::Value>> = operands.iter().map(|&operand| self.lanes(operand)).collect();
        let mut lanes = List::new();
        for lane in 0..shape.lanes {
            let own: List<clif::Value> = operands.iter().map(|lanes| lanes[lane % lanes.len()]).collect();
            lanes.push(compute(self, &own)?);
        }
        Ok(self.join(shape, lanes))
    }

    /// As [`Self::for_lanes`], for an instruction that works on whole registers too.
    pub fn for_parts(
        &mut self,
        operands: &[Value],
        mut compute: impl FnMut(&mut Self, &[clif::Value]) -> Translated<clif::Value>,
    ) -> Translated<List<clif::Value>> {
        let operands: List<List<clif::Value>> = operands.iter().map(|&operand| self.parts(operand)).collect();
        (0..operands[0].len())
            .map(|at| compute(self, &operands.iter().map(|parts| parts[at]).collect::<List<_>>()))
            .collect()
    }

    /// The integer of type `ty` with the low ones of these `bits`.
    pub fn integer(&mut self, ty: clif::Type, bits: u128) -> clif::Value {
        if ty == types::I128 {
            let [low, high] = [bits, bits >> 64].map(|half| self.ins().iconst(types::I64, half as i64));
            return self.ins().iconcat(low, high);
        }
        self.ins().iconst(ty, (bits & low_bits(ty.bits())) as i64)
    }

    fn number(&mut self, number: Number, bits: u128) -> clif::Value {
        match number {
            Number::Single => self.ins().f32const(clif::immediates::Ieee32::with_bits(bits as u32)),
            Number::Double => self.ins().f64const(clif::immediates::Ieee64::with_bits(bits as u64)),
            _ => self.integer(number.holder(), bits & low_bits(number.width())),
        }
    }

    /// A value that is undefined or poison is zero here.
    pub fn constant(&mut self, constant: &Constant<'_>, ty: Type) -> Translated<Data> {
        let ir = self.ir;
        if let &Constant::Address(name) = constant {
            return Ok(self.address_of(name).into());
        }
        if let Some(members) = member_types(ir, ty)? {
            if let (Constant::Filled(_), Some(&first)) = (constant, members.first())
                && ty.is::<llvm::ArrayType>(ir)
            {
                return Ok(Data::of_members(vec![self.constant(constant, first)?; members.len()]));
            }
            let members = (0..)
                .zip(members)
                .map(|(index, member)| self.constant(&constant.part(ir, ty, index), member));
            return Ok(Data::of_members(members.collect::<Result<_, _>>()?));
        }
        let shape = Shape::of(ir, ty)?;
        let bits = |lane: usize| match constant.part(ir, ty, lane as i64) {
            Constant::Numbers(numbers) => numbers.bits(),
            _ => 0,
        };
        let Some(register) = shape.register() else {
            return Ok(Data::Parts(
                (0..shape.lanes).map(|lane| self.number(shape.number, bits(lane))).collect(),
            ));
        };
        let lane_bytes = register.lane_type().bytes() as usize;
        let bytes: Vec<u8> =
            (0..shape.lanes).flat_map(|lane| bits(lane).to_le_bytes().into_iter().take(lane_bytes)).collect();
        let load = |bytes: &[u8]| {
            let pooled = self.builder.func.dfg.constants.insert(bytes.into());
            self.ins().vconst(register, pooled)
        };
        Ok(Data::Parts(bytes.chunks(register.bytes() as usize).map(load).collect()))
    }

    fn address_of(&mut self, name: StringAttr) -> clif::Value {
        match self.symbols.get(name).expect("a verified address names a symbol") {
            FuncOrDataId::Func(id) => {
                let function = self.import(id);
                self.ins().func_addr(types::I64, function)
            }
            FuncOrDataId::Data(id) => {
                let global = self.output.declare_data_in_func(id, self.builder.func);
                self.ins().symbol_value(types::I64, global)
            }
        }
    }
}

/// The number whose lowest `count` bits are set.
pub fn low_bits(count: u32) -> u128 {
    u128::MAX >> (128 - count)
}
