//! Choices, conditions, reasons and pairs in `require(...)`, on ops and on attributes.

use irdl_ir::prelude::*;

#[irdl_op(name = "test.copy", require(
    one_of(mode, ["fast", "safe"]),
    because(none_of(step, [0, -1]), "it must advance"),
    multiple_of(offset, step),
    if self.is_safe() { offset >= 0 } else { !has(checked) },
))]
struct CopyOp {
    #[irdl(default = "fast")]
    mode: Prop<StringAttr>,
    #[irdl(default = 2)]
    step: Prop<i64>,
    #[irdl(default = 0)]
    offset: Prop<i64>,
    checked: Flag,
}

impl CopyOp {
    fn is_safe(self, ir: &Ir) -> bool {
        self.mode(ir).as_str(ir) == "safe"
    }
}

#[irdl_attr(name = "test.box", verify, require(
    count(upper) == count(lower),
    each(lower) < matching(upper),
    if has(depth) { count(lower) == 2 },
))]
struct BoxAttr {
    lower: DenseArray<i64>,
    upper: DenseArray<i64>,
    depth: Option<i64>,
}

impl BoxAttr {
    fn verify(self, cx: &Context) -> Verified {
        ensure!(!self.lower(cx).is_empty(), "is a point");
        Ok(())
    }
}

#[irdl_dialect(name = "test", ops(CopyOp), attributes(BoxAttr))]
struct TestDialect;

#[test]
fn an_op_is_told_which_rule_it_breaks() {
    let complaint = |properties: &str| {
        let text = format!("\"test.copy\"() <{{{properties}}}> : () -> ()");
        let error = crate::read(&mut crate::ir_with(TestDialect), &text).err()?;
        Some(error.message().trim_start_matches("'test.copy' op ").to_owned())
    };
    for (properties, expected) in [
        ("offset = -4", None),
        ("mode = \"safe\", checked", None),
        ("mode = \"slow\"", Some("needs `mode` to be `fast` or `safe`, but has `slow`")),
        ("step = 0", Some("cannot have 0 as `step`, since it must advance")),
        ("offset = 3", Some("needs `offset` to be a multiple of 2, the value of `step`, but has 3")),
        ("mode = \"safe\", offset = -4", Some("needs `offset` to be at least 0 if it is safe, but has -4")),
        ("checked", Some("cannot have `checked` unless it is safe")),
    ] {
        assert_eq!(complaint(properties).as_deref(), expected, "{properties}");
    }
}

#[test]
fn an_attribute_checks_its_rules_and_then_its_hook() {
    let cx = crate::ir_with(TestDialect);
    let complaint = |lower: &[i64], upper: &[i64], depth: Option<i64>| {
        let error = BoxAttr::try_new(&cx, lower, upper, depth).err()?;
        Some(error.message().trim_start_matches("'#test.box' ").to_owned())
    };
    assert_eq!(complaint(&[0, 5], &[1, 6], Some(1)), None);
    assert_eq!(complaint(&[0], &[], None).unwrap(), "needs 1 `upper`, the number of `lower`, but has 0");
    assert_eq!(
        complaint(&[0, 5], &[9, 4], None).unwrap(),
        "needs each of `lower` to be less than 4, the matching item of `upper`, but has 5"
    );
    assert_eq!(complaint(&[0], &[1], Some(1)).unwrap(), "needs 2 `lower` if `depth` is known, but has 1");
    assert_eq!(complaint(&[], &[], None).unwrap(), "is a point");
}
