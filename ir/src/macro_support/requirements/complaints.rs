//! Fills in the message of a rule that is broken.

use super::Quantity;
use crate::context::{Context, DYNAMIC, DenseArrayAttr, Diagnostic, ElementsAttr, IntegerAttr};
use crate::definition::access;
use crate::definition::arguments::FieldSlot;
use crate::definition::constraints::Term;
use crate::storage::{Ir, Op};
use crate::text::{Printer, display_types};

/// What a rule is about.
pub trait Owner: Copy {
    type Context;

    fn complain(self, cx: &Self::Context, message: &str, sides: &[Quantity; 2]) -> Diagnostic;
}

impl Owner for Op {
    type Context = Ir;

    fn complain(self, ir: &Ir, message: &str, sides: &[Quantity; 2]) -> Diagnostic {
        fill_in(ir, message, sides, &|name| contents(self, ir, name))
    }
}

/// A type or an attribute. Its messages name the parameters, and do not show them.
#[derive(Clone, Copy)]
pub struct Parameters;

impl Owner for Parameters {
    type Context = Context;

    fn complain(self, cx: &Context, message: &str, sides: &[Quantity; 2]) -> Diagnostic {
        fill_in(cx, message, sides, &|_| None)
    }
}

impl Quantity {
    pub(super) fn describe(&self, cx: &Context) -> String {
        match self {
            Self::None => "none".into(),
            Self::Number(number) => number.to_string(),
            Self::Numbers(numbers) => {
                let item = |&number: &i64| if number == DYNAMIC { "?".into() } else { number.to_string() };
                format!("[{}]", numbers.iter().map(item).collect::<Vec<String>>().join(", "))
            }
            Self::Types(types) if types.len() == 1 => types[0].display(cx).to_string(),
            Self::Types(types) => display_types(cx, types),
            Self::Attribute(attribute) => attribute.display(cx).to_string(),
            Self::Text(text) => text.clone(),
        }
    }
}

#[cold]
fn fill_in(
    cx: &Context,
    message: &str,
    [left, right]: &[Quantity; 2],
    contents: &dyn Fn(&str) -> Option<Quantity>,
) -> Diagnostic {
    let mut pieces = message.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for (hole, rest) in pieces.filter_map(|piece| piece.split_once('}')) {
        text += &match hole {
            "<" => left.describe(cx),
            ">" => right.describe(cx),
            name => match contents(name) {
                Some(contents) => format!("`{name}` ({})", contents.describe(cx)),
                None => format!("`{name}`"),
            },
        };
        text += rest;
    }
    Diagnostic::error(text)
}

/// The types or the value of the field that is called `name`.
fn contents(op: Op, ir: &Ir, name: &str) -> Option<Quantity> {
    let definition = op.definition(ir);
    if let Some(index) = definition.operands.iter().position(|field| field.name == name) {
        return Some(Quantity::Types(FieldSlot::Operand(index).types(op, ir)));
    }
    if let Some(index) = definition.results.iter().position(|field| field.name == name) {
        return Some(Quantity::Types(FieldSlot::Result(index).types(op, ir)));
    }
    let slot = definition.property_slot(name.as_bytes())?;
    let value = access::property_or_default(op, ir, slot)?;
    // An integer may stand for the case of an enum, which its constraint knows.
    if value.is::<IntegerAttr>(ir) {
        let print = definition.properties[slot].rule.print;
        return Some(Quantity::Text(Printer::abbreviated(ir, |printer| {
            print(Term::Attribute(value), printer)
        })));
    }
    // Of elements, which may be millions, the type says enough.
    if let Some(elements) = value.cast::<ElementsAttr>(ir) {
        return Some(Quantity::Types([elements.ty(ir).into()].into()));
    }
    let numbers = value.cast::<DenseArrayAttr>(ir).and_then(|array| array.integers(ir));
    Some(numbers.map_or(Quantity::Attribute(value), |numbers| Quantity::Numbers(numbers.into())))
}
