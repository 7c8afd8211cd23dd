//! Runs a compiled payload on many points at once.
//!
//! A loop is *free* if its iterations touch no element that another one writes. The lanes of a row are points
//! of the free loops, and for each row the other loops run in their order. So every element sees its updates
//! in the order of the plain loops. Where operands overlap no loop is free, and a row has one lane.

use super::LoopNest;
use super::program::Program;
use crate::List;
use crate::interpreter::data::{Layout, Row, Scalar, View, element_count, next_index};
use crate::interpreter::{Executed, Machine};

/// Enough to hide the cost of an instruction, and few enough that all registers stay in the cache.
const LANES: u64 = 256;

/// One operand's part in the row that is running.
struct Stream<'a> {
    view: &'a View,
    /// Its bytes over the free loops, and over the others.
    across: Layout,
    along: Layout,
    /// For each lane, its byte at the first point of the other loops.
    offsets: Vec<i64>,
    is_read: bool,
    /// Whether an element may be undefined.
    tracks: bool,
    /// Whether a lane can keep its element in a register for all of the other loops.
    is_resident: bool,
    /// Whether all lanes read one element.
    is_uniform: bool,
}

impl Stream<'_> {
    fn load(&self, point: &[i64], row: &mut Row) {
        let base = self.along.unchecked_position(point);
        let size = self.view.element().size();
        if self.is_uniform {
            row.fill(&self.view.storage().read((base + self.offsets[0]) as usize, size));
        } else {
            self.view.storage().gather(base, &self.offsets, size, self.tracks, row);
        }
    }

    fn store(&self, point: &[i64], row: &Row) {
        let base = self.along.unchecked_position(point);
        let size = self.view.element().size();
        self.view.storage_mut().scatter(base, &self.offsets, size, row);
    }
}

/// Whether `walk` gives different points of `loops` different elements, whatever the other loops do.
fn separates(walk: &Layout, loops: &[usize]) -> bool {
    let moving = (0..walk.sizes.len()).filter(|&at| walk.strides[at] != 0 || loops.contains(&at));
    walk.select(moving).is_injective()
}

/// Whether an output may share an element with another operand, other than at the same point.
fn overlaps(nest: &LoopNest, walks: &[Layout], reads: &[bool]) -> bool {
    let all: List<usize> = (0..nest.sizes.len()).collect();
    let conflict = |output: usize, other: usize| {
        let written = &nest.operands[output].0;
        let touched = &nest.operands[other].0;
        let own = written.byte_span();
        let theirs = touched.byte_span();
        let is_in_step = || {
            walks[output] == walks[other]
                && written.element() == touched.element()
                && separates(&walks[output], &all)
        };
        written.shares_buffer(touched) && own.start < theirs.end && theirs.start < own.end && !is_in_step()
    };
    let matters = |&other: &usize| other >= nest.input_count || reads[other];
    (nest.input_count..walks.len())
        .any(|output| (0..output).filter(matters).any(|other| conflict(output, other)))
}

pub fn run(machine: &mut Machine<'_>, nest: &LoopNest, walks: &[Layout], program: &Program<'_>) -> Executed {
    let outputs = &walks[nest.input_count..];
    let is_tangled = overlaps(nest, walks, &program.reads);
    let is_free = |&at: &usize| !is_tangled && outputs.iter().all(|walk| separates(walk, &[at]));
    let (free, ordered): (Vec<usize>, Vec<usize>) = (0..nest.sizes.len()).partition(is_free);
    let streams = nest.operands.iter().zip(walks).zip(&program.reads).enumerate();
    let streams = streams.map(|(position, (((view, _), walk), &is_read))| {
        let along = Layout { offset: 0, ..walk.select(ordered.iter().copied()) };
        let may_change = is_tangled || position >= nest.input_count;
        Stream {
            view,
            across: walk.select(free.iter().copied()),
            offsets: Vec::new(),
            is_read,
            tracks: is_read && (may_change || view.any_origin().is_some()),
            is_resident: !is_tangled && along.strides.iter().all(|&stride| stride == 0),
            is_uniform: false,
            along,
        }
    });
    let sizes = |loops: &[usize]| loops.iter().map(|&at| nest.sizes[at]).collect::<List<i64>>();
    let free_sizes = sizes(&free);
    let ordered_sizes = sizes(&ordered);
    let mut rows = Rows {
        program,
        input_count: nest.input_count,
        streams: streams.collect(),
        registers: vec![Row::default(); program.register_count],
        carried: vec![Row::default(); outputs.len()],
        ordered: &ordered,
        ordered_sizes: &ordered_sizes,
    };
    let mut point: List<i64> = free.iter().map(|_| 0).collect();
    let mut remaining = element_count(&free_sizes);
    while remaining > 0 {
        let lanes = remaining.min(LANES);
        remaining -= lanes;
        rows.start(lanes as usize, &free, &free_sizes, &mut point);
        rows.run(machine, lanes)?;
    }
    Ok(())
}

struct Rows<'a> {
    program: &'a Program<'a>,
    input_count: usize,
    streams: Vec<Stream<'a>>,
    registers: Vec<Row>,
    /// What each resident output is about to hold.
    carried: Vec<Row>,
    ordered: &'a [usize],
    ordered_sizes: &'a [i64],
}

impl Rows<'_> {
    /// Gives the lanes the next points of the free loops.
    fn start(&mut self, lanes: usize, free: &[usize], sizes: &[i64], point: &mut [i64]) {
        self.registers.iter_mut().for_each(|register| register.words.resize(lanes, 0));
        self.program.uniforms.iter().for_each(|(register, scalar)| self.registers[*register].fill(scalar));
        self.streams.iter_mut().for_each(|stream| stream.offsets.clear());
        let indices = self.program.loop_indices.iter();
        let indices: List<(usize, usize)> =
            indices.filter_map(|&(register, at)| Some((register, free.binary_search(&at).ok()?))).collect();
        let mut lane = 0;
        while lane < lanes {
            // The lanes up to the end of the innermost free loop are evenly spaced.
            let left = sizes.last().zip(point.last()).map_or(1, |(size, index)| size - index);
            let run = left.min((lanes - lane) as i64);
            for Stream { across, offsets, .. } in &mut self.streams {
                let first = across.unchecked_position(point);
                let step = *across.strides.last().unwrap_or(&0);
                offsets.extend((0..run).map(|index| first + index * step));
            }
            for &(register, at) in &indices {
                let step = i64::from(at + 1 == free.len());
                let words = self.registers[register].words[lane..].iter_mut();
                words.zip(0..run).for_each(|(word, index)| *word = (point[at] + index * step) as u64);
            }
            lane += run as usize;
            point.last_mut().into_iter().for_each(|index| *index += run - 1);
            next_index(point, sizes);
        }
        for stream in &mut self.streams {
            stream.is_uniform = stream.offsets.iter().all(|&offset| offset == stream.offsets[0]);
        }
    }

    /// Runs the ordered loops.
    fn run(&mut self, machine: &mut Machine<'_>, lanes: u64) -> Executed {
        let Self { program, input_count, ref streams, ref mut registers, ref mut carried, .. } = *self;
        let mut point: List<i64> = self.ordered.iter().map(|_| 0).collect();
        let mut is_first = true;
        loop {
            for (stream, register) in streams.iter().zip(registers.iter_mut()) {
                if stream.is_read && (is_first || !stream.is_resident) {
                    stream.load(&point, register);
                }
            }
            for &(register, at) in &program.loop_indices {
                if let Ok(at) = self.ordered.binary_search(&at) {
                    registers[register].fill(&Scalar::from_word(point[at] as u64));
                }
            }
            for instruction in &program.instructions {
                let (earlier, rest) = registers.split_at_mut(instruction.result);
                instruction.kernel.apply_to_rows(
                    earlier,
                    &instruction.operands,
                    instruction.poison,
                    &mut rest[0],
                );
            }
            machine.count_work(lanes * (program.instructions.len() + streams.len()) as u64)?;
            let is_last = point.iter().zip(self.ordered_sizes).all(|(index, size)| index + 1 == *size);
            for ((stream, &yielded), next) in
                streams[input_count..].iter().zip(&program.yielded).zip(&mut *carried)
            {
                if is_last || !stream.is_resident {
                    stream.store(&point, &registers[yielded]);
                } else {
                    next.words.clone_from(&registers[yielded].words);
                    next.origins.clone_from(&registers[yielded].origins);
                }
            }
            if !next_index(&mut point, self.ordered_sizes) {
                return Ok(());
            }
            let outputs = streams.iter().zip(registers.iter_mut()).skip(input_count);
            for ((_, register), next) in
                outputs.zip(&mut *carried).filter(|((stream, _), _)| stream.is_resident)
            {
                std::mem::swap(register, next);
            }
            is_first = false;
        }
    }
}
