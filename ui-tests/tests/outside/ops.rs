//! The text of the sample ops, what is inferred for them, and the wording of their errors.

use irdl_ir::prelude::*;
use irdl_ui_tests::ops::*;
use irdl_ui_tests::sample_ir;

const SOURCE: &str = r#"%0:5 = "test.source"() : () -> (index, f32, !sample.box<f32, 2>, !sample.signature<f32>, tensor<4xf32>)"#;

/// The text as it is printed, without indentation, or the error.
fn reprinted(text: &str) -> String {
    let ir = &mut sample_ir();
    let module = match crate::read(ir, &format!("{SOURCE}\n{text}")) {
        Ok(module) => module,
        Err(error) => return error.message().into(),
    };
    crate::assert_round_trips(ir, module);
    let printed = module.to_text(ir);
    let lines: Vec<&str> = printed.trim_end().lines().map(str::trim).collect();
    lines[2..lines.len() - 1].join("\n")
}

#[test]
fn spellings() {
    for text in [
        "%constant = sample.constant #sample.extern : i8",
        "sample.groups[] plain",
        "sample.groups %0#1 : f32[%0#0] groups (%0#1), () : (f32), () volatile align 4 round<down> as #sample.access<read>",
        "%1 = sample.groups[] plain label \"x\"\nthen {\n} attributes {note} -> !sample.token",
        "sample.custom (%0#1) []  *8 : f32<>() ()",
        "%copy, %token = sample.exchange %0#2, %0#1 : <f32, 2>",
        "%1 = sample.apply %0#3(%0#1) {\n^bb0(%arg0: f32):\n} : <f32>",
        "sample.window %0#4[%0#0] [2] : tensor<4xf32>",
        "%1 = sample.zip(%0#0 : index) (%0#1 : f32)",
        "\"sample.tag\"() <{choice = 1 : i32, copies = [1, 1], rounding = #sample.rounding<down>, tag = 1 : i64}> : () -> ()",
        "sample.unit @f with {note} {\nsample.switch ^bb1 or ^bb1, ^bb2\n^bb1:  // 3 preds: ^bb0, ^bb0, ^bb2\nsample.switch ^bb2\n^bb2:  // 2 preds: ^bb0, ^bb1\nsample.jump ^bb1\n}",
    ] {
        assert_eq!(reprinted(text), text);
    }
}

#[test]
fn other_spellings() {
    for (text, printed) in [
        ("sample.divide %0#1 by %0#1 : f32", "%1 = sample.divide %0#1 / %0#1 : f32"),
        ("sample.groups[] plain round<up> align 2", "sample.groups[] plain align 2"),
        ("sample.groups[] plain attributes {alignment = 2}", "sample.groups[] plain align 2"),
        (
            "sample.exchange %0#2, %0#1 : !sample.box<f32, 2>",
            "%copy, %token = sample.exchange %0#2, %0#1 : <f32, 2>",
        ),
    ] {
        assert_eq!(reprinted(text), printed);
    }
}

#[test]
fn failed_constraints() {
    for (text, message) in [
        (
            "sample.plus %0#1, %0#1 : f32",
            "'sample.add' op result `result` must be an integer type, but is f32",
        ),
        (
            r#""sample.divide"(%0#1, %0#0) : (f32, index) -> f32"#,
            "'sample.divide' op operand `rhs` must be f32 (`T`, bound by `lhs`), but is index",
        ),
        (
            r#""sample.exchange"(%0#2, %0#1) : (!sample.box<f32, 2>, f32) -> (!sample.box<f32, 3>, !sample.token)"#,
            "'sample.exchange' op result `copy` must be a `!sample.box` whose `element` is f32 (`E`, bound by `from`) and whose `capacity` is 2 (`N`, bound by `from`), but is !sample.box<f32, 3>",
        ),
        (
            "sample.apply %0#3(%0#1) {\n^bb0(%x: i8):\n} : <f32>",
            "'sample.apply' op arguments of region `body` must be (f32) (`R`, bound by `callee`), but is (i8)",
        ),
        (
            "sample.window %0#4[%0#0] [1, 1] : tensor<4xf32>",
            "'sample.window' op property `strides` must be a dense array of i64 of length 1 (`N`, bound by `source`), but is array<i64: 1, 1>",
        ),
        (
            r#""sample.tag"() <{tag = 1, copies = [2]}> : () -> ()"#,
            "'sample.tag' op property `copies` must be an array whose every element is 1 : i64 (`A`, bound by `tag`), but is [2]",
        ),
        (
            r#""sample.tag"() <{tag, rounding = #sample.rounding<up>}> : () -> ()"#,
            "'sample.tag' op property `rounding` must be #sample.rounding<down>, but is #sample.rounding<up>",
        ),
        (r#""sample.tag"() : () -> ()"#, "'sample.tag' op needs the property `tag`"),
        ("sample.groups[] plain align 1 align 1", "this clause is given twice"),
        (
            "sample.zip(%0#0, %0#0 : index, index) (:)",
            "'sample.zip' op needs as many `seconds` as `firsts`, but has 0 and 2",
        ),
        ("sample.yield", "'sample.yield' op must stand directly in 'sample.apply'"),
    ] {
        assert_eq!(reprinted(text), message);
    }
}

#[test]
fn builders_infer_result_types() {
    let ir = &mut sample_ir();
    let module = crate::read(ir, SOURCE).unwrap();
    let source = module.walk::<Op>(ir).find(|op| op.result_count(ir) == 5).unwrap();
    let values: List<Value> = source.result_values(ir).collect();
    let rewriter = &mut Rewriter::new(ir);
    rewriter.position_after(source);
    let exchange = ExchangeOp::builder(values[2], values[1]).build(rewriter);
    assert_eq!(exchange.copy_type(rewriter).capacity(rewriter), 2);
    let zip = ZipOp::builder(&values[..1], &values[1..2]).build(rewriter);
    assert_eq!(zip.pairs(rewriter)[0].ty(rewriter).display(rewriter).to_string(), "tuple<index, f32>");
    let constant = rewriter.materialize_constant("sample", Attribute::TRUE, Type::I1).unwrap();
    assert_eq!(constant.constant(rewriter), Some(Attribute::TRUE));
}
