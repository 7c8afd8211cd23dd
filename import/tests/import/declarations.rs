//! The imported declarations read, print and verify as their sources say.

use irdl_ir::prelude::*;

use crate::{cmath, toy};

const VALUES: &str = r#"%i, %f, %m, %n, %b = "t.source"() : () -> (i32, f32, memref<4xf32>, index, i1)"#;

fn parse(text: &str) -> Result<(Ir, Op), String> {
    let mut context = Context::new();
    context.add_dialect(toy::ToyDialect).add_dialect(cmath::CmathDialect);
    let mut ir = Ir::new(context);
    let module = ir.parse(&format!("{VALUES}\n{text}")).map_err(|error| error.message().to_owned())?;
    let last = module.body(&ir).ops(&ir).last().unwrap();
    Ok((ir, last))
}

#[track_caller]
fn assert_printed(text: &str, expected: &str) {
    let (ir, op) = parse(text).unwrap();
    let printed = op.parent(&ir).unwrap().to_text(&ir);
    assert!(printed.contains(expected), "{printed}");
}

#[track_caller]
fn assert_refused(text: &str, reason: &str) {
    let message = parse(text).expect_err("the program is not valid");
    assert!(message.contains(reason), "{message}");
}

#[test]
fn formats_and_defaults_carry_over() {
    assert_printed("toy.add %i, %i round <self> : i32", "toy.add %0#0, %0#0 : i32");
    assert_printed(r#"toy.add %i, %i round <"2d"> : i32"#, r#"toy.add %0#0, %0#0 round <"2d"> : i32"#);
    assert_printed(
        "toy.store write|read %m[%n] volatile if %b {type = 1} : memref<4xf32>",
        "toy.store read|write %0#2[%0#3] if %0#4 volatile {type = 1 : i64} : memref<4xf32>",
    );
    assert_printed("toy.scope @s {}", "toy.scope @s {\n  }");
}

#[test]
fn constraints_and_variables_carry_over() {
    assert_refused("toy.add %f, %f : f32", "must be i32 or");
    assert_refused(r#""toy.add"(%i, %f) : (i32, f32) -> i32"#, "`rhs` must be i32");
    assert_refused("toy.store read %m[] {type = 0} : memref<4xf32>", "at least 1");
    assert_refused("toy.yield", "'toy.scope'");
}

#[test]
fn a_type_follows_from_a_parameter() {
    let (ir, op) = parse(r#"%x = "t.box"() : () -> !toy.box<f32, 4>  toy.open %x : <f32, 4>"#).unwrap();
    assert_eq!(op.cast::<toy::OpenOp>(&ir).unwrap().content(&ir).ty(&ir), Type::F32);
}

#[test]
fn effects_carry_over() {
    let effects =
        |text| parse(text).map(|(ir, op)| op.own_effects(&ir).map(|effects| effects.len())).unwrap();
    assert_eq!(effects("toy.add %i, %i : i32"), Some(0));
    assert_eq!(effects("toy.store read %m[] {type = 1} : memref<4xf32>"), Some(1));
    assert_eq!(effects("toy.scope @s {}"), None);
}

#[test]
fn what_only_cpp_can_read_passes_through() {
    let program = r#"%g = "t.grid"() : () -> !toy.grid<4x?, (a) -> b>
                     "toy.shuffle"(%g, %f) : (!toy.grid<4x?, (a) -> b>, f32) -> ()"#;
    assert_printed(program, r#""toy.shuffle"(%1, %0#1) : (!toy.grid<4x?, (a) -> b>, f32) -> ()"#);
    assert_refused(r#""toy.shuffle"(%f, %f) : (f32, f32) -> ()"#, "must be a `!toy.grid`");
}

#[test]
fn the_values_of_irdl_become_variables() {
    let norm = |result| {
        format!(
            r#"%z = "t.z"() : () -> !cmath.complex<f32>
               "cmath.norm"(%z) {{"the kind" = "*/ \"l2\"", type = f32, unit = #cmath.unit<1 : i8>}}
                   : (!cmath.complex<f32>) -> {result}"#
        )
    };
    assert_printed(&norm("f32"), "unit = #cmath.unit<1 : i8>");
    assert_refused(&norm("f64"), "`norm` must be f32");
    assert_refused(r#""t.z"() : () -> !cmath.complex<f64>"#, "must be f32 or f8E5M2");
    assert_refused(
        r#""cmath.map"(%i) ({ ^bb0(%x: i8): "t.end"() : () -> () }) : (i32) -> ()"#,
        "arguments of region",
    );
}
