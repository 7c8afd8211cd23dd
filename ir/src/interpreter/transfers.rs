//! DMA transfers, which are in flight from their start until the program waits for them.
//!
//! The elements are copied at the start. No program can tell, because until the wait it is an error to touch the
//! target, to write the source, or to free either.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::data::{Access, View};
use super::{Executed, Machine, Placement};
use crate::context::ensure;

/// The transfers in flight, oldest first, by the address of their tag.
pub type Transfers = HashMap<u64, VecDeque<Transfer>>;

pub struct Transfer {
    source: View,
    target: View,
}

impl Transfer {
    fn finish(self) {
        for (view, access) in [(self.source, Access::Read), (self.target, Access::Write)] {
            view.for_each_run(&mut |run| view.buffer().locks.unlock(run, access));
        }
    }
}

fn tag_address(tag: &View, indices: &[i64]) -> Executed<u64> {
    Ok(tag.buffer_address() + tag.locate(indices, Access::Read)? as u64)
}

impl Machine<'_> {
    /// Starts to copy `source` to `target`. The element of `tag` at `tag_indices` identifies the transfer.
    pub fn start_transfer(
        &mut self,
        source: View,
        target: View,
        tag: &View,
        tag_indices: &[i64],
    ) -> Executed {
        let address = tag_address(tag, tag_indices)?;
        target.copy_from(&source)?;
        self.count_copy(&target);
        let location = self.location();
        for (view, access) in [(&source, Access::Read), (&target, Access::Write)] {
            // The source is locked by now, so this also refuses a target that overlaps it.
            view.check_all(access)?;
            view.for_each_run(&mut |run| view.buffer().locks.lock(run, access, location));
        }
        self.transfers.entry(address).or_default().push_back(Transfer { source, target });
        Ok(())
    }

    /// Ends the oldest transfers with this tag, until they have moved `count` elements.
    pub fn await_transfers(&mut self, tag: &View, tag_indices: &[i64], count: u64) -> Executed {
        let queue = self.transfers.entry(tag_address(tag, tag_indices)?).or_default();
        // With a tag from outside, the transfer may have started before this run did.
        let is_local = matches!(tag.buffer().placement, Some(Placement::Heap | Placement::Stack));
        ensure!(!queue.is_empty() || !is_local, "waits for a transfer that is not in flight");
        let mut moved = 0;
        while let Some(transfer) = queue.pop_front() {
            moved += transfer.target.layout().element_count();
            transfer.finish();
            if moved >= count {
                break;
            }
        }
        Ok(())
    }

    /// Ends all transfers, as whoever started the run would before looking at its results.
    pub(super) fn finish_transfers(&mut self) {
        for (_, queue) in self.transfers.drain() {
            queue.into_iter().for_each(Transfer::finish);
        }
    }
}
