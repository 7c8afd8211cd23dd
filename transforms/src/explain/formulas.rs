//! The peak of a function with dynamic sizes, as a formula in them.

use foldhash::HashMap;
use irdl_ir::prelude::*;

use super::{Buffer, FunctionMemory, Place};
use crate::pipeline::{Formula, Greatest, Quantity, Sizes};

/// A total of more products than this is not worth reading, and would make each step slow.
const MOST_TERMS: usize = 32;

/// A dynamic size that cannot be written in terms of a function's arguments.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SizeSymbol {
    /// What formulas call it: `s0`, `s1` and so on.
    pub name: String,
    /// The op that gives it.
    pub place: Place,
    /// Which dimension of that op's buffer it is, unless the op gives the number itself.
    pub dimension: Option<usize>,
}

/// The peak as a formula, and the step at which it is for usual sizes.
#[derive(Clone, Debug)]
pub(super) struct DynamicPeak {
    pub formula: String,
    pub step: usize,
}

/// Writes the formulas of one function.
#[derive(Default)]
pub(super) struct Formulas {
    sizes: Sizes,
    names: HashMap<usize, String>,
    symbols: Vec<SizeSymbol>,
    /// For each buffer, unless not even its rank is known.
    bytes: Vec<Option<Formula>>,
}

impl Formulas {
    /// Notes the next buffer, and returns its bytes if they are dynamic.
    pub fn add_buffer(&mut self, ir: &Ir, buffer: Value) -> Option<String> {
        let bytes = self.sizes.bytes(ir, buffer);
        self.bytes.push(bytes.clone());
        Some(bytes.filter(|bytes| !bytes.is_number())?.display(|symbol| self.name(ir, symbol)))
    }

    fn name(&mut self, ir: &Ir, symbol: usize) -> String {
        if !self.names.contains_key(&symbol) {
            let name = self.sizes.name(ir, symbol).or_else(|| self.introduce(ir, symbol));
            self.names.insert(symbol, name.unwrap_or_else(|| "?".to_owned()));
        }
        self.names[&symbol].clone()
    }

    fn introduce(&mut self, ir: &Ir, symbol: usize) -> Option<String> {
        let (value, dimension) = match self.sizes.meaning(symbol) {
            Quantity::Size(shaped, dimension) => (shaped, Some(dimension)),
            Quantity::Number(Mixed::Dynamic(value)) => (value, None),
            Quantity::Number(Mixed::Static(number)) => return Some(number.to_string()),
        };
        let op = value.defining_op(ir).or_else(|| value.block(ir)?.parent(ir))?;
        let name = format!("s{}", self.symbols.len());
        self.symbols.push(SizeSymbol { name: name.clone(), place: Place::of(ir, op), dimension });
        Some(name)
    }

    /// Gives `memory` its symbols and its peak. Each of its allocations must have been noted, in their order.
    pub fn finish(mut self, ir: &Ir, memory: &mut FunctionMemory) {
        if memory.buffers.iter().any(|buffer| buffer.formula.is_some()) {
            memory.dynamic_peak = self.peak(ir, memory);
        }
        memory.symbols = self.symbols;
    }

    fn peak(&mut self, ir: &Ir, memory: &FunctionMemory) -> Option<DynamicPeak> {
        let mut changes = vec![Formula::default(); memory.steps.len() + 1];
        for (Buffer { held, .. }, bytes) in
            memory.buffers.iter().filter(|it| it.is_allocation()).zip(&self.bytes)
        {
            changes[*held.start()].add(bytes.as_ref()?, 1);
            changes[held.end() + 1].add(bytes.as_ref()?, -1);
        }
        let mut total = Formula::default();
        let mut greatest = Greatest::default();
        let (mut step, mut most) = (0, 0);
        for (position, change) in
            changes.iter().enumerate().filter(|(_, change)| change.terms().next().is_some())
        {
            total.add(change, 1);
            let estimate = self.sizes.estimate(&total);
            if estimate > most {
                (step, most) = (position, estimate);
            }
            greatest.include(total.clone());
            greatest.merge_smallest();
            if greatest.candidates.iter().chain([&total]).any(|it| it.terms().nth(MOST_TERMS).is_some()) {
                return None;
            }
        }
        Some(DynamicPeak { formula: greatest.display(|symbol| self.name(ir, symbol)), step })
    }
}
