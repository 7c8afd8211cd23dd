//! Which accesses to memory may meet.
//!
//! An access touches a few [`Place`]s, and two accesses may meet only if one touches the rival of a place of the
//! other. A table of places thus answers for any number of accesses at once.

use foldhash::HashMap;
use irdl_dialects::arith::SelectOp;
use irdl_dialects::memref::{DimOp, GetGlobalOp};
use irdl_dialects::memref_stream::{GenericOp, is_stream};
use irdl_ir::prelude::*;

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
    pub fn rival(self) -> Self {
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
            for buffer in untraced.chain(escaping_operands(ir, op)) {
                escapes.entry(origins.family(buffer)).or_insert(op);
            }
        }
        Self { origins, escapes }
    }

    /// What `op` touches through its operand `buffer`.
    pub fn places(&self, ir: &Ir, op: Op, buffer: Value) -> List<Place> {
        let mut places: List<Place> = match self.origins.of(buffer) {
            Some(origins) => origins.iter().map(|&origin| self.place_of(ir, origin)).collect(),
            None => [Place::AnyExposed].into(),
        };
        places.extend(self.is_exposed(ir, op, buffer).then_some(Place::Exposed));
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

    /// For each output, whether it is a memref that the op reaches through no other operand, nor in its payload.
    pub fn unshared_outputs(&self, ir: &Ir, generic: GenericOp) -> List<bool> {
        let buffers = generic.operands(ir).filter(|&operand| is_buffer(ir, operand));
        let by_operands = buffers.flat_map(|buffer| self.places(ir, *generic, buffer));
        let by_payload = generic.body(ir).walk::<Op>(ir).flat_map(|op| self.accesses(ir, op));
        let mut counts: HashMap<Place, usize> = HashMap::default();
        for place in by_operands.chain(by_payload.flat_map(|access| access.places)) {
            *counts.entry(place).or_default() += 1;
        }
        let is_unshared = |output: Value| {
            let own = self.places(ir, *generic, output);
            let is_only_own = |place: Place| {
                counts
                    .get(&place)
                    .is_none_or(|&count| count == own.iter().filter(|&&own| own == place).count())
            };
            own.iter().all(|place| is_only_own(place.rival()))
        };
        generic.outputs(ir).iter().map(|&output| is_buffer(ir, output) && is_unshared(output)).collect()
    }

    fn place_of(&self, ir: &Ir, origin: Value) -> Place {
        if let Some(global) = origin.defined_by::<GetGlobalOp>(ir) {
            return Place::Global(global.name(ir));
        }
        // A call or a load may give a global, or the buffer that another one gave.
        let is_fetched = self.origins.vaguest(origin) == Origin::Unknown
            && origin.owner(ir).is_some_and(|op| op.is_registered(ir));
        if is_fetched { Place::AnyExposed } else { Place::Buffer(origin) }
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

/// The buffers that `op` takes for some other purpose than to access them or to pass them on in plain sight.
fn escaping_operands(ir: &Ir, op: Op) -> List<Value> {
    let mut buffers: List<Value> = op.operands(ir).filter(|&operand| is_buffer(ir, operand)).collect();
    if buffers.is_empty() {
        return buffers;
    }
    let is_followed = op.is::<AnyViewLike>(ir)
        || op.is::<AnyBranch>(ir)
        || op.is::<AnyRegionBranch>(ir)
        || op.is::<SelectOp>(ir)
        || (op.has_trait::<Terminator>(ir)
            && op.parent(ir).is_some_and(|parent| parent.is::<AnyRegionBranch>(ir)));
    if is_followed || op.is::<DimOp>(ir) {
        return List::new();
    }
    let accessed: foldhash::HashSet<Value> =
        op.own_effects(ir).into_iter().flatten().filter_map(|effect| effect.on).collect();
    buffers.retain(|buffer| !accessed.contains(buffer));
    buffers
}
