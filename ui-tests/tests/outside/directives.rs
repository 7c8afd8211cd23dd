//! The directives `keyword`, `leading-type` and `cases` read what they write.

use irdl_ir::prelude::*;

#[irdl_op(name = "test.pick", traits(NoTerminator), format(
    keyword($side, "left", "right") $selector attr-dict ":" leading-type($selector, $result)
    "" cases("when", $numbers, $bodies)))]
struct PickOp {
    side: Prop<StringAttr>,
    #[irdl(implied_type = Type::INDEX)]
    selector: Operand<AnyType>,
    numbers: Prop<DenseArray<i64>>,
    result: Res<AnyType>,
    #[irdl(per = numbers)]
    bodies: Vec<Region>,
}

#[irdl_dialect(name = "test", ops(PickOp), partial)]
struct TestDialect;

fn printed(op: &str) -> Result<String, Diagnostic> {
    let ir = &mut crate::ir_with(TestDialect);
    let module = crate::read(ir, &format!("%n, %b = \"test.source\"() : () -> (index, i8)\n%r = {op}"))?;
    crate::assert_round_trips(ir, module);
    Ok(module.to_text(ir))
}

#[test]
fn the_leading_type_is_written_unless_it_is_implied() {
    assert!(printed("test.pick left %n : f32").unwrap().contains("left %0#0 : f32"));
    assert!(printed("test.pick left %n : index, f32").unwrap().contains("left %0#0 : f32"));
    assert!(printed("test.pick right %b : i8, f32").unwrap().contains("right %0#1 : i8, f32"));
    assert!(printed("test.pick right %b : f32").is_err());
}

#[test]
fn each_case_has_its_own_line() {
    let text = printed("test.pick left %n : f32 when 4 {} when -1 {}").unwrap();
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| line.contains("when")).collect();
    assert_eq!(lines, ["when 4 {", "when -1 {"]);
}

#[test]
fn a_string_that_is_no_keyword_needs_the_generic_form() {
    let error = printed("test.pick up %n : f32").unwrap_err();
    assert!(error.message().contains("`left` or `right`"), "{}", error.message());
    let generic = r#""test.pick"(%n) <{side = "up", numbers = array<i64>}> : (index) -> f32"#;
    assert!(printed(generic).unwrap().contains(r#"side = "up""#));
}
