//! Which accesses to memory may meet.
//!
//! ```text
//! memref.load %new[]    // touches Buffer(%new)
//! memref.load %arg[]    // touches Buffer(%arg) and Exposed
//! call @unknown()       // touches Exposed and AnyExposed, so it meets the second load, but not the first
//! ```
//!
//! An access touches a few [`Place`]s, which come from the [`Origins`] of its buffer. Two accesses may meet only if one
//! touches what a place of the other conflicts with. A table of places thus answers for any number of accesses at once.

use foldhash::HashMap;
use irdl_dialects::memref::GetGlobalOp;
use irdl_dialects::memref_stream::is_stream;
use irdl_ir::prelude::*;

use crate::buffer_flow::overlap::Overlap;
use crate::buffer_flow::{Origin, Origins, ViewFlow, is_buffer};

/// A part of memory.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Place {
    /// An allocation, an argument or a result of an unknown op. Distinct ones are taken not to alias.
    Buffer(Value),
    /// The global of this name.
    Global(StringAttr),
    /// Some buffer that code outside the function can reach.
    Exposed,
    /// Any buffer that code outside the function can reach.
    AnyExposed,
}

impl Place {
    /// What another access touches if it may meet one that touches this place.
    pub fn conflicting(self) -> Self {
        match self {
            Self::Exposed => Self::AnyExposed,
            Self::AnyExposed => Self::Exposed,
            named => named,
        }
    }
}

/// One thing that an op does to memory.
pub(super) struct Access {
    pub places: List<Place>,
    /// Whether the old contents may matter.
    pub may_read: bool,
}

impl Access {
    fn to_any_exposed(may_read: bool) -> Self {
        Self { places: [Place::Exposed, Place::AnyExposed].into(), may_read }
    }
}

/// Where each buffer comes from, and whether it gets out of sight. It is stale once an op is erased.
pub(super) struct Aliasing {
    origins: Origins,
    overlap: Overlap,
    /// For each family of buffers, the first op that may keep a reference to one.
    escapes: HashMap<Option<usize>, Op>,
}

impl Aliasing {
    pub fn new(ir: &Ir, root: Op) -> Self {
        let origins = ViewFlow::new(ir, root).origins();
        let mut escapes = HashMap::default();
        for op in root.walk::<Op>(ir) {
            let untraced =
                op.operands(ir).filter(|&value| is_buffer(ir, value) && origins.of(value).is_none());
            for buffer in untraced.chain(op.captures(ir).into_iter().map(|capture| capture.operand.value(ir)))
            {
                escapes.entry(origins.family(buffer)).or_insert(op);
            }
        }
        Self { origins, overlap: Overlap::new(ir, root, is_buffer, |_, _| false), escapes }
    }

    /// What `op` touches through its operand `buffer`.
    pub fn places(&self, ir: &Ir, op: Op, buffer: Value) -> List<Place> {
        let mut places: List<Place> = match self.origins.of(buffer) {
            Some(origins) => origins.iter().map(|&origin| self.place_of(ir, origin)).collect(),
            None => [Place::AnyExposed].into(),
        };
        if self.is_exposed(ir, op, buffer) {
            places.push(Place::Exposed);
        }
        places
    }

    /// What `op` itself does to memory. Streams do not count: the op that opens them accesses their memrefs.
    pub fn accesses(&self, ir: &Ir, op: Op) -> Vec<Access> {
        let Some(effects) = op.own_effects(ir) else { return vec![Access::to_any_exposed(true)] };
        let access = |effect: Effect| {
            let may_read = match effect.kind {
                EffectKind::Allocate | EffectKind::AllocateOnStack => return None,
                EffectKind::Write => false,
                // Even freeing may be part of moving the contents elsewhere.
                _ => true,
            };
            match effect.on {
                Some(value) if is_stream(ir, value) => None,
                Some(value) if is_buffer(ir, value) => {
                    Some(Access { places: self.places(ir, op, value), may_read })
                }
                _ => Some(Access::to_any_exposed(may_read)),
            }
        };
        effects.into_iter().filter_map(access).collect()
    }

    /// For each of `outputs`, whether it is a memref that `generic` reaches through no other operand, nor in its payload.
    pub fn unshared_outputs(&self, ir: &Ir, generic: Op, outputs: &[Value]) -> List<bool> {
        let buffers = generic.operands(ir).filter(|&operand| is_buffer(ir, operand));
        let by_operands = buffers.flat_map(|buffer| self.places(ir, generic, buffer));
        let by_payload = generic.walk::<Op>(ir).skip(1).flat_map(|op| self.accesses(ir, op));
        let mut counts: HashMap<Place, usize> = HashMap::default();
        for place in by_operands.chain(by_payload.flat_map(|access| access.places)) {
            *counts.entry(place).or_default() += 1;
        }
        let is_unshared = |output: Value| {
            let own = self.places(ir, generic, output);
            let is_only_own = |place: Place| {
                counts
                    .get(&place)
                    .is_none_or(|&count| count == own.iter().filter(|&&own| own == place).count())
            };
            own.iter().all(|place| is_only_own(place.conflicting()))
        };
        outputs.iter().map(|&output| is_buffer(ir, output) && is_unshared(output)).collect()
    }

    fn place_of(&self, ir: &Ir, origin: Value) -> Place {
        if let Some(global) = origin.defined_by::<GetGlobalOp>(ir) {
            return Place::Global(global.name(ir));
        }
        let may_be_any = match Origin::of(ir, origin) {
            Origin::Heap | Origin::Stack => false,
            Origin::Argument => !self.overlap.is_separate(ir, origin),
            // A call or a load may give a global, or the buffer that another one gave.
            Origin::Unknown => origin.owner(ir).is_some_and(|op| op.is_registered(ir)),
        };
        if may_be_any { Place::AnyExposed } else { Place::Buffer(origin) }
    }

    /// Whether code outside the function may know `buffer` by the time that `op` runs.
    fn is_exposed(&self, ir: &Ir, op: Op, buffer: Value) -> bool {
        let block = op.block(ir);
        let is_new_here =
            self.origins.of(buffer).is_some_and(|origins| origins == [buffer]) && buffer.block(ir) == block;
        let comes_later = |escape: Op| is_new_here && escape.block(ir) == block && op.is_before(ir, escape);
        self.origins.vaguest(buffer) >= Origin::Argument
            || self.escapes.get(&self.origins.family(buffer)).is_some_and(|&escape| !comes_later(escape))
    }
}
