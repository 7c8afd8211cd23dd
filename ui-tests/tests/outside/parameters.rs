//! Types and attributes with parameters.

use irdl_ir::prelude::*;
use irdl_ui_tests::attributes::*;
use irdl_ui_tests::sample_ir;
use irdl_ui_tests::types::*;

/// The text as it is printed, or the error.
fn reprinted(text: &str) -> String {
    let ir = sample_ir();
    Attribute::parse(&ir, text)
        .map_or_else(|error| error.message().into(), |read| read.display(&ir).to_string())
}

#[test]
fn round_trip() {
    for text in [
        "!sample.token",
        "!sample.ptr",
        "!sample.ptr<1>",
        "!sample.box<!sample.token, 4>",
        r#"!sample.record<"unit" ()>"#,
        r#"!sample.record<"point" (f32, i8) column_major>"#,
        "!sample.grid<4x?xf64>",
        "!sample.grid<f64>",
        "!sample.quantized<i8 in !sample.ptr>",
        "!sample.quantized<i8 in <1>, !sample.ptr<2>>",
        "!sample.signature<i32, f32>",
        "!sample.opaque<FILE>",
        "#sample.rounding<even>",
        "#sample.access<read | execute>",
        "#sample.poison",
        "#sample.offset<[1, -2]>",
        "#sample.extern : tensor<4xi32>",
        "#sample.number<1.500000e+00> : f32",
        r#"#sample.target<chip = "x">"#,
        r#"#sample.target<chip = "x", O = 3, features = ["a", "b"], layout = affine_map<(d0) -> (d0)>>"#,
        "#sample<span from 2 to 5>",
        "#sample<span from 2 onwards>",
    ] {
        assert_eq!(reprinted(text), text);
    }
}

#[test]
fn other_spellings() {
    for (text, printed) in [
        ("!sample.ptr<0>", "!sample.ptr"),
        ("!sample<ptr<3>>", "!sample.ptr<3>"),
        ("!sample.signature<>", "!sample.signature"),
        ("!sample.quantized<i8 in !sample.ptr<1>>", "!sample.quantized<i8 in <1>>"),
        ("#sample.extern<i32>", "#sample.extern : i32"),
        ("#sample<extern> : i32", "#sample.extern : i32"),
        ("#sample.access<write | read | execute>", "#sample.access<all>"),
        (r#"#sample.target<O = 2, features = [], chip = "x">"#, r#"#sample.target<chip = "x">"#),
    ] {
        assert_eq!(reprinted(text), printed);
    }
}

#[test]
fn mistakes() {
    for (text, message) in [
        ("!sample.box<f32>", "expected `,` and `capacity`, found `>`"),
        ("!sample.box<!sample.box<f32, 1>, 1>", "'!sample.box' cannot hold a box"),
        ("!sample.grid<4xi32>", "'!sample.grid' `element_type` must be a float type, but is i32"),
        ("#sample.number<1.0> : i32", "'#sample.number' `ty` must be a float type, but is i32"),
        ("#sample.extern<i32> : f32", "the attribute has the type i32, not f32"),
        ("#sample.target<O = 1>", "expected `chip = ...`, found `>`"),
        ("#sample.target<O = 1, O = 1>", "`O` is given twice"),
        ("#sample.target<o = 1>", "expected one of `chip`, `O`, `features`, `layout`, found `o`"),
    ] {
        assert_eq!(reprinted(text), message);
    }
}

#[test]
fn constructors_and_accessors() {
    let cx = &sample_ir();
    let record = RecordType::new(cx, "point", [Type::F32, Type::I8], Order::RowMajor);
    assert_eq!((record.name(cx), record.order(cx)), ("point".into(), Some(Order::RowMajor)));
    assert_eq!(record.members(cx), [Type::F32, Type::I8]);
    assert_eq!(Type::parse(cx, "!sample.ptr").unwrap(), *PointerType::new(cx, 0));
    assert!(PointerType::try_new(cx, -1).is_err());
    assert!(!record.is::<PointerType>(cx));
    assert_eq!(ExternAttr::new(cx, Type::I32).cast::<TypedAttr>(cx).unwrap().ty(cx), Type::I32);
}

#[test]
fn constraints_on_parameters() {
    let cx = &sample_ir();
    let bindings = Bindings::new(cx);
    let boxed = *BoxType::new(cx, Type::F32, 4usize);
    assert!(bindings.check::<BoxTypeOf<AnyFloat>>(boxed));
    assert!(!bindings.check::<BoxTypeOf<AnyFloat, Count<3>>>(boxed));
    assert_eq!(bindings.infer::<BoxTypeOf<F32, Count<4>>, Type>(), Some(boxed));
    assert_eq!(BoxTypeOf::<F32>::describe(&bindings), "a `!sample.box` whose `element` is f32");
}
