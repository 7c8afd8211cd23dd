use irdl_ir::prelude::*;

#[irdl_op(name = "demo.func")]
struct FuncOp {
    #[irdl(function_body)]
    body: Region,
}

fn main() {}
