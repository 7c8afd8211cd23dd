//! Gives offsets to buffers whose sizes are formulas.
//!
//! ```text
//! a: 64 × n bytes    offset 0
//! b: 256 bytes       offset 0, since a is dead by then
//! c: 64 × n bytes    offset max(64 × n, 256), since it is live with both
//! ```
//!
//! A packing for the usual sizes only decides the order in which the buffers are stacked. Each then starts at or above the
//! end of every earlier one that is live with it, whatever the symbols are. So no two such buffers overlap.
//!
//! With many symbols, each offset would have a term for each buffer below it. So a long one becomes a symbol of its own.

use std::collections::BTreeMap;

use crate::pipeline::buffers::packing::{Item, pack};
use crate::pipeline::sizes::{Formula, Greatest};

pub(super) struct Stacking {
    pub offsets: Vec<Greatest>,
    pub bytes: Greatest,
}

/// `items` have the estimates of `sizes`, in which no symbol and no factor is negative. `abbreviate` gives a new symbol.
pub(super) fn stack(
    items: &[Item],
    sizes: &[Formula],
    mut abbreviate: impl FnMut(&Greatest) -> Formula,
) -> Stacking {
    let mut raise = |greatest: &mut Greatest, formula: Formula| {
        greatest.include(formula);
        if greatest.is_long() {
            greatest.candidates = vec![abbreviate(greatest)];
        }
    };
    let usual = pack(items).offsets;
    let mut order = Vec::from_iter(0..items.len());
    order.sort_by_key(|&index| usual[index]);
    let mut stacking =
        Stacking { offsets: vec![Greatest::default(); items.len()], bytes: Greatest::default() };
    // From each time to the next that is listed, the item that is on top.
    let mut tops: BTreeMap<usize, Option<usize>> = BTreeMap::from([(0, None)]);
    for index in order {
        let life = &items[index].life;
        for time in [life.start, life.end] {
            let top = tops.range(..=time).next_back().and_then(|(_, &top)| top);
            tops.insert(time, top);
        }
        let covered: Vec<usize> = tops.range(life.clone()).map(|(&time, _)| time).collect();
        let mut offset = Greatest::default();
        offset.include(Formula::default());
        for below in covered.iter().filter_map(|time| tops.remove(time)?) {
            for start in &stacking.offsets[below].candidates {
                raise(&mut offset, start.clone().plus(&sizes[below]));
            }
        }
        tops.insert(life.start, Some(index));
        for start in &offset.candidates {
            raise(&mut stacking.bytes, start.clone().plus(&sizes[index]));
        }
        stacking.offsets[index] = offset;
    }
    stacking
}
