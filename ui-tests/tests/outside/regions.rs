//! Region arguments, mixed lists and the rules between fields are read, written and checked.

use irdl_ir::prelude::*;
use irdl_ui_tests::regions::*;
use irdl_ui_tests::sample_ir;

const VALUES: &str = r#"%n, %x, %t = "test.source"() : () -> (index, f32, tensor<4x?xf32>)"#;

fn read(ir: &mut Ir, text: &str) -> Result<Op, Diagnostic> {
    crate::read(ir, &format!("{VALUES}\n{text}"))
}

fn complaint(text: &str) -> String {
    let error = read(&mut sample_ir(), text).unwrap_err();
    error.message().split_once(" op ").map_or(error.message(), |(_, rest)| rest).to_owned()
}

#[test]
fn every_choice_of_clauses_is_read_back() {
    for starts in ["", "from [0, 0]", "from [1, %n]"] {
        for unroll in ["", "unroll 1", "unroll 4"] {
            for (results, carried, next) in
                [("", "", ""), ("%r =", "with(%a = %x) -> f32", "sample.next %a : f32")]
            {
                let text = format!(
                    "{results} sample.sweep (%i, %j) {starts} below [%n, 4] {unroll} {carried} {{ {next} }}"
                );
                let ir = &mut sample_ir();
                let module = read(ir, &text).unwrap();
                crate::assert_round_trips(ir, module);
                let printed = module.to_text(ir);
                assert_eq!(printed.contains("from"), starts.contains('1'), "{printed}");
                assert_eq!(printed.contains("unroll"), unroll.contains('4'), "{printed}");
            }
        }
    }
}

#[test]
fn arguments_get_their_types_from_operands_or_from_the_text() {
    let ir = &mut sample_ir();
    let text =
        "sample.let %a = %x : f32 given(%b: i8, %c: i1) using %n : index later {}\nsample.let %a = %n now {}";
    let module = read(ir, text).unwrap();
    crate::assert_round_trips(ir, module);
    let ops: Vec<LetOp> = module.walk(ir).collect();
    assert_eq!(ops[0].body(ir).argument_types(ir), [Type::F32, Type::I8, Type::I1]);
    assert_eq!(ops[0].parameters(ir).len(), 2);
    assert!(ops[0].is_lazy(ir));
    assert_eq!(ops[1].name_type(ir), Type::INDEX);
    assert_eq!(module.to_text(ir).matches("sample.next").count(), 2);
}

#[test]
fn accessors_see_lists_and_arguments_whole() {
    let ir = &mut sample_ir();
    let text = "%r = sample.sweep (%i, %j) below [%n, 4] with(%a = %x) -> f32 { sample.next %a : f32 }";
    let module = read(ir, text).unwrap();
    let sweep: SweepOp = module.walk(ir).next().unwrap();
    let size = sweep.dynamic_bounds(ir)[0];
    assert_eq!(sweep.bounds(ir), [Mixed::Dynamic(size), Mixed::Static(4)]);
    assert_eq!(sweep.static_starts(ir), [0, 0]);
    assert_eq!(sweep.indices(ir).len(), 2);
    assert_eq!(sweep.carried(ir), sweep.next(ir).values(ir));
    assert_eq!(sweep.body_block(ir).argument_count(ir), 3);

    sweep.set_starts(&mut Rewriter::new(ir), &[Mixed::Static(2), Mixed::Dynamic(size)]);
    assert_eq!(sweep.static_starts(ir), [2, DYNAMIC]);
    assert_eq!(sweep.dynamic_starts(ir), [size]);
    crate::assert_round_trips(ir, module);
}

#[test]
fn wrong_arguments_and_yields_are_explained() {
    assert_eq!(complaint("sample.sweep (%i, %j) below [4] {}"), "names 2 `indices`, but has 1 `bounds`");
    assert_eq!(
        complaint("sample.sweep (%i) from [1, 2] below [4] {}"),
        "needs 1 `starts`, the number of `bounds`, but has 2"
    );
    assert_eq!(
        complaint("%r:2 = sample.sweep () below [] with(%a = %x) -> (f32, f32) {}"),
        "names 1 `carried`, but has 2 types for them"
    );
    assert_eq!(
        complaint("%r = sample.sweep () below [] with(%a = %x) -> f32 { sample.next %n : index }"),
        "needs region `body` to yield f32, the types of `results`, but it yields index"
    );
    let generic = |bounds: &str, arguments: &str| {
        complaint(&format!(
            r#""sample.sweep"() <{{operandSegmentSizes = array<i32: 0, 0, 0>, static_starts = array<i64: 0>,
               static_bounds = array<i64: {bounds}>, unroll = 1}}> ({{ ^bb0({arguments}): sample.next }}) : () -> ()"#
        ))
    };
    assert_eq!(
        generic("4", ""),
        "needs region `body` to take 1 argument (one for each of `bounds`, then one for each of `inits`), but it takes ()"
    );
    assert_eq!(generic("4", "%i: f32"), "region argument `indices` must be index, but is f32");
    assert_eq!(
        generic(&DYNAMIC.to_string(), "%i: index"),
        "needs 1 operands for `dynamic_bounds`, one for each `?` of [?], but has 0"
    );
}

#[test]
fn each_broken_rule_is_explained() {
    let pick = |middle: &str, result: &str| {
        format!("%r = sample.pick %t{middle} : tensor<4x?xf32> -> tensor<{result}>")
    };
    for valid in
        [pick("[%n, %n]", "*xf32"), pick("[%n, %n] or %x : f32 {may_pad, order = array<i64: 1>}", "?x2xf32")]
    {
        let ir = &mut sample_ir();
        let module = read(ir, &valid).unwrap();
        crate::assert_round_trips(ir, module);
    }
    for (middle, result, expected) in [
        ("[%n]", "*xf32", "needs 2 `indices`, the rank of SOURCE, but has 1"),
        ("[%n, %n] {axis = 2}", "*xf32", "needs `axis` to be less than 2, the rank of SOURCE, but has 2"),
        ("[%n, %n] {steps = array<i64: 1, 0>}", "*xf32", "needs each of `steps` to be at least 1, but has 0"),
        (
            "[%n, %n] {order = array<i64: 1, 1>}",
            "*xf32",
            "needs `order` to be distinct dimensions below 2, the rank of SOURCE, but has [1, 1]",
        ),
        (
            "[%n, %n]",
            "5x?xf32",
            "needs `result` (tensor<5x?xf32>) to have a shape compatible with that of SOURCE, but has [5, ?] against [4, ?]",
        ),
        ("[%n, %n] or %x : f32", "*xf32", "has `padding`, so it needs `may_pad`"),
        ("[%n, %n] {may_pad}", "*xf32", "has no `padding`, so it cannot have `may_pad`"),
        (
            "[%n, %n] or %n : index {may_pad}",
            "*xf32",
            "has `padding`, so it needs the type of `padding` to be f32, the element type of SOURCE, but has index",
        ),
    ] {
        assert_eq!(
            complaint(&pick(middle, result)),
            expected.replace("SOURCE", "`source` (tensor<4x?xf32>)")
        );
    }
}
