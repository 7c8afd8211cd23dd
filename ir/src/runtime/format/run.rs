//! Reading and writing a loaded op by its format.

use super::{Element, flatten, shows_types, typed_fields};
use crate::context::{Attribute, Context, Diagnostic, Type, bail};
use crate::definition::constraints::Term;
use crate::definition::{OpDefinition, OperandSlot, PropertySlot, RegionSlot, Spelled, TypeSlot};
use crate::runtime::OpSpec;
use crate::runtime::evaluate::{Evaluator, term_of};
use crate::storage::Op;
use crate::text::{OpParser, OpPrinter, ParseResult};

fn spec<'a>(definition: &OpDefinition, cx: &'a Context) -> Option<&'a OpSpec> {
    let (dialect, index) = cx.loaded()?.ops.get(definition.name)?;
    Some(&dialect.ops[*index])
}

/// Where the definition, which sorts its properties, has the one at `index`.
fn slot_of(index: usize, op: &OpSpec, definition: &OpDefinition) -> usize {
    definition
        .property_slot(op.properties[index].name.as_bytes())
        .expect("the definition is made from the spec")
}

pub(in crate::runtime) fn parse(parser: &mut OpParser<'_>) -> ParseResult {
    let Some(op) = spec(parser.definition(), parser.context()) else {
        bail!("the op's dialect is not loaded")
    };
    // A list of types that the text leaves out is empty.
    for slot in flatten(&op.elements).flat_map(Element::type_slots) {
        parser.set_types(slot, &[]);
    }
    op.elements.iter().try_for_each(|element| parse_element(element, op, parser))?;
    infer_types(op, parser)
}

fn parse_element(element: &Element, op: &OpSpec, parser: &mut OpParser<'_>) -> ParseResult {
    match *element {
        Element::Literal(ref text) if parser.spelling() == text => {
            parser.bump();
            Ok(())
        }
        Element::Literal(ref text) => Err(parser.expected(&format!("`{text}`"))),
        Element::Operand(index) => parser.operands(OperandSlot(index)),
        Element::Property(index) => parser.property_at(slot_of(index, op, parser.definition())),
        Element::Region(index) => parser.regions(RegionSlot(index)),
        Element::Types(slot) => parser.types_of(slot),
        Element::FunctionalType(inputs, results) => parser.functional_type(inputs, results),
        Element::AttrDict { has_keyword: true } => parser.attr_dict_after("attributes"),
        Element::AttrDict { has_keyword: false } => parser.attr_dict(),
        Element::Group { ref elements, .. } => {
            let is_there = match elements[0] {
                Element::Literal(ref text) => parser.spelling() == text,
                Element::Operand(_) => parser.at_operand(),
                Element::Property(index) => parser.at_property(slot_of(index, op, parser.definition())),
                _ => parser.at_type(),
            };
            if !is_there {
                return Ok(());
            }
            elements.iter().try_for_each(|element| parse_element(element, op, parser))
        }
    }
}

/// Gives each field whose types the text lacks those that the constraints decide.
fn infer_types(op: &OpSpec, parser: &mut OpParser<'_>) -> ParseResult {
    let cx = parser.context();
    let location = parser.op_location();
    let prefix = format!("'{}' op ", parser.definition().name);
    let located = |error: Diagnostic| error.prefixed(&prefix).at(location);
    let mut evaluator = Evaluator::new(cx, &op.constraints);
    for (slot, field) in typed_fields(op) {
        let noun = if matches!(slot, TypeSlot::Operand(_)) { "operand" } else { "result" };
        for ty in parser.parsed_types(slot) {
            evaluator.check(noun, &field.name, field.constraint, ty.into()).map_err(located)?;
        }
    }
    for (index, field) in op.properties.iter().enumerate() {
        let slot = PropertySlot::<Attribute>::new(slot_of(index, op, parser.definition()));
        if let Some(value) = parser.get(slot) {
            evaluator
                .check("property", &field.name, field.constraint, term_of(value, cx))
                .map_err(located)?;
        }
    }
    for (slot, field) in typed_fields(op).filter(|&(slot, _)| !shows_types(&op.elements, slot)) {
        let Some(Term::Type(ty)) = evaluator.infer(field.constraint) else {
            let message = format!("has no type for `{}`, and none can be inferred", field.name);
            return Err(located(Diagnostic::error(message)));
        };
        let count = if let TypeSlot::Operand(operands) = slot { parser.operand_count(operands) } else { 1 };
        let types: Vec<Type> = vec![ty; count];
        parser.set_types(slot, &types);
    }
    Ok(())
}

/// Writes elements with the spaces that MLIR and the macro put between them.
struct Writer<'w, 'a> {
    printer: &'w mut OpPrinter<'a>,
    op: &'a OpSpec,
    definition: &'static OpDefinition,
    spelled: Spelled,
    wants_space: bool,
    is_after_punctuation: bool,
}

pub(in crate::runtime) fn print(op: Op, printer: &mut OpPrinter<'_>) {
    let definition = op.definition(printer.ir());
    let Some(op) = spec(definition, printer.ir()) else { return printer.generic_instead() };
    let mut spelled = Spelled::NONE;
    for element in flatten(&op.elements) {
        if let Element::Property(index) = *element {
            spelled.0 |= 1 << slot_of(index, op, definition);
        }
    }
    let mut writer =
        Writer { printer, op, definition, spelled, wants_space: true, is_after_punctuation: false };
    op.elements.iter().for_each(|element| writer.element(element));
}

impl Writer<'_, '_> {
    fn element(&mut self, element: &Element) {
        match *element {
            Element::Literal(ref text) => self.literal(text),
            Element::Operand(index) => self.field(|printer| printer.operands(OperandSlot(index))),
            Element::Property(index) => {
                let slot = slot_of(index, self.op, self.definition);
                self.field(|printer| printer.property_at(slot, true));
            }
            Element::Region(index) => self.field(|printer| printer.regions(RegionSlot(index))),
            Element::Types(slot) => self.field(|printer| printer.qualified_types_of(slot)),
            Element::FunctionalType(inputs, results) => {
                self.field(|printer| printer.functional_type(inputs, results))
            }
            Element::AttrDict { has_keyword } => {
                if has_keyword {
                    self.printer.attr_dict_after("attributes", self.spelled);
                } else {
                    self.printer.attr_dict(self.spelled);
                }
                self.is_after_punctuation = false;
            }
            Element::Group { ref elements, anchor } => {
                if self.is_there(&elements[anchor]) {
                    elements.iter().for_each(|element| self.element(element));
                }
            }
        }
    }

    fn is_there(&self, anchor: &Element) -> bool {
        match *anchor {
            Element::Operand(index) => self.printer.has_operands(OperandSlot(index)),
            Element::Property(index) => {
                self.printer.has_property_at(slot_of(index, self.op, self.definition))
            }
            Element::Types(slot) => self.printer.has_types(slot),
            _ => true,
        }
    }

    fn literal(&mut self, text: &str) {
        let is_one_of = |marks: &str| text.len() == 1 && marks.contains(text);
        let clings = is_one_of(if self.is_after_punctuation { ">)}]," } else { "<>(){}[]," });
        if self.wants_space && !clings {
            self.printer.write(" ");
        }
        self.printer.write(text);
        self.wants_space = !is_one_of("<({[");
        self.is_after_punctuation = !text.starts_with(|first: char| first == '_' || first.is_alphabetic());
    }

    fn field(&mut self, write: impl FnOnce(&mut OpPrinter<'_>)) {
        if self.wants_space || !self.is_after_punctuation {
            self.printer.write(" ");
        }
        write(self.printer);
        self.wants_space = true;
        self.is_after_punctuation = false;
    }
}
