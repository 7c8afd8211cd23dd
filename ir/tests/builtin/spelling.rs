//! Text in, text out.

use irdl_ir::{Attribute, Context};

use crate::attribute;

/// Each line is `input => output`, or a text that prints as itself. The output must read back the same.
#[track_caller]
fn check(table: &str) {
    let cx = &Context::new();
    for line in table.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let (input, output) = line.split_once(" => ").unwrap_or((line, line));
        let parsed: Attribute = attribute(cx, input);
        assert_eq!(parsed.to_text(cx), output);
        assert_eq!(attribute::<Attribute>(cx, output), parsed, "{output}");
    }
}

#[test]
fn types() {
    check(
        r#"
        tuple<index, none, i7, si8, ui64, bf16, f8E4M3B11FNUZ, complex<f16>, tuple<>>
        (i1) -> (f32) => (i1) -> f32
        () -> (() -> ())
        tensor<0x0x3xf32>
        tensor< 2 x ? x f32 , "packed" > => tensor<2x?xf32, "packed">
        tuple<tensor<*xi8>, memref<*xi8, 3>, vector<f32>, vector<2x[4]x8xi1>>
        memref<2xf32, affine_map<(i) -> (i)>, 0> => memref<2xf32>
        memref<?x4xf32, strided<[?, -1], offset: ?>, 2 : i32>
        !shop<cart<3>> => !shop.cart<3>
        !shop<cart "a>b" (x) -> y>
        !shop<cart<1><2>>
        "#,
    );
}

#[test]
fn numbers() {
    check(
        "
        7 => 7 : i64
        200 : i8 => -56 : i8
        1 : i1 => true
        0xFFFFFFFFFFFFFFFF : ui64 => 18446744073709551615 : ui64
        -170141183460469231731687303715884105728 : i128
        2.5 => 2.500000e+00 : f64
        -0.0 : f16 => -0.000000e+00 : f16
        3.14159274 : f32
        1.23456789E-4 : f64
        16777215.0 : f32 => 0x4B7FFFFF : f32
        1.0e39 : f32 => 0x7F800000 : f32
        99.0 : f4E2M1FN => 6.000000e+00 : f4E2M1FN
        0x3FFBCCCCCCCCCCCCCCCD : f80 => 1.000000e-01 : f80
        1.00048828125 : f16 => 1.000000e+00 : f16
        1.000488281250000000000000001 : f16 => 1.000980e+00 : f16
        ",
    );
}

#[test]
fn aggregates() {
    check(
        r#"
        [1, 2 : i8, 1.000000e+00, 0x7FF0000000000000 : f64, unit, @a::@"b c"]
        {z, "a b" = "\t\"é"} => {"a b" = "\09\22\C3\A9", z}
        [array<i1: true, false>, array<ui64: 18446744073709551615>, array<f32: 5.000000e-01>, array<i8>]
        dense<[[3, 3], [3, 3]]> : tensor<2x2xi4> => dense<3> : tensor<2x2xi4>
        dense<[[[1], [2]], [[3], [-4]]]> : vector<2x2x1xi16>
        dense<"0x01000200"> : tensor<2xi16> => dense<[1, 2]> : tensor<2xi16>
        dense<"0x05"> : tensor<3xi1> => dense<[true, false, true]> : tensor<3xi1>
        dense<[(1,2), (3,4)]> : tensor<2xcomplex<i8>>
        dense<["a>", "b"]> : tensor<2x!shop.word>
        dense<1> : tensor<4000000000x4000000000x4000000000xi32>
        dense<> : tensor<3x0xf32>
        sparse<[[0, 1], [2, 0]], [5, 6]> : tensor<3x2xi32>
        sparse<[[1, 1], [1, 1]], [5, 6]> : tensor<3x2xi32>
        #shop.price<3> : i32
        "#,
    );
}

#[test]
fn affine() {
    check(
        "
        affine_map<(i, j)[n] -> (j + i, 2 + i + n, 3 * i - i)> => affine_map<(d0, d1)[s0] -> (d0 + d1, d0 + s0 + 2, d0 * 2)>
        affine_map<(i) -> (i - i floordiv 8 * 8, (i * 6 + 1) mod 3)> => affine_map<(d0) -> (d0 mod 8, 1)>
        affine_map<(d0, d1) -> (-(d0 + d1), d0 - (d1 + 1) * 3, (d0 ceildiv 2) mod 5)>
        affine_map<(d0) -> (d0 + (-9223372036854775807 - 1), 9223372036854775807 + 1)>
        affine_set<(i)[n] : (i <= n, i == 1)> => affine_set<(d0)[s0] : (-d0 + s0 >= 0, d0 - 1 == 0)>
        ",
    );
}

#[test]
fn locations() {
    check(
        r#"
        loc(callsite("f"("a.py":1:2 to :9) at "b.py":3:4 to 5:6))
        loc(fused["a", unknown, fused["b", "a"]]) => loc(fused["a", "b"])
        loc(fused<"why">[unknown])
        "#,
    );
}
