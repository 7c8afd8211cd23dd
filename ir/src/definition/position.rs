//! The traits that relate an op to those around it.

use std::marker::PhantomData;

use super::traits::OpTrait;
use super::{OpDeclaration, Verified};
use crate::context::{Type, ensure};
use crate::storage::{Ir, Op};
use crate::support::List;
use crate::text::display_types;

/// The op stands in an `A`, at any depth.
pub struct Inside<A>(PhantomData<A>);

impl<A: OpDeclaration> OpTrait for Inside<A> {
    fn verify(op: Op, ir: &Ir) -> Verified {
        ensure!(op.enclosing::<A>(ir).is_some(), "must stand inside '{}'", A::NAMES.join("' or '"));
        Ok(())
    }
}

/// The op's operands have the types of the results of the op that it stands in.
pub struct YieldsParentResults;

impl OpTrait for YieldsParentResults {
    fn verify(op: Op, ir: &Ir) -> Verified {
        let Some(parent) = op.parent(ir) else { return Ok(()) };
        let yielded: List<Type> = op.operand_types(ir).collect();
        let results: List<Type> = parent.result_types(ir).collect();
        ensure!(
            yielded == results,
            "yields {}, but the results of '{}' are {}",
            display_types(ir, &yielded),
            parent.name(ir),
            display_types(ir, &results)
        );
        Ok(())
    }
}
