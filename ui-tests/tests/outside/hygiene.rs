//! The dialect whose names could clash with generated code works like any other.

use irdl_hygiene::*;
use irdl_ir::prelude::*;

#[test]
fn awkward_names_work() {
    let mut context = Context::new();
    context.add_dialect(HygieneDialect);
    let ir = &mut Ir::new(context);
    let text = r#"
        %a, %i = "test.source"() : () -> (!hygiene.names<new = 2, type = f32>, index)
        %b = hygiene.names %a, %i ir %i [%i] 3 printer second raw "x" : !hygiene.names<type = f32, new = 2>"#;
    let module = crate::read(ir, text).unwrap();
    let op: NamesOp = module.walk(ir).next().unwrap();
    assert_eq!((op.new(ir), op.name(ir), op.printer(ir)), (3, "x".into(), Bits::SECOND));
    assert_eq!(op.ir(ir), Some(op.op(ir)));
    assert_eq!(op.r#type(ir).ty(ir).cast::<NamesType>(ir).unwrap().get_new(ir), 2);
    assert_eq!(op.cast::<AnyNamed>(ir).unwrap().sum(1, 2, 3), 6);
    crate::assert_round_trips(ir, module);
}
