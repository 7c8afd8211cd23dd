//! `stencil-bufferize`: stencils read and write fields directly, wherever that computes the same.
//!
//! ```text
//! %t = stencil.load %in   %r = stencil.apply(%t)   stencil.store %r to %out    // before
//! stencil.apply(%in) outs(%out)                                                // after
//! ```
//!
//! A load takes a snapshot, and a store happens after the whole stencil. So reading in place is sound if nothing writes
//! the field between the load and the last reader, that reader included. Writing in place is sound if nothing touches
//! the field from the stencil up to the store, the stencil included.

use std::cell::RefCell;
use std::rc::Rc;

use irdl_dialects::stencil::*;
use irdl_ir::prelude::*;

use super::aliasing::Aliasing;
use super::edit::{redirect, redirect_all, state_domain};
use super::shapes::unknown_bounds;
use super::snapshots::Snapshots;

/// Folds loads, stores, buffers and combines into the stencils beside them. It needs `shape-inference` first.
#[irdl_pass(name = "stencil-bufferize")]
#[non_exhaustive]
pub struct StencilBufferizePass;

impl Pass for StencilBufferizePass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        let aliasing = Aliasing::new(rewriter, op);
        patterns(&aliasing).apply(op, rewriter)?;
        match op.walk::<ApplyOp>(rewriter).find(|apply| apply.domain(rewriter).is_none()) {
            Some(apply) => Err(unknown_bounds(rewriter, *apply)),
            None => Ok(()),
        }
    }
}

pub(super) fn patterns(aliasing: &Aliasing) -> PatternSet<'_> {
    let for_reads = Rc::new(RefCell::new(Snapshots::default()));
    let for_writes = Rc::clone(&for_reads);
    let mut patterns = PatternSet::new();
    patterns
        .add_fn(drop_unused_results)
        .add_fn(drop_unneeded_inputs)
        .add_fn(drop_unneeded_sides)
        .add_fn(read_from_fields)
        .add_fn(move |buffer: BufferOp, rewriter: &mut Rewriter<'_>| {
            read_in_place(buffer, rewriter, aliasing, &mut for_reads.borrow_mut())
        })
        .add_fn(allocate_buffer)
        .add_fn(store_parts)
        .add_fn(move |apply: ApplyOp, rewriter: &mut Rewriter<'_>| {
            write_in_place(apply, rewriter, aliasing, &mut for_writes.borrow_mut())
        });
    patterns
}

/// A temp of which no point is needed gets no bounds, so it cannot be computed and has to die.
fn drop_unneeded_inputs(apply: ApplyOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let mut inputs = apply.inputs(rewriter).into_iter();
    if !inputs.any(|(input, argument)| !argument.is_used(rewriter) && lacks_bounds(rewriter, input)) {
        return None;
    }
    drop_unused_arguments(apply, rewriter)
}

/// Likewise where all of a combined temp is on one side of the plane.
fn drop_unneeded_sides(combine: CombineOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let (unneeded, needed) = combine.results(ir).into_iter().find_map(|result| {
        let [(needed, _)] = *combine.parts(ir, result, bounds_of(ir, result)?) else { return None };
        let mut sides = combine.sides(ir, result.index(ir)).into_iter().flatten();
        let unneeded =
            sides.find(|side| side.value(ir) != needed.value(ir) && lacks_bounds(ir, side.value(ir)))?;
        Some((unneeded, needed.value(ir)))
    })?;
    rewriter.set_operand(unneeded, needed);
    Some(())
}

fn lacks_bounds(ir: &Ir, value: Value) -> bool {
    Grid::of(ir, value).is_some_and(|grid| grid.bounds.is_none())
}

/// `apply(temp)` becomes `apply(buffer(temp))`, where the buffer is a field.
fn read_from_fields(apply: ApplyOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let mut has_changed = false;
    for (operand, (input, argument)) in apply.args_uses(rewriter).zip(apply.inputs(rewriter)) {
        let is_access = |user: Op| user.is::<AccessOp>(rewriter) || user.is::<DynAccessOp>(rewriter);
        if let Some(temp) = input.ty(rewriter).cast::<TempType>(rewriter)
            && argument.users(rewriter).all(is_access)
        {
            let buffer = BufferOp::builder(input).build_as(rewriter, temp.grid(rewriter).field(rewriter));
            redirect(rewriter, operand, buffer.res(rewriter));
            has_changed = true;
        }
    }
    if !has_changed {
        return None;
    }
    state_domain(apply, rewriter);
    Some(())
}

/// `buffer(load(field))` becomes `field`, if that stays unchanged for as long as the buffer is read.
fn read_in_place(
    buffer: BufferOp,
    rewriter: &mut Rewriter<'_>,
    aliasing: &Aliasing,
    snapshots: &mut Snapshots,
) -> Matched {
    let ir: &Ir = rewriter;
    let load: LoadOp = buffer.temp(ir).defined_by(ir)?;
    let field = load.field(ir);
    let copy = buffer.res(ir);
    if !is_only_read(ir, copy) || load.field_type(ir).element(ir) != load.res_type(ir).element(ir) {
        return None;
    }
    let last = last_of(ir, *load, copy.users(ir))?;
    if !snapshots.holds_through(ir, aliasing, load, last) {
        return None;
    }
    redirect_all(rewriter, copy, field);
    rewriter.erase_op(buffer);
    Some(())
}

/// A buffer between temps becomes a store to a new field, and a load from that.
fn allocate_buffer(buffer: BufferOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let temp_type: TempType = buffer.res(rewriter).ty(rewriter).cast(rewriter)?;
    let bounds = temp_type.bounds(rewriter)?;
    let field_type = temp_type.grid(rewriter).field(rewriter);
    let start = InsertionPoint::start(rewriter, buffer.block(rewriter)?);
    let field =
        rewriter.at(start, |rewriter| AllocOp::builder().build_as(rewriter, field_type)).field(rewriter);
    StoreOp::builder(buffer.temp(rewriter), field, bounds).build(rewriter);
    let load = LoadOp::builder(field).build_as(rewriter, temp_type);
    rewriter.replace_with(buffer, load);
    Some(())
}

/// `store(combine(lower, upper))` becomes a store of each side.
fn store_parts(store: StoreOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let temp = store.temp(rewriter);
    let field = store.field(rewriter);
    let combine: CombineOp = temp.defined_by(rewriter)?;
    for (side, part) in combine.parts(rewriter, temp, store.points(rewriter)) {
        StoreOp::builder(side.value(rewriter), field, part.to_attribute(rewriter)).build(rewriter);
    }
    rewriter.erase_op(store);
    Some(())
}

/// A stencil whose results are all stored writes to their fields itself. Other users load from those.
fn write_in_place(
    apply: ApplyOp,
    rewriter: &mut Rewriter<'_>,
    aliasing: &Aliasing,
    snapshots: &mut Snapshots,
) -> Matched {
    let ir: &Ir = rewriter;
    let results = apply.res(rewriter);
    let store_of = |result: &Value| {
        result
            .users(ir)
            .filter_map(|user| user.cast(ir))
            .find(|&store| can_absorb(ir, apply, store, aliasing))
    };
    let stores: List<StoreOp> = results.iter().map(store_of).collect::<Option<_>>()?;
    if stores.is_empty() {
        return None;
    }
    let fields: List<Value> = stores.iter().map(|store| store.field(ir)).collect();
    state_domain(apply, rewriter);
    let writer = apply.rebuild(rewriter, &[], &fields);
    snapshots.note_earlier_writes(rewriter, aliasing, *apply, *writer);
    for ((result, store), field) in results.into_iter().zip(stores).zip(fields) {
        rewriter.erase_op(store);
        if result.is_used(rewriter) {
            let load = LoadOp::builder(field).build_as(rewriter, result.ty(rewriter));
            rewriter.replace_all_uses(result, load.res(rewriter));
        }
    }
    rewriter.erase_op(apply);
    Some(())
}

/// Whether `apply` would write just the points that `store` does, and nothing could tell that it is earlier.
fn can_absorb(ir: &Ir, apply: ApplyOp, store: StoreOp, aliasing: &Aliasing) -> bool {
    let temp = store.temp(ir);
    let field = store.field(ir);
    let bounds = store.points(ir);
    let can_load_back = bounds_of(ir, field).is_some_and(|field| field.contains(bounds))
        && bounds_of(ir, temp) == Some(bounds);
    let is_obstacle = |op: Op| field.defining_op(ir) == Some(op) || aliasing.may_touch(ir, op, field);
    apply.domain(ir) == Some(bounds)
        && store.field_type(ir).element(ir) == store.temp_type(ir).element(ir)
        && (temp.single_use(ir).is_some() || can_load_back)
        && store.block(ir) == apply.block(ir)
        && !between(ir, *apply, *store).chain([*apply]).any(is_obstacle)
}

/// Whether `field` is a field that is only an input of stencils.
pub(super) fn is_only_read(ir: &Ir, field: Value) -> bool {
    let is_input = |operand: Use| operand.op().cast::<ApplyOp>(ir)?.argument_for(ir, operand);
    field.ty(ir).is::<FieldType>(ir) && field.uses(ir).all(|operand| is_input(operand).is_some())
}

/// The last op of the block of `first` that is or holds one of `ops`, unless one is outside that block.
pub(super) fn last_of(ir: &Ir, first: Op, ops: impl IntoIterator<Item = Op>) -> Option<Op> {
    let region = first.parent_region(ir)?;
    ops.into_iter().try_fold(first, |last, op| {
        let op = op.ancestor_in(ir, region).filter(|op| op.block(ir) == first.block(ir))?;
        Some(if last.is_before(ir, op) { op } else { last })
    })
}

fn between(ir: &Ir, first: Op, last: Op) -> impl Iterator<Item = Op> {
    std::iter::successors(first.next_op(ir), |op| op.next_op(ir)).take_while(move |&op| op != last)
}
