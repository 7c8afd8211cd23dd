//! The pieces of text that several dialects share.

use std::fmt::Display;

use irdl_ir::prelude::*;

/// Reads ` -> types`, if the arrow is there.
pub fn parse_arrow(parser: &mut OpParser<'_>, slot: TypeSlot) -> ParseResult {
    parser.set_types(slot, &[]);
    if parser.eat(Token::Arrow) { parser.result_types_of(slot) } else { Ok(()) }
}

/// Writes ` -> types`, unless there are none.
pub fn print_arrow(printer: &mut OpPrinter<'_>, slot: TypeSlot) {
    if !printer.field_types(slot).is_empty() {
        printer.write(" -> ");
        printer.result_types_of(slot);
    }
}

/// The directive for ` attrs = {...}`, or for nothing if there are none. MLIR prints two spaces before the
/// brace, and xDSL one.
pub struct AttributesAfterEquals<const HAS_TWO_SPACES: bool>;

impl<const HAS_TWO_SPACES: bool> AttributesAfterEquals<HAS_TWO_SPACES> {
    pub fn parse(parser: &mut OpParser<'_>, _: Spelled) -> ParseResult {
        if parser.eat_keyword("attrs") {
            parser.expect(Token::Equal)?;
            parser.attr_dict()?;
        }
        Ok(())
    }

    pub fn print(printer: &mut OpPrinter<'_>, spelled: Spelled) {
        printer.attr_dict_after(if HAS_TWO_SPACES { "attrs = " } else { "attrs =" }, spelled);
    }
}

/// The array under `name`, if `read` accepts all its elements.
pub fn array_in<T>(
    cx: &Context,
    dictionary: DictionaryAttr,
    name: &str,
    read: impl Fn(Attribute) -> Option<T>,
) -> Option<List<T>> {
    dictionary.get(cx, name)?.cast::<ArrayAttr>(cx)?.elements(cx).iter().copied().map(read).collect()
}

/// The `iterator_types` in the dictionary that opens an op. Each is a keyword in quotes, or the attribute itself.
pub fn iterator_types_in<Kind: Subject<Value = Kind>>(
    cx: &Context,
    dictionary: DictionaryAttr,
    from_keyword: fn(&str) -> Option<Kind>,
) -> Option<List<Kind>> {
    array_in(cx, dictionary, "iterator_types", |kind| match kind.cast::<StringAttr>(cx) {
        Some(keyword) => from_keyword(&keyword.as_str(cx)),
        None => Kind::view(kind.into(), cx),
    })
}

/// Writes `iterator_types = ["parallel", ...]`.
pub fn print_iterator_types(printer: &mut OpPrinter<'_>, kinds: impl IntoIterator<Item: Display>) {
    printer.write("iterator_types = [");
    printer.separated(kinds, |printer, kind| write!(printer, "\"{kind}\""));
    printer.write("]");
}
