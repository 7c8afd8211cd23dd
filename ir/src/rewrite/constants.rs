//! Keeping one op for each constant, at the start of its function.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::context::{Attribute, Location, Type};
use crate::definition::traits::{IsolatedFromAbove, SymbolTable};
use crate::rewrite::{InsertionPoint, Rewriter};
use crate::storage::{Block, Ir, Op, SideTable, Value};
use crate::support::interner::widen;

/// The constants that have been met inside one op.
pub(super) struct Constants {
    root: Op,
    /// One op of each kind for each [`Key`].
    unique: HashTable<Kept>,
    gathered: SideTable<Op, ()>,
    /// The block that was last asked about, and the home of the constants in it that depend on no op.
    last_home: Option<(Block, Block)>,
}

/// A function may have very many, so the rest of the key is read from the op.
struct Kept {
    op: Op,
    constant: Attribute,
    hash: u32,
}

#[derive(Clone, Copy)]
struct Key {
    home: Block,
    constant: Attribute,
    ty: Type,
}

impl Key {
    fn hash(self) -> u32 {
        // Attributes that were made one after the other are often met so too, and get neighbouring buckets.
        let id = self.constant.0.get();
        let group = FixedState::default().hash_one((self.home, self.ty, id / 8)) as u32;
        group.wrapping_add((id % 8) << 25 | (id % 8))
    }

    fn is_of(self, kept: &Kept, ir: &Ir) -> bool {
        kept.constant == self.constant
            && kept.op.is_alive(ir)
            && kept.op.block(ir) == Some(self.home)
            && kept.op.result_at(ir, 0).ty(ir) == self.ty
    }
}

impl Constants {
    pub fn new(root: Op) -> Self {
        Self { root, unique: HashTable::with_capacity(14), gathered: SideTable::new(), last_home: None }
    }

    /// Replaces a constant op with an equal one that was met before, or else moves it up.
    ///
    /// As in MLIR, those that open the block keep their order and each other one goes to the very front. An
    /// op that is moved or shared loses its location, which would mislead.
    pub fn gather(&mut self, op: Op, rewriter: &mut Rewriter<'_>) {
        let ir: &Ir = rewriter;
        let result = op.result_at(ir, 0);
        let Some(block) = op.block(ir) else { return };
        let Some(home) = self.home(block, op.enclosing_dependency(ir), ir) else { return };
        let Some(constant) = result.constant(ir) else { return };
        let key = Key { home, constant, ty: result.ty(ir) };
        let hash = key.hash();
        let is_equal =
            |kept: &Kept| key.is_of(kept, ir) && std::ptr::eq(kept.op.definition(ir), op.definition(ir));
        let kept = match self.unique.entry(widen(hash), is_equal, |kept| widen(kept.hash)) {
            Entry::Occupied(entry) => entry.get().op,
            Entry::Vacant(entry) => entry.insert(Kept { op, constant, hash }).get().op,
        };
        if kept != op {
            rewriter.replace_with(op, kept);
            rewriter.set_op_location(kept, Location::UNKNOWN);
            return;
        }
        self.gathered.insert(op, ());
        let is_at_front = op.previous_op(rewriter).is_none_or(|previous| self.gathered.contains(previous));
        if block != home || !is_at_front {
            rewriter.move_op(op, InsertionPoint::start(rewriter, home));
            rewriter.set_op_location(op, Location::UNKNOWN);
        }
    }

    /// A gathered constant of `dialect` that can stand in for `value`. It spares making an op only to replace it.
    pub fn share(
        &mut self,
        value: Value,
        constant: Attribute,
        dialect: &str,
        rewriter: &mut Rewriter<'_>,
    ) -> Option<Value> {
        let ir: &Ir = rewriter;
        let key = Key { home: self.home(value.block(ir)?, None, ir)?, constant, ty: value.ty(ir) };
        let fits = |kept: &Kept| {
            key.is_of(kept, ir)
                && kept.op.is_of_dialect(ir, dialect)
                && kept.op.enclosing_dependency(ir).is_none()
        };
        let kept = self.unique.find(widen(key.hash()), fits)?.op;
        rewriter.set_op_location(kept, Location::UNKNOWN);
        Some(kept.result_at(rewriter, 0))
    }

    /// The first block of the outermost region whose values the ops in `block` are sure to see, and in which a constant
    /// means the same: it may name a symbol, or have a `dependency` on an op around it.
    fn home(&mut self, block: Block, dependency: Option<Op>, ir: &Ir) -> Option<Block> {
        if let (Some((asked, home)), None) = (self.last_home, dependency)
            && asked == block
        {
            return Some(home);
        }
        let is_border = |parent: Op| {
            parent == self.root
                || Some(parent) == dependency
                || parent.has_trait::<IsolatedFromAbove>(ir)
                || parent.has_trait::<SymbolTable>(ir)
                || !parent.is_registered(ir)
        };
        let mut regions = std::iter::successors(block.region(ir), |region| region.parent_region(ir));
        let home = regions.find(|region| region.parent(ir).is_none_or(is_border))?.entry(ir)?;
        if dependency.is_none() {
            self.last_home = Some((block, home));
        }
        Some(home)
    }
}
