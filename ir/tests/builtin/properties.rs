//! Properties that hold for random values.

use irdl_ir::*;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// A program for a stack machine that builds an expression: each step is an operator and a leaf.
fn affine_steps() -> impl Strategy<Value = Vec<(u8, i64)>> {
    prop::collection::vec((0..8u8, -4..9i64), 1..12)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn floats_read_back_exactly(kind in select(FloatKind::ALL), bits: u128) {
        let cx = &Context::new();
        let float = FloatAttr::from_bits(cx, FloatType::new(kind), bits);
        prop_assert_eq!(crate::attribute::<FloatAttr>(cx, &float.to_text(cx)), float);
    }

    #[test]
    fn rounding_agrees_with_the_hardware(significand in -2.0..2.0f64, exponent in -160..140) {
        let value = significand * 2f64.powi(exponent);
        prop_assert_eq!(FloatKind::F32.round_f64(value), u128::from((value as f32).to_bits()));
    }

    #[test]
    fn integers_read_back_exactly(width in 0..140u32, prefix in select(&["i", "si", "ui"][..]), value: i128) {
        let cx = &Context::new();
        let ty: Type = crate::ty(cx, &format!("{prefix}{width}"));
        let integer = IntegerAttr::from_big(cx, ty, value.into());
        prop_assert_eq!(crate::attribute::<IntegerAttr>(cx, &integer.to_text(cx)), integer);
        prop_assert_eq!((integer.value(cx) - value) % (BigInt::from(1) << width), BigInt::ZERO);
    }

    #[test]
    fn simplifying_and_printing_keep_the_value(steps in affine_steps(), dims in [-50..50i64, -50..50i64]) {
        let cx = &Context::new();
        let mut stack = vec![(AffineExpr::dim(cx, 0), dims[0])];
        for (operator, number) in steps {
            let (top, value) = stack[stack.len() - 1];
            let (other, other_value) = stack[number.unsigned_abs() as usize % stack.len()];
            let divisor = number.abs() + 1;
            let constant = |value| AffineExpr::constant(cx, value);
            stack.push(match operator {
                0 => (top.add(cx, other), value + other_value),
                1 => (other.sub(cx, top), other_value - value),
                2 => (top.add(cx, AffineExpr::dim(cx, 1)), value + dims[1]),
                3 => (top.add(cx, constant(number)), value + number),
                4 => (top.mul(cx, constant(number)), value * number),
                5 => (top.floor_div(cx, constant(divisor)), value.div_euclid(divisor)),
                6 => (top.ceil_div(cx, constant(divisor)), -(-value).div_euclid(divisor)),
                _ => (top.modulo(cx, constant(divisor)), value.rem_euclid(divisor)),
            });
        }
        let (expr, value) = stack[stack.len() - 1];
        let read_back: AffineMap = crate::attribute(cx, &AffineMap::new(cx, 2, 0, &[expr]).to_text(cx));
        prop_assert_eq!(expr.evaluate(cx, &dims, &[]), Some(value));
        prop_assert_eq!(read_back.evaluate(cx, &dims, &[]), Some([value].into()));
    }

    #[test]
    fn damaged_text_never_panics(start in 0..200usize, length in 0..6usize, inserted in "[ -~é\n]{0,2}") {
        let text = concat!(
            r#"{a = dense<[(1,2)]> : tensor<1xcomplex<i8>>, b = sparse<[[0]], "0x01"> : vector<[2]xi8>, "#,
            r#"c = memref<?xf32, affine_map<(d)[s] -> (d mod 2 - s)>>, d = loc(fused<#a.b<"\0A">>["f":1:2]), "#,
            r#"e = array<f16: 1.5>, f = @a::@"b"}"#,
        );
        let cx = &Context::new();
        match Attribute::parse(cx, &[&text[..start], &inserted, &text[start + length..]].concat()) {
            Ok(parsed) => prop_assert!(Attribute::parse(cx, &parsed.to_text(cx)).is_ok()),
            Err(error) => prop_assert!(error.render(cx).starts_with("<text>:")),
        }
    }
}
