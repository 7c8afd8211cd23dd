//! The traits through which generated code reaches a user's constraint, op trait or dialect member.
//!
//! The compiler is told not to explain their implementations. So a type that does not fit gets the
//! same short error at every use, and the compiler shows that once.

use std::marker::PhantomData;

use crate::definition::constraints::{Constraint, Rule, Subject, VarConstraint};
use crate::definition::traits::{OpTrait, TraitModel};
use crate::definition::{OpDeclaration, OpDefinition};

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a constraint",
    label = "not a constraint",
    note = "use one from `irdl_ir::constraints`, such as `AnyType`, `AnyAttr` or `i64`, or implement `Constraint`",
    note = "what is inside `<...>` must be constraints too, and of one kind in an `Or` or an `And`"
)]
pub trait IsConstraint {
    type Subject: Subject;
    type Variable<const INDEX: usize>;
    const RULE: Rule;
}

#[diagnostic::do_not_recommend]
impl<C: Constraint> IsConstraint for C {
    type Subject = C::Subject;
    type Variable<const INDEX: usize> = VarConstraint<INDEX, C>;
    const RULE: Rule = Rule::of::<C>();
}

/// With one implementation the compiler would resolve `SubjectOf` through it before checking its bound, and
/// go on to further errors. This second one applies to nothing, and makes it check first.
#[diagnostic::do_not_recommend]
impl<C> IsConstraint for C
where
    Decoy<C>: Never,
{
    type Subject = usize;
    type Variable<const INDEX: usize> = usize;
    const RULE: Rule = Rule::of::<usize>();
}

pub struct Decoy<C>(C);
pub trait Never {}

pub type SubjectOf<C> = <C as IsConstraint>::Subject;
pub type ValueOf<C> = <SubjectOf<C> as Subject>::Value;

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an op trait",
    label = "not an op trait",
    note = "use one from `irdl_ir::traits`, or implement `OpTrait`; an interface goes in `implements(...)`",
    note = "what is inside `HasParent<...>` must be ops"
)]
pub trait IsOpTrait {
    const MODEL: TraitModel;
}

#[diagnostic::do_not_recommend]
impl<T: OpTrait> IsOpTrait for T {
    const MODEL: TraitModel = TraitModel::of::<T>();
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an op",
    label = "not an op",
    note = "declare it with `#[irdl_op]`, or list it in `types(...)` or `attributes(...)`"
)]
pub trait IsOp {
    const NAMES: &'static [&'static str];
    const DEFINITIONS: fn() -> &'static [OpDefinition];
}

#[diagnostic::do_not_recommend]
impl<O: OpDeclaration> IsOp for O {
    const NAMES: &'static [&'static str] = O::NAMES;
    const DEFINITIONS: fn() -> &'static [OpDefinition] = O::definitions;
}

/// Lets `build` be called only where the result types can be inferred. The lifetime keeps the bound from
/// being checked before the call.
pub struct ResultTypes<'a, const INFERRED: bool>(PhantomData<&'a ()>);

#[diagnostic::on_unimplemented(
    message = "this op's result types cannot be inferred",
    label = "call `build_as(rewriter, result types...)` instead"
)]
pub trait Inferred {}

#[diagnostic::do_not_recommend]
impl Inferred for ResultTypes<'_, true> {}
