use irdl_ir::prelude::*;

#[irdl_op(name = "demo.call")]
struct CallOp {
    #[irdl(calls = builtin::ModuleOp)]
    callee: Prop<String>,
}

fn main() {}
