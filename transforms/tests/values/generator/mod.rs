//! Random programs on small matrices of integers.
//!
//! Every element is defined and every access is in bounds, so a program has one right outcome. Old tensors stay in
//! use, so that a buffer which is overwritten too early shows.

/// Adds a line to the program.
macro_rules! emit {
    ($generator:expr, $($text:tt)*) => {{
        let line = format!($($text)*);
        $generator.text += &line;
        $generator.text.push('\n');
    }};
}

/// Adds an op with one result, and gives that result's name.
macro_rules! value {
    ($generator:expr, $($text:tt)*) => {{
        let op = format!($($text)*);
        let name = $generator.name();
        emit!($generator, "{name} = {op}");
        name
    }};
}

mod control;
mod memory;
mod slices;
mod structured;

use std::fmt;

/// Rows and columns, each 2 or 4. It is shown as the tensor's type.
#[derive(Clone, Copy, PartialEq)]
struct Shape(usize, usize);

impl fmt::Display for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "tensor<{}x{}xi32>", self.0, self.1)
    }
}

impl Shape {
    fn memref(self) -> String {
        format!("memref<{}x{}xi32>", self.0, self.1)
    }

    fn transposed(self) -> Self {
        Self(self.1, self.0)
    }
}

const SHAPES: [Shape; 4] = [Shape(4, 4), Shape(4, 4), Shape(2, 4), Shape(2, 2)];
const SMALL: Shape = Shape(2, 2);

/// A tensor or a memref, by its name.
#[derive(Clone)]
struct Matrix {
    name: String,
    shape: Shape,
}

impl fmt::Display for Matrix {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name)
    }
}

/// Who frees the buffers that a program allocates.
#[derive(Clone, Copy, PartialEq)]
pub enum Frees {
    /// A deallocation pass.
    ByPasses,
    /// The program, for some of them, also in calls. No pass may then add frees of its own.
    ByHand,
}

/// The values that the next op may use.
#[derive(Clone, Default)]
struct Scope {
    tensors: Vec<Matrix>,
    memrefs: Vec<Matrix>,
    /// Each is 0 or 1.
    indices: Vec<String>,
    /// Whether other runs of the code may overlap in time, so that it must not write memory or print.
    is_parallel: bool,
    /// How many more regions may nest.
    depth: usize,
}

struct Generator {
    random: fastrand::Rng,
    frees: Frees,
    /// Whether this program mixes memrefs with its tensors. That holds back some rewrites, so half do not.
    has_memory: bool,
    text: String,
    name_count: usize,
    scope: Scope,
    /// The shape that each earlier function takes twice and returns twice.
    functions: Vec<Shape>,
}

/// A few private functions, and a `@main` that takes tensors and returns some.
pub fn program(seed: u64, frees: Frees) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let has_memory = frees == Frees::ByHand || random.bool();
    let mut generator = Generator {
        random,
        frees,
        has_memory,
        text: String::new(),
        name_count: 0,
        scope: Scope::default(),
        functions: Vec::new(),
    };
    emit!(generator, "func.func private @hide(%n: index) -> index {{\nreturn %n : index\n}}");
    if has_memory {
        generator.declare_memory();
    }
    for index in 0..generator.random.usize(..3) {
        let shape = generator.shape();
        generator.function(&format!("private @f{index}"), shape, &[shape; 2], 3);
        generator.functions.push(shape);
    }
    let results = [SHAPES[0], generator.shape(), generator.shape()];
    let steps = generator.random.usize(2..12);
    generator.function("@main", SHAPES[0], &results, steps);
    generator.text
}

fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

impl Generator {
    fn name(&mut self) -> String {
        self.name_count += 1;
        format!("%v{}", self.name_count)
    }

    fn one_in(&mut self, count: u8) -> bool {
        self.random.u8(..count) == 0
    }

    fn shape(&mut self) -> Shape {
        self.random.choice(SHAPES).unwrap()
    }

    fn index(&mut self) -> String {
        let indices = &self.scope.indices;
        // The innermost loop's variable is likelier.
        indices[self.random.usize(..indices.len()).max(self.random.usize(..indices.len()))].clone()
    }

    /// Recent tensors are likelier, which makes chains.
    fn any_tensor(&mut self) -> Matrix {
        let count = self.scope.tensors.len();
        self.scope.tensors[self.random.usize(..count).max(self.random.usize(..count))].clone()
    }

    fn tensor(&mut self, shape: Shape) -> Matrix {
        let found = (0..8).map(|_| self.any_tensor()).find(|tensor| tensor.shape == shape);
        found.unwrap_or_else(|| self.new_tensor(shape))
    }

    fn new_tensor(&mut self, shape: Shape) -> Matrix {
        let name = match self.random.u8(..5) {
            0 | 1 => {
                let scalar = self.scalar();
                let empty = value!(self, "tensor.empty() : {shape}");
                value!(self, "linalg.fill ins({scalar} : i32) outs({empty} : {shape}) -> {shape}")
            }
            2 => value!(self, "tensor.splat {} : {shape}", self.scalar()),
            _ => {
                let mut row = |_| format!("[{}]", listed((0..shape.1).map(|_| self.random.u8(..50))));
                let rows = listed((0..shape.0).map(&mut row));
                value!(self, "arith.constant dense<[{rows}]> : {shape}")
            }
        };
        let tensor = Matrix { name, shape };
        self.scope.tensors.push(tensor.clone());
        tensor
    }

    fn scalar(&mut self) -> String {
        if self.has_memory && self.one_in(4) {
            return self.load();
        }
        if self.random.bool() {
            return value!(self, "arith.constant {} : i32", self.random.u8(..));
        }
        let tensor = self.any_tensor();
        value!(self, "tensor.extract {tensor}[{}, {}] : {}", self.index(), self.index(), tensor.shape)
    }

    fn condition(&mut self) -> String {
        value!(self, "arith.trunci {} : i32 to i1", self.scalar())
    }

    /// An index with this value, which no pass can see.
    fn hidden_number(&mut self, number: i64) -> String {
        let constant = value!(self, "arith.constant {number} : index");
        value!(self, "func.call @hide({constant}) : (index) -> index")
    }

    /// A tensor whose contents do not matter.
    fn destination(&mut self, shape: Shape) -> String {
        if self.one_in(3) { self.tensor(shape).name } else { value!(self, "tensor.empty() : {shape}") }
    }

    fn function(&mut self, name: &str, argument: Shape, results: &[Shape], steps: usize) {
        emit!(self, "func.func {name}(%a: {argument}, %b: {argument}) -> ({}) {{", listed(results));
        for number in 0..5 {
            emit!(self, "%c{number} = arith.constant {number} : index");
        }
        self.scope = Scope {
            tensors: ["%a", "%b"].map(|name| Matrix { name: name.into(), shape: argument }).into(),
            indices: vec!["%c0".into(), "%c1".into()],
            depth: 2,
            ..Scope::default()
        };
        for _ in 0..steps {
            match self.random.u8(..20) {
                0 => self.diamond(),
                1 => self.loop_of_branches(),
                _ => self.step(),
            }
        }
        self.print_memory();
        self.terminator("return", results);
        emit!(self, "}}");
    }

    fn terminator(&mut self, name: &str, shapes: &[Shape]) {
        let values: Vec<Matrix> = shapes.iter().map(|&shape| self.tensor(shape)).collect();
        emit!(self, "{name} {} : {}", listed(values), listed(shapes));
    }

    /// Runs `build` for the inside of a region, whose values are gone afterwards.
    fn nested<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.clone();
        self.scope.depth = outer.depth.saturating_sub(1);
        let built = build(self);
        self.scope = outer;
        built
    }

    /// Adds a few ops, which most often make a new tensor.
    fn step(&mut self) {
        let may_nest = self.scope.depth > 0;
        match self.random.u8(..16) {
            0..3 if may_nest => self.control_flow(),
            3..6 if self.has_memory && !self.scope.is_parallel => self.memory_step(),
            6 if !self.scope.is_parallel => self.call(),
            _ => {
                let tensor = self.any_tensor();
                let made = match self.random.u8(..8) {
                    0 => self.other_shape(&tensor),
                    1 => self.slice_of(&tensor),
                    _ => self.same_shape(&tensor),
                };
                self.scope.tensors.push(made);
            }
        }
    }

    /// A tensor of the same shape that comes from `tensor`.
    fn same_shape(&mut self, tensor: &Matrix) -> Matrix {
        let shape = tensor.shape;
        let may_nest = self.scope.depth > 0;
        let name = match self.random.u8(..24) {
            0 | 1 => self.elementwise(tensor),
            2 => self.arithmetic(tensor),
            3 => self.matmul(tensor),
            4 => self.copy(tensor),
            5 => value!(self, "linalg.fill ins({} : i32) outs({tensor} : {shape}) -> {shape}", self.scalar()),
            6 if shape.0 == shape.1 => self.transpose(tensor).name,
            7 => self.reduce_and_broadcast(tensor),
            8 => self.reversed(tensor),
            9 | 10 => self.insert_slice(tensor),
            11..14 if may_nest => self.update_tile(tensor),
            14 => self.dynamic_part(tensor),
            15 => self.dynamic_reshape(tensor),
            16 => self.masked_write(tensor),
            17 => self.gather_and_scatter(tensor),
            18 if may_nest => self.generate(tensor),
            19 => self.pack_and_unpack(tensor),
            20 => {
                value!(self, "arith.select {}, {tensor}, {} : {shape}", self.condition(), self.tensor(shape))
            }
            21 if may_nest => self.carried_through_loop(tensor),
            22 => self.shifted_by_pad(tensor),
            _ => {
                let scalar = self.scalar();
                value!(
                    self,
                    "tensor.insert {scalar} into {tensor}[{}, {}] : {shape}",
                    self.index(),
                    self.index()
                )
            }
        };
        Matrix { name, shape }
    }

    fn other_shape(&mut self, tensor: &Matrix) -> Matrix {
        match self.random.u8(..4) {
            0 if tensor.shape.0 == 2 => self.pad(tensor),
            1 if tensor.shape.0 == 2 => self.concat(tensor),
            2 => self.reshape(tensor),
            _ => self.transpose(tensor),
        }
    }

    fn call(&mut self) {
        let tensor = self.any_tensor();
        let shape = tensor.shape;
        let Some(callee) = self.functions.iter().rposition(|&taken| taken == shape) else { return };
        let other = self.tensor(shape);
        let name = self.name();
        emit!(
            self,
            "{name}:2 = func.call @f{callee}({tensor}, {other}) : ({shape}, {shape}) -> ({shape}, {shape})"
        );
        self.define_results(&name, &[shape; 2]);
    }

    fn define_results(&mut self, name: &str, shapes: &[Shape]) {
        for (index, &shape) in shapes.iter().enumerate() {
            self.scope.tensors.push(Matrix { name: format!("{name}#{index}"), shape });
        }
    }
}
