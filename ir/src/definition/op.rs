//! The description of one kind of op.

use super::segments::Layout;
use super::traits::{Flags, TraitModel};
use super::{InterfaceModel, Multiplicity, Presence, PropertyField, RegionField, SuccessorField, ValueField};
use crate::context::{Attribute, Diagnostic, Type, dialect_of};
use crate::definition::constraints::Rule;
use crate::rewrite::Rewriter;
use crate::storage::{Ir, Op, OpView, Region, Value};
use crate::support::{List, brief_debug};
use crate::text::{Namer, OpParser, OpPrinter, ParseResult};

/// The outcome of a verifier. An error with no location is reported at the op, after the op's name.
pub type Verified = Result<(), Diagnostic>;

/// What a rewrite returns: `Some(())` if it changed the IR, and `None` if it does not apply and changed
/// nothing. A match is therefore written with `?`.
pub type Matched = Option<()>;

/// What one result of a folded op comes to.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Folded {
    /// A value that exists already.
    Value(Value),
    /// A constant, which the op's dialect materializes.
    Constant(Attribute),
}

impl From<Value> for Folded {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl From<Attribute> for Folded {
    fn from(constant: Attribute) -> Self {
        Self::Constant(constant)
    }
}

/// An op or a family of ops that `#[irdl_op]` declared.
#[diagnostic::on_unimplemented(message = "`{Self}` is not an op", note = "declare it with `#[irdl_op]`")]
pub trait OpDeclaration: Copy + Into<Op> + 'static {
    /// The full name of the op, or of each member of the family.
    const NAMES: &'static [&'static str];

    /// Whether the op cannot be made from nothing, as an implicit terminator is.
    #[doc(hidden)]
    const HAS_REQUIRED_FIELD: bool = true;

    /// The definition of the op, or of each member of the family.
    fn definitions() -> &'static [OpDefinition];

    #[doc(hidden)]
    fn wrap(op: Op) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: OpDeclaration> OpView for T {
    #[inline]
    fn from_op(op: Op, ir: &Ir) -> Option<Self> {
        Self::admits(op.definition(ir)).then(|| T::wrap(op))
    }

    #[inline]
    fn admits(definition: &'static OpDefinition) -> bool {
        // The definitions of a family lie in one static array, so the address tells.
        T::definitions().as_ptr_range().contains(&std::ptr::from_ref(definition))
    }
}

/// All that is known about one kind of op. `#[irdl_op]` emits it as static data.
pub struct OpDefinition {
    /// The full name, such as `arith.addi`.
    pub name: &'static str,
    /// Names from older releases, which the parser also reads.
    pub aliases: &'static [&'static str],
    /// The op's doc comment.
    pub documentation: &'static str,
    /// The assembly format, if the custom form is generated from one.
    pub format: Option<&'static str>,
    /// The names of the constraint variables.
    pub variables: &'static [&'static str],
    /// The constraint that each variable satisfies, as it is written.
    pub variable_bases: &'static [&'static str],
    /// The operand fields.
    pub operands: &'static [ValueField],
    /// The result fields.
    pub results: &'static [ValueField],
    /// The properties, sorted by name.
    pub properties: &'static [PropertyField],
    /// The region fields.
    pub regions: &'static [RegionField],
    /// The successor fields.
    pub successors: &'static [SuccessorField],
    /// The names of the accessors of all fields, in the order of the declaration or of its `field_order`.
    pub field_order: &'static [&'static str],
    /// The traits.
    pub traits: &'static [TraitModel],
    /// The interfaces that the declaration lists.
    pub interfaces: &'static [InterfaceModel],
    #[doc(hidden)]
    pub flags: Flags,
    #[doc(hidden)]
    pub operand_layout: Layout,
    #[doc(hidden)]
    pub result_layout: Layout,
    #[doc(hidden)]
    pub default_dialect: &'static str,
    #[doc(hidden)]
    pub hooks: Hooks,
}

brief_debug!(OpDefinition { name });

/// The functions that the framework calls for an op: those that its author wrote, and those made from its format.
#[doc(hidden)]
#[allow(clippy::type_complexity)]
pub struct Hooks {
    /// The custom form, and then the spellings that are only read.
    pub parsers: &'static [fn(&mut OpParser<'_>) -> ParseResult],
    pub print: Option<fn(Op, &mut OpPrinter<'_>)>,
    pub verify: &'static [fn(Op, &Ir) -> Verified],
    pub verify_regions: &'static [fn(Op, &Ir) -> Verified],
    pub infer_result_types: Option<fn(Op, &Ir) -> Result<List<Type>, Diagnostic>>,
    pub name_results: Option<fn(Op, &Ir, &mut Namer)>,
    pub name_arguments: Option<fn(Op, &Ir, Region, &mut Namer)>,
    pub fold: Option<fn(Op, &Ir) -> Option<List<Folded>>>,
    pub canonicalize: &'static [fn(Op, &mut Rewriter<'_>) -> Matched],
    /// The name of each of `canonicalize`.
    pub pattern_names: &'static [&'static str],
    /// Each rule between the fields, in words.
    pub requirements: &'static [&'static str],
    /// The properties of a loaded op that the generic form prints among the attributes.
    pub spelled_as_attributes: &'static [&'static str],
}

impl Hooks {
    pub const NONE: Self = Self {
        parsers: &[],
        print: None,
        verify: &[],
        verify_regions: &[],
        infer_result_types: None,
        name_results: None,
        name_arguments: None,
        fold: None,
        canonicalize: &[],
        pattern_names: &[],
        requirements: &[],
        spelled_as_attributes: &[],
    };
}

/// An unregistered op keeps its name and its `<{...}>` in two property slots.
pub(crate) static UNREGISTERED: OpDefinition = {
    const VALUES: &[ValueField] = &[ValueField {
        __non_exhaustive: (),
        name: "values",
        documentation: "",
        declaration: "",
        multiplicity: Multiplicity::Variadic,
        rule: Rule::of::<Type>(),
        effects: &[],
        printed_name: None,
    }];
    const SLOT: PropertyField = PropertyField::internal("", Presence::Optional, Rule::of::<Attribute>());
    OpDefinition {
        operands: VALUES,
        results: VALUES,
        properties: &[SLOT, SLOT],
        operand_layout: Layout::OneList(0),
        result_layout: Layout::OneList(0),
        ..EMPTY_OP
    }
};

/// An op with no name, no field and no option.
#[doc(hidden)]
pub const EMPTY_OP: OpDefinition = OpDefinition {
    name: "",
    aliases: &[],
    documentation: "",
    format: None,
    variables: &[],
    variable_bases: &[],
    operands: &[],
    results: &[],
    properties: &[],
    regions: &[],
    successors: &[],
    field_order: &[],
    traits: &[],
    interfaces: &[],
    flags: Flags::NONE,
    operand_layout: Layout::Fixed,
    result_layout: Layout::Fixed,
    default_dialect: "",
    hooks: Hooks::NONE,
};

impl OpDefinition {
    /// The names of the functions that the op lists under `canonicalize(...)`, in the order in which they are tried.
    pub fn pattern_names(&self) -> &'static [&'static str] {
        self.hooks.pattern_names
    }

    /// Whether this is a declared op's definition, and not the one that all unregistered ops share.
    #[inline]
    pub fn is_registered(&self) -> bool {
        !std::ptr::eq(self, &UNREGISTERED)
    }

    /// The name of the dialect.
    pub fn dialect(&self) -> &'static str {
        dialect_of(self.name)
    }

    /// Whether the op has a custom form beside the generic one.
    pub fn has_custom_form(&self) -> bool {
        self.hooks.print.is_some()
    }

    /// Whether no part of the custom form is read or written by hand.
    pub(crate) fn has_only_generated_syntax(&self) -> bool {
        self.hooks.parsers.len() == 1 && self.format.is_some_and(|format| !format.contains("custom"))
    }

    /// Where the property with this name in the text stands among [`Op::properties`].
    pub fn property_slot(&self, name: &[u8]) -> Option<usize> {
        if !self.is_registered() {
            return None;
        }
        let is_called = |field: &PropertyField| {
            field.name.as_bytes() == name || field.aliases.iter().any(|alias| alias.as_bytes() == name)
        };
        self.properties.iter().position(is_called)
    }

    #[inline]
    pub(crate) fn is_isolated(&self) -> bool {
        self.flags.contains(Flags::ISOLATED)
    }
}
