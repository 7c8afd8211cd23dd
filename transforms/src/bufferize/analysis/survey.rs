//! Asks the ops about themselves, and fills in the [`Program`].
//!
//! The ops and tensors are numbered first, then the operands are described, and last the facts that spread from
//! tensor to tensor are worked out. Those take every operand to be in place, so they hold whatever is decided.

use foldhash::HashMap;
use irdl_ir::prelude::*;

use super::Questions;
use super::alias_sets::Partition;
use super::program::*;
use crate::bufferize::interface::{Access, Origin, Placement, Reads, Relation, Schedule, Subset};

impl Program {
    /// Adds `root` and all that it holds. Nesting is within the verifier's limit, so this may recurse.
    pub fn survey(&mut self, ir: &Ir, root: Op, questions: &Questions<'_>) -> Extent {
        let ops = self.ops.len() as u32;
        let tensors = self.tensors.len() as u32;
        let operands = self.operands.len() as u32;
        // Enough for a small function, which would otherwise grow each table several times.
        self.ops.reserve(16);
        self.tensors.reserve(16);
        self.operands.reserve(32);
        self.add_op(ir, root, None, questions);
        let ops = ops..self.ops.len() as u32;
        // Operands come second, as they can name results of ops that end later.
        ops.clone().for_each(|op| self.add_operands(ir, OpId(op), questions));
        let extent = Extent {
            ops,
            tensors: tensors..self.tensors.len() as u32,
            operands: operands..self.operands.len() as u32,
        };
        self.find_reads(&extent);
        self.find_writes_by_holders(&extent);
        for tensor in extent.tensors.clone().map(TensorId) {
            self.find_definitions(ir, tensor);
            self.find_placement_in_buffer(ir, tensor);
        }
        extent
    }

    fn advance(&mut self) -> Point {
        self.next_position += 1;
        self.next_position
    }

    fn add_op(&mut self, ir: &Ir, op: Op, block: Option<BlockId>, questions: &Questions<'_>) {
        let options = questions.options();
        let has_regions = !op.regions(ir).is_empty();
        if self.has_borrowed_tensors && may_change_a_global(ir, op) {
            let position = self.advance();
            self.disturbances.push(position);
        }
        let is_analyzed_apart = || {
            let is_in_table = op.parent(ir).is_some_and(|parent| parent.has_trait::<SymbolTable>(ir));
            block.is_some()
                && is_in_table
                && (op.is::<AnyFunctionLike>(ir) || op.has_trait::<SymbolTable>(ir))
        };
        if has_regions && options.bufferize_function_boundaries && is_analyzed_apart() {
            return;
        }
        if !has_regions
            && !op.operand_types(ir).chain(op.result_types(ir)).any(|ty| options.is_tensor(ir, ty))
        {
            return;
        }
        let id = OpId(self.ops.len() as u32);
        let enter = self.advance();
        let model = options.model(ir, op);
        let schedule = if has_regions { Schedule::of(ir, op) } else { Schedule::Exclusive };
        let is_terminator = op.has_trait::<Terminator>(ir);
        self.ops.push(OpFacts {
            op,
            model,
            enter,
            leave: enter,
            block,
            schedule,
            operands: 0..0,
            write_count: 0,
            is_terminator,
            subset: Default::default(),
        });
        self.op_ids.insert(op, id);
        for &region in op.regions(ir) {
            self.add_region(ir, region, id, questions);
        }
        let leave = self.advance();
        self[id].leave = leave;
        self.add_tensors(ir, op.result_values(ir), Maker::Op(id), leave, questions);
    }

    fn add_region(&mut self, ir: &Ir, region: Region, parent: OpId, questions: &Questions<'_>) {
        let region_start = self.next_position + 1;
        if let Some(block) = region.single_block(ir) {
            self.add_block(ir, block, parent, region_start, questions);
            return;
        }
        let mut ids: HashMap<Block, BlockId> = HashMap::default();
        let mut order = Vec::new();
        for block in region.reverse_post_order(ir).into_iter().chain(region.blocks(ir)) {
            ids.entry(block).or_insert_with(|| {
                order.push(self.add_block(ir, block, parent, region_start, questions));
                order[order.len() - 1]
            });
        }
        for &id in &order {
            self[id].successors = self[id].block.successors(ir).map(|successor| ids[&successor]).collect();
        }
        self.find_cycles(&order);
        for &id in &order {
            let end = self.cycles_around(id).last().map_or(self[id].end, |cycle| cycle.end);
            for successor in self[id].successors.clone() {
                self[successor].last_way_in = self[successor].last_way_in.max(Some(end));
            }
        }
    }

    fn add_block(
        &mut self,
        ir: &Ir,
        block: Block,
        parent: OpId,
        region_start: Point,
        questions: &Questions<'_>,
    ) -> BlockId {
        let id = BlockId(self.blocks.len() as u32);
        let start = self.advance();
        self.blocks.push(BlockFacts {
            block,
            parent,
            start,
            end: start,
            region_start,
            cycle: None,
            successors: List::new(),
            last_way_in: None,
        });
        self.block_ids.insert(block, id);
        self.add_tensors(ir, block.arguments(ir), Maker::Block(id), start, questions);
        block.ops(ir).for_each(|op| self.add_op(ir, op, Some(id), questions));
        self[id].end = self.next_position;
        id
    }

    /// Each branch that goes back spans a stretch. Stretches that overlap are widened until they nest.
    fn find_cycles(&mut self, order: &[BlockId]) {
        let mut ends: HashMap<BlockId, Point> = HashMap::default();
        for &latch in order {
            ends.extend(
                self[latch]
                    .successors
                    .iter()
                    .filter(|&&header| header <= latch)
                    .map(|&header| (header, self[latch].end)),
            );
        }
        let mut open: Option<usize> = None;
        for &block in order {
            let start = self[block].start;
            while let Some(cycle) = open.map(|index| &self.cycles[index]).filter(|cycle| cycle.end < start) {
                open = cycle.outer;
            }
            if let Some(&end) = ends.get(&block) {
                let mut around = open;
                while let Some(cycle) =
                    around.map(|index| &mut self.cycles[index]).filter(|cycle| cycle.end < end)
                {
                    cycle.end = end;
                    around = cycle.outer;
                }
                self.cycles.push(Cycle { start, end, outer: open });
                open = Some(self.cycles.len() - 1);
            }
            self[block].cycle = open;
        }
    }

    fn add_tensors(
        &mut self,
        ir: &Ir,
        values: impl Iterator<Item = Value>,
        maker: Maker,
        position: Point,
        questions: &Questions<'_>,
    ) {
        let owner = match maker {
            Maker::Op(op) => op,
            Maker::Block(block) => self[block].parent,
        };
        for value in values.filter(|value| questions.options().is_tensor(ir, value.ty(ir))) {
            let origin =
                self[owner].model.map_or(Origin::ReadOnly, |model| model.origin(ir, value, questions));
            self.add_tensor(value, maker, position, origin);
        }
    }

    fn add_tensor(&mut self, value: Value, maker: Maker, position: Point, origin: Origin) -> TensorId {
        let id = TensorId(self.tensors.len() as u32);
        self.tensor_ids.insert(value, id);
        self.has_borrowed_tensors |= origin == Origin::Borrowed;
        self.tensors.push(Tensor {
            value,
            maker,
            position,
            origin,
            sources: List::new(),
            is_read: false,
            definitions: [id].into(),
            last_defined: position,
            first_allocated: position,
            may_be_slice: false,
            may_be_reordered: false,
            may_be_written_by_holder: false,
        });
        id
    }

    /// A value from outside the analysed op counts as read-only, and as defined where that op starts.
    fn tensor_id(&mut self, value: Value, user: OpId) -> TensorId {
        self.tensor_ids.get(value).copied().unwrap_or_else(|| {
            let outermost = self.blocks_around(user).last();
            let root = outermost.map_or(user, |block| self[block].parent);
            self.add_tensor(
                value,
                outermost.map_or(Maker::Op(root), Maker::Block),
                self[root].enter - 1,
                Origin::ReadOnly,
            )
        })
    }

    fn add_operands(&mut self, ir: &Ir, id: OpId, questions: &Questions<'_>) {
        let op = self[id].op;
        let first = self.operands.len() as u32;
        for place in op.uses_where(ir, |ty| questions.options().is_tensor(ir, ty)) {
            let Access { reads: stated_reads, writes, aliases, placement } = match self[id].model {
                Some(model) => model.access(ir, place, questions),
                None => Access::of_unknown_op(ir, op, questions.options()),
            };
            let operand = OperandId(self.operands.len() as u32);
            let aliases: List<(TensorId, Relation)> =
                aliases.into_iter().map(|(alias, relation)| (self.tensor_id(alias, id), relation)).collect();
            aliases.iter().for_each(|&(alias, _)| self[alias].sources.push(operand));
            self[id].write_count += u32::from(writes);
            let tensor = self.tensor_id(place.value(ir), id);
            let reads = stated_reads == Reads::Yes;
            let cannot_be_copied =
                self[id].model.is_some() && place.value(ir).ty(ir).is::<UnrankedTensorType>(ir);
            let placement = if cannot_be_copied { Placement::InPlace } else { placement };
            self.operands.push(Operand {
                place,
                op: id,
                tensor,
                stated_reads,
                reads,
                writes,
                aliases,
                placement,
            });
        }
        self[id].operands = first..self.operands.len() as u32;
    }

    /// Being read spreads backwards: through views, and from a region's argument to the operand behind it.
    fn find_reads(&mut self, extent: &Extent) {
        let operands = || extent.operands.clone().map(OperandId);
        let mut waiting: HashMap<Value, List<OperandId>> = HashMap::default();
        for operand in operands() {
            if let Reads::IfRead(value) = self[operand].stated_reads {
                waiting.entry(value).or_default().push(operand);
            }
        }
        let mut read: Vec<TensorId> =
            operands().filter(|&operand| self[operand].reads).map(|operand| self[operand].tensor).collect();
        while let Some(tensor) = read.pop() {
            if !std::mem::replace(&mut self[tensor].is_read, true) {
                read.extend(
                    self[tensor]
                        .sources
                        .iter()
                        .filter(|&&source| !self[source].writes)
                        .map(|&source| self[source].tensor),
                );
                for operand in waiting.remove(&self[tensor].value).unwrap_or_default() {
                    self[operand].reads = true;
                    read.push(self[operand].tensor);
                }
            }
        }
    }

    /// Spreads the writes of ops with regions to all that could be an alias, whatever is decided.
    fn find_writes_by_holders(&mut self, extent: &Extent) {
        let operands = || extent.operands.clone().map(OperandId);
        let is_by_holder = |&operand: &OperandId| {
            let op = &self[self[operand].op];
            self[operand].writes && op.leave > op.enter + 1
        };
        if !operands().any(|operand| is_by_holder(&operand)) {
            return;
        }
        // Tensors from outside the analysed op may be older than the extent, and share one slot.
        let slot = |tensor: TensorId| TensorId((tensor.0 + 1).saturating_sub(extent.tensors.start));
        let mut families = Partition::default();
        families.grow(extent.tensors.len() + 1);
        for operand in operands().map(|operand| &self[operand]) {
            for &(alias, _) in &operand.aliases {
                families.join(slot(operand.tensor), slot(alias));
            }
        }
        for tensor in extent.tensors.clone().map(TensorId) {
            if let Origin::SharedWith(other) = self[tensor].origin
                && let Some(&other) = self.tensor_ids.get(other)
            {
                families.join(slot(tensor), slot(other));
            }
        }
        let mut is_written = vec![false; extent.tensors.len() + 1];
        let family = |tensor| families.label(slot(tensor)).0 as usize;
        operands().filter(is_by_holder).for_each(|operand| is_written[family(self[operand].tensor)] = true);
        for operand in operands() {
            let tensor = self[operand].tensor;
            self[tensor].may_be_written_by_holder = is_written[family(tensor)];
        }
    }

    /// A tensor defines its own contents, unless it only shows those of tensors from before its op.
    fn find_definitions(&mut self, ir: &Ir, id: TensorId) {
        let sources = self[id].sources.clone();
        let shown = || sources.iter().map(|&source| self[source].tensor);

        let shows_others = |op: OpId| {
            let is_earlier = |tensor: TensorId| tensor < id && self[tensor].last_defined < self[op].enter;
            !sources.is_empty()
                && sources.iter().all(|&source| !self[source].writes)
                && shown().all(is_earlier)
        };
        if matches!(self[id].maker, Maker::Op(op) if shows_others(op)) {
            let last_defined = shown().map(|tensor| self[tensor].last_defined).max().unwrap_or_default();
            let first_allocated =
                shown().map(|tensor| self[tensor].first_allocated).min().unwrap_or_default();
            let definitions = match sources[..] {
                [only] => self[self[only].tensor].definitions.clone(),
                _ => self
                    .earliest(shown().flat_map(|tensor| self[tensor].definitions.iter().copied()).collect()),
            };
            // A call may give a buffer of its own instead, whose contents no earlier definition would protect.
            let is_sure_view = |&source: &OperandId| {
                self.is_stated_equivalent(source, id)
                    || matches!(self.subset(ir, self[source].op), Some(Subset::Extraction { .. }))
            };
            if !definitions.is_empty() || sources.iter().all(is_sure_view) {
                self[id].definitions = definitions;
                self[id].last_defined = last_defined;
            }
            self[id].first_allocated = first_allocated;
        } else if self[id].origin == Origin::Undefined {
            self[id].definitions = List::new();
            self[id].last_defined = 0;
        }
    }

    /// Works out whether a tensor may be only a part of its buffer, or show it in another order.
    fn find_placement_in_buffer(&mut self, ir: &Ir, id: TensorId) {
        let sources = &self[id].sources;
        let mut shown = sources.iter().map(|&source| &self[self[source].tensor]);
        // What a back edge passes to a block's argument is not known yet.
        let is_passed_by_branch = matches!(self[id].maker, Maker::Block(_)) && !sources.is_empty();
        let may_be_slice = is_passed_by_branch
            || sources.iter().any(|&source| !self.is_stated_equivalent(source, id))
            || shown.clone().any(|tensor| tensor.may_be_slice);
        let may_be_reordered = is_passed_by_branch
            || !self.keeps_order_of_sources(ir, id)
            || shown.any(|tensor| tensor.may_be_reordered);
        self[id].may_be_slice = may_be_slice;
        self[id].may_be_reordered = may_be_reordered;
        // Results that share memory may overlap in any way.
        if let Origin::SharedWith(other) = self[id].origin
            && let Some(&other) = self.tensor_ids.get(other)
        {
            for tensor in [id, other] {
                self[tensor].may_be_slice = true;
                self[tensor].may_be_reordered = true;
            }
        }
    }

    /// A write that disturbs a later definition also disturbs the first argument or one of the first two
    /// results among them, so the others can go.
    fn earliest(&self, mut definitions: Vec<TensorId>) -> List<TensorId> {
        definitions.sort_unstable_by_key(|&tensor| (self[tensor].position, tensor));
        definitions.dedup();
        let mut arguments = 0;
        let mut results = 0;
        let is_needed = |tensor: &TensorId| match self[*tensor].maker {
            Maker::Block(_) => {
                arguments += 1;
                arguments <= 1
            }
            Maker::Op(_) => {
                results += 1;
                results <= 2
            }
        };
        definitions.into_iter().filter(is_needed).collect()
    }
}

/// Whether `op` itself may write memory that none of its operands stands for.
fn may_change_a_global(ir: &Ir, op: Op) -> bool {
    let writes_anywhere = |effect: &Effect| effect.on.is_none() && effect.kind != EffectKind::Read;
    op.is::<AnyCallLike>(ir)
        || !op.is_registered(ir)
        || op.own_effects(ir).is_some_and(|effects| effects.iter().any(writes_anywhere))
}
