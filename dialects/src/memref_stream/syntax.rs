//! The hand-written pieces of the ops' text.

use irdl_ir::builtin::IntAttr;
use irdl_ir::prelude::*;

use super::{GenericOp, IteratorType, StridePattern};
use crate::syntax::{AttributesAfterEquals, array_in, iterator_types_in, print_iterator_types};

/// Writes the items between two brackets, each on a line of its own.
fn print_lines<T>(
    printer: &mut OpPrinter<'_>,
    [open, close]: [&str; 2],
    items: impl IntoIterator<Item = T>,
    mut print: impl FnMut(&mut OpPrinter<'_>, T),
) {
    printer.write(open);
    printer.indented(|printer| {
        for (index, item) in items.into_iter().enumerate() {
            printer.write(if index == 0 { "" } else { "," });
            printer.newline();
            print(printer, item);
        }
    });
    printer.newline();
    printer.write(close);
}

/// The dictionary that opens a streaming region.
pub(super) struct Patterns;

impl Patterns {
    pub(super) fn parse(parser: &mut OpParser<'_>, _: PropertySlot<Vec<StridePattern>>) -> ParseResult {
        let dictionary = parser.dictionary()?;
        parser.add_attributes(dictionary)
    }

    pub(super) fn print(printer: &mut OpPrinter<'_>, patterns: PropertySlot<Vec<StridePattern>>) {
        print_lines(printer, ["{", "}"], printer.get(patterns), |printer, patterns| {
            print_lines(printer, ["patterns = [", "]"], patterns, |printer, pattern| {
                printer.attribute(pattern)
            });
        });
    }
}

/// The dictionary that opens a generic op. It spells bounds without a type, and iterator types as strings.
pub(super) struct Loops;

type BoundsSlot = PropertySlot<Vec<NonNegative<IndexValue>>>;
type MapsSlot = PropertySlot<Vec<AffineMap>>;
type IteratorsSlot = PropertySlot<Vec<IteratorType>>;
type TextSlot = PropertySlot<StringAttr>;

impl Loops {
    pub(super) fn parse(
        parser: &mut OpParser<'_>,
        bounds: BoundsSlot,
        _: MapsSlot,
        iterators: IteratorsSlot,
        _: TextSlot,
        _: TextSlot,
    ) -> ParseResult {
        let cx = parser.context();
        let location = parser.location();
        let dictionary = parser.dictionary()?;
        parser.add_attributes(dictionary)?;
        let expected =
            |what: &str| Diagnostic::error(format!("expected {what} in this dictionary")).at(location);

        let sizes = array_in(cx, dictionary, "bounds", |bound| bound.cast::<IntegerAttr>(cx)?.as_i64(cx));
        parser.set(bounds, sizes.ok_or_else(|| expected("`bounds`, an array of integers,"))?);
        let kinds = iterator_types_in(cx, dictionary, IteratorType::from_keyword);
        let wanted = r#"`iterator_types`, an array of "parallel", "reduction" and "interleaved","#;
        parser.set(iterators, kinds.ok_or_else(|| expected(wanted))?);
        Ok(())
    }

    pub(super) fn print(
        printer: &mut OpPrinter<'_>,
        bounds: BoundsSlot,
        maps: MapsSlot,
        iterators: IteratorsSlot,
        doc: TextSlot,
        library_call: TextSlot,
    ) {
        printer.write("{");
        printer.indented(|printer| {
            printer.newline();
            printer.write("bounds = [");
            printer
                .separated(printer.get(bounds).unwrap_or_default(), |printer, bound| printer.integer(bound));
            printer.write("],");
            printer.newline();
            let maps = printer.get(maps).unwrap_or_default();
            print_lines(printer, ["indexing_maps = [", "],"], maps, |printer, map| printer.attribute(map));
            printer.newline();
            print_iterator_types(printer, printer.get(iterators).unwrap_or_default());
            for (name, slot) in [("doc", doc), ("library_call", library_call)] {
                if let Some(text) = printer.get(slot) {
                    printer.write(",");
                    printer.newline();
                    printer.named_attribute(name, text.into());
                }
            }
        });
        printer.newline();
        printer.write("}");
    }
}

/// ` inits(%zero : f32, None)`, with an entry for each output, if any has an init.
pub(super) struct Inits;

impl Inits {
    pub(super) fn parse(
        parser: &mut OpParser<'_>,
        outputs: OperandSlot,
        inits: OperandSlot,
        types: TypeSlot,
        indices: PropertySlot<Vec<IntAttr>>,
    ) -> ParseResult {
        let cx = parser.context();
        let location = parser.location();
        let mut given = List::new();
        if parser.eat_keyword("inits") {
            let entries = parser.delimited(Token::LParen, |parser| {
                if parser.eat_keyword("None") {
                    return Ok(None);
                }
                let name = parser.value_name()?;
                parser.expect(Token::Colon)?;
                Ok(Some((name, parser.ty()?)))
            })?;
            if entries.len() > parser.operand_count(outputs) {
                return Err(Diagnostic::error("there are more inits than outputs").at(location));
            }
            for (index, (name, ty)) in (0..).zip(entries).filter_map(|(index, entry)| Some((index, entry?))) {
                parser.push_operand(inits, name);
                parser.push_type(types, ty);
                given.push(IntAttr::new(cx, index));
            }
        }
        parser.set(indices, given);
        Ok(())
    }

    pub(super) fn print(
        printer: &mut OpPrinter<'_>,
        _: OperandSlot,
        inits: OperandSlot,
        _: TypeSlot,
        _: PropertySlot<Vec<IntAttr>>,
    ) {
        let ir = printer.ir();
        if !printer.has_operands(inits) {
            return;
        }
        let Some(generic) = printer.op().cast::<GenericOp>(ir) else { return };
        printer.write(" inits(");
        printer.separated(generic.output_parameters(ir), |printer, output| match output.init {
            Some(init) => {
                printer.value(init);
                printer.write(" : ");
                printer.ty(init.ty(ir));
            }
            None => printer.write("None"),
        });
        printer.write(")");
    }
}

pub(super) type ExtraAttributes = AttributesAfterEquals<false>;
