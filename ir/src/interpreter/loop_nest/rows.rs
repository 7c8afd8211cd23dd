//! Runs a compiled payload on many points at once, with the result of the plain loops, to the bit.
//!
//! A loop is *parallel* here if its iterations touch no element that another one writes. That follows from the
//! operands' addresses, not from what the op claims. The lanes of a row are points of the parallel loops, and for
//! each row the other, *sequential* loops run in their order:
//!
//! ```text
//! for i, j, k:                        for each row of 256 points (i, j):
//!   c[i, j] += a[i, k] * b[k, j]        for k:
//!                                         c[row] += a[row, k] * b[row, k]
//! ```
//!
//! No two lanes write one element, so each element sees its updates in the order of the plain loops. Where operands
//! overlap no loop is parallel, and a row has one lane.

use super::LoopNest;
use super::program::Program;
use crate::interpreter::data::{Layout, Row, Scalar, View, element_count, next_index};
use crate::interpreter::{Executed, Machine};
use crate::support::List;

/// Enough to hide the cost of an instruction, and few enough that all registers stay in the cache.
const LANES: u64 = 256;

/// One operand's part in the row that is running.
struct Operand<'a> {
    view: &'a View,
    /// Its bytes over the parallel loops.
    across: Layout,
    /// What the sequential loops add to those.
    along: Layout,
    /// For each lane, its byte at the first point of the sequential loops.
    offsets: Vec<i64>,
    is_read: bool,
    /// Whether an element may be undefined.
    may_be_undefined: bool,
    /// Whether a lane can keep its element in a register for all of the sequential loops.
    stays_in_register: bool,
    /// Whether all lanes read one element.
    is_uniform: bool,
}

impl Operand<'_> {
    fn load(&self, point: &[i64], row: &mut Row) {
        let base = self.along.unchecked_position(point);
        let size = self.view.element().size();
        if self.is_uniform {
            row.fill(&self.view.storage().read((base + self.offsets[0]) as usize, size));
        } else {
            self.view.storage().gather(base, &self.offsets, size, self.may_be_undefined, row);
        }
    }

    fn store(&self, point: &[i64], row: &Row) {
        let base = self.along.unchecked_position(point);
        let size = self.view.element().size();
        self.view.storage_mut().scatter(base, &self.offsets, size, row);
    }
}

/// Whether `pattern` gives different points of `loops` different elements, whatever the other loops do.
fn separates(pattern: &Layout, loops: &[usize]) -> bool {
    let moving = (0..pattern.sizes.len()).filter(|&at| pattern.strides[at] != 0 || loops.contains(&at));
    pattern.select(moving).is_injective()
}

/// Whether an output may share an element with another operand, other than at the same point.
fn overlaps(nest: &LoopNest, patterns: &[Layout], reads: &[bool]) -> bool {
    let all: List<usize> = (0..nest.sizes.len()).collect();
    let conflict = |output: usize, other: usize| {
        let written = &nest.operands[output].0;
        let touched = &nest.operands[other].0;
        let own = written.byte_span();
        let theirs = touched.byte_span();
        let is_in_step = || {
            patterns[output] == patterns[other]
                && written.element() == touched.element()
                && separates(&patterns[output], &all)
        };
        written.shares_buffer(touched) && own.start < theirs.end && theirs.start < own.end && !is_in_step()
    };
    let matters = |&other: &usize| other >= nest.input_count || reads[other];
    (nest.input_count..patterns.len())
        .any(|output| (0..output).filter(matters).any(|other| conflict(output, other)))
}

pub fn run(
    machine: &mut Machine<'_>,
    nest: &LoopNest,
    patterns: &[Layout],
    program: &Program<'_>,
) -> Executed {
    let outputs = &patterns[nest.input_count..];
    let has_overlap = overlaps(nest, patterns, &program.reads);
    let is_parallel = |&at: &usize| !has_overlap && outputs.iter().all(|pattern| separates(pattern, &[at]));
    let (parallel, sequential): (Vec<usize>, Vec<usize>) = (0..nest.sizes.len()).partition(is_parallel);
    let operands = nest.operands.iter().zip(patterns).zip(&program.reads).enumerate();
    let operands = operands.map(|(position, (((view, _), pattern), &is_read))| {
        let along = Layout { offset: 0, ..pattern.select(sequential.iter().copied()) };
        let may_change = has_overlap || position >= nest.input_count;
        Operand {
            view,
            across: pattern.select(parallel.iter().copied()),
            offsets: Vec::new(),
            is_read,
            may_be_undefined: is_read && (may_change || view.has_undefined_bytes()),
            stays_in_register: !has_overlap && along.strides.iter().all(|&stride| stride == 0),
            is_uniform: false,
            along,
        }
    });
    let sizes = |loops: &[usize]| loops.iter().map(|&at| nest.sizes[at]).collect::<List<i64>>();
    let parallel_sizes = sizes(&parallel);
    let sequential_sizes = sizes(&sequential);
    let mut rows = Rows {
        program,
        input_count: nest.input_count,
        operands: operands.collect(),
        registers: vec![Row::default(); program.register_count],
        carried: vec![Row::default(); outputs.len()],
        sequential: &sequential,
        sequential_sizes: &sequential_sizes,
    };
    let mut point: List<i64> = parallel.iter().map(|_| 0).collect();
    let mut remaining = element_count(&parallel_sizes);
    while remaining > 0 {
        let lanes = remaining.min(LANES);
        remaining -= lanes;
        rows.start(lanes as usize, &parallel, &parallel_sizes, &mut point);
        rows.run(machine, lanes)?;
    }
    Ok(())
}

struct Rows<'a> {
    program: &'a Program<'a>,
    input_count: usize,
    operands: Vec<Operand<'a>>,
    registers: Vec<Row>,
    /// The next contents of each output that stays in its register. They wait here until all outputs are known,
    /// since one output may be yielded for another.
    carried: Vec<Row>,
    sequential: &'a [usize],
    sequential_sizes: &'a [i64],
}

impl Rows<'_> {
    /// Gives the lanes the next points of the parallel loops.
    fn start(&mut self, lanes: usize, parallel: &[usize], sizes: &[i64], point: &mut [i64]) {
        self.registers.iter_mut().for_each(|register| register.words.resize(lanes, 0));
        self.program.uniforms.iter().for_each(|(register, scalar)| self.registers[*register].fill(scalar));
        self.operands.iter_mut().for_each(|operand| operand.offsets.clear());
        let indices = self.program.loop_indices.iter();
        let indices: List<(usize, usize)> = indices
            .filter_map(|&(register, at)| Some((register, parallel.binary_search(&at).ok()?)))
            .collect();
        let mut lane = 0;
        while lane < lanes {
            // The lanes up to the end of the innermost parallel loop are evenly spaced.
            let left = sizes.last().zip(point.last()).map_or(1, |(size, index)| size - index);
            let run = left.min((lanes - lane) as i64);
            for Operand { across, offsets, .. } in &mut self.operands {
                let first = across.unchecked_position(point);
                let step = *across.strides.last().unwrap_or(&0);
                offsets.extend((0..run).map(|index| first + index * step));
            }
            for &(register, at) in &indices {
                let step = i64::from(at + 1 == parallel.len());
                let words = self.registers[register].words[lane..].iter_mut();
                words.zip(0..run).for_each(|(word, index)| *word = (point[at] + index * step) as u64);
            }
            lane += run as usize;
            if let Some(innermost) = point.last_mut() {
                *innermost += run - 1;
            }
            next_index(point, sizes);
        }
        for operand in &mut self.operands {
            operand.is_uniform = operand.offsets.iter().all(|&offset| offset == operand.offsets[0]);
        }
    }

    /// Runs the sequential loops.
    fn run(&mut self, machine: &mut Machine<'_>, lanes: u64) -> Executed {
        let Self { program, input_count, ref operands, ref mut registers, ref mut carried, .. } = *self;
        let mut point: List<i64> = self.sequential.iter().map(|_| 0).collect();
        let mut is_first = true;
        loop {
            for (operand, register) in operands.iter().zip(registers.iter_mut()) {
                if operand.is_read && (is_first || !operand.stays_in_register) {
                    operand.load(&point, register);
                }
            }
            for &(register, at) in &program.loop_indices {
                if let Ok(at) = self.sequential.binary_search(&at) {
                    registers[register].fill(&Scalar::from_word(point[at] as u64));
                }
            }
            for instruction in &program.instructions {
                let (earlier, rest) = registers.split_at_mut(instruction.result);
                instruction.kernel.apply_to_rows(
                    earlier,
                    &instruction.operands,
                    &mut |cause| machine.origins.of(instruction.location, cause),
                    &mut rest[0],
                );
            }
            machine.count_work(lanes * (program.instructions.len() + operands.len()) as u64)?;
            let is_last = point.iter().zip(self.sequential_sizes).all(|(index, size)| index + 1 == *size);
            for ((operand, &yielded), next) in
                operands[input_count..].iter().zip(&program.yielded).zip(&mut *carried)
            {
                if is_last || !operand.stays_in_register {
                    operand.store(&point, &registers[yielded]);
                } else {
                    next.words.clone_from(&registers[yielded].words);
                    next.origins.clone_from(&registers[yielded].origins);
                }
            }
            if !next_index(&mut point, self.sequential_sizes) {
                return Ok(());
            }
            let outputs = operands.iter().zip(registers.iter_mut()).skip(input_count);
            for ((operand, register), next) in outputs.zip(&mut *carried) {
                if operand.stays_in_register {
                    std::mem::swap(register, next);
                }
            }
            is_first = false;
        }
    }
}
