//! Constraint variables, and the compile-time reasoning about which are bound.
//!
//! A format that leaves out a type which cannot be inferred must not compile, even if the constraint is one that the macro
//! has never seen. So each constraint states two constants: the [`Variables`] that it is sure to bind, and the
//! [`Inference`] that says which must be bound for it to give its value. For `lhs: Operand<T>, sum: Res<T>`, the type of
//! `lhs` binds `T`, and `sum` is inferred when `T` is bound, so the text need not spell it.
//!
//! An `Inference` is a truth table with one bit for each set of variables. Seven variables have 128 sets, which fill a
//! `u128`. "And" and "or" are then exact, and are plain operations on bits, which a constant can do.

use std::marker::PhantomData;

use super::{Bindings, Constraint, Subject, ValueOf};

/// A set of an op's constraint variables.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Variables(u8);

impl Variables {
    /// How many variables one op can have.
    pub const LIMIT: usize = 7;

    /// The empty set.
    pub const NONE: Self = Self(0);

    /// The variables of either set.
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The variables of both sets.
    pub const fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// Whether the set holds the op's variable at `index`.
    pub const fn contains(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }
}

/// A rule that says, for each set of bound variables, whether a constraint can be inferred.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Inference(u128);

impl Inference {
    /// It can never be inferred.
    pub const NEVER: Self = Self(0);

    /// It needs no variable.
    pub const ALWAYS: Self = Self(u128::MAX);

    const fn when_bound(index: usize) -> Self {
        let mut table = 0;
        let mut set = 0;
        while set < 1 << Variables::LIMIT {
            table |= (Variables(set).contains(index) as u128) << set;
            set += 1;
        }
        Self(table)
    }

    /// It can be inferred when both rules hold.
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// It can be inferred when either rule holds.
    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether the rule holds once these variables are bound.
    pub const fn holds(self, bound: Variables) -> bool {
        self.0 >> bound.0 & 1 == 1
    }
}

/// The op's variable at `INDEX`: it satisfies `Base`, and is the same wherever the op mentions it.
///
/// `#[irdl_op]` lowers each generic parameter of the struct to one of these.
pub struct VarConstraint<const INDEX: usize, Base>(PhantomData<Base>);

impl<const INDEX: usize, Base: Constraint> Constraint for VarConstraint<INDEX, Base> {
    type Subject = Base::Subject;
    const BINDS: Variables = Variables(1 << INDEX).union(Base::BINDS);
    const INFERS: Inference = Inference::when_bound(INDEX).or(Base::INFERS);

    #[inline]
    fn verify(value: ValueOf<Self>, bindings: &Bindings<'_>) -> bool {
        let term = Base::Subject::to_term(value.clone(), bindings);
        bindings.variable(INDEX).is_none_or(|bound| bound == term) && Base::verify(value, bindings)
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        bindings.describe_variable(INDEX).unwrap_or_else(|| Base::describe(bindings))
    }

    #[inline]
    fn bind(value: ValueOf<Self>, bindings: &mut Bindings<'_>) {
        if bindings.variable(INDEX).is_none() {
            bindings.set_variable(INDEX, Base::Subject::to_term(value.clone(), bindings));
            Base::bind(value, bindings);
        }
    }

    #[inline]
    fn infer(bindings: &Bindings<'_>) -> Option<ValueOf<Self>> {
        match bindings.variable(INDEX) {
            Some(term) => Base::Subject::view(term, bindings),
            None => Base::infer(bindings),
        }
    }

    fn bases() -> Vec<String> {
        Base::bases()
    }
}
