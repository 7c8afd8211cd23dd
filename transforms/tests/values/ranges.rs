//! The range of each integer op holds what its fold gives, for operands in the ranges that it was given.

use fastrand::Rng;
use irdl_ir::prelude::*;
use irdl_ir::{AnyInferRanges, FlowGraph};

const BINARY: [&str; 20] = [
    "addi",
    "subi",
    "muli",
    "shli",
    "divsi",
    "divui",
    "ceildivsi",
    "ceildivui",
    "floordivsi",
    "remsi",
    "remui",
    "andi",
    "ori",
    "xori",
    "shrsi",
    "shrui",
    "maxsi",
    "maxui",
    "minsi",
    "minui",
];
const ON_INDICES: [&str; 13] =
    ["add", "sub", "mul", "shl", "divs", "divu", "rems", "remu", "and", "shrs", "shru", "maxs", "minu"];
const PREDICATES: [&str; 10] = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];

/// A function that applies every op to its two arguments.
fn program(ty: &str, width: u32) -> String {
    let mut ops: Vec<String> = BINARY.iter().map(|name| format!("arith.{name} %a, %b : {ty}")).collect();
    for name in &BINARY[..4] {
        ops.extend(["nsw", "nuw"].map(|flag| format!("arith.{name} %a, %b overflow<{flag}> : {ty}")));
    }
    ops.extend(PREDICATES.map(|predicate| format!("arith.cmpi {predicate}, %a, %b : {ty}")));
    if ty == "index" {
        ops.extend(ON_INDICES.map(|name| format!("index.{name} %a, %b")));
        ops.extend(PREDICATES.map(|predicate| format!("index.cmp {predicate}(%a, %b)")));
        ops.extend(
            ["index.casts", "index.castu", "arith.index_cast"]
                .map(|name| format!("{name} %a : index to i40")),
        );
        for expr in ["d0 * -3 + d1", "d0 mod 7", "d0 floordiv 3", "d0 ceildiv 5"] {
            ops.push(format!("affine.apply affine_map<(d0, d1) -> ({expr})>(%a, %b)"));
        }
    } else {
        ops.extend(["index_cast", "index_castui"].map(|name| format!("arith.{name} %a : {ty} to index")));
        ops.push(format!("arith.addui_extended %a, %b : {ty}, i1"));
        ops.extend(["mulsi", "mului"].map(|name| format!("arith.{name}_extended %a, %b : {ty}")));
        if width > 3 {
            ops.push(format!("arith.trunci %a : {ty} to i3"));
        }
        if width < 20 {
            ops.extend(["extsi", "extui"].map(|name| format!("arith.{name} %a : {ty} to i20")));
        }
    }
    format!("func.func @f(%a: {ty}, %b: {ty}) {{\n{}\nreturn\n}}", ops.join("\n"))
}

/// A range that starts near zero, near a limit or anywhere, with its ends and a number between them.
fn random_range(random: &mut Rng, width: u32) -> (IntegerRange, [i128; 3]) {
    let starts = [0, 0, 1 << (width - 1), 1 << 31, random.i64(..).into()];
    let least = starts[random.usize(..starts.len())] + random.i128(-9..9);
    let longest = [0, 3, 20, 1 << random.u32(..width)][random.usize(..4)];
    let most = least + random.i128(0..=longest);
    (IntegerRange::wrapping(width, least, most), [least, most, random.i128(least..=most)])
}

/// Whether the op overflows where it must not: in a signed division, or against its `nsw` or `nuw`.
fn breaks_promise(text: &str, width: u32, operands: [i128; 2]) -> bool {
    if text.contains("divsi") {
        let signed = operands.map(|number| IntegerRange::exactly(width, number).signed().0);
        return signed == [IntegerRange::full(width).signed().0, -1];
    }
    if !text.contains("overflow<") {
        return false;
    }
    let read = if text.contains("nsw") { IntegerRange::signed } else { IntegerRange::unsigned };
    let [x, y] = operands.map(|number| read(IntegerRange::exactly(width, number)).0);
    let exact = match BINARY[..4].iter().position(|name| text.contains(name)).unwrap() {
        0 => x + y,
        1 => x - y,
        2 => x.saturating_mul(y),
        _ => x << y.clamp(0, 63),
    };
    let (least, most) = read(IntegerRange::full(width));
    !(least..=most).contains(&exact)
}

#[test]
fn ranges_hold_what_folds_give() {
    let mut random = Rng::with_seed(19);
    let mut checked = 0;
    let mut bounded = 0;
    for (ty, width) in [("i1", 1), ("i4", 4), ("i8", 8), ("i64", 64), ("index", 64)] {
        let mut ir = Ir::new(irdl_transforms::context());
        let text = program(ty, width);
        let module = ir.parse(&text).unwrap();
        let function = module.walk::<AnyFunctionLike>(&ir).next().unwrap();
        let arguments = function.function_body(&ir).arguments(&ir);
        for (op, line) in module.walk::<AnyInferRanges>(&ir).zip(text.lines().skip(1)) {
            for _ in 0..40 {
                let (lhs, lefts) = random_range(&mut random, width);
                let (rhs, rights) = random_range(&mut random, width);
                let lookup = |value| Some(if value == arguments[0] { lhs } else { rhs });
                let mut ranges = KnownRanges::new(&lookup);
                op.infer_ranges(&ir, &mut ranges).unwrap();
                for numbers in lefts.into_iter().flat_map(|x| rights.map(|y| [x, y])) {
                    let constant =
                        |number: i128| IntegerAttr::new(&ir, arguments[0].ty(&ir), number as i64).into();
                    let assumed = [0, 1].map(|side| (arguments[side], constant(numbers[side])));
                    let Some(folded) = op.folded_assuming(&ir, &assumed) else { continue };
                    if breaks_promise(line, width, numbers) {
                        continue;
                    }
                    let constant_of = |folded| match folded {
                        Folded::Constant(constant) => constant,
                        Folded::Value(value) => assumed[value.index(&ir)].1,
                        _ => unreachable!("a fold gives a constant or a value"),
                    };
                    let case = || format!("{line} of {numbers:?} in {lhs:?} and {rhs:?}");
                    for (&(_, range), &folded) in ranges.inferred().iter().zip(&folded) {
                        let exact = IntegerRange::of_constant(&ir, constant_of(folded)).unwrap();
                        assert!(range.includes(exact), "{} is {exact:?}, outside {range:?}", case());
                        checked += 1;
                        bounded += usize::from(range != IntegerRange::full(range.width()));
                    }
                    if let Some(equal) = op.equal_operand(&ir, &ranges) {
                        assert_eq!(constant_of(equal.into()), constant_of(folded[0]), "{}", case());
                    }
                }
            }
        }
        assert_eq!(arguments[0].constant(&ir), None, "an assumption has outlived its question");
    }
    assert!(checked > 50_000 && bounded > checked / 2, "{bounded} of {checked} were bounded");
}

#[test]
fn a_loop_bounds_its_variable_by_its_last_step() {
    let mut ir = Ir::new(irdl_transforms::context());
    let module = ir.parse("func.func @f() { affine.for %i = 3 to 20 step 5 {} return }").unwrap();
    let counted = module.walk::<irdl_dialects::affine::ForOp>(&ir).next().unwrap();
    let graph = FlowGraph::new(&ir, *module);
    let range = graph.integer_ranges(&ir).range(&ir, counted.induction_variable(&ir));
    assert_eq!(range.unwrap().signed(), (3, 18));
}
