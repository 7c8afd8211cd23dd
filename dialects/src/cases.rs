//! The text of the cases of a switch: `1: ^a(%x : i32), 2: ^b`, one to a line.

use irdl_ir::prelude::*;

/// The fields of a switch that hold its cases.
pub struct CaseSlots {
    pub values: PropertySlot<DenseElementsAttr>,
    pub destinations: SuccessorSlot,
    pub operands: OperandSlot,
    pub types: TypeSlot,
}

impl CaseSlots {
    /// Reads one case or more, for a switch on a `flag`.
    pub fn parse(self, parser: &mut OpParser<'_>, flag: Type) -> ParseResult {
        let cx = parser.context();
        let constants = parser.separated(|parser| {
            if !parser.at_integer() {
                return Err(parser.expected("the integer of a case"));
            }
            let constant = parser.attribute_of_type(flag)?;
            let names = parse_target(parser, self.destinations, self.types)?;
            parser.push_operand_group(self.operands, &names);
            Ok(constant)
        })?;
        let ty = VectorType::new(cx, &[constants.len() as i64], flag);
        parser.set(self.values, DenseElementsAttr::from_elements(cx, ty, &constants));
        Ok(())
    }

    /// Writes each case on a new line.
    pub fn print(self, printer: &mut OpPrinter<'_>) {
        let Some(values) = printer.get(self.values) else { return };
        let destinations = printer.field_successors(self.destinations);
        let operands = printer.operand_groups(self.operands);
        for (index, (block, operands)) in destinations.into_iter().zip(operands).enumerate() {
            if index > 0 {
                printer.write(",");
            }
            printer.newline();
            let value = values.element(printer.ir(), index);
            match value.as_bool() {
                Some(boolean) => printer.integer(boolean.into()),
                None => printer.attribute_without_type(value),
            }
            print_target(printer, block, &operands);
        }
    }
}

/// The type that is switched on, which has been read into `slot`.
pub fn flag_type(parser: &OpParser<'_>, slot: TypeSlot) -> ParseResult<Type> {
    let flag = parser.parsed_types(slot).first().copied().filter(|ty| ty.is::<IntegerType>(parser.context()));
    flag.ok_or_else(|| {
        let message = format!("'{}' must switch on an integer", parser.definition().name);
        Diagnostic::error(message).at(parser.op_location())
    })
}

/// Reads `: ^block(%x : i32)`, and returns the operands.
pub fn parse_target<'a>(
    parser: &mut OpParser<'a>,
    destination: SuccessorSlot,
    types: TypeSlot,
) -> ParseResult<List<ValueName<'a>>> {
    parser.expect(Token::Colon)?;
    let block = parser.block_name()?;
    parser.push_successor(destination, block);
    if !parser.eat(Token::LParen) {
        return Ok(List::new());
    }
    let names = parser.value_names()?;
    parser.expect(Token::Colon)?;
    let location = parser.location();
    let listed = parser.types()?;
    if listed.len() != names.len() {
        let message =
            format!("expected {} types, one for each operand, but found {}", names.len(), listed.len());
        return Err(Diagnostic::error(message).at(location));
    }
    listed.into_iter().for_each(|ty| parser.push_type(types, ty));
    parser.expect(Token::RParen)?;
    Ok(names)
}

pub fn print_target(printer: &mut OpPrinter<'_>, block: Block, operands: &[Value]) {
    printer.write(": ");
    printer.block_name(block);
    if !operands.is_empty() {
        printer.write("(");
        printer.values(operands.iter().copied());
        printer.write(" : ");
        printer.value_types(operands.iter().copied());
        printer.write(")");
    }
}
