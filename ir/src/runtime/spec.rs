//! The description of a dialect that is to be loaded.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use super::{ConstraintId, Constraints};
use crate::context::{Attribute, Context, Location, Type};
use crate::definition::constraints::Term;
use crate::definition::traits::{OpTrait, TraitModel};
use crate::definition::{Folded, Multiplicity, Verified};
use crate::rewrite::Rewriter;
use crate::storage::{Ir, Op, Value};
use crate::support::List;

/// A function that a loaded definition calls.
pub struct Closure<F: ?Sized>(Arc<F>);

impl<F: ?Sized> Clone for Closure<F> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<F: ?Sized> Deref for Closure<F> {
    type Target = F;

    fn deref(&self) -> &F {
        &self.0
    }
}

impl<F: ?Sized> fmt::Debug for Closure<F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Closure")
    }
}

type VerifyOp = dyn Fn(Op, &Ir) -> Verified + Send + Sync;
type Fold = dyn Fn(Op, &Ir) -> Option<List<Folded>> + Send + Sync;
type VerifyMember = dyn Fn(Term, &Context) -> Verified + Send + Sync;
type Materialize = dyn Fn(&mut Rewriter<'_>, Attribute, Type) -> Option<Value> + Send + Sync;

/// A dialect's name and members.
#[derive(Clone, Default, Debug)]
#[non_exhaustive]
pub struct DialectSpec {
    /// The prefix of its members' names.
    pub name: String,
    /// What it is for.
    pub documentation: String,
    /// Where it is defined, for errors.
    pub location: Location,
    /// The ops.
    pub ops: Vec<OpSpec>,
    /// The types.
    pub types: Vec<MemberSpec>,
    /// The attributes.
    pub attributes: Vec<MemberSpec>,
    pub(super) materialize_constant: Option<Closure<Materialize>>,
}

impl DialectSpec {
    /// A dialect with no members.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Sets how a constant that a fold returns becomes a value.
    pub fn materialize_constant(
        &mut self,
        make: impl Fn(&mut Rewriter<'_>, Attribute, Type) -> Option<Value> + Send + Sync + 'static,
    ) -> &mut Self {
        self.materialize_constant = Some(Closure(Arc::new(make)));
        self
    }
}

/// An operand, a result, a property or a parameter.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FieldSpec {
    /// The name.
    pub name: String,
    /// How many items it holds. A property is one or optional, and a parameter is one.
    pub multiplicity: Multiplicity,
    /// The constraint on each item.
    pub constraint: ConstraintId,
}

/// A region of an op.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RegionSpec {
    /// The name.
    pub name: String,
    /// The constraint on each argument, unless any arguments will do.
    pub arguments: Option<Vec<ConstraintId>>,
    /// The number of blocks, unless any will do.
    pub block_count: Option<usize>,
}

/// One kind of op. With several operand or result fields that vary in size, it stores their segment sizes.
#[derive(Clone, Default, Debug)]
#[non_exhaustive]
pub struct OpSpec {
    /// The name, without the dialect's.
    pub name: String,
    /// What the op does.
    pub documentation: String,
    /// Where it is defined, for errors.
    pub location: Location,
    /// The constraints that the fields refer to.
    pub constraints: Constraints,
    /// The operand fields.
    pub operands: Vec<FieldSpec>,
    /// The result fields. Their types are inferred if there is one of each, and the constraints decide them.
    pub results: Vec<FieldSpec>,
    /// The properties.
    pub properties: Vec<FieldSpec>,
    /// The regions.
    pub regions: Vec<RegionSpec>,
    /// Whether the properties are printed in `{...}`, as mlir-opt prints those of an IRDL op, and not in `<{...}>`.
    pub spells_properties_as_attributes: bool,
    /// The custom form, such as ``$lhs `,` $rhs attr-dict `:` type($sum)``. Without one, the generic form is used.
    pub format: Option<String>,
    /// The format, once the dialect is loaded.
    pub(super) elements: Vec<super::format::Element>,
    pub(super) traits: Vec<TraitModel>,
    pub(super) verify: Option<Closure<VerifyOp>>,
    pub(super) fold: Option<Closure<Fold>>,
}

impl OpSpec {
    /// An op with no fields.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Adds an operand field.
    pub fn operand(&mut self, name: &str, multiplicity: Multiplicity, constraint: ConstraintId) -> &mut Self {
        self.operands.push(FieldSpec { name: name.into(), multiplicity, constraint });
        self
    }

    /// Adds a result field.
    pub fn result(&mut self, name: &str, multiplicity: Multiplicity, constraint: ConstraintId) -> &mut Self {
        self.results.push(FieldSpec { name: name.into(), multiplicity, constraint });
        self
    }

    /// Adds a property, which is `One` or `Optional`.
    pub fn property(
        &mut self,
        name: &str,
        multiplicity: Multiplicity,
        constraint: ConstraintId,
    ) -> &mut Self {
        self.properties.push(FieldSpec { name: name.into(), multiplicity, constraint });
        self
    }

    /// Adds a region, perhaps with constraints on its arguments and on its number of blocks.
    pub fn region(
        &mut self,
        name: &str,
        arguments: Option<Vec<ConstraintId>>,
        block_count: Option<usize>,
    ) -> &mut Self {
        self.regions.push(RegionSpec { name: name.into(), arguments, block_count });
        self
    }

    /// Adds a trait. What it requires of the fields is checked when the dialect is loaded.
    pub fn with_trait<T: OpTrait>(&mut self) -> &mut Self {
        let path = std::any::type_name::<T>();
        let start = path.split('<').next().and_then(|head| head.rfind(':')).map_or(0, |colon| colon + 1);
        self.traits.push(TraitModel::of::<T>().named(&path[start..]));
        self
    }

    /// Sets a verifier, which runs once the fields satisfy their constraints.
    pub fn verify(&mut self, verify: impl Fn(Op, &Ir) -> Verified + Send + Sync + 'static) -> &mut Self {
        self.verify = Some(Closure(Arc::new(verify)));
        self
    }

    /// Sets a fold, which gives what each result comes to.
    pub fn fold(
        &mut self,
        fold: impl Fn(Op, &Ir) -> Option<List<Folded>> + Send + Sync + 'static,
    ) -> &mut Self {
        self.fold = Some(Closure(Arc::new(fold)));
        self
    }

    /// Whether the operands and properties decide the types of all results.
    pub(super) fn infers_results(&self) -> bool {
        let is_one = |field: &&FieldSpec| field.multiplicity == Multiplicity::One;
        let known = self.operands.iter().chain(&self.properties).filter(is_one).map(|field| field.constraint);
        let results: Vec<_> = self.results.iter().filter(is_one).map(|field| field.constraint).collect();
        !results.is_empty()
            && results.len() == self.results.len()
            && self.constraints.determine(known, &results)
    }
}

/// One kind of type or attribute, which is written `!dialect.name<a, b>` or `#dialect.name<a, b>`.
#[derive(Clone, Default, Debug)]
#[non_exhaustive]
pub struct MemberSpec {
    /// The name, without the dialect's.
    pub name: String,
    /// What it is for.
    pub documentation: String,
    /// Where it is defined, for errors.
    pub location: Location,
    /// The constraints that the parameters refer to.
    pub constraints: Constraints,
    /// The parameters, each a type or an attribute.
    pub parameters: Vec<FieldSpec>,
    pub(super) verify: Option<Closure<VerifyMember>>,
}

impl MemberSpec {
    /// A type or an attribute with no parameters.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Adds a parameter.
    pub fn parameter(&mut self, name: &str, constraint: ConstraintId) -> &mut Self {
        self.parameters.push(FieldSpec { name: name.into(), multiplicity: Multiplicity::One, constraint });
        self
    }

    /// Sets a verifier, which runs once the [parameters](super::parameters) satisfy their constraints.
    pub fn verify(
        &mut self,
        verify: impl Fn(Term, &Context) -> Verified + Send + Sync + 'static,
    ) -> &mut Self {
        self.verify = Some(Closure(Arc::new(verify)));
        self
    }
}
