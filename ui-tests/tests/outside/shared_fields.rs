//! Ops take fields, a piece of their format and options from declarations in this crate and in another.

use irdl_hygiene::Place;
use irdl_ir::prelude::*;

#[irdl_fields(traits(Pure), format($dest))]
struct Target {
    #[irdl(destination)]
    dest: Operand<T>,
}

#[irdl_op(name = "shared.put", verify, format = "$target $place attr-dict `:` type($dest)")]
struct PutOp<T: AnyTensor> {
    target: Fields<Target>,
    place: Fields<Place>,
    result: Res<T>,
}

impl PutOp {
    fn verify_place(self, ir: &Ir) -> Verified {
        ensure!(self.parser(ir) > 0, "fails the shared check");
        Ok(())
    }

    fn verify(self, ir: &Ir) -> Verified {
        ensure!(self.parser(ir) > 1, "fails its own check");
        Ok(())
    }
}

#[irdl_dialect(name = "shared", ops(PutOp))]
struct SharedDialect;

fn read_with_step(step: i64) -> (Ir, Result<Op, String>) {
    let mut context = Context::new();
    context.add_dialect(SharedDialect);
    let mut ir = Ir::new(context);
    let text = format!(
        r#"%t, %i = "test.source"() : () -> (tensor<4xf32>, index)
           %u = shared.put %t[%i] by {step} : tensor<4xf32>"#
    );
    let module = crate::read(&mut ir, &text).map_err(|error| error.render(&ir));
    (ir, module)
}

#[test]
fn an_op_has_the_fields_and_their_options() {
    let (ir, module) = &mut read_with_step(2);
    let module = module.clone().unwrap();
    let op: PutOp = module.walk(ir).next().unwrap();
    assert_eq!((op.item(ir).len(), op.parser(ir)), (1, 2));
    assert!(op.has_trait::<Pure>(ir));
    assert_eq!(
        op.cast::<AnyDestinationStyle>(ir).unwrap().tied_result(ir, op.dest_use(ir)),
        Some(op.result(ir))
    );
    crate::assert_round_trips(ir, module);
}

#[test]
fn shared_checks_come_first() {
    assert!(read_with_step(0).1.unwrap_err().contains("fails the shared check"));
    assert!(read_with_step(1).1.unwrap_err().contains("fails its own check"));
}
