//! What the dialects share to say what their ops do when they run.

use irdl_ir::interpreter::{Datum, Executed, Machine, View, for_each_index};
use irdl_ir::prelude::*;

use crate::mixed::Mixed;

/// Declares `MEANINGS`, the models that [`add_dialects`](crate::add_dialects) gives to the interpreter.
macro_rules! meanings {
    ($($interface:ident: $($op:ty),+;)+) => {
        irdl_ir::models! {
            /// What the dialect's ops do when they run, for [`Context::add_meanings`].
            pub const MEANINGS = { $($interface: $($op),+;)+ }
        }
    };
}

/// The expression for the member of a family that `op` is. Without one, the function returns `None`.
macro_rules! by_member {
    ($op:expr, $ir:expr, { $($member:ty => $value:expr,)+ }) => {
        $(if $op.is::<$member>($ir) { $value } else)+ { return None }
    };
}

/// Gives a meaning to ops that change nothing that a program can see.
macro_rules! does_nothing {
    ($($op:ty),+) => {$(
        impl irdl_ir::interpreter::Execute for $op {
            fn execute(self, _: &Ir, _: &mut Machine<'_>) -> Executed {
                Ok(())
            }
        }
    )+};
}

pub(crate) use {by_member, does_nothing, meanings};

/// The numbers that `items` stand for now.
pub fn numbers(machine: &Machine<'_>, items: &[Mixed]) -> Executed<List<i64>> {
    let number = |item: &Mixed| match *item {
        Mixed::Static(number) => Ok(number),
        Mixed::Dynamic(value) => machine.integer(value),
    };
    items.iter().map(number).collect()
}

/// The offsets, sizes and strides that `slice` stands for now.
#[cfg(any(feature = "memref", feature = "tensor"))]
pub fn slice_numbers(machine: &Machine<'_>, slice: &crate::slice::Slice) -> Executed<[List<i64>; 3]> {
    Ok([
        numbers(machine, &slice.offsets)?,
        numbers(machine, &slice.sizes)?,
        numbers(machine, &slice.strides)?,
    ])
}

/// Gives `result` an array or a memref, unless its type states other sizes or another layout.
pub fn give_checked(machine: &mut Machine<'_>, datum: impl Into<Datum>, result: Value) -> Executed {
    let datum = datum.into();
    machine.check_type(&datum, result.ty(machine.ir()))?;
    machine.set(result, datum);
    Ok(())
}

/// Gives the size of `source` in the dimension `index`.
pub fn give_size(machine: &mut Machine<'_>, source: Value, index: Value) -> Executed {
    let shape = machine.shape(source)?;
    let index = machine.integer(index)?;
    let Some(&size) = usize::try_from(index).ok().and_then(|index| shape.get(index)) else {
        return Err(Diagnostic::error(format!("asks for dimension {index} of the shape {shape:?}")));
    };
    machine.give(size)
}

/// The product of the sizes in each group of dimensions.
pub fn collapsed_shape(shape: &[i64], groups: &[List<i64>]) -> List<i64> {
    let product =
        |group: &List<i64>| group.iter().fold(1i64, |size, &at| size.saturating_mul(shape[at as usize]));
    groups.iter().map(product).collect()
}

/// Refuses an expansion of `source` whose sizes do not multiply to it.
pub fn check_expansion(source: &[i64], groups: &[List<i64>], expanded: &[i64]) -> Executed {
    ensure!(
        *collapsed_shape(expanded, groups) == *source,
        "cannot make the shape {expanded:?} of the shape {source:?}"
    );
    Ok(())
}

/// Calls `visit` with the induction variables of each iteration.
pub fn for_each_iteration(
    [starts, ends, steps]: &[List<i64>; 3],
    visit: &mut dyn FnMut(List<Datum>) -> Executed,
) -> Executed {
    ensure!(steps.iter().all(|&step| step > 0), "has the steps {steps:?}, which are not all positive");
    // The distance between two bounds may not fit, though each variable does.
    let count = |at: usize| ends[at].max(starts[at]).abs_diff(starts[at]).div_ceil(steps[at] as u64);
    let counts: List<i64> = (0..steps.len()).map(|at| count(at).try_into().unwrap_or(i64::MAX)).collect();
    for_each_index(&counts, &mut |index| {
        let variable = |at: usize| starts[at].wrapping_add(index[at].wrapping_mul(steps[at]));
        visit((0..index.len()).map(|at| variable(at).into()).collect())
    })
}

/// The results of `map` for these dimensions and symbols.
pub fn evaluate(cx: &Context, map: AffineMap, inputs: &[i64]) -> Executed<List<i64>> {
    let results = inputs
        .split_at_checked(map.dim_count(cx))
        .and_then(|(dims, symbols)| map.evaluate(cx, dims, symbols));
    results.ok_or_else(|| Diagnostic::error(format!("has a map without a value at {inputs:?}")))
}

/// The block of `shape` that starts at `start` in the last dimensions of `view`.
pub fn block(view: &View, start: &[i64], shape: &[i64]) -> Executed<View> {
    let rank = start.len();
    let ones = List::from_iter(start.iter().map(|_| 1));
    let leading = rank.saturating_sub(shape.len());
    let part = view.slice(start, &[&ones[..leading], shape].concat(), &ones)?;
    part.with_layout(part.layout().select(leading..rank))
}

/// Gives the vector at `start` in a memref of its elements, or of such vectors.
pub fn load_vector(machine: &mut Machine<'_>, memref: Value, start: &[i64], ty: VectorType) -> Executed {
    let view = machine.view(memref)?;
    let vector = if view.element_type() == ty.into() {
        machine.load(&view, start)?
    } else {
        machine.snapshot(&block(&view, start, ty.shape(machine.ir()))?)?.into()
    };
    machine.give(vector)
}

/// The reverse of [`load_vector`].
pub fn store_vector(machine: &mut Machine<'_>, memref: Value, start: &[i64], vector: Value) -> Executed {
    let view = machine.view(memref)?;
    if view.element_type() == vector.ty(machine.ir()) {
        return machine.store(&view, start, machine.get(vector).clone());
    }
    let vector = machine.view(vector)?;
    block(&view, start, vector.shape())?.copy_from(&vector)
}
