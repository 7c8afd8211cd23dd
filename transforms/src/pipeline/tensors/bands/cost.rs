//! Estimates how much memory a chain needs when it is computed in bands.

use std::ops::RangeInclusive;

use irdl_ir::prelude::*;

use super::chain::Member;
use crate::pipeline::tensors::graph::{Graph, Reuse};

pub(super) struct Costs<'a> {
    pub graph: &'a Graph,
    /// The bytes that are live during each step.
    pub live: Vec<i64>,
    /// The bytes that are still needed after each step.
    kept: Vec<i64>,
    reuses: Vec<Option<Reuse>>,
}

/// A buffer that members of a chain fill.
struct Buffer {
    /// The last contents in it.
    contents: usize,
    bytes: i64,
    steps: RangeInclusive<usize>,
}

impl<'a> Costs<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let mut kept = vec![0; graph.steps.len()];
        for (position, step) in graph.steps.iter().enumerate() {
            for contents in step.outputs.iter().map(|output| &graph.contents[output.contents]) {
                kept[position] += contents.bytes;
                kept[contents.readers.last().copied().unwrap_or(position)] -= contents.bytes;
            }
        }
        for position in 1..kept.len() {
            kept[position] += kept[position - 1];
        }
        let outcome = graph.outcome();
        Self { graph, live: outcome.live, kept, reuses: outcome.reuses }
    }

    /// The peak from the first of `members` to the last, where all bands would be computed.
    pub fn peak_in_bands(&self, ir: &Ir, members: &[Member], count: i64) -> i64 {
        let graph = self.graph;
        let last = members[0].step;
        let first = members[members.len() - 1].step;
        let end_of = |contents: usize| graph.contents[contents].readers.last().copied().unwrap_or(last);
        let mut buffers: Vec<Buffer> = Vec::new();
        let mut made: List<usize> = List::new();
        let mut inputs: List<usize> = List::new();
        for member in members.iter().rev() {
            for contents in member.op.operands(ir).filter_map(|operand| graph.contents_of(operand)) {
                if end_of(contents) <= last && !made.contains(&contents) && !inputs.contains(&contents) {
                    inputs.push(contents);
                }
            }
            for contents in graph.steps[member.step].outputs.iter().map(|output| output.contents) {
                made.push(contents);
                let reused = self.reuses[contents].map(|reuse| reuse.contents);
                let earlier = buffers.iter().position(|buffer| Some(buffer.contents) == reused);
                let start = earlier.map_or(member.step, |index| *buffers.swap_remove(index).steps.start());
                buffers.push(Buffer {
                    contents,
                    bytes: graph.contents[contents].bytes,
                    steps: start..=end_of(contents),
                });
            }
        }
        let held_at = |buffers: &[Buffer], step: usize| -> i64 {
            buffers.iter().filter(|buffer| buffer.steps.contains(&step)).map(|buffer| buffer.bytes).sum()
        };
        let prolonged_at = |step: usize| -> i64 {
            inputs
                .iter()
                .filter(|&&input| end_of(input) < step)
                .map(|&input| graph.contents[input].bytes)
                .sum()
        };
        // The last buffer becomes a part of the result.
        let temporaries = &buffers[..buffers.len().saturating_sub(1)];
        let in_band =
            members.iter().map(|member| held_at(temporaries, member.step)).max().unwrap_or(0) / count;
        let others = (first..last).filter(|&step| members.iter().all(|member| member.step != step));
        let before = others.map(|step| self.live[step] - held_at(&buffers, step) + prolonged_at(step));
        before.fold(self.kept[last] + prolonged_at(last + 1) + in_band, i64::max)
    }
}
