use irdl_ir::prelude::*;

#[irdl_type(name = "test.bits", require(widht > 0))]
struct BitsType {
    width: i64,
}

fn main() {}
