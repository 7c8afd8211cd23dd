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
//! loop would run one stretch several times at once, so the buffers inside it stay out. If some sizes are dynamic, the
//! offsets are [formulas](stacking), which are computed before the arena is allocated.

mod early_sizes;
mod stacking;

use foldhash::HashMap;
use irdl_dialects::arith::ConstantOp;
use irdl_dialects::memref::{AllocOp, DeallocOp, ViewOp};
use irdl_ir::prelude::*;

use self::early_sizes::EarlySizes;
use self::stacking::stack;
use super::packing::{Item, Packing, lower_bound, pack};
use crate::buffer_flow::Escapes;
use crate::pipeline::profile::{element_bytes, static_bytes};
use crate::pipeline::temporaries::{Temporary, temporaries};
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
    let mut left_out = Vec::new();
    let mut early = EarlySizes::default();
    for temporary in temporaries(rw, &Placement::with_escapes(rw, *function, escapes)) {
        if !runs_alone(rw, temporary.alloc.into(), function) {
            continue;
        }
        let ty = temporary.alloc.memref_type(rw);
        if ty.layout(rw).is_some() {
            continue;
        }
        let bytes = if is_dynamic(rw, temporary) {
            let is_conditional = temporary.alloc.block(rw) != function.function_body(rw).entry(rw);
            let estimate = early.estimate(rw, temporary.alloc.memref(rw), is_conditional);
            if estimate.is_none() {
                let message = "this buffer stays out of the arena, since its size is not known when the function starts";
                left_out.push(Diagnostic::remark(message).at(temporary.alloc.location(rw)));
            }
            estimate.map(|bytes| bytes.min(MOST_BYTES))
        } else {
            static_bytes(rw, ty.into()).filter(|bytes| (1..=MOST_BYTES).contains(bytes))
        };
        let Some(bytes) = bytes else { continue };
        let index = *indices.entry(ty.memory_space(rw)).or_insert_with(|| {
            spaces.push((ty.memory_space(rw), Vec::new()));
            spaces.len() - 1
        });
        spaces[index].1.push((temporary, bytes));
    }
    // Only allocations and frees are looked up.
    let is_end = |(op, _): &(Op, usize)| op.result_count(rw) == 0 || op.is::<AllocOp>(rw);
    let positions: HashMap<Op, usize> = function.walk::<Op>(rw).zip(0..).filter(is_end).collect();
    let planned = spaces.into_iter().map(|(space, members)| plan(rw, function, space, &members, &positions));
    planned.chain(left_out).collect()
}

fn is_dynamic(ir: &Ir, temporary: Temporary) -> bool {
    temporary.alloc.operand_count(ir) > 0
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

/// Replaces `members`, each given with its size or an estimate of it, by views of one new arena.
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

    let last_free = members.iter().map(|(it, _)| it.free).max_by_key(|free| positions[free]);
    let (start, ends) = bounds(rw, function.function_body(rw), members[0].0.alloc.into(), last_free);
    rw.set_location(function.location(rw));
    rw.set_insertion_point(start);
    let allocate = |rw: &mut Rewriter<'_>, bytes: Mixed| {
        let (shape, sizes) = Mixed::split(&[bytes]);
        let ty = MemRefType::new(rw, &shape, Type::I8, None, space);
        AllocOp::builder(&sizes, &[]).alignment(Some(alignment as i64)).build_as(rw, ty).memref(rw)
    };
    let Layout { arena, offsets, description } = if members.iter().any(|&(it, _)| is_dynamic(rw, it)) {
        dynamic_layout(rw, members, &items, alignment, allocate)
    } else {
        static_layout(rw, &items, allocate)
    };
    for end in ends {
        rw.set_insertion_point(end);
        DeallocOp::builder(arena).build(rw);
    }
    for (&(Temporary { alloc, free }, _), offset) in members.iter().zip(offsets) {
        rw.position_before(alloc);
        let view = ViewOp::builder(arena, offset, &alloc.operands(rw).collect::<List<_>>())
            .build_as(rw, alloc.memref_type(rw));
        rw.erase_op(free);
        rw.replace_with(alloc, view);
    }
    Diagnostic::remark(description).at(function.location(rw))
}

/// An arena, and where each buffer starts in it.
struct Layout {
    arena: Value,
    offsets: Vec<Value>,
    description: String,
}

fn describe(bytes: impl std::fmt::Display, count: usize) -> String {
    format!("an arena of {bytes} bytes holds {count} {}", if count == 1 { "buffer" } else { "buffers" })
}

fn static_layout(
    rw: &mut Rewriter<'_>,
    items: &[Item],
    allocate: impl FnOnce(&mut Rewriter<'_>, Mixed) -> Value,
) -> Layout {
    let Packing { offsets, bytes } = pack(items);
    let arena = allocate(rw, Mixed::Static(bytes as i64));
    let mut constants = HashMap::default();
    let constant =
        |offset: u64| *constants.entry(offset).or_insert_with(|| ConstantOp::index(rw, offset as i64));
    let description =
        format!("{}; the lower bound is {} bytes", describe(bytes, items.len()), lower_bound(items));
    Layout { arena, offsets: offsets.into_iter().map(constant).collect(), description }
}

fn dynamic_layout(
    rw: &mut Rewriter<'_>,
    members: &[(Temporary, u64)],
    items: &[Item],
    alignment: u64,
    allocate: impl FnOnce(&mut Rewriter<'_>, Mixed) -> Value,
) -> Layout {
    let mut early = EarlySizes::default();
    let buffers: Vec<Value> = members.iter().map(|(it, _)| it.alloc.memref(rw)).collect();
    let sizes: Vec<_> = buffers.into_iter().map(|buffer| early.room_for(rw, buffer, alignment)).collect();
    let stacking = stack(items, &sizes, |long| early.abbreviate(rw, long));
    let bytes = early.compute_greatest(rw, &stacking.bytes);
    let arena = allocate(rw, bytes.into());
    let offsets = stacking.offsets.iter().map(|offset| early.compute_greatest(rw, offset)).collect();
    let bytes = stacking.bytes.display(|it| early.sizes.name(rw, it).unwrap_or_else(|| "?".to_owned()));
    Layout { arena, offsets, description: describe(bytes, items.len()) }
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
