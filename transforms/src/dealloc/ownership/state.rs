//! Who must free each buffer, as far as the walk over a function has come.

use foldhash::HashMap;
use irdl_dialects::arith::{ConstantOp, SelectOp};
use irdl_dialects::bufferization::CloneOp;
use irdl_dialects::memref::{ExtractStridedMetadataOp, ReinterpretCastOp};
use irdl_dialects::mixed::Mixed;
use irdl_dialects::scf::IfOp;
use irdl_dialects::slice::Slice;
use irdl_ir::prelude::*;

use crate::dealloc::is_true;
use crate::marks::Cause;

/// What is known of whether a region must free a buffer.
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
#[non_exhaustive]
pub enum Ownership {
    /// Nothing has been said yet.
    #[default]
    Uninitialized,
    /// It must if this `i1` is true.
    Unique(Value),
    /// Only comparing addresses at run time can tell.
    Unknown,
}

impl Ownership {
    /// The ownership of a buffer that is one of two.
    pub fn combine(self, ir: &Ir, other: Self) -> Self {
        match (self, other) {
            (Self::Uninitialized, only) | (only, Self::Uninitialized) => only,
            (Self::Unique(one), Self::Unique(other))
                if one == other
                    || one.constant(ir).is_some_and(|known| other.constant(ir) == Some(known)) =>
            {
                self
            }
            _ => Self::Unknown,
        }
    }
}

/// The ownership of the buffers of one function, and what the current block has to free.
#[derive(Default)]
pub struct DeallocationState {
    ownerships: HashMap<Value, Ownership>,
    block: Option<Block>,
    to_free: Vec<Value>,
}

impl DeallocationState {
    /// Whether the current region owns `buffer`. It owns none from outside, and none of which nothing was said.
    pub fn ownership(&self, rewriter: &mut Rewriter<'_>, buffer: Value) -> Ownership {
        let is_local = buffer.region(rewriter) == self.block.and_then(|block| block.region(rewriter));
        match self.ownerships.get(&buffer) {
            Some(&known) if is_local && known != Ownership::Uninitialized => known,
            _ => Ownership::Unique(self.constant(rewriter, false)),
        }
    }

    /// Records the ownership of a value that shows a buffer which the block knows by another value too.
    pub fn set_ownership(&mut self, buffer: Value, ownership: Ownership) {
        self.ownerships.insert(buffer, ownership);
    }

    /// Makes the current block free `buffer` if `condition` holds, unless it passes the buffer on.
    pub fn take(&mut self, buffer: Value, condition: Value) {
        self.set_ownership(buffer, Ownership::Unique(condition));
        self.free_at_end(buffer);
    }

    /// A new boolean constant that the whole current block can use.
    pub fn constant(&self, rewriter: &mut Rewriter<'_>, value: bool) -> Value {
        let start =
            self.block.map_or(rewriter.insertion_point(), |block| InsertionPoint::start(rewriter, block));
        rewriter.at(start, |rewriter| ConstantOp::boolean(rewriter, value))
    }

    /// `buffer` with the `i1` that says whether it is owned, or an owned copy if there is no such value.
    pub fn with_unique_ownership(&mut self, rewriter: &mut Rewriter<'_>, buffer: Value) -> (Value, Value) {
        if let Ownership::Unique(owned) = self.ownership(rewriter, buffer) {
            return (buffer, owned);
        }
        if let Some(select) = buffer.defined_by::<SelectOp>(rewriter)
            && let Ownership::Unique(first) = self.ownership(rewriter, select.true_value(rewriter))
            && let Ownership::Unique(second) = self.ownership(rewriter, select.false_value(rewriter))
        {
            let owned = SelectOp::builder(select.condition(rewriter), first, second).build(rewriter);
            return (buffer, owned.result(rewriter));
        }
        let copy = copy(rewriter, buffer);
        let always = self.constant(rewriter, true);
        self.take(copy, always);
        (copy, always)
    }

    /// `buffer` where it is owned, and else an owned copy.
    pub fn owned(&mut self, rewriter: &mut Rewriter<'_>, buffer: Value) -> Value {
        let (buffer, owned) = self.with_unique_ownership(rewriter, buffer);
        if is_true(rewriter, owned) {
            return buffer;
        }
        let ty = buffer.ty(rewriter);
        let choice = IfOp::create(
            rewriter,
            owned,
            &[ty],
            |_| [buffer].into(),
            |rewriter| [copy(rewriter, buffer)].into(),
        );
        let result = choice.results(rewriter)[0];
        let always = self.constant(rewriter, true);
        self.take(result, always);
        result
    }

    pub(super) fn enter(&mut self, block: Block) {
        self.block = Some(block);
        self.to_free.clear();
    }

    pub(super) fn free_at_end(&mut self, buffer: Value) {
        self.to_free.push(buffer);
    }

    /// In the order in which they were taken.
    pub(super) fn to_free(&self) -> &[Value] {
        &self.to_free
    }

    pub(super) fn forget(&mut self, is_freed: impl Fn(Value) -> bool) {
        self.to_free.retain(|&buffer| !is_freed(buffer));
    }

    pub(super) fn may_own_any(&self) -> bool {
        !self.to_free.is_empty()
    }

    /// The buffers that the current block may own, each as it was allocated, and their conditions.
    pub(super) fn freed(&mut self, rewriter: &mut Rewriter<'_>) -> (List<Value>, List<Value>) {
        let mut memrefs = List::new();
        let mut conditions = List::new();
        for buffer in std::mem::take(&mut self.to_free) {
            if let Ownership::Unique(owned) = self.ownership(rewriter, buffer) {
                memrefs.push(base_buffer(rewriter, buffer));
                conditions.push(owned);
            }
        }
        (memrefs, conditions)
    }
}

pub(super) fn copy(rewriter: &mut Rewriter<'_>, buffer: Value) -> Value {
    let ty = buffer.ty(rewriter);
    Cause::Ownership.of(rewriter, |rewriter| CloneOp::builder(buffer).build_as(rewriter, ty).output(rewriter))
}

/// The whole allocation that `buffer` shows, which is what a free takes.
pub(super) fn base_buffer(rewriter: &mut Rewriter<'_>, mut buffer: Value) -> Value {
    if let Some(unranked) = buffer.ty(rewriter).cast::<UnrankedMemRefType>(rewriter) {
        let element = BaseMemRefType::from(unranked).element_type(rewriter);
        let scalar = MemRefType::new(rewriter, &[], element, None, unranked.memory_space(rewriter));
        let start = Slice::with_unit_strides([Mixed::Static(0)].into(), List::new());
        buffer = ReinterpretCastOp::create(rewriter, buffer, &start, scalar).result(rewriter);
    }
    match buffer.ty(rewriter).cast::<MemRefType>(rewriter).and_then(|ty| ty.strides_and_offset(rewriter)) {
        Some(_) => ExtractStridedMetadataOp::builder(buffer).build(rewriter).base_buffer(rewriter),
        None => buffer,
    }
}
