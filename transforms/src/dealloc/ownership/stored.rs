//! Keeping a buffer that is stored in another memref for as long as it can be loaded from there.

use foldhash::{HashMap, HashSet};
use irdl_ir::prelude::*;

use super::MANUAL_DEALLOCATION;
use super::frees::is_acquired;
use crate::buffer_flow::{Origin, Origins, stored_buffers};

/// For each block, the buffers that count as live at its start though no op uses them any more.
pub(super) type Pinned = HashMap<Block, Vec<Value>>;

/// Makes each buffer that `ops` store live until its region ends, or fails if that may not be long enough.
pub(super) fn pin(
    ir: &Ir,
    ops: &[Op],
    origins: &Origins,
    unmanaged: &HashSet<Value>,
) -> Result<Pinned, Diagnostic> {
    let mut pins = Pins {
        ir,
        origins,
        dominance: Dominance::new(),
        reaches: HashMap::default(),
        lasting: HashMap::default(),
        pinned: Pinned::default(),
    };
    for &op in ops {
        for (operand, container) in stored_buffers(ir, op) {
            let buffer = operand.value(ir);
            let owned = origins.of(buffer).map(|mut listed| {
                listed.retain(|&origin| is_acquired(ir, origin) && !unmanaged.contains(&origin));
                listed
            });
            let is_safe = owned.as_ref().is_some_and(|owned| owned.is_empty())
                || pins.keep(origins.base(buffer), container)
                || owned.is_some_and(|owned| owned.into_iter().all(|origin| pins.keep(origin, container)));
            if !is_safe {
                return Err(op
                    .error(
                        ir,
                        "stores a buffer in a memref that may outlive it, so it is unknown when to free it",
                    )
                    .help(format!(
                        "mark the allocation with `{MANUAL_DEALLOCATION}`, and free it yourself"
                    )));
            }
        }
    }
    Ok(pins.pinned)
}

/// How far the contents of a memref can get.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    /// They are used only in the block of the buffer that is stored.
    Block,
    /// They are used only in that block's region.
    Region,
    Beyond,
}

struct Pins<'a> {
    ir: &'a Ir,
    origins: &'a Origins,
    dominance: Dominance,
    reaches: HashMap<(Value, Block), Reach>,
    /// Whether each buffer could be made to last until its region ends.
    lasting: HashMap<Value, bool>,
    pinned: Pinned,
}

impl Pins<'_> {
    /// Whether `buffer` lives as long as `container`, or can be made to.
    fn keep(&mut self, buffer: Value, container: Value) -> bool {
        let is_local = self.origins.vaguest(container) <= Origin::Stack;
        let (Some(home), Some(allocations), true) =
            (buffer.block(self.ir), self.origins.of(container), is_local)
        else {
            return false;
        };
        allocations.into_iter().all(|allocation| {
            let reach = self.reaches.entry((allocation, home));
            match *reach.or_insert_with(|| reach_of(self.ir, self.origins, allocation, home)) {
                Reach::Block => true,
                Reach::Region => self.last_to_end(buffer, home),
                Reach::Beyond => false,
            }
        })
    }

    /// That takes a name for the buffer in every later block, so `home` must dominate those and run only once.
    fn last_to_end(&mut self, buffer: Value, home: Block) -> bool {
        *self.lasting.entry(buffer).or_insert_with(|| {
            let mut later = vec![home];
            let mut seen = HashSet::default();
            let mut visited = 0;
            while let Some(&block) = later.get(visited) {
                later.extend(block.successors(self.ir).filter(|&next| seen.insert(next)));
                visited += 1;
            }
            let can_last = !seen.contains(&home)
                && later.iter().all(|&block| self.dominance.block_dominates(self.ir, home, block));
            if can_last {
                seen.into_iter().for_each(|block| self.pinned.entry(block).or_default().push(buffer));
            }
            can_last
        })
    }
}

fn reach_of(ir: &Ir, origins: &Origins, container: Value, home: Block) -> Reach {
    let Some(region) = home.region(ir) else { return Reach::Beyond };
    let mut reach = Reach::Block;
    let contents = |value: Value| value.ty(ir).cast::<BaseMemRefType>(ir).map(|ty| ty.element_type(ir));
    let holds_the_same = |value: Value| contents(value) == contents(container);
    for alias in origins.flow().derived(container).into_iter().filter(|&alias| holds_the_same(alias)) {
        if !alias.region(ir).is_some_and(|own| region.contains(ir, own)) {
            return Reach::Beyond;
        }
        for user in alias.users(ir) {
            let ends_block = user.has_trait::<Terminator>(ir) && user.parent_region(ir) == Some(region);
            let only_passes = user.has_trait::<Terminator>(ir) || user.has_trait::<NoEffects>(ir);
            // A copy of the contents is as good as the container.
            let may_copy =
                !only_passes && user.operands(ir).any(|other| other != alias && holds_the_same(other));
            let is_stored = stored_buffers(ir, user).iter().any(|(operand, _)| operand.value(ir) == alias);
            let is_cloned =
                !only_passes && !user.is::<AnyRegionBranch>(ir) && user.result_values(ir).any(holds_the_same);
            if may_copy || is_stored || is_cloned || (ends_block && user.successors(ir).len() == 0) {
                return Reach::Beyond;
            }
            if ends_block || user.ancestor_in(ir, region).and_then(|op| op.block(ir)) != Some(home) {
                reach = Reach::Region;
            }
        }
    }
    reach
}
