//! What the types and attributes of an op's fields must be.
//!
//! A constraint is a Rust type that implements [`Constraint`]. The same protocol verifies an op and infers
//! the types that its text or its builder leaves out. Every view of a type or an attribute
//! ([`RankedTensorType`](crate::RankedTensorType), [`StringAttr`](crate::StringAttr), a dialect's own) is
//! a constraint too: the one that accepts all that it can view.

mod admissible;
mod attributes;
mod bindings;
mod brackets;
mod combinators;
mod counts;
mod dimensions;
mod further;
mod lists;
mod numbers;
mod ranges;
mod regions;
mod rule;
mod shaped;
mod spelled;
mod stored_absence;
mod subject;
mod types;
mod variables;

pub(crate) use admissible::Admissible;
pub use attributes::*;
pub use bindings::Bindings;
pub(crate) use brackets::bracketed;
pub use combinators::*;
pub use counts::*;
pub use dimensions::*;
pub use lists::*;
pub use numbers::*;
pub use ranges::*;
pub use regions::*;
pub use rule::Rule;
pub use shaped::*;
pub use spelled::*;
pub use stored_absence::*;
pub use subject::{Kind, Subject, Term};
pub use types::*;
pub use variables::{Inference, VarConstraint, Variables};

/// The Rust value through which a constraint sees what it checks, and which a property's accessor returns.
pub type ValueOf<C> = <<C as Constraint>::Subject as Subject>::Value;

/// A condition on a type, an attribute, a range of types or a count.
///
/// ```
/// use irdl_ir::prelude::*;
///
/// /// A tensor with as many rows as columns.
/// struct SquareMatrix;
///
/// impl Constraint for SquareMatrix {
///     type Subject = RankedTensorType;
///
///     fn verify(tensor: RankedTensorType, bindings: &Bindings) -> bool {
///         matches!(tensor.shape(bindings), [rows, columns] if rows == columns)
///     }
///
///     fn describe(_: &Bindings) -> String {
///         "a square matrix".into()
///     }
/// }
///
/// let cx = Context::new();
/// assert!(Bindings::new(&cx).check::<SquareMatrix>(Type::parse(&cx, "tensor<3x3xf32>").unwrap()));
/// assert!(!Bindings::new(&cx).check::<SquareMatrix>(Type::F32));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a constraint",
    label = "not a constraint",
    note = "use one from `irdl_ir::constraints`, such as `AnyType` or `AnyAttr`, or write `impl Constraint for {Self}`"
)]
pub trait Constraint: 'static {
    /// The base: what is checked must be one of these, and is handed over as that view.
    type Subject: Subject;

    /// The variables that [`bind`](Self::bind) is sure to bind.
    const BINDS: Variables = Variables::NONE;

    /// Which variables must be bound for [`infer`](Self::infer) to have an answer.
    const INFERS: Inference = Inference::NEVER;

    #[doc(hidden)]
    const ADMISSIBLE: Admissible = Self::Subject::CLASS;

    /// Whether the constraint holds. Every variable of the op is bound by now.
    fn verify(value: ValueOf<Self>, bindings: &Bindings<'_>) -> bool;

    /// What is expected, to complete "must be ...".
    fn describe(bindings: &Bindings<'_>) -> String;

    /// Hands the parts of `value` to the constraints inside this one, so that variables get bound.
    fn bind(_value: ValueOf<Self>, _bindings: &mut Bindings<'_>) {}

    /// The one value that satisfies the constraint, if the bindings decide it.
    fn infer(_bindings: &Bindings<'_>) -> Option<ValueOf<Self>> {
        None
    }

    /// The kinds of type or attribute that can satisfy the constraint.
    fn bases() -> Vec<String> {
        vec![Self::Subject::name()]
    }
}

impl<S: Subject> Constraint for S {
    type Subject = S;
    const INFERS: Inference = if S::ONLY.is_some() { Inference::ALWAYS } else { Inference::NEVER };

    #[inline]
    fn verify(_: S::Value, _: &Bindings<'_>) -> bool {
        true
    }

    fn describe(_: &Bindings<'_>) -> String {
        S::name()
    }

    fn infer(bindings: &Bindings<'_>) -> Option<S::Value> {
        S::ONLY.map(|only| only(bindings))
    }
}
