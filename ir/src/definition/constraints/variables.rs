//! Constraint variables, and the compile-time reasoning about which are bound.
//!
//! A format that leaves out a type which cannot be inferred must not compile, even if the constraint is one that the macro
//! has never seen. So each constraint states two constants: the [`Variables`] that it is sure to bind, and the
//! [`Inference`] that says which must be bound for it to give its value. For `lhs: Operand<T>, sum: Res<T>`, the type of
//! `lhs` binds `T`, and `sum` is inferred when `T` is bound, so the text need not spell it.
//!
//! An `Inference` lists the least sets of variables that are enough: `And<T, WithElement<U, V>>` is inferred from `{T}` or
//! from `{U, V}`. "Or" joins two lists, and "and" joins each set of one with each of the other. A list that grows too long
//! loses sets, which can only make a format spell a type that it could have left out.

use std::marker::PhantomData;

use super::{Admissible, Bindings, Constraint, Subject, ValueOf};

/// A set of an op's constraint variables.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Variables(u32);

impl Variables {
    /// How many variables one op can have.
    pub const LIMIT: usize = 32;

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

    const fn includes(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

/// How many sets of variables an [`Inference`] keeps.
const MOST_SETS: usize = 8;

/// A rule that says, for each set of bound variables, whether a constraint can be inferred.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Inference {
    /// Each of the first `count` is enough, and none of them holds another.
    sets: [Variables; MOST_SETS],
    count: usize,
}

impl Inference {
    /// It can never be inferred.
    pub const NEVER: Self = Self { sets: [Variables::NONE; MOST_SETS], count: 0 };

    /// It needs no variable.
    pub const ALWAYS: Self = Self::NEVER.or_from(Variables::NONE);

    /// It can also be inferred once `enough` is bound.
    const fn or_from(self, enough: Variables) -> Self {
        if self.holds(enough) {
            return self;
        }
        let mut rule = Self::NEVER;
        rule.sets[0] = enough;
        rule.count = 1;
        let mut index = 0;
        while index < self.count && rule.count < MOST_SETS {
            if !self.sets[index].includes(enough) {
                rule.sets[rule.count] = self.sets[index];
                rule.count += 1;
            }
            index += 1;
        }
        rule
    }

    /// It can be inferred when both rules hold.
    pub const fn and(self, other: Self) -> Self {
        let mut rule = Self::NEVER;
        let mut pair = 0;
        while pair < self.count * other.count {
            rule = rule.or_from(self.sets[pair / other.count].union(other.sets[pair % other.count]));
            pair += 1;
        }
        rule
    }

    /// It can be inferred when either rule holds.
    pub const fn or(self, other: Self) -> Self {
        let mut rule = self;
        let mut index = 0;
        while index < other.count {
            rule = rule.or_from(other.sets[index]);
            index += 1;
        }
        rule
    }

    /// Whether the rule holds once these variables are bound.
    pub const fn holds(self, bound: Variables) -> bool {
        let mut index = 0;
        while index < self.count && !bound.includes(self.sets[index]) {
            index += 1;
        }
        index < self.count
    }
}

/// The op's variable at `INDEX`: it satisfies `Base`, and is the same wherever the op mentions it.
///
/// `#[irdl_op]` lowers each generic parameter of the struct to one of these.
pub struct VarConstraint<const INDEX: usize, Base>(PhantomData<Base>);

impl<const INDEX: usize, Base: Constraint> Constraint for VarConstraint<INDEX, Base> {
    type Subject = Base::Subject;
    const BINDS: Variables = Variables(1 << INDEX).union(Base::BINDS);
    const INFERS: Inference = Base::INFERS.or_from(Variables(1 << INDEX));
    const ADMISSIBLE: Admissible = Base::ADMISSIBLE;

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
