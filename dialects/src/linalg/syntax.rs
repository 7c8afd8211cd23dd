//! The pieces of text that structured ops share.

use irdl_ir::prelude::*;

use super::formula::Payload;
use super::structured::{MEMOIZED_MAPS, element_of};

pub(super) type MapsSlot = PropertySlot<Vec<AffineMap>>;

/// Starts an error's message with the name of the op that is being read, and puts it there.
pub(super) fn at_op(parser: &OpParser<'_>, error: Diagnostic) -> Diagnostic {
    error.prefixed(&format!("'{}' op ", parser.definition().name)).at(parser.op_location())
}

/// The element types of the operands that have been read.
pub(super) fn element_types(parser: &OpParser<'_>, inputs: TypeSlot, outputs: TypeSlot) -> List<Type> {
    let types = parser.parsed_types(inputs).into_iter().chain(parser.parsed_types(outputs));
    types.map(|ty| element_of(parser.context(), ty)).collect()
}

/// Builds the payload that the text leaves out.
pub(super) fn imply_payload(
    parser: &mut OpParser<'_>,
    (inputs, outputs, region): (TypeSlot, TypeSlot, RegionSlot),
    payload: Payload,
) -> ParseResult {
    let types = element_types(parser, inputs, outputs);
    payload
        .verify_counts(parser.parsed_types(inputs).len(), parser.parsed_types(outputs).len())
        .and_then(|()| {
            parser.build_region(region, |rewriter, region| payload.build(rewriter, region, &types))
        })
        .map_err(|error| at_op(parser, error))
}

/// Records the maps that follow from the op's name, as MLIR's generic form shows them.
pub(super) fn memoize_maps(parser: &mut OpParser<'_>, maps: List<AffineMap>) -> ParseResult {
    let cx = parser.context();
    let maps = <Vec<AffineMap>>::to_term(maps, cx).to_attribute(cx);
    parser.add_attributes(DictionaryAttr::new(cx, [(StringAttr::new(cx, MEMOIZED_MAPS), maps)]))
}

/// Writes ` {name = value, ...}`, unless there is no entry.
pub(super) fn print_entries(printer: &mut OpPrinter<'_>, entries: &[(impl AsRef<str>, Attribute)]) {
    if !entries.is_empty() {
        printer.write(" {");
        printer.separated(entries, |printer, (name, value)| printer.named_attribute(name.as_ref(), *value));
        printer.write("}");
    }
}

/// Reads `indexing_maps = [...]`, if it is there.
pub(super) fn parse_maps(parser: &mut OpParser<'_>, maps: MapsSlot) -> ParseResult {
    if parser.eat_keyword("indexing_maps") {
        parser.expect(Token::Equal)?;
        parser.property(maps)?;
    }
    Ok(())
}

/// Writes ` indexing_maps = [...]`, unless the op has none or the default ones.
pub(super) fn print_maps(printer: &mut OpPrinter<'_>, maps: MapsSlot, default: &[AffineMap]) {
    if printer.get(maps).is_some_and(|maps| *maps != *default) {
        printer.write(" indexing_maps = ");
        printer.property(maps);
    }
}
