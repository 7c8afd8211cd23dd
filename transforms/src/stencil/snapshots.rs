//! Remembers how far a field is known to stay as it was when it was loaded.
//!
//! Each stencil of a long chain may read the same load. Searching from that load to each of them would take quadratic
//! time, so a search goes on where the last one has stopped. That is sound as long as no write of the field moves into
//! the part that was searched, and only [`Snapshots::note_earlier_writes`] tells of a write that moves.

use irdl_dialects::stencil::LoadOp;
use irdl_ir::prelude::*;

use super::aliasing::Aliasing;

/// Each write that moves is compared with all that are remembered, so those are few.
const MOST_REMEMBERED: usize = 16;

#[derive(Default)]
pub(super) struct Snapshots(Vec<Search>);

struct Search {
    load: LoadOp,
    /// The last op that is known to leave the field alone, as do all between the load and this one.
    reached: Op,
}

impl Snapshots {
    /// Whether no op after `load`, up to and with `last`, may change its field. The two stand in one block.
    pub fn holds_through(&mut self, ir: &Ir, aliasing: &Aliasing, load: LoadOp, last: Op) -> bool {
        self.0.retain(|search| search.load.is_alive(ir) && search.reached.is_alive(ir));
        let earlier = self.0.iter().position(|search| *search.load == *load);
        let mut reached = earlier.map_or(*load, |index| self.0.remove(index).reached);
        while reached.is_before(ir, last)
            && let Some(next) = reached.next_op(ir)
            && !aliasing.may_change(ir, next, load.field(ir))
        {
            reached = next;
        }
        if load.res(ir).single_use(ir).is_none() {
            if self.0.len() == MOST_REMEMBERED {
                self.0.remove(0);
            }
            self.0.push(Search { load, reached });
        }
        !reached.is_before(ir, last)
    }

    /// Takes note that `writer` has the place of `old`, and makes writes that came later before.
    pub fn note_earlier_writes(&mut self, ir: &Ir, aliasing: &Aliasing, old: Op, writer: Op) {
        self.0.retain(|search| {
            search.load.is_alive(ir) && !aliasing.may_change(ir, writer, search.load.field(ir))
        });
        for search in self.0.iter_mut().filter(|search| search.reached == old) {
            search.reached = writer;
        }
    }
}
