//! A crate that owns neither an interface nor an op can attach an implementation, or replace one.

use irdl_ir::InterfaceModel;
use irdl_ir::prelude::*;
use irdl_ui_tests::ops::*;
use irdl_ui_tests::*;

struct SlowMachine;

impl Cost<SlowMachine> for BinaryOp {
    fn cost(self, ir: &Ir) -> u32 {
        if *self.spec(ir) == '/' { 40 } else { 4 }
    }
}

struct FreeDivision;

impl Cost<FreeDivision> for DivideOp {
    fn cost(self, _: &Ir) -> u32 {
        0
    }
}

/// The costs of an addition and a division.
fn costs(attached: &[InterfaceModel]) -> Result<Vec<Option<u32>>, Diagnostic> {
    let mut context = Context::new();
    attached.iter().fold(context.add_dialect(SampleDialect), |context, &model| context.attach(model));
    let ir = &mut Ir::new(context);
    let text = r#"%i, %f = "test.source"() : () -> (i8, f32)
        sample.add %i, %i : i8
        sample.divide %f / %f : f32"#;
    let module = crate::read(ir, text)?;
    Ok(module.walk::<BinaryOp>(ir).map(|op| op.cast::<AnyCost>(ir).map(|op| op.cost(ir))).collect())
}

#[test]
fn declared() {
    assert_eq!(costs(&[]).unwrap(), [Some(1), None]);
}

#[test]
fn attached_and_replaced() {
    assert_eq!(costs(&[<BinaryOp as Cost<SlowMachine>>::MODEL]).unwrap(), [Some(4), Some(40)]);
}

#[test]
fn an_attached_implementation_is_verified() {
    let error = costs(&[<DivideOp as Cost<FreeDivision>>::MODEL]).unwrap_err();
    assert_eq!(error.message(), "'sample.divide' op cannot be free");
}
