use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format($input attr-dict custom<Typed>(type($input))))]
struct TestOp {
    input: Operand<Index>,
}

struct Typed;

impl Typed {
    fn parse(parser: &mut OpParser, slot: OperandSlot) -> ParseResult {
        parser.types_of(slot.types())
    }

    fn print(printer: &mut OpPrinter, slot: TypeSlot) {
        printer.types_of(slot);
    }
}

fn main() {}
