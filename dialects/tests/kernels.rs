//! The shortcuts for the host's own numbers give what the exact arithmetic does.

use fastrand::Rng;
use irdl_dialects::{arith, math};
use irdl_ir::interpreter::{AnyCompute, Scalar};
use irdl_ir::prelude::*;

/// Bits of a width, mostly near the places where arithmetic is delicate.
fn bits(random: &mut Rng, width: u32) -> Scalar {
    let float =
        [0.0, -0.0, 0.5, -2.5, 1.0, 1e38, 1e-45, f64::INFINITY, -f64::INFINITY, f64::NAN][random.usize(..10)];
    let word = match (random.u8(..5), width) {
        (0, _) => random.i64(-3..70),
        (1, _) => (1i64 << (width - 1)).wrapping_add(random.i64(-2..3)),
        (2, 32) => (float as f32).to_bits().into(),
        (2, _) => float.to_bits() as i64,
        _ => random.i64(..),
    };
    Scalar::from_integer(width, word)
}

/// Lines that each define one op on `%a` and `%b`, which are of type `ty`.
fn assert_agree(ty: &str, ops: impl IntoIterator<Item = String>) {
    let mut context = Context::new();
    irdl_dialects::add_dialects(&mut context);
    for model in arith::MEANINGS.iter().chain(math::MEANINGS) {
        context.attach(*model);
    }
    let body: String = ops.into_iter().map(|op| op + "\n").collect();
    let mut ir = Ir::new(context);
    let module = ir.parse(&format!("func.func @f(%a: {ty}, %b: {ty}) {{ {body} return }}")).unwrap();
    let mut random = Rng::with_seed(1);
    for op in module.walk::<AnyCompute>(&ir) {
        let kernel = op.kernel(&ir, 0).unwrap();
        let width = op.operand(&ir, 0).ty(&ir).bit_width(&ir).unwrap();
        for _ in 0..300 {
            let operands: Vec<Scalar> = op.operands(&ir).map(|_| bits(&mut random, width)).collect();
            assert_eq!(
                kernel.apply(&operands),
                kernel.apply_exactly(&operands),
                "{} on {operands:x?}",
                op.to_text(&ir)
            );
        }
    }
}

fn each(words: &str, op: impl Fn(&str) -> String) -> Vec<String> {
    words.split_whitespace().map(op).collect()
}

#[test]
fn integers() {
    for ty in ["i1", "i7", "i32", "i63", "i64"] {
        let binary = "addi subi muli divui divsi floordivsi ceildivsi remui remsi andi ori xori shli shrui shrsi \
                      maxsi maxui minsi minui";
        let ops = [
            each(binary, |name| format!("arith.{name} %a, %b : {ty}")),
            each("eq ne slt sle sgt sge ult ule ugt uge", |order| {
                format!("arith.cmpi {order}, %a, %b : {ty}")
            }),
            each("addi subi muli shli", |name| format!("arith.{name} %a, %b overflow<nsw> : {ty}")),
            each("addi subi muli shli", |name| format!("arith.{name} %a, %b overflow<nuw> : {ty}")),
            each("divui divsi shrui shrsi", |name| format!("arith.{name} %a, %b exact : {ty}")),
            each("index_cast index_castui", |name| format!("arith.{name} %a : {ty} to index")),
            each("f32 f64", |float| format!("arith.sitofp %a : {ty} to {float}")),
            each("f32 f64", |float| format!("arith.uitofp %a : {ty} to {float}")),
        ];
        assert_agree(ty, ops.concat());
    }
    assert_agree(
        "i32",
        each("trunci:i5 extsi:i40 extui:i64", |cast| format!("arith.{}", cast.replace(':', " %a : i32 to "))),
    );
}

#[test]
fn floats() {
    for (ty, conversion) in [("f32", "extf %a : f32 to f64"), ("f64", "truncf %a : f64 to f32")] {
        let ops = [
            each("addf subf mulf divf maximumf minimumf maxnumf minnumf", |name| {
                format!("arith.{name} %a, %b : {ty}")
            }),
            each("oeq ogt ole one ord ueq ult une uno", |order| format!("arith.cmpf {order}, %a, %b : {ty}")),
            each("absf ceil floor round roundeven trunc sqrt exp log", |name| {
                format!("math.{name} %a : {ty}")
            }),
            each("powf atan2", |name| format!("math.{name} %a, %b : {ty}")),
            vec![
                format!("arith.negf %a : {ty}"),
                format!("arith.divf %a, %b fastmath<nnan,ninf> : {ty}"),
                format!("math.fma %a, %b, %a : {ty}"),
                format!("arith.{conversion}"),
            ],
        ];
        assert_agree(ty, ops.concat());
    }
}
