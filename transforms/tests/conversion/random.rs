//! Random programs pass nested tuples through every kind of control flow, and give the same numbers once lowered.

use std::fmt::Write;

use fastrand::Rng;
use irdl_ir::driver::Driver;

const SEEDS: u64 = 60;

#[derive(Clone)]
enum Shape {
    Number,
    Token,
    Tuple(Vec<Shape>),
}

impl Shape {
    fn random(rng: &mut Rng, depth: usize) -> Self {
        match rng.usize(0..if depth == 0 { 3 } else { 8 }) {
            0 => Self::Token,
            1 | 2 => Self::Number,
            _ => Self::Tuple((0..rng.usize(0..4)).map(|_| Self::random(rng, depth - 1)).collect()),
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Number => "i64".into(),
            Self::Token => "!tuples.token".into(),
            Self::Tuple(elements) => format!("tuple<{}>", types(elements)),
        }
    }
}

fn types(shapes: &[Shape]) -> String {
    shapes.iter().map(Shape::text).collect::<Vec<_>>().join(", ")
}

struct Generator {
    rng: Rng,
    body: String,
    names: usize,
}

impl Generator {
    fn name(&mut self) -> String {
        self.names += 1;
        format!("%v{}", self.names)
    }

    fn define(&mut self, op: &str) -> String {
        let name = self.name();
        writeln!(self.body, "{name} = {op}").unwrap();
        name
    }

    /// A new value, with numbers that differ from all others.
    fn make(&mut self, shape: &Shape) -> String {
        match shape {
            Shape::Number => self.define(&format!("arith.constant {} : i64", self.names)),
            Shape::Token => self.define("tuples.start"),
            Shape::Tuple(elements) => {
                let values: Vec<String> = elements.iter().map(|element| self.make(element)).collect();
                self.define(&format!(
                    "tuples.make({}) : ({}) -> {}",
                    values.join(", "),
                    types(elements),
                    shape.text()
                ))
            }
        }
    }

    fn print(&mut self, value: &str, shape: &Shape) {
        match shape {
            Shape::Number => writeln!(self.body, "vector.print {value} : i64").unwrap(),
            Shape::Tuple(elements) if !elements.is_empty() => {
                let names: Vec<String> = elements.iter().map(|_| self.name()).collect();
                let signature = format!("({}) -> ({})", shape.text(), types(elements));
                writeln!(self.body, "{} = tuples.open {value} : {signature}", names.join(", ")).unwrap();
                names.iter().zip(elements).for_each(|(name, element)| self.print(name, element));
            }
            _ => {}
        }
    }

    /// Sends two values of the type `!t` through some control flow, which may swap them.
    fn pass_on(&mut self, a: &str, b: &str) -> [String; 2] {
        let [x, y, p, q, i] = std::array::from_fn(|_| self.name());
        let flag = if self.rng.bool() { "%true" } else { "%false" };
        let label = self.names;
        let text = match self.rng.usize(0..8) {
            0 => format!("{x}, {i}, {y} = func.call @swap({a}, %c1, {b}) : (!t, index, !t) -> (!t, index, !t)"),
            1 => format!("{x}, {i}, {y} = func.call_indirect %swap({a}, %c1, {b}) : (!t, index, !t) -> (!t, index, !t)"),
            2 => format!(
                "{x}, {y} = scf.for {i} = %c0 to %c3 step %c1 iter_args({p} = {a}, {q} = {b}) -> (!t, !t) {{
                   scf.yield {q}, {p} : !t, !t }}"
            ),
            3 => format!(
                "{x}, {y} = scf.if {flag} -> (!t, !t) {{ scf.yield {a}, {b} : !t, !t }} else {{ scf.yield {b}, {a} : !t, !t }}"
            ),
            4 => format!(
                "{x}, {y} = scf.while ({p} = {a}, {i} = {flag}, {q} = {b}) : (!t, i1, !t) -> (!t, !t) {{
                   scf.condition({i}) {q}, {p} : !t, !t
                 }} do {{ ^bb0({p}: !t, {q}: !t): scf.yield {p}, %false, {q} : !t, i1, !t }}"
            ),
            5 => format!(
                "cf.cond_br {flag}, ^b{label}({a}, {b} : !t, !t), ^b{label}({b}, {a} : !t, !t)
                 ^b{label}({x}: !t, {y}: !t):"
            ),
            6 => format!(
                "cf.switch %two : i32, [default: ^b{label}({a}, {a} : !t, !t), 1: ^b{label}({a}, {b} : !t, !t),
                   2: ^b{label}({b}, {a} : !t, !t)]
                 ^b{label}({x}: !t, {y}: !t):"
            ),
            _ => format!(
                "{x}, {y} = scf.execute_region -> (!t, !t) {{
                   cf.br ^defines({a} : !t)
                 ^uses({q}: !t): scf.yield {q}, {p} : !t, !t
                 ^defines({p}: !t): cf.br ^uses({b} : !t) }}"
            ),
        };
        writeln!(self.body, "{text}").unwrap();
        [x, y]
    }
}

fn program(seed: u64) -> String {
    let mut generator = Generator { rng: Rng::with_seed(seed), body: String::new(), names: 0 };
    let shape = Shape::random(&mut generator.rng, 3);
    let mut values = [generator.make(&shape), generator.make(&shape)];
    for _ in 0..8 {
        values = generator.pass_on(&values[0], &values[1]);
        generator.print(&values[0], &shape);
    }
    format!(
        "!t = {}
         func.func private @swap(%a: !t, %i: index, %b: !t) -> (!t, index, !t) {{ return %b, %i, %a : !t, index, !t }}
         func.func @main() {{
           %true = arith.constant true
           %false = arith.constant false
           %two = arith.constant 2 : i32
           %c0 = arith.constant 0 : index
           %c1 = arith.constant 1 : index
           %c3 = arith.constant 3 : index
           %swap = func.constant @swap : (!t, index, !t) -> (!t, index, !t)
           {}
           return
         }}",
        shape.text(),
        generator.body
    )
}

fn output(program: &str, flags: &[&str]) -> String {
    let input = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&input, program).unwrap();
    let mut driver = Driver::new("test", crate::context(), crate::passes());
    let mut output = Vec::new();
    let mut errors = Vec::new();
    let arguments = [input.path().to_str().unwrap()].into_iter().chain(flags.iter().copied());
    let is_fine = driver.run(arguments, &mut output, &mut errors);
    assert!(is_fine, "{flags:?}: {}\n{program}", String::from_utf8_lossy(&errors));
    String::from_utf8(output).unwrap()
}

pub fn lowering_keeps_the_numbers() {
    for seed in 0..SEEDS {
        let program = program(seed);
        let lowered = output(&program, &["--lower-tuples"]);
        assert!(!lowered.contains("tuple") && !lowered.contains("unrealized"), "seed {seed}:\n{lowered}");
        assert_eq!(output(&lowered, &["--run"]), output(&program, &["--run"]), "seed {seed}:\n{program}");
    }
}
