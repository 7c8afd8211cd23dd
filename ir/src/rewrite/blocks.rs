//! Creating, splitting, moving, inlining and erasing blocks.

use crate::context::Type;
use crate::rewrite::{Change, InsertionPoint, Mapping, Rewriter};
use crate::storage::{Block, Handle, Op, Region, Value};
use crate::support::List;

impl Rewriter<'_> {
    /// Adds a block with these argument types to the end of `region`. The insertion point stays.
    pub fn create_block(&mut self, region: Region, argument_types: &[Type]) -> Block {
        let block = self.ir.create_detached_block(region.0.unit());
        self.ir.link_block(block, region, None);
        for &ty in argument_types {
            self.add_argument(block, ty);
        }
        block
    }

    /// Adds a block to the end of `region`, and lets `fill` create its ops from its arguments.
    pub fn build_block<T>(
        &mut self,
        region: Region,
        argument_types: &[Type],
        fill: impl FnOnce(&mut Self, &[Value]) -> T,
    ) -> T {
        let block = self.create_block(region, argument_types);
        let arguments: List<Value> = block.arguments(self).collect();
        self.at(InsertionPoint::End(block), |rewriter| fill(rewriter, &arguments))
    }

    /// Adds an argument after the block's others.
    pub fn add_argument(&mut self, block: Block, ty: impl Into<Type>) -> Value {
        self.insert_argument(block, block.argument_count(self), ty)
    }

    /// Adds an argument at `index`.
    pub fn insert_argument(&mut self, block: Block, index: usize, ty: impl Into<Type>) -> Value {
        self.note_parent(block);
        let location = self.location();
        self.ir.splice_argument(block, index, ty.into(), location)
    }

    /// Erases the unused arguments whose positions `picked` accepts.
    pub fn erase_arguments(&mut self, block: Block, picked: impl FnMut(usize) -> bool) {
        self.note_parent(block);
        self.ir.remove_arguments(block, picked);
    }

    fn note_parent(&mut self, block: Block) {
        if let Some(parent) = block.parent(self) {
            self.note(Change::Modified(parent));
        }
    }

    /// Erases a block that nothing outside it refers to.
    pub fn erase_block(&mut self, block: Block) {
        self.erase_blocks(&[block]);
    }

    /// Erases blocks that only refer to one another.
    pub fn erase_blocks(&mut self, blocks: &[Block]) {
        let ops = blocks.iter().flat_map(|block| block.ops(self));
        let dead_ops: Vec<Op> = ops.flat_map(|op| op.walk_post_order(self)).collect();
        self.erase_together(&dead_ops);
        for &block in blocks {
            if self.point == InsertionPoint::End(block) {
                self.point = InsertionPoint::Unset;
            }
            self.note_parent(block);
            self.ir.free_block(block);
        }
    }

    /// Erases all blocks of a region.
    pub fn clear_region(&mut self, region: Region) {
        self.erase_blocks(&region.blocks(self).collect::<List<_>>());
    }

    /// Moves `op` and the ops after it to a new block, which follows theirs.
    pub fn split_block_before(&mut self, op: Op) -> Block {
        let old = op.block(self).expect("an op that splits a block stands in one");
        let new = self.ir.create_detached_block(op.0.unit());
        if let Some(region) = old.region(self) {
            self.ir.link_block(new, region, old.next_block(self.ir));
        }
        let point = self.point;
        for moved in std::iter::successors(Some(op), |op| op.next_op(self)).collect::<Vec<_>>() {
            self.move_op(moved, InsertionPoint::End(new));
        }
        self.point = point;
        new
    }

    /// Moves the ops of a block that has no predecessor to `to`, with `arguments` in place of the block's
    /// own, and erases the block. Returns the last op that was moved, which is usually its terminator.
    ///
    /// Ops that cross the border of an op that is isolated from above get new handles.
    pub fn inline_block(&mut self, block: Block, to: InsertionPoint, arguments: &[Value]) -> Option<Op> {
        assert_eq!(block.argument_count(self), arguments.len(), "each argument of the block needs a value");
        let own: List<Value> = block.arguments(self).collect();
        let last = if to.block(self).is_some_and(|target| target.0.unit() != block.0.unit()) {
            self.clone_ops(block, to, &mut own.into_iter().zip(arguments.iter().copied()).collect())
        } else {
            for (old, &new) in own.into_iter().zip(arguments) {
                self.replace_all_uses(old, new);
            }
            let ops: Vec<Op> = block.ops(self).collect();
            for &op in &ops {
                self.move_op(op, to);
            }
            ops.last().copied()
        };
        self.erase_block(block);
        last
    }

    /// Moves a block within its function: before `next`, or to the end of `region`.
    pub fn move_block(&mut self, block: Block, region: Region, next: Option<Block>) {
        if next != Some(block) {
            self.note_parent(block);
            self.ir.unlink_block(block);
            self.ir.link_block(block, region, next);
            self.note_parent(block);
        }
    }

    /// Makes the blocks of `from` those of the op that has the empty region `to`, and returns the region that then holds
    /// them.
    ///
    /// Between two functions of one module this takes constant time and keeps all handles, since the regions change places.
    pub fn move_body(&mut self, from: Region, to: Region) -> Region {
        let is_whole_unit = |op: &Op| op.definition(self).is_isolated() && op.regions(self).len() == 1;
        if let Some(source) = from.parent(self).filter(is_whole_unit)
            && let Some(target) = to.parent(self).filter(is_whole_unit)
            && source.shares_storage(target)
            && to.is_empty(self)
        {
            self.ir.swap_bodies([source, target]);
            self.note(Change::Modified(source));
            self.note(Change::Modified(target));
            return from;
        }
        self.move_blocks(from, to);
        to
    }

    /// Moves all blocks of `from` to the end of `to`.
    ///
    /// Blocks that cross the border of an op that is isolated from above get new handles, with all in them.
    pub fn move_blocks(&mut self, from: Region, to: Region) {
        if from.0.unit() == to.0.unit() {
            for block in from.blocks(self).collect::<List<_>>() {
                self.move_block(block, to, None);
            }
        } else {
            self.clone_blocks(from, to, &mut Mapping::new());
            self.clear_region(from);
        }
    }
}
