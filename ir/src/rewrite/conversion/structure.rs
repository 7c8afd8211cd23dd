//! Converting the ops that only pass values along, through their interfaces.
//!
//! The values that such an op defines get their new types, and then the operands that become those values
//! are made to match. This comes after all patterns, so the ops that they create are converted too.
//!
//! A value is replaced by its parts only in a list of any length. A block or an op with regions that gets one
//! from elsewhere keeps its old types, and casts stand around it.

use foldhash::{HashMap, HashSet};

use crate::context::{FunctionType, Type};
use crate::definition::access::{operand_segments, result_segments};
use crate::definition::segments::{Layout, Segments};
use crate::definition::traits::Terminator;
use crate::definition::{Multiplicity, ValueField, Verified};
use crate::interfaces::{AnyBranch, AnyRegionBranch, AnySymbolUser};
use crate::rewrite::Rewriter;
use crate::storage::{Block, Definition, Ir, Op, Region, Use, Value};
use crate::support::List;

impl Rewriter<'_> {
    /// Converts `op` and the branches in its regions. It may be made anew, unless it is the `root` of the conversion.
    pub(super) fn convert_structure(&mut self, op: Op, root: Op) -> Verified {
        for region in List::from(op.regions(self)) {
            self.convert_branches(region);
        }
        if let Some(function) = op.cast(self) {
            self.convert_function(function)?;
        } else if op == root && op.result_values(self).any(|result| self.is_split(result)) {
            return Ok(());
        } else if let Some(call) = op.cast(self) {
            self.convert_call(call)?;
        } else if let Some(nest) = op.cast(self) {
            self.convert_nest(nest);
        } else if op.is::<AnySymbolUser>(self) {
            // A function that is made a value must keep the function's type.
            let functions = op.result_values(self).filter(|result| result.ty(self).is::<FunctionType>(self));
            functions.collect::<List<_>>().into_iter().for_each(|result| self.retype(result));
        }
        Ok(())
    }

    fn convert_nest(&mut self, nest: AnyRegionBranch) {
        let flows = nest.flows(self);
        let targets: Vec<Value> = flows.iter().flat_map(|flow| flow.targets.iter().copied()).collect();
        let mut sources: Vec<Use> = flows.into_iter().flat_map(|flow| flow.sources).collect();
        let is_terminator = nest.has_trait::<Terminator>(self);
        if is_terminator {
            // What its regions give is combined into the results of the op around it, which no flow shows.
            let exits = nest.regions(self).iter().flat_map(|&region| terminators(region, self));
            sources.extend(exits.flat_map(|exit| exit.operand_uses(self)));
        }
        let has_split = targets.iter().any(|&target| self.is_split(target));
        if has_split {
            // A reduction combines whole values.
            let may_reduce = is_terminator || nest.is_parallel(self);
            if may_reduce || !self.has_room_for_operands(&sources) || !self.has_room_for_results(*nest) {
                return;
            }
            // Only the arguments that flows lead to may change: an induction variable has the type of its bounds.
            let carried: HashSet<Value> = targets.iter().copied().collect();
            for block in blocks_of_arguments(&targets, self) {
                self.retype_arguments_if(block, |argument| carried.contains(&argument));
            }
        } else {
            targets.into_iter().rev().for_each(|target| self.retype(target));
        }
        for (op, operands) in by_op(sources) {
            self.convert_operands(op, &operands);
        }
        if has_split {
            self.convert_results(*nest);
        }
    }

    fn convert_branches(&mut self, region: Region) {
        let blocks: Vec<Block> = region.blocks(self).skip(1).collect();
        if blocks.is_empty() {
            return;
        }
        let terminators = terminators(region, self);
        // The blocks that keep their types, since a branch to them is unknown or has no room for the new values.
        let mut kept = HashSet::default();
        for &terminator in &terminators {
            let Some(branch) = terminator.cast::<AnyBranch>(self) else {
                kept.extend(terminator.successors(self));
                continue;
            };
            for (block, operands) in branch.successors(self).zip(branch.all_forwarded_operands(self)) {
                if !self.has_room_for_operands(&operands.collect::<List<_>>()) {
                    kept.insert(block);
                }
            }
        }
        for block in blocks.into_iter().filter(|block| !kept.contains(block)) {
            self.retype_arguments(block);
        }
        for terminator in terminators {
            let Some(branch) = terminator.cast::<AnyBranch>(self) else { continue };
            let mut to_convert = Vec::new();
            for (index, operands) in branch.all_forwarded_operands(self).into_iter().enumerate() {
                let block = branch.successor(self, index);
                if kept.contains(&block) {
                    let types = block.argument_types(self);
                    operands.zip(types).for_each(|(operand, ty)| self.match_type(operand, ty));
                } else {
                    to_convert.extend(operands);
                }
            }
            self.convert_operands(terminator, &to_convert);
        }
    }

    /// Whether [`Self::convert_operands`] can take each of `operands`.
    pub(super) fn has_room_for_operands(&self, operands: &[Use]) -> bool {
        let mut split = operands.iter().filter(|operand| self.is_split(operand.value(self)));
        split.all(|operand| is_in_list(&operand_segments(operand.op(), self), operand.index()))
    }

    /// Whether [`Self::convert_results`] can take `op`.
    pub(super) fn has_room_for_results(&self, op: Op) -> bool {
        let segments = result_segments(op, self);
        let mut split = op.result_values(self).filter(|&result| self.is_split(result));
        split.all(|result| {
            matches!(segments.layout, Layout::OneList(_)) && is_in_list(&segments, result.index(self))
        })
    }

    /// Replaces some `operands` of `op` with their parts. Its other operands may get new positions.
    pub(super) fn convert_operands(&mut self, op: Op, operands: &[Use]) {
        if !operands.iter().any(|operand| self.is_split(operand.value(self))) {
            for &operand in operands {
                self.match_type(operand, self.converted_type(operand.value(self).ty(self)));
            }
            return;
        }
        let mut lists: Vec<List<Value>> = op.operands(self).map(|value| [value].into()).collect();
        for operand in operands {
            lists[operand.index()] = self.parts(operand.value(self));
        }
        self.spread_operands(op, &lists);
    }

    /// Gives the results of `op` their new types. If their number changes, `op` is made anew.
    pub(super) fn convert_results(&mut self, op: Op) {
        let results: List<Value> = op.result_values(self).collect();
        if !results.iter().any(|&result| self.is_split(result)) {
            return results.into_iter().rev().for_each(|result| self.retype(result));
        }
        let types: Vec<List<Type>> = op.result_types(self).map(|ty| self.part_types(ty)).collect();
        let new = self.rebuild_with_results(op, types.iter().flatten().copied().collect());
        let parts: Vec<List<Value>> = {
            let mut values = new.result_values(self);
            types.iter().map(|types| values.by_ref().take(types.len()).collect()).collect()
        };
        self.replace_with_parts(op, &parts);
    }

    pub(super) fn match_type(&mut self, operand: Use, ty: Type) {
        if operand.value(self).ty(self) != ty {
            let value = self.value_as(operand.value(self), ty);
            self.set_operand(operand, value);
        }
    }
}

pub(super) fn terminators(region: Region, ir: &Ir) -> List<Op> {
    region.blocks(ir).filter_map(|block| block.terminator(ir)).collect()
}

/// Whether the item at `index` belongs to a field whose length is free.
fn is_in_list(segments: &Segments<'_, ValueField>, index: usize) -> bool {
    let is_list = |field: &ValueField| {
        matches!(field.multiplicity, Multiplicity::Variadic | Multiplicity::Nested { .. })
    };
    segments.layout != Layout::Shared
        && segments.ranges().any(|(field, range)| is_list(field) && range.contains(&index))
}

/// Each block that has one of `values` as an argument, once.
fn blocks_of_arguments(values: &[Value], ir: &Ir) -> Vec<Block> {
    let mut seen = HashSet::default();
    let mut blocks = Vec::new();
    for value in values {
        if let Definition::Argument(block, _) = value.definition(ir)
            && seen.insert(block)
        {
            blocks.push(block);
        }
    }
    blocks
}

/// The operands of each op, in the order in which the ops first occur.
fn by_op(operands: Vec<Use>) -> Vec<(Op, Vec<Use>)> {
    let mut positions = HashMap::default();
    let mut groups: Vec<(Op, Vec<Use>)> = Vec::new();
    for operand in operands {
        let position = *positions.entry(operand.op()).or_insert(groups.len());
        if position == groups.len() {
            groups.push((operand.op(), Vec::new()));
        }
        groups[position].1.push(operand);
    }
    groups
}
