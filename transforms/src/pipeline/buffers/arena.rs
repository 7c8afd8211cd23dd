//! Puts the temporaries of a function into one allocation.
//!
//! ```text
//! %arena = memref.alloc() : memref<128xi8>
//! %a = memref.view %arena[0]     // was an allocation, and so was %b
//! %b = memref.view %arena[64]    // 0 if %a is dead by now
//! ```
//!
//! A temporary lives from its allocation to its free, both in one block, and nothing captures it. So two can be live
//! together only if those stretches of the text overlap, and the packing gives such a pair different bytes. A parallel
//! loop would run one stretch several times at once, so the buffers inside it stay out.

use foldhash::HashMap;
use irdl_dialects::arith::ConstantOp;
use irdl_dialects::memref::{AllocOp, DeallocOp, ViewOp};
use irdl_ir::prelude::*;

use super::packing::{Item, Packing, lower_bound, pack};
use super::{Temporary, temporaries};
use crate::buffer_flow::Escapes;
use crate::pipeline::profile::{element_bytes, static_bytes};
use crate::placement::Placement;

/// A larger buffer stays on its own, so that no sum of sizes overflows.
const MOST_BYTES: u64 = 1 << 38;
/// What `malloc` promises, and so what a program may count on.
const LEAST_ALIGNMENT: u64 = 16;

/// Makes one arena for each memory space, and returns a remark on each.
pub(in crate::pipeline) fn plan_arenas(
    rw: &mut Rewriter<'_>,
    function: AnyFunctionLike,
    escapes: &Escapes,
) -> Vec<Diagnostic> {
    let mut spaces: Vec<(Option<Attribute>, Vec<_>)> = Vec::new();
    let mut indices = HashMap::default();
    for temporary in temporaries(rw, &Placement::with_escapes(rw, *function, escapes)) {
        if !runs_alone(rw, temporary.alloc.into(), function) {
            continue;
        }
        let ty = temporary.alloc.memref_type(rw);
        let Some(bytes) = exact_bytes(rw, ty) else { continue };
        let index = *indices.entry(ty.memory_space(rw)).or_insert_with(|| {
            spaces.push((ty.memory_space(rw), Vec::new()));
            spaces.len() - 1
        });
        spaces[index].1.push((temporary, bytes));
    }
    // Only allocations and frees are looked up.
    let is_end = |(op, _): &(Op, usize)| op.result_count(rw) == 0 || op.is::<AllocOp>(rw);
    let positions: HashMap<Op, usize> = function.walk::<Op>(rw).zip(0..).filter(is_end).collect();
    spaces.into_iter().map(|(space, members)| plan(rw, function, space, &members, &positions)).collect()
}

fn exact_bytes(cx: &Context, ty: MemRefType) -> Option<u64> {
    let bytes = static_bytes(cx, ty.into())?;
    (ty.layout(cx).is_none() && (1..=MOST_BYTES).contains(&bytes)).then_some(bytes)
}

/// Whether no two runs of `op` overlap in one call of `function`.
fn runs_alone(ir: &Ir, op: Op, function: AnyFunctionLike) -> bool {
    op.ancestors(ir).take_while(|&holder| holder != *function).all(|holder| {
        !holder.has_trait::<IsolatedFromAbove>(ir)
            && holder.cast::<AnyRegionBranch>(ir).is_some_and(|holder| !holder.is_parallel(ir))
    })
}

fn alignment_of(ir: &Ir, alloc: AllocOp) -> u64 {
    let natural = element_bytes(ir, alloc.memref_type(ir).element_type(ir)).unwrap_or(1).next_power_of_two();
    alloc.alignment(ir).map_or(LEAST_ALIGNMENT, |stated| stated as u64).max(natural).min(MOST_BYTES)
}

/// Replaces `members`, each given with its size, by views of one new arena.
fn plan(
    rw: &mut Rewriter<'_>,
    function: AnyFunctionLike,
    space: Option<Attribute>,
    members: &[(Temporary, u64)],
    positions: &HashMap<Op, usize>,
) -> Diagnostic {
    let alignment =
        members.iter().map(|(it, _)| alignment_of(rw, it.alloc)).max().unwrap_or(1).next_power_of_two();
    let item = |&(it, bytes): &(Temporary, u64)| Item {
        life: positions[&it.alloc.into()]..positions[&it.free],
        bytes: bytes.next_multiple_of(alignment),
    };
    let items: Vec<Item> = members.iter().map(item).collect();
    let Packing { offsets, bytes } = pack(&items);

    let last_free = members.iter().map(|(it, _)| it.free).max_by_key(|free| positions[free]);
    let (start, ends) = bounds(rw, function.function_body(rw), members[0].0.alloc.into(), last_free);
    rw.set_location(function.location(rw));
    rw.set_insertion_point(start);
    let ty = MemRefType::new(rw, &[bytes as i64], Type::I8, None, space);
    let arena = AllocOp::builder(&[], &[]).alignment(Some(alignment as i64)).build_as(rw, ty).memref(rw);
    let mut shifts = HashMap::default();
    for &offset in &offsets {
        shifts.entry(offset).or_insert_with(|| ConstantOp::index(rw, offset as i64));
    }
    for end in ends {
        rw.set_insertion_point(end);
        DeallocOp::builder(arena).build(rw);
    }
    for (&(Temporary { alloc, free }, _), offset) in members.iter().zip(offsets) {
        rw.position_before(alloc);
        let view = ViewOp::builder(arena, shifts[&offset], &[]).build_as(rw, alloc.memref_type(rw));
        rw.erase_op(free);
        rw.replace_with(alloc, view);
    }

    let count = items.len();
    let least = lower_bound(&items);
    let buffers = if count == 1 { "buffer" } else { "buffers" };
    let message =
        format!("an arena of {bytes} bytes holds {count} {buffers}; the lower bound is {least} bytes");
    Diagnostic::remark(message).at(function.location(rw))
}

/// Where the arena is allocated, and where it is freed: around its uses, or else around the whole body.
fn bounds(ir: &Ir, body: Region, first: Op, last: Option<Op>) -> (InsertionPoint, Vec<InsertionPoint>) {
    if body.single_block(ir).is_some()
        && let Some((first, last)) =
            first.ancestor_in(ir, body).zip(last.and_then(|it| it.ancestor_in(ir, body)))
    {
        return (InsertionPoint::Before(first), vec![InsertionPoint::after(ir, last)]);
    }
    let exits =
        body.blocks(ir).filter_map(|block| block.last_op(ir)).filter(|op| op.successors(ir).len() == 0);
    let start =
        body.entry(ir).map_or(InsertionPoint::Before(first), |entry| InsertionPoint::start(ir, entry));
    (start, exits.map(InsertionPoint::Before).collect())
}
