//! A row of conditionals and loops, each of which may pass on what it gets, holds only a few buffers at a time.

use std::fmt::Write;

use crate::batches::measure;
use crate::random::seeds;
use crate::run;

const T: &str = "tensor<4x4xi32>";
const TENSOR_BYTES: u64 = 64;

/// Steps on a pair of tensors, `%a` and `%b`, with the number of each step as a suffix.
struct Row {
    random: fastrand::Rng,
    body: String,
    count: usize,
}

impl Row {
    /// One of the two tensors, or something made from them.
    fn pick(&mut self, [a, b]: [&str; 2]) -> String {
        self.count += 1;
        let name = format!("%v{}", self.count);
        let [first, second] = if self.random.bool() { [a, b] } else { [b, a] };
        let op = match self.random.usize(..5) {
            0 | 1 => return first.to_owned(),
            2 => format!("linalg.add ins({first}, {second} : {T}, {T}) outs(%zeros : {T}) -> {T}"),
            3 => format!("linalg.matmul ins({first}, {second} : {T}, {T}) outs(%zeros : {T}) -> {T}"),
            _ => format!("linalg.transpose ins({first} : {T}) outs(%zeros : {T}) permutation = [1, 0]"),
        };
        writeln!(self.body, "{name} = {op}").unwrap();
        name
    }

    fn yield_pair(&mut self, pair: [&str; 2]) {
        let [a, b] = [self.pick(pair), self.pick(pair)];
        writeln!(self.body, "scf.yield {a}, {b} : {T}, {T} }}").unwrap();
    }

    /// Whether a conditional is taken, and how often a loop runs, is known only at run time.
    fn step(&mut self, step: usize) {
        let [a, b] = [format!("%a{step}"), format!("%b{step}")];
        let results = format!("%a{next}, %b{next}", next = step + 1);
        let number = self.random.usize(..3);
        writeln!(self.body, "%n{step} = func.call @opaque(%c{number}) : (index) -> index").unwrap();
        if self.random.usize(..3) == 0 {
            let carried = format!("iter_args(%x = {a}, %y = {b}) -> ({T}, {T})");
            writeln!(self.body, "{results} = scf.for %i = %c0 to %n{step} step %c1 {carried} {{").unwrap();
            return self.yield_pair(["%x", "%y"]);
        }
        writeln!(self.body, "%p{step} = arith.cmpi ne, %n{step}, %c0 : index").unwrap();
        writeln!(self.body, "{results} = scf.if %p{step} -> ({T}, {T}) {{").unwrap();
        self.yield_pair([&a, &b]);
        self.body += "else {\n";
        self.yield_pair([&a, &b]);
    }
}

fn program(seed: u64, steps: usize) -> String {
    let mut row = Row { random: fastrand::Rng::with_seed(seed), body: String::new(), count: 0 };
    (0..steps).for_each(|step| row.step(step));
    format!(
        "func.func @opaque(%n: index) -> index {{ return %n : index }}
func.func @main(%a0: {T}, %b0: {T}) -> ({T}, {T}) {{
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%zeros = arith.constant dense<0> : {T}
{}return %a{steps}, %b{steps} : {T}, {T}
}}",
        row.body
    )
}

#[test]
fn the_peak_does_not_grow_with_the_length_of_the_row() {
    for seed in seeds() {
        let program = program(seed, 30);
        let right = run(&program, &[]).unwrap_or_else(|error| panic!("seed {seed}: {error}\n{program}"));
        for pipeline in ["--bufferize-pipeline", "--bufferize-pipeline=plan-memory"] {
            let (output, cost) = measure(&program, pipeline);
            assert_eq!(output, right, "seed {seed}, {pipeline}:\n{program}");
            assert!(cost.peak <= 12 * TENSOR_BYTES, "seed {seed}, {pipeline}: {} bytes", cost.peak);
        }
    }
}
