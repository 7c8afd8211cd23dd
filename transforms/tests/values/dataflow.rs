//! Random programs of scalars, branches, loops and calls, on which dense analyses and the dataflow passes are held
//! against runs.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use fastrand::Rng;
use irdl_dialects::memref::{GetGlobalOp, LoadOp, StoreOp};
use irdl_ir::prelude::*;
use irdl_ir::{FlowGraph, Lattice};

use crate::run;

const BUFFERS: usize = 3;
const FUNCTIONS: usize = 3;

/// Each store writes a number of its own, and each load prints its own number and then what it has read.
struct Generator {
    random: Rng,
    text: String,
    /// The `i8` values that are in scope.
    values: Vec<String>,
    count: usize,
    /// The function that is being written, which calls only earlier ones.
    function: usize,
}

impl Generator {
    fn name(&mut self) -> String {
        self.count += 1;
        format!("%v{}", self.count)
    }

    fn value(&mut self) -> String {
        self.values[self.random.usize(..self.values.len())].clone()
    }

    fn pair(&mut self) -> String {
        format!("{}, {}", self.value(), self.value())
    }

    fn line(&mut self, line: String) {
        writeln!(self.text, "{line}").unwrap();
    }

    fn condition(&mut self) -> String {
        let name = self.name();
        let predicate = self.random.choice(["eq", "ne", "slt", "sge", "ult", "ugt"]).unwrap();
        let operands = self.pair();
        self.line(format!("{name} = arith.cmpi {predicate}, {operands} : i8"));
        name
    }

    /// A few ops that also see `arguments`, and a terminator that passes on two values.
    fn body(&mut self, arguments: &[String], depth: usize, terminator: &str) {
        let outer = self.values.len();
        self.values.extend_from_slice(arguments);
        self.ops(depth);
        let passed = self.pair();
        self.line(format!("{terminator} {passed} : i8, i8"));
        self.values.truncate(outer);
    }

    fn ops(&mut self, depth: usize) {
        for _ in 0..self.random.usize(2..7) {
            let name = self.name();
            let number = self.count;
            let operands = self.pair();
            let buffer = self.random.usize(..BUFFERS);
            let access = format!(
                "{name}_at = memref.get_global @g{buffer} : memref<i32>\n{name}_id = arith.constant {number} : i32"
            );
            match self.random.usize(..if depth < 2 { 9 } else { 6 }) {
                0 => self.line(format!("{access}\nmemref.store {name}_id, {name}_at[] : memref<i32>")),
                1 => self.line(format!(
                    "{access}\n{name} = memref.load {name}_at[] : memref<i32>\nvector.print {name}_id : i32\nvector.print {name} : i32"
                )),
                2 => {
                    let constant = self.random.choice([0, 1, 3, 100, 127, -1, -128]).unwrap();
                    self.line(format!("{name} = arith.constant {constant} : i8"));
                    self.values.push(name);
                }
                3..6 => {
                    let op = self.random.choice(["addi", "subi", "muli", "andi", "xori", "maxsi", "minui"]).unwrap();
                    self.line(format!("{name} = arith.{op} {operands} : i8"));
                    self.values.push(name);
                }
                kind => {
                    self.op_with_two_results(kind, &name, depth + 1);
                    self.values.extend([0, 1].map(|result| format!("{name}#{result}")));
                }
            }
        }
    }

    fn op_with_two_results(&mut self, kind: usize, name: &str, depth: usize) {
        if kind == 6 && self.function > 0 {
            let callee = self.random.usize(..self.function);
            let operands = self.pair();
            self.line(format!("{name}:2 = func.call @f{callee}({operands}) : (i8, i8) -> (i8, i8)"));
        } else if kind == 7 {
            let arguments = [(); 3].map(|()| self.name());
            let [variable, first, second] = &arguments;
            let [bound, first_init, second_init] = [(); 3].map(|()| self.value());
            self.line(format!(
                "{name}_end = arith.andi {bound}, %three : i8
                 {name}:2 = scf.for {variable} = %zero to {name}_end step %one
                   iter_args({first} = {first_init}, {second} = {second_init}) -> (i8, i8) : i8 {{"
            ));
            self.body(&arguments, depth, "scf.yield");
            self.line("}".into());
        } else {
            let condition = self.condition();
            self.line(format!("{name}:2 = scf.if {condition} -> (i8, i8) {{"));
            self.body(&[], depth, "scf.yield");
            self.line("} else {".into());
            self.body(&[], depth, "scf.yield");
            self.line("}".into());
        }
    }

    fn function(&mut self, head: &str, arguments: &[&str]) {
        self.line(format!("func.func {head} -> (i8, i8) {{"));
        self.line(
            "%zero = arith.constant 0 : i8\n%one = arith.constant 1 : i8\n%three = arith.constant 3 : i8"
                .into(),
        );
        self.values = arguments.iter().chain(&["%one", "%three"]).map(|&name| name.to_owned()).collect();
        self.ops(0);
        let condition = self.condition();
        let passed = self.pair();
        self.line(format!("cf.cond_br {condition}, ^side, ^end({passed} : i8, i8)\n^side:"));
        self.body(&[], 1, "cf.br ^end(");
        self.line(")\n^end(%p: i8, %q: i8):".into());
        self.body(&["%p".into(), "%q".into()], 0, "return");
        self.line("}".into());
    }
}

pub fn program(seed: u64) -> String {
    let mut generator = Generator {
        random: Rng::with_seed(seed),
        text: String::new(),
        values: Vec::new(),
        count: 0,
        function: 0,
    };
    for buffer in 0..BUFFERS {
        generator.line(format!("memref.global \"private\" @g{buffer} : memref<i32> = dense<0>"));
    }
    for function in 0..FUNCTIONS {
        generator.function(&format!("private @f{function}(%a: i8, %b: i8)"), &["%a", "%b"]);
        generator.function += 1;
    }
    generator.function("@main()", &[]);
    generator.text
}

fn global(ir: &Ir, memref: Value) -> String {
    memref.defined_by::<GetGlobalOp>(ir).unwrap().attribute(ir, "name").unwrap().to_text(ir)
}

/// For some buffers, the numbers of the stores that may have been the last.
#[derive(Clone, PartialEq)]
struct LastStores(BTreeMap<String, BTreeSet<i64>>);

impl Lattice for LastStores {
    fn unknown() -> Self {
        Self(BTreeMap::new())
    }

    fn join(&self, other: &Self) -> Self {
        let common = self
            .0
            .iter()
            .filter_map(|(buffer, stores)| Some((buffer.clone(), stores | other.0.get(buffer)?)));
        Self(common.collect())
    }
}

#[test]
fn each_load_reads_one_of_the_last_stores() {
    let mut certain = 0;
    for seed in 0..30 {
        let text = program(seed);
        let mut ir = Ir::new(irdl_transforms::context());
        let module = ir.parse(&text).unwrap();
        let graph = FlowGraph::new(&ir, *module).without_dead_code(&ir);
        let facts = graph.dense_forward(|op, last: &mut LastStores| {
            if let Some(store) = op.cast::<StoreOp>(&ir) {
                let number = store.value(&ir).constant_integer(&ir).unwrap();
                last.0.insert(global(&ir, store.memref(&ir)), [number].into());
            }
        });
        let number_of = |load: LoadOp| load.previous_op(&ir)?.result_at(&ir, 0).constant_integer(&ir);
        let loads: BTreeMap<i64, LoadOp> =
            module.walk(&ir).map(|load| (number_of(load).unwrap(), load)).collect();
        let printed: Vec<i64> =
            run(&text, &[]).unwrap().split(' ').map(|word| word.parse().unwrap()).collect();
        // The last two numbers are the results.
        for pair in printed[..printed.len() - 2].chunks(2) {
            let load = loads[&pair[0]];
            let last = facts.before(*load).unwrap_or_else(|| panic!("load {} runs:\n{text}", pair[0]));
            if let Some(stores) = last.0.get(&global(&ir, load.memref(&ir))) {
                assert!(stores.contains(&pair[1]), "{pair:?} is not in {stores:?}:\n{text}");
                certain += usize::from(stores.len() == 1);
            }
        }
    }
    assert!(certain > 10, "only {certain} loads had one known store");
}

/// The buffers that are written again before any read.
#[derive(Clone, PartialEq)]
struct Overwritten(BTreeSet<String>);

impl Lattice for Overwritten {
    fn unknown() -> Self {
        Self(BTreeSet::new())
    }

    fn join(&self, other: &Self) -> Self {
        Self(&self.0 & &other.0)
    }
}

#[test]
fn stores_that_are_overwritten_can_go() {
    let mut erased = 0;
    for seed in 0..30 {
        let text = program(seed);
        let mut ir = Ir::new(irdl_transforms::context());
        let module = ir.parse(&text).unwrap();
        let graph = FlowGraph::new(&ir, *module).without_dead_code(&ir);
        let facts = graph.dense_backward(|op, overwritten: &mut Overwritten| {
            if let Some(store) = op.cast::<StoreOp>(&ir) {
                overwritten.0.insert(global(&ir, store.memref(&ir)));
            } else if let Some(load) = op.cast::<LoadOp>(&ir) {
                overwritten.0.remove(&global(&ir, load.memref(&ir)));
            }
        });
        for store in module.walk::<StoreOp>(&ir).collect::<Vec<_>>() {
            if facts.after(*store).is_some_and(|after| after.0.contains(&global(&ir, store.memref(&ir)))) {
                Rewriter::new(&mut ir).erase_op(store);
                erased += 1;
            }
        }
        assert_eq!(run(&module.to_text(&ir), &[]).unwrap(), run(&text, &[]).unwrap(), "{text}");
    }
    assert!(erased > 10, "only {erased} stores were overwritten");
}
