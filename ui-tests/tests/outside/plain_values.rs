//! Rust's numbers, strings and enums as properties and parameters.

use irdl_ir::prelude::*;
use irdl_ui_tests::attributes::Access;

#[irdl_attr(name = "plain.numbers")]
struct NumbersAttr {
    small: u8,
    large: u64,
    scale: f32,
    #[irdl(default = 7)]
    count: u32,
    #[irdl(default = "none")]
    label: StringAttr,
}

#[irdl_op(name = "plain.tune", format($count "by" $scale attr-dict))]
struct TuneOp {
    count: Prop<u32>,
    scale: Prop<f32>,
    port: Option<Prop<u16>>,
    label: Option<Prop<String>>,
}

#[irdl_dialect(name = "plain", ops(TuneOp), attributes(NumbersAttr))]
struct PlainDialect;

fn plain_ir() -> Ir {
    let mut context = Context::new();
    context.add_dialect(PlainDialect);
    Ir::new(context)
}

#[test]
fn parameters_hold_the_whole_range() {
    let ir = &plain_ir();
    let parsed = Attribute::parse(ir, "#plain.numbers<255, 18446744073709551615, 0.1>").unwrap();
    let numbers = NumbersAttr::new(ir, 255, u64::MAX, 0.1, 7, "none");
    assert_eq!(parsed, *numbers);
    assert_eq!((numbers.small(ir), numbers.large(ir), numbers.scale(ir)), (255, u64::MAX, 0.1));
    assert!(Attribute::parse(ir, "#plain.numbers<256, 0, 0.0>").is_err());
    assert!(Attribute::parse(ir, "#plain.numbers<-1, 0, 0.0>").is_err());
}

#[test]
fn properties_have_their_own_types() {
    let ir = &mut plain_ir();
    let module = crate::read(ir, "plain.tune 4000000000 by 1.5").unwrap();
    let tune: TuneOp = module.walk(ir).next().unwrap();
    assert_eq!((tune.count(ir), tune.scale(ir)), (4_000_000_000, 1.5));
    let rewriter = &mut Rewriter::new(ir);
    tune.set_count(rewriter, 3);
    tune.set_port(rewriter, 80);
    tune.set_label(rewriter, "web");
    assert_eq!(
        tune.to_text(rewriter).trim(),
        r#"plain.tune 3 by 1.500000e+00 {label = "web", port = 80 : ui16}"#
    );
    crate::assert_round_trips(rewriter, module);
    assert!(crate::read(&mut plain_ir(), "plain.tune 1 by 1.0 {port = 80 : i16}").is_err());
}

#[test]
fn an_enum_is_a_view() {
    let cx = Context::new();
    assert_eq!(Access::READ.to_attribute(&cx).cast(&cx), Some(Access::READ));
    assert!(!Attribute::UNIT.is::<Access>(&cx));
}
