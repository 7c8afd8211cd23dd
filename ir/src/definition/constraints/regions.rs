//! Constraints on regions, as in `body: Region<SingleBlock, NoArguments>`.

use std::marker::PhantomData;

use crate::definition::{OpDeclaration, OpDefinition};
use crate::storage::{Ir, Region};

/// A condition on one of an op's regions.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a constraint on a region",
    label = "not a region constraint",
    note = "use `SingleBlock`, `AtMostOneBlock`, `NotEmpty`, `NoArguments`, `Arguments<R>`, `EndsWith<Op>` or `ImplicitTerminator<Op>`"
)]
pub trait RegionConstraint: 'static {
    /// The terminator that the text may leave out, when it has no operand and no attribute.
    const IMPLICIT_TERMINATOR: Option<fn() -> &'static OpDefinition> = None;

    #[doc(hidden)]
    const IMPLIES_TOO_LITTLE: bool = false;

    /// Whether the constraint holds. The ops in the region are not verified yet.
    fn verify(region: Region, ir: &Ir) -> bool;

    /// What is expected, to complete "must ...".
    fn describe() -> String;
}

/// The compiled form of a [`RegionConstraint`].
#[derive(Clone, Copy)]
pub struct RegionRule {
    pub(crate) implicit_terminator: Option<fn() -> &'static OpDefinition>,
    /// Whether that terminator has a field that cannot be left out.
    pub(crate) implies_too_little: bool,
    pub(crate) verify: fn(Region, &Ir) -> bool,
    pub(crate) describe: fn() -> String,
}

impl RegionRule {
    /// The rule of a constraint.
    pub const fn of<C: RegionConstraint>() -> Self {
        Self {
            implicit_terminator: C::IMPLICIT_TERMINATOR,
            implies_too_little: C::IMPLIES_TOO_LITTLE,
            verify: C::verify,
            describe: C::describe,
        }
    }
}

macro_rules! region_constraints {
    ($($(#[$documentation:meta])* $name:ident, $expected:literal, |$region:ident, $ir:ident| $holds:expr;)*) => {$(
        $(#[$documentation])*
        pub struct $name;

        impl RegionConstraint for $name {
            fn verify($region: Region, $ir: &Ir) -> bool {
                $holds
            }

            fn describe() -> String {
                $expected.into()
            }
        }
    )*};
}

region_constraints! {
    /// The region has exactly one block.
    SingleBlock, "have exactly one block", |region, ir| region.single_block(ir).is_some();
    /// The region has one block or none.
    AtMostOneBlock, "have at most one block", |region, ir| region.blocks(ir).nth(1).is_none();
    /// The region has a block.
    NotEmpty, "have at least one block", |region, ir| !region.is_empty(ir);
    /// The region's first block has no arguments.
    NoArguments, "have no arguments", |region, ir| region.entry(ir).is_none_or(|entry| entry.argument_count(ir) == 0);
}

/// The region has at most one block, which ends with a `T`.
pub struct EndsWith<T>(PhantomData<T>);

impl<T: OpDeclaration> RegionConstraint for EndsWith<T> {
    /// A block that ends with no terminator at all is left to the verifier, which points at its last op.
    fn verify(region: Region, ir: &Ir) -> bool {
        let ends_wrongly = |last: crate::storage::Op| last.may_be_terminator(ir) && !last.is::<T>(ir);
        AtMostOneBlock::verify(region, ir)
            && !region.entry(ir).and_then(|block| block.last_op(ir)).is_some_and(ends_wrongly)
    }

    fn describe() -> String {
        format!("have at most one block, which ends with '{}'", T::NAMES.join("' or '"))
    }
}

/// As [`EndsWith`], and the text leaves out a `T` that has no operand and no attribute.
pub struct ImplicitTerminator<T>(PhantomData<T>);

impl<T: OpDeclaration> RegionConstraint for ImplicitTerminator<T> {
    const IMPLICIT_TERMINATOR: Option<fn() -> &'static OpDefinition> = Some(|| &T::definitions()[0]);
    const IMPLIES_TOO_LITTLE: bool = T::HAS_REQUIRED_FIELD;

    fn verify(region: Region, ir: &Ir) -> bool {
        EndsWith::<T>::verify(region, ir)
    }

    fn describe() -> String {
        EndsWith::<T>::describe()
    }
}

/// The region has exactly one block, whose last op is a `T`. Any other ending is blamed on the region's op.
pub struct BlockEndingWith<T>(PhantomData<T>);

impl<T: OpDeclaration> RegionConstraint for BlockEndingWith<T> {
    fn verify(region: Region, ir: &Ir) -> bool {
        region.single_block(ir).and_then(|block| block.last_op(ir)).is_some_and(|last| last.is::<T>(ir))
    }

    fn describe() -> String {
        format!("have exactly one block, which ends with '{}'", T::NAMES.join("' or '"))
    }
}
