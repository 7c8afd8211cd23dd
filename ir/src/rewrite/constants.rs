//! Keeping one op for each constant, at the start of its function.

use foldhash::{HashMap, HashMapExt};

use crate::context::{Attribute, Location, Type};
use crate::definition::OpDefinition;
use crate::definition::traits::{IsolatedFromAbove, SymbolTable};
use crate::rewrite::{InsertionPoint, Rewriter};
use crate::storage::{Block, Ir, Op, SideTable};

/// The constants that have been met inside one op.
pub(super) struct Constants {
    root: Op,
    /// By the block that holds it, its kind, its value and its type.
    unique: HashMap<(Block, *const OpDefinition, Attribute, Type), Op>,
    gathered: SideTable<Op, ()>,
}

impl Constants {
    pub fn new(root: Op) -> Self {
        Self { root, unique: HashMap::with_capacity(14), gathered: SideTable::new() }
    }

    /// Replaces a constant op with an equal one that was met before, or else moves it up.
    ///
    /// As in MLIR, those that open the block keep their order and each other one goes to the very front. An
    /// op that is moved or shared loses its location, which would mislead.
    pub fn gather(&mut self, op: Op, rewriter: &mut Rewriter<'_>) {
        let result = op.result_at(rewriter, 0);
        let Some(home) = self.home(op, rewriter) else { return };
        let Some(constant) = result.constant(rewriter) else { return };
        let key = (home, std::ptr::from_ref(op.definition(rewriter)), constant, result.ty(rewriter));
        let kept = *self.unique.entry(key).or_insert(op);
        if kept != op {
            rewriter.replace_with(op, kept);
            rewriter.set_op_location(kept, Location::UNKNOWN);
            return;
        }
        self.gathered.insert(op, ());
        let is_at_front = op.previous_op(rewriter).is_none_or(|previous| self.gathered.contains(previous));
        if op.block(rewriter) != Some(home) || !is_at_front {
            rewriter.move_op(op, InsertionPoint::start(rewriter, home));
            rewriter.set_op_location(op, Location::UNKNOWN);
        }
    }

    /// The first block of the outermost region whose values `op`'s users are sure to see, and in which `op` means the
    /// same: it may name a symbol, or depend on an op around it.
    fn home(&self, op: Op, ir: &Ir) -> Option<Block> {
        let dependency = op.enclosing_dependency(ir);
        let is_border = |parent: Op| {
            parent == self.root
                || Some(parent) == dependency
                || parent.has_trait::<IsolatedFromAbove>(ir)
                || parent.has_trait::<SymbolTable>(ir)
                || !parent.is_registered(ir)
        };
        let mut regions = std::iter::successors(op.parent_region(ir), |region| region.parent_region(ir));
        regions.find(|region| region.parent(ir).is_none_or(is_border))?.entry(ir)
    }
}
