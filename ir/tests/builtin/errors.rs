//! Bad input gets a located error.

use irdl_ir::{Attribute, Context, limits};

/// Each line is an input, with `‸` where the error points, then ` => ` and a part of the message.
#[test]
fn errors_point_at_their_cause() {
    let table = r#"
        ‸tensr<f32> => expected an attribute value
        tensor<4‸f32> => expected `x`
        tensor<2x‸tuple<>> => invalid tensor element type
        vector<‸?xf32> => positive constant sizes
        memref<2x2xf32, ‸strided<[1]>> => has rank 2
        memref<2xf32, 1, ‸2> => multiple memory spaces
        ‸i99999999999 => bitwidth is limited
        ‸256 : i8 => out of range
        ‸128 : si8 => out of range
        -‸1 : ui8 => out of range
        ‸1 : f32 => decimal integer literal
        ‸0x10000 : f16 => out of range
        "a‸\q" => unknown escape
        {a, b, ‸a} => duplicate key "a"
        [1, 2‸ => expected `,` or `]`
        ‸dense<[1, 2]> : tensor<3xi8> => shape [2]
        dense<[[1], ‸2]> : tensor<2x1xi8> => same shape
        dense<‸"0x010203"> : tensor<2xi8> => wrong size
        ‸sparse<[[2]], [1]> : tensor<2xi8> => outside
        affine_map<(i, j) -> (i ‸* j)> => non-affine
        affine_map<(i) -> (‸k)> => undeclared identifier `k`
        [distinct[0]<1>, ‸distinct[0]<2>] => defined earlier
        ‸#missing => undefined symbol alias
        !shop.cart<(‸>) => unbalanced
    "#;
    let cx = &Context::new();
    for (input, message) in table.lines().filter_map(|line| line.trim().split_once(" => ")) {
        let error = Attribute::parse(cx, &input.replace('‸', "")).expect_err(input);
        assert!(error.message().contains(message), "{}", error.render(cx));
        assert_eq!(
            error.location().source_offset().map(|(_, at)| at),
            input.find('‸'),
            "{}",
            error.render(cx)
        );
    }
}

fn nestings(depth: usize) -> [String; 7] {
    let nest =
        |open: &str, core: &str, close: &str| [&open.repeat(depth), core, &close.repeat(depth)].concat();
    [
        nest("[", "", "]"),
        nest("{a = ", "1", "}"),
        nest("tuple<", "", ">"),
        nest("tensor<f32, ", "1", ">"),
        format!("loc({})", nest("\"n\"(", "unknown", ")")),
        format!("affine_map<(d) -> ({})>", nest("(", "d", ")")),
        format!("affine_map<(d) -> (d{})>", " + d mod 3 + d floordiv 2".repeat(2 * depth)),
    ]
}

#[test]
fn deep_input_within_the_limits_is_read_and_printed() {
    let cx = &Context::new();
    for text in nestings(limits::NESTING - 2) {
        let parsed: Attribute = crate::attribute(cx, &text);
        assert_eq!(Attribute::parse(cx, &parsed.to_text(cx)).unwrap(), parsed);
    }
}

#[test]
fn extreme_input_is_refused() {
    let cx = &Context::new();
    let others = ["9".repeat(100_000), "dense<[1, 2]> : tensor<2xi1000000>".to_owned()];
    for text in nestings(20_000).into_iter().chain(others) {
        let rendered = Attribute::parse(cx, &text).unwrap_err().render(cx);
        assert!(rendered.contains("limit") && rendered.len() < 1000, "{rendered}");
    }
}
