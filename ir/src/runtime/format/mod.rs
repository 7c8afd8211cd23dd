//! The custom form of a loaded op, from a format string that is read when the dialect is loaded.
//!
//! The spelling is that of `#[irdl_op]`'s format strings, and so that of ODS and xDSL. It has literals, `$field`,
//! `type(...)`, `functional-type(..., ...)`, `attr-dict`, `attr-dict-with-keyword` and optional groups.

mod check;
mod grammar;
mod run;

pub(super) use run::{parse, print};

use super::{FieldSpec, OpSpec};
use crate::context::Diagnostic;
use crate::definition::{OperandSlot, TypeSlot};

/// One piece of a format. A field is given by its position among the [`OpSpec`]'s fields of its kind.
#[derive(Clone, PartialEq, Debug)]
pub(super) enum Element {
    Literal(String),
    Operand(usize),
    Property(usize),
    Region(usize),
    Types(TypeSlot),
    FunctionalType(TypeSlot, TypeSlot),
    AttrDict {
        has_keyword: bool,
    },
    /// It is there if the element at `anchor` has anything to show.
    Group {
        elements: Vec<Element>,
        anchor: usize,
    },
}

/// The elements of the op's format, which is checked to show all of the op and to be read in one way only.
pub(super) fn compile(op: &OpSpec) -> Result<Vec<Element>, Diagnostic> {
    let Some(format) = &op.format else { return Ok(Vec::new()) };
    let elements =
        grammar::read(format, op).and_then(|elements| check::check(&elements, op).map(|()| elements));
    elements.map_err(|error| error.prefixed("has a wrong format: "))
}

/// The elements, with those of each group in its place.
fn flatten(elements: &[Element]) -> impl Iterator<Item = &Element> {
    elements.iter().flat_map(|element| match element {
        Element::Group { elements, .. } => elements.as_slice(),
        _ => std::slice::from_ref(element),
    })
}

impl Element {
    /// The lists of types that it shows.
    fn type_slots(&self) -> Vec<TypeSlot> {
        match *self {
            Self::Types(slot) => vec![slot],
            Self::FunctionalType(inputs, results) => vec![inputs, results],
            _ => Vec::new(),
        }
    }
}

/// Whether the format shows the types of one field, by themselves or among all operands or results.
fn shows_types(elements: &[Element], field: TypeSlot) -> bool {
    let all = match field {
        TypeSlot::Operand(_) => OperandSlot::ALL.types(),
        _ => TypeSlot::AllResults,
    };
    flatten(elements).flat_map(Element::type_slots).any(|slot| slot == field || slot == all)
}

/// Each operand and result field, with the slot of its types.
fn typed_fields(op: &OpSpec) -> impl Iterator<Item = (TypeSlot, &FieldSpec)> {
    let operands = (0..).map(|index| OperandSlot(index).types()).zip(&op.operands);
    operands.chain((0..).map(TypeSlot::Result).zip(&op.results))
}
