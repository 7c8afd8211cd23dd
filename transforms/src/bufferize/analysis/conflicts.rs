//! Decides whether one write, made in place, would clobber what one operand reads from the same buffer.
//!
//! A tensor is a value that never changes, but its buffer does. So an op may not write into its operand's
//! buffer if some later op still reads the old contents:
//!
//! ```mlir
//! %a = linalg.fill ...                 // the definition of the contents
//! %b = tensor.insert %x into %a[0]     // the write
//! %y = tensor.extract %a[0]            // the read, which needs %a as it was
//! ```
//!
//! **The invariant.** When an op reads an operand, the operand's buffer holds the operand's value in every
//! element that the op looks at. That is true right after the definition. Only a write to memory that the
//! buffer shares can make it false, and all such writes are in the operand's alias set. So the invariant holds
//! if no write of the set can run between the definition and the read. A write that can is a *conflict*.
//!
//! A write can run between the two in two ways:
//!
//! - *In the same pass* through the code: it stands after the definition, and before the read.
//! - *In a later iteration*: a loop holds the write and the read but not the definition, so the read comes
//!   again after the write. The order of the two within the loop then does not matter.
//!
//! **The exemptions.** Such a write is still harmless if it cannot change an element that the read needs. Each
//! exemption is one method of [`ConflictFinder`], whose comment gives the reason. Some hold only within one
//! pass, and [`ConflictFinder::clobbered_tensor`] does not ask them about a later iteration.
//!
//! **Why the order of decisions does not matter.** An answer depends on the program alone, and not on which
//! other operands are in place: an exemption holds whether the tensors that it looks at share the buffer or
//! turn out to be copies. Each pair of a read and a write is tested when the two first come into one alias
//! set, so no later decision can make an earlier one wrong. The one exception is an *exclusive* operand, whose
//! op works in its buffer throughout, as a loop does in its initial value. While that is in place, any other write
//! inside the op conflicts with it, and this is tested by whichever of the two is decided later.

use foldhash::HashSet;
use irdl_ir::prelude::*;

use super::program::{BlockId, Maker, OpId, OperandId, Point, Program, TensorId};
use super::slices::is_loop_invariant;
use super::tracing::{Goal, Tracer};
use crate::bufferize::interface::Subset;

pub(super) struct ConflictFinder<'a> {
    ir: &'a Ir,
    pub program: &'a Program,
    /// The [exclusive](Program::is_exclusive) operands that are in place, or being decided.
    pub exclusive_operands: HashSet<OperandId>,
    dominance: Dominance,
    tracer: Tracer<'a>,
}

impl<'a> ConflictFinder<'a> {
    pub fn new(ir: &'a Ir, program: &'a Program) -> Self {
        Self {
            ir,
            program,
            exclusive_operands: HashSet::default(),
            dominance: Dominance::new(),
            tracer: Tracer::new(ir, program),
        }
    }

    /// The tensor whose contents `write` would overwrite before `read` needs them, if there is a conflict.
    pub fn clobbered_tensor(&mut self, read: OperandId, write: OperandId) -> Option<TensorId> {
        let program = self.program;
        let reader = program[read].op;
        let writer = program[write].op;
        let tensor = program[read].tensor;
        if program.windows.are_disjoint(read, write) {
            return None;
        }
        if read != write && program.holds(reader, writer) && self.exclusive_operands.contains(&read) {
            return Some(tensor);
        }
        if !program.needs_contents(read) {
            return None;
        }
        // A tensor without a definition holds nothing that could be lost.
        let definitions = &program[tensor].definitions;
        let defined = program[*definitions.first()?].position;
        let clobbered = definitions.iter().copied().find(|&definition| self.can_follow(definition, write))?;

        let is_read_again = self.reaches_in_later_iteration(write, read, defined);
        if !is_read_again && self.is_harmless_in_one_pass(read, write) {
            return None;
        }
        let is_exempt = self.is_tolerated(read, write)
            || self.stores_what_is_there(read, write)
            || self.is_overwritten_by_reader(read, write, is_read_again, defined);
        if is_exempt { None } else { Some(clobbered) }
    }

    /// Whether `write` can run after `definition` exists, and is not what makes it.
    fn can_follow(&self, definition: TensorId, write: OperandId) -> bool {
        let program = self.program;
        let writer = program[write].op;
        match program[definition].maker {
            // An op with several results may write one of them over another.
            Maker::Op(maker) if maker == writer => {
                !matches!(&program[write].aliases[..], [(only, _)] if *only == definition)
            }
            // An op's own write lasts for as long as its regions run.
            Maker::Op(maker) if program.holds(writer, maker) => true,
            _ => program[writer].enter > program[definition].position,
        }
    }

    /// The exemptions that hold only if the read does not come again after the write.
    fn is_harmless_in_one_pass(&mut self, read: OperandId, write: OperandId) -> bool {
        let program = self.program;
        // An op that updates an operand knows that it does, and reads what it needs in time.
        read == write
            || !self.can_precede(program[write].op, program[read].op)
            || self.is_elementwise(read, write)
            || program.windows.is_overwritten(read, write)
    }

    /// Whether `writer` can run before `reader` has finished, within one pass through the block that holds both.
    /// Ops in different branches of a conditional cannot.
    fn can_precede(&self, writer: OpId, reader: OpId) -> bool {
        let program = self.program;
        if program.holds(writer, reader) || program.holds(reader, writer) {
            return true;
        }
        let nearest =
            program.blocks_around(reader).find(|&block| program.holds(program[block].parent, writer));
        let Some(nearest) = nearest else { return false };
        (program[nearest].start..program[reader].enter).contains(&program[writer].enter)
    }

    /// Whether control can get from `write` to `read` by a loop's next iteration or by a branch, without passing
    /// `defined` again.
    fn reaches_in_later_iteration(&mut self, write: OperandId, read: OperandId, defined: Point) -> bool {
        let program = self.program;
        let writer = program[write].op;
        for block in program.blocks_around(program[read].op) {
            if program.has_sibling_blocks(block) {
                let is_sibling =
                    |other: &BlockId| program[*other].region_start == program[block].region_start;
                if let Some(from) = program.blocks_around(writer).find(is_sibling) {
                    let end = program.live_range(read, defined).end;
                    if self.has_path(from, block, defined, end) {
                        return true;
                    }
                }
            }
            let parent = program[block].parent;
            if program[parent].enter < defined {
                // Each iteration of this op, and of those around it, defines the contents anew.
                return false;
            }
            if program[parent].repeats() && program.holds(parent, writer) {
                return true;
            }
        }
        false
    }

    /// Whether branches lead from the end of `from` to `to` through blocks that start in `after..=end`.
    fn has_path(&mut self, from: BlockId, to: BlockId, after: Point, end: Point) -> bool {
        let program = self.program;
        let mut pending = program[from].successors.to_vec();
        let mut seen = HashSet::default();
        while let Some(block) = pending.pop() {
            if program[block].start > after && program[block].start <= end && seen.insert(block) {
                // A block leads to all that it dominates, so the search need not go there.
                if self.dominance.block_dominates(self.ir, program[block].block, program[to].block) {
                    return true;
                }
                pending.extend(&program[block].successors);
            }
        }
        false
    }

    /// An op that reads each element only to write the one at the same place has read it before it is lost.
    /// That needs both operands to show the memory in the same places, and not shifted or transposed.
    fn is_elementwise(&mut self, read: OperandId, write: OperandId) -> bool {
        let program = self.program;
        let op = program[read].op;
        if op != program[write].op {
            return false;
        }
        let Some(model) = program[op].model else { return false };
        if !model.is_elementwise(self.ir, program[read].place, program[write].place) {
            return false;
        }
        let input = program[read].tensor;
        let output = program[write].tensor;
        program.windows.is_written_as_it_lies(input, write)
            || self.tracer.leads_to(input, Goal::SameBufferAs(output))
            || self.tracer.leads_to(output, Goal::SameBufferAs(input))
    }

    /// The reading op vouches for the write, by [`Bufferizable::tolerates`](crate::bufferize::Bufferizable).
    fn is_tolerated(&self, read: OperandId, write: OperandId) -> bool {
        let program = self.program;
        let reader = program[read].op;
        // An op sees only its operands, so it cannot know that one shows the other's memory in another order.
        let is_reordered = |operand: OperandId| program[program[operand].tensor].may_be_reordered;
        if read != write && reader == program[write].op && (is_reordered(read) || is_reordered(write)) {
            return false;
        }
        let Some(model) = program[reader].model else { return false };
        model.tolerates(self.ir, program[read].place, program[write].place)
    }

    /// An insertion changes nothing if each element that it inserts already lies where it goes:
    ///
    /// ```mlir
    /// %part = tensor.extract_slice %whole[2] [4] [1]
    /// %new = linalg.fill ... outs(%part)
    /// %all = tensor.insert_slice %new into %whole[2] [4] [1]    // copies %new onto itself
    /// ```
    ///
    /// Lying in the same slice is not enough. A reversed or transposed view of `%part` does so too, but its
    /// elements must move.
    fn stores_what_is_there(&mut self, read: OperandId, write: OperandId) -> bool {
        let program = self.program;
        let writer = program[write].op;
        let Some(Subset::Insertion { source, destination, slice }) = program.subset(self.ir, writer) else {
            return false;
        };
        if *destination != program[write].place {
            return false;
        }
        let inserted = source.value(self.ir);
        let tensor = program[read].tensor;
        let lies_in_its_window = |shown: TensorId| {
            slice.is_some()
                && program[shown].value == inserted
                && program.windows.is_written_as_it_lies(shown, write)
        };
        // A view of what is inserted is as safe as the inserted tensor itself.
        let is_view_of_it = matches!(program[tensor].definitions[..], [only] if lies_in_its_window(only));
        if is_view_of_it || lies_in_its_window(tensor) {
            return true;
        }
        program[tensor].value == inserted && self.tracer.leads_to(tensor, Goal::InOrderWithin(writer))
    }

    /// An insertion does not need the slice of its destination that it overwrites, so an earlier write within
    /// that slice does it no harm. In the example above, that is why the fill may work in the buffer of `%whole`.
    ///
    /// If the insertion runs again on the same destination, it must overwrite the same slice each time. Otherwise
    /// what one iteration wrote would show through in the next.
    fn is_overwritten_by_reader(
        &mut self,
        read: OperandId,
        write: OperandId,
        is_read_again: bool,
        defined: Point,
    ) -> bool {
        let program = self.program;
        let reader = program[read].op;
        let Some(Subset::Insertion { destination, slice, .. }) = program.subset(self.ir, reader) else {
            return false;
        };
        if *destination != program[read].place {
            return false;
        }
        if is_read_again
            && let Some(slice) = slice
            && !is_loop_invariant(self.ir, program, slice, defined)
        {
            return false;
        }
        self.tracer.leads_to(program[write].tensor, Goal::Within(reader))
    }
}
