//! The two spellings of the payload of `map` and `reduce`: `{ arith.addf }`, and `(%a: f32, %b: f32) {...}`.

use irdl_ir::DialectDefinition;
use irdl_ir::prelude::*;

use super::YieldOp;
use super::syntax::print_entries;
use crate::arith::FastMath;

/// Which of the payload's arguments the op of a short form takes.
#[derive(Clone, Copy)]
pub(super) enum OperandOrder {
    Inputs,
    InitThenInputs,
}

impl OperandOrder {
    fn pick(self, arguments: &[Value]) -> List<Value> {
        let Some((init, inputs)) = arguments.split_last() else { return List::new() };
        let first = matches!(self, Self::InitThenInputs).then_some(init);
        first.into_iter().chain(inputs).copied().collect()
    }
}

/// A payload that only yields the result of one op, which has no operands and results yet.
pub(super) struct ShortPayload(OpState);

impl ShortPayload {
    /// Reads `{ name {attributes} }`, if it is there.
    pub fn parse(parser: &mut OpParser<'_>) -> ParseResult<Option<Self>> {
        if !parser.eat(Token::LBrace) {
            return Ok(None);
        }
        let cx = parser.context();
        let location = parser.location();
        let name = parser.keyword()?;
        let is_foreign = name.split_once('.').is_some_and(|(dialect, _)| cx.dialect(dialect).is_none());
        if cx.op_definition(name).is_none() && !(is_foreign && parser.allows_unregistered()) {
            let known = cx.dialects().flat_map(DialectDefinition::ops).map(|op| op.name);
            return Err(Diagnostic::error(format!("unknown op '{name}'")).at(location).suggest(name, known));
        }
        let mut state = OpState::named(cx, name);
        if parser.at(Token::LBrace) {
            let mut others = List::new();
            for &(key, value) in parser.dictionary()?.entries(cx) {
                match cx.op_definition(name).and_then(|op| op.property_slot(key.as_bytes(cx))) {
                    Some(slot) => state.properties[slot] = Some(value),
                    None => others.push((key, value)),
                }
            }
            state.attributes = DictionaryAttr::new(cx, others);
        }
        parser.expect(Token::RBrace)?;
        Ok(Some(Self(state)))
    }

    /// Builds the region, whose arguments have these `types`.
    pub fn build(
        mut self,
        parser: &mut OpParser<'_>,
        slot: RegionSlot,
        types: &[Type],
        order: OperandOrder,
    ) -> ParseResult {
        parser.build_region(slot, |rewriter, region| {
            rewriter.build_block(region, types, |rewriter, arguments| {
                self.0.operands = order.pick(arguments);
                self.0.result_types = types.last().copied().into_iter().collect();
                let results: List<Value> = rewriter.create(&self.0).result_values(rewriter).collect();
                YieldOp::builder(&results).build(rewriter);
                Ok(())
            })
        })
    }

    /// The op, if the short form would read back as this very payload.
    fn only_op(ir: &Ir, payload: Block, order: OperandOrder) -> Option<Op> {
        let op = payload.first_op(ir)?;
        let terminator = YieldOp::ending(ir, payload)?;
        let arguments: List<Value> = payload.arguments(ir).collect();
        let is_short = op.next_op(ir) == Some(*terminator)
            && op.result_count(ir) == 1
            && op.result_values(ir).eq(terminator.values(ir))
            && op.operand_count(ir) > 0
            && op.operands(ir).eq(order.pick(&arguments))
            && op.regions(ir).is_empty()
            && terminator.attributes(ir).is_empty(ir)
            && (op.is_registered(ir) || is_plain_unregistered(ir, op));
        is_short.then_some(op)
    }

    /// Writes ` { name {attributes} }` if the payload has a short form, and says whether it has.
    pub fn print(printer: &mut OpPrinter<'_>, payload: Block, order: OperandOrder) -> bool {
        let ir = printer.ir();
        let Some(op) = Self::only_op(ir, payload, order) else { return false };
        let properties = op.definition(ir).properties.iter().zip(op.properties(ir));
        let mut entries: List<_> = properties
            .filter_map(|(field, value)| Some((field.name.into(), (*value)?)))
            .filter(|&(_, value)| op.is_registered(ir) && value.cast(ir) != Some(FastMath::NONE))
            .chain(op.attributes(ir).entries(ir).iter().map(|&(name, value)| (name.as_str(ir), value)))
            .collect();
        entries.sort_by(|left, right| left.0.cmp(&right.0));
        write!(printer, " {{ {}", op.name(ir));
        print_entries(printer, &entries);
        printer.write(" }");
        true
    }
}

/// Whether the op needs no quotes around its name, and has no `<{...}>` beside that.
fn is_plain_unregistered(ir: &Ir, op: Op) -> bool {
    let name = op.name(ir);
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.contains('.')
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.$".contains(&byte))
        && op.properties(ir).iter().flatten().count() == 1
}

/// Reads `(arguments) { ... }`.
pub(super) fn parse_payload(parser: &mut OpParser<'_>, slot: RegionSlot) -> ParseResult<Region> {
    let arguments = parser.delimited(Token::LParen, OpParser::argument)?;
    parser.region(slot, &arguments)
}

/// Writes `(arguments) { ... }` on a line of its own.
pub(super) fn print_payload(printer: &mut OpPrinter<'_>, region: Region) {
    printer.indented(|printer| {
        printer.newline();
        printer.write("(");
        printer.separated(region.arguments(printer.ir()), OpPrinter::argument);
        printer.write(") ");
        printer.region(region, RegionStyle::NO_ARGUMENTS);
    });
}
