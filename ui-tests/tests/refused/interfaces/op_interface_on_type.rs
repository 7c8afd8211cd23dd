use irdl_ir::prelude::*;

#[irdl_interface]
trait Cheap {}

#[irdl_type(name = "demo.token", implements(Cheap))]
struct TokenType;

impl Cheap for TokenType {}

fn main() {}
