use irdl_ir::prelude::*;

#[irdl_op(name = "test.op", format(custom<Sizes>($input) attr-dict))]
struct TestOp {
    input: Operand<Index>,
}

struct Sizes;

impl Sizes {
    fn parse(parser: &mut OpParser, input: OperandSlot) -> ParseResult {
        parser.operands(input)
    }
}

fn main() {}
