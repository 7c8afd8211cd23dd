//! What the dialects share to say what their ops do when they run.

use irdl_ir::interpreter::{Datum, Executed, Machine};
use irdl_ir::prelude::*;

use crate::mixed::Mixed;

/// Declares `MEANINGS`, the models that [`add_dialects`](crate::add_dialects) gives to the interpreter.
macro_rules! meanings {
    ($($interface:ident: $($op:ty),+;)+) => {
        /// What the dialect's ops do when they run, for [`Context::add_meanings`].
        pub const MEANINGS: &[irdl_ir::InterfaceModel] =
            &[$($(<$op as irdl_ir::interpreter::$interface>::MODEL),+),+];
    };
}

/// The expression for the member of a family that `op` is. Without one, the function returns `None`.
macro_rules! by_member {
    ($op:expr, $ir:expr, { $($member:ty => $value:expr,)+ }) => {
        $(if $op.is::<$member>($ir) { $value } else)+ { return None }
    };
}

pub(crate) use {by_member, meanings};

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
    machine.check_type(&datum, result.ty(machine.ir())).map(|()| machine.set(result, datum))
}

/// Gives the size of `source` in the dimension `index`.
pub fn give_size(machine: &mut Machine<'_>, source: Value, index: Value) -> Executed {
    let (shape, index) = (machine.shape(source)?, machine.integer(index)?);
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
