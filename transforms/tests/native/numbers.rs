//! Each op on numbers gives the interpreter's bits, for edge cases and for seeded operands.

use irdl_ir::interpreter::{CompiledFunction, Datum, Machine, RunOptions, Scalar};
use irdl_ir::prelude::*;
use irdl_transforms::target::native::Program;

const TRIALS: usize = 150;

/// Checks ops on `%a`, `%b` and `%c`. Each is given with its result's type, and `T` stands for the operands' type. Where
/// `[` and `]` enclose a type, it gets the operands' shape.
fn check(
    element: &str,
    shape: &str,
    ops: &[(String, String)],
    number: impl Fn(&mut fastrand::Rng) -> Vec<u8>,
) {
    let (open, close) =
        if shape.is_empty() { (String::new(), "") } else { (format!("vector<{shape}x"), ">") };
    let shaped =
        |text: &str| text.replace('T', &format!("[{element}]")).replace('[', &open).replace(']', close);
    let body: String = ops.iter().enumerate().map(|(at, (op, _))| format!("%r{at}{op}\n")).collect();
    let types = ops.iter().map(|(_, ty)| ty.as_str()).collect::<Vec<_>>().join(", ");
    let last = |(at, (op, _)): (usize, &(String, String))| {
        format!("%r{at}{}", if op.starts_with(":2") { "#1" } else { "" })
    };
    let results = ops.iter().enumerate().map(last).collect::<Vec<_>>().join(", ");
    let text = shaped(&format!(
        "func.func @f(%a: T, %b: T, %c: T) -> ({types}) {{\n{body}return {results} : {types}\n}}"
    ));

    let mut ir = Ir::new(irdl_transforms::context());
    let module = ir.parse(&text).unwrap_or_else(|error| panic!("{}", error.render(&ir)));
    let function: AnyFunctionLike = module.walk(&ir).next().unwrap();
    let program = Program::new(&mut Rewriter::new(&mut ir), function, RunOptions::default(), false);
    let mut program = program.unwrap_or_else(|error| panic!("{}", error.render(&ir)));
    let signature = function.signature(&ir);
    let ty = signature.inputs(&ir)[0];
    let sizes = ty.cast::<VectorType>(&ir).map_or(&[][..], |vector| vector.shape(&ir));
    let mut sink = std::io::sink();
    let mut machine = Machine::new(&ir, RunOptions::default(), &mut sink);
    let mut random = fastrand::Rng::with_seed(0);
    let mut failures = std::collections::BTreeMap::new();
    for _ in 0..TRIALS.div_ceil(sizes.iter().product::<i64>() as usize) {
        let arrays = [(); 3].map(|()| {
            let bytes = (0..sizes.iter().product()).flat_map(|_: i64| number(&mut random)).collect();
            machine.array_from_bytes(ty.element_type_or_self(&ir), sizes, bytes).unwrap()
        });
        let arguments: List<Datum> =
            arrays.iter().map(|array| machine.argument(ty, array.clone()).unwrap()).collect();
        let wanted = machine.call(function, arguments.clone()).unwrap();
        let found = program.run(&mut machine, arguments).unwrap();
        for (at, &ty) in signature.results(&ir).iter().enumerate() {
            let [wanted, found] =
                [&wanted[at], &found[at]].map(|datum| machine.contents(datum, ty).unwrap().unwrap());
            for (lane, (wanted, found)) in wanted.elements().zip(found.elements()).enumerate() {
                if wanted.is_defined() && !are_same(&ir, ty.element_type_or_self(&ir), &wanted, &found) {
                    let [a, b, c] = arrays.each_ref().map(|array| bits(&array.at(lane)));
                    let failure =
                        format!("{a:#x}, {b:#x}, {c:#x} give {:#x}, not {:#x}", bits(&found), bits(&wanted));
                    failures.entry(shaped(&ops[at].0)).or_insert(failure);
                }
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

fn bits(scalar: &Scalar) -> u128 {
    u128::from_le_bytes((*scalar.bytes(16)).try_into().unwrap())
}

/// The bits of a NaN are not specified.
fn are_same(cx: &Context, ty: Type, left: &Scalar, right: &Scalar) -> bool {
    let part = ty.cast::<ComplexType>(cx).map_or(ty, |complex| complex.element_type(cx));
    let Some(kind) = part.cast::<FloatType>(cx).map(|float| float.kind(cx)) else {
        return bits(left) == bits(right);
    };
    [0, kind.width()].into_iter().all(|shift| {
        let [left, right] =
            [left, right].map(|scalar| bits(scalar) >> shift & u128::MAX >> (128 - kind.width()));
        left == right || (kind.to_f64(left).is_nan() && kind.to_f64(right).is_nan())
    })
}

/// For each of `names`, the op that `template` spells with that in place of `_`.
fn each(names: &str, template: &str, result: &str) -> Vec<(String, String)> {
    names.split_whitespace().map(|name| (template.replace('_', name), result.replace('_', name))).collect()
}

fn float(kind: FloatKind, random: &mut fastrand::Rng) -> Vec<u8> {
    let edges =
        [0.0, 1.0, 0.5, 1.5, 2.5, 3.0, 255.0, 65520.0, 1e-7, 1e-40, 1e38, 1e300, f64::INFINITY, f64::NAN];
    let sign = if random.bool() { -1.0 } else { 1.0 };
    let mut bits = match random.u8(..3) {
        0 => kind.round_f64(sign * random.choice(edges).unwrap()),
        1 => kind.round_f64(sign * random.f64() * 8.0),
        _ => random.u128(..1 << kind.width()),
    };
    // What a signalling NaN does to `maxnumf` is left open by LLVM.
    if kind.to_f64(bits).is_nan() {
        bits = kind.round_f64(f64::NAN);
    }
    bits.to_le_bytes()[..kind.width().div_ceil(8) as usize].to_vec()
}

#[test]
fn integers() {
    for (width, shapes) in [
        (1, ["", "3"]),
        (7, ["", "2x2"]),
        (8, ["", "16"]),
        (16, ["", "8"]),
        (24, ["", "2"]),
        (32, ["", "8"]),
        (64, ["", "2"]),
        (100, ["", "2"]),
        (128, ["", "1"]),
    ] {
        let resize =
            |to: u32, names| each(names, &format!(" = arith._ %a : T to [i{to}]"), &format!("[i{to}]"));
        let mut ops = [
            each(
                "addi subi muli divsi divui remsi remui ceildivsi ceildivui floordivsi andi ori xori shli shrsi shrui maxsi maxui minsi minui",
                " = arith._ %a, %b : T",
                "T",
            ),
            each("eq ne slt sle sgt sge ult ule ugt uge", " = arith.cmpi _, %a, %b : T", "[i1]"),
            each("absi ctlz cttz ctpop", " = math._ %a : T", "T"),
            each("addui_extended", ":2 = arith._ %a, %b : T, [i1]", "[i1]"),
            each("index_cast index_castui", " = arith._ %a : T to [index]", "[index]"),
            each("f16 f32 f64", " = arith.sitofp %a : T to [_]", "[_]"),
            each("f32 f64", " = arith.uitofp %a : T to [_]", "[_]"),
        ]
        .concat();
        for other in [1, 13, 32, 64, 128].into_iter().filter(|&other| other != width) {
            ops.extend(resize(other, if other > width { "extsi extui" } else { "trunci" }));
        }
        if width <= 64 {
            ops.extend(each("mulsi_extended mului_extended", ":2 = arith._ %a, %b : T", "T"));
        }
        if (2..=16).contains(&width) {
            ops.extend(each("ipowi", " = math._ %a, %b : T", "T"));
        }
        let number = |random: &mut fastrand::Rng| {
            let near = random.choice([0, 0, 1u128 << (width - 1)]).unwrap();
            let bits =
                if random.bool() { near.wrapping_add_signed(random.i128(-4..5)) } else { random.u128(..) };
            bits.to_le_bytes()[..width.div_ceil(8) as usize].to_vec()
        };
        shapes.into_iter().for_each(|shape| check(&format!("i{width}"), shape, &ops, number));
    }
}

#[test]
fn floats() {
    for (name, shapes) in [
        ("f64", &["", "2"][..]),
        ("f32", &["", "4", "1x3"]),
        ("f16", &[""]),
        ("bf16", &[""]),
        ("f8E4M3FN", &[""]),
        ("f8E5M2", &[""]),
    ] {
        let kind = FloatKind::from_name(name).unwrap();
        let mut ops = [
            each("addf subf mulf divf remf maximumf minimumf maxnumf minnumf", " = arith._ %a, %b : T", "T"),
            each("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true", " = arith.cmpf _, %a, %b : T", "[i1]"),
            each("arith.negf math.absf math.ceil math.floor math.round math.roundeven math.trunc math.sqrt math.rsqrt", " = _ %a : T", "T"),
            each("exp expm1 log erf", " = math._ %a : T", "T"),
            each("atan2 copysign powf", " = math._ %a, %b : T", "T"),
            each("isfinite isinf isnan isnormal", " = math._ %a : T", "[i1]"),
            each("fma", " = math._ %a, %b, %c : T", "T"),
            each("i8 i32 i64 i128", " = arith.fptosi %a : T to [_]", "[_]"),
            each("i1 i8 i64", " = arith.fptoui %a : T to [_]", "[_]"),
        ]
        .concat();
        if kind.width() >= 32 {
            let others =
                "acos acosh asin asinh atan atanh cbrt cos cosh erfc exp2 log10 log1p log2 sin sinh tan tanh";
            ops.extend(each(others, " = math._ %a : T", "T"));
            ops.extend(each("f16 bf16 f8E4M3FN f8E5M2FNUZ f4E2M1FN", " = arith.truncf %a : T to [_]", "[_]"));
            ops.extend(each(
                "downward upward toward_zero to_nearest_away",
                " = arith.truncf %a _ : T to [f16]",
                "[f16]",
            ));
        }
        if kind.width() < 64 {
            ops.extend(each("f64", " = arith.extf %a : T to [_]", "[_]"));
        }
        shapes.iter().for_each(|shape| check(name, shape, &ops, |random| float(kind, random)));
    }
}

#[test]
fn complex_numbers() {
    for (name, kind) in [("f32", FloatKind::F32), ("f64", FloatKind::F64)] {
        let ops = [
            each("conj cos exp expm1 log log1p neg rsqrt sign sin sqrt tan tanh", " = complex._ %a : T", "T"),
            each("add atan2 div mul pow sub", " = complex._ %a, %b : T", "T"),
            each("eq neq", " = complex._ %a, %b : T", "i1"),
            each("abs angle re im", " = complex._ %a : T", name),
        ];
        check(&format!("complex<{name}>"), "", &ops.concat(), |random| {
            [float(kind, random), float(kind, random)].concat()
        });
    }
}
