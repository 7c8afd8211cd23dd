//! Random programs on matrices of integers, in which every element is defined and old tensors stay in use.

use std::fmt;

#[derive(Clone, Copy, PartialEq)]
struct Shape(usize, usize);

impl fmt::Display for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "tensor<{}x{}xi32>", self.0, self.1)
    }
}

const SHAPES: [Shape; 4] = [Shape(4, 4), Shape(4, 4), Shape(2, 4), Shape(2, 2)];

struct Generator {
    random: fastrand::Rng,
    text: String,
    name_count: usize,
    /// The tensors in scope, and the indices, all of which are 0 or 1.
    tensors: Vec<(String, Shape)>,
    indices: Vec<String>,
    /// The shape that each earlier function takes twice and returns twice.
    functions: Vec<Shape>,
}

/// A few private functions, and a `@main` that takes tensors and returns some.
pub fn program(seed: u64) -> String {
    let random = fastrand::Rng::with_seed(seed);
    let text = String::new();
    let mut generator =
        Generator { random, text, name_count: 0, tensors: vec![], indices: vec![], functions: vec![] };
    for index in 0..generator.random.usize(..3) {
        let shape = generator.shape();
        generator.function(&format!("private @f{index}"), shape, &[shape; 2], 4);
        generator.functions.push(shape);
    }
    let results = [SHAPES[0], generator.shape(), generator.shape()];
    generator.function("@main", SHAPES[0], &results, 14);
    generator.text
}

fn listed(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

impl Generator {
    fn line(&mut self, text: String) {
        self.text += &(text + "\n");
    }

    fn name(&mut self) -> String {
        self.name_count += 1;
        format!("%v{}", self.name_count)
    }

    fn value(&mut self, op: String) -> String {
        let name = self.name();
        self.line(format!("{name} = {op}"));
        name
    }

    fn define(&mut self, shape: Shape, op: String) -> String {
        let name = self.value(op);
        self.tensors.push((name.clone(), shape));
        name
    }

    fn shape(&mut self) -> Shape {
        self.random.choice(SHAPES).unwrap()
    }

    fn index(&mut self) -> String {
        self.random.choice(&self.indices).unwrap().clone()
    }

    /// Recent tensors are likelier, which makes chains.
    fn any_tensor(&mut self) -> (String, Shape) {
        let count = self.tensors.len();
        self.tensors[self.random.usize(..count).max(self.random.usize(..count))].clone()
    }

    fn tensor(&mut self, shape: Shape) -> String {
        let found = (0..8).map(|_| self.any_tensor()).find(|tensor| tensor.1 == shape);
        found.map_or_else(|| self.new_tensor(shape), |tensor| tensor.0)
    }

    fn new_tensor(&mut self, shape: Shape) -> String {
        if self.random.bool() {
            let scalar = self.scalar();
            let destination = self.value(format!("tensor.empty() : {shape}"));
            return self.define(
                shape,
                format!("linalg.fill ins({scalar} : i32) outs({destination} : {shape}) -> {shape}"),
            );
        }
        let mut row =
            |_| format!("[{}]", listed(&Vec::from_iter((0..shape.1).map(|_| self.random.u8(..50)))));
        let rows = listed(&Vec::from_iter((0..shape.0).map(&mut row)));
        self.define(shape, format!("arith.constant dense<[{rows}]> : {shape}"))
    }

    fn scalar(&mut self) -> String {
        let (tensor, shape) = self.any_tensor();
        let row = self.index();
        let column = self.index();
        let number = self.random.u8(..);
        match self.random.bool() {
            true => self.value(format!("tensor.extract {tensor}[{row}, {column}] : {shape}")),
            false => self.value(format!("arith.constant {number} : i32")),
        }
    }

    fn condition(&mut self) -> String {
        let scalar = self.scalar();
        self.value(format!("arith.trunci {scalar} : i32 to i1"))
    }

    /// A tensor whose contents do not matter.
    fn destination(&mut self, shape: Shape) -> String {
        if self.random.bool() { self.tensor(shape) } else { self.value(format!("tensor.empty() : {shape}")) }
    }

    /// The offsets, sizes and strides of a part, which lies within `whole`.
    fn slice(&mut self, whole: Shape, part: Shape) -> String {
        let mut place = |whole: usize, part: usize| match self.random.u8(..4) {
            0 if whole > part => (self.index(), 1),
            1 if whole >= 2 * part => (self.random.usize(..2).to_string(), 2),
            _ => (self.random.usize(..=whole - part).to_string(), 1),
        };
        let row = place(whole.0, part.0);
        let column = place(whole.1, part.1);
        format!("[{}, {}] [{}, {}] [{}, {}]", row.0, column.0, part.0, part.1, row.1, column.1)
    }

    fn function(&mut self, name: &str, argument: Shape, results: &[Shape], steps: usize) {
        self.line(format!("func.func {name}(%a: {argument}, %b: {argument}) -> ({}) {{", listed(results)));
        (0..3).for_each(|number| self.line(format!("%c{number} = arith.constant {number} : index")));
        self.tensors = vec![("%a".into(), argument), ("%b".into(), argument)];
        self.indices = vec!["%c0".into(), "%c1".into()];
        for _ in 0..steps {
            if self.random.u8(..16) == 0 { self.diamond() } else { self.step(2) }
        }
        self.terminator("return", results);
    }

    fn terminator(&mut self, name: &str, shapes: &[Shape]) {
        let values: Vec<String> = shapes.iter().map(|&shape| self.tensor(shape)).collect();
        self.line(format!("{name} {} : {}\n}}", listed(&values), listed(shapes)));
    }

    fn diamond(&mut self) {
        let condition = self.condition();
        let (passed, shape) = self.any_tensor();
        let joined = self.name();
        let label = self.name_count;
        let scope = self.tensors.len();
        self.line(format!(
            "cf.cond_br {condition}, ^then{label}, ^join{label}({passed} : {shape})\n^then{label}:"
        ));
        self.step(1);
        let passed = self.tensor(shape);
        self.line(format!("cf.br ^join{label}({passed} : {shape})\n^join{label}({joined}: {shape}):"));
        self.tensors.truncate(scope);
        self.tensors.push((joined, shape));
    }

    fn body(
        &mut self,
        arguments: Vec<(String, Shape)>,
        index: Option<String>,
        shapes: &[Shape],
        depth: usize,
    ) {
        let scope = (self.tensors.len(), self.indices.len());
        self.tensors.extend(arguments);
        self.indices.extend(index);
        (0..self.random.usize(..4)).for_each(|_| self.step(depth));
        self.terminator("scf.yield", shapes);
        self.tensors.truncate(scope.0);
        self.indices.truncate(scope.1);
    }

    fn control_flow(&mut self, depth: usize) {
        let initial: Vec<(String, Shape)> = (0..self.random.usize(1..3)).map(|_| self.any_tensor()).collect();
        let shapes: Vec<Shape> = initial.iter().map(|tensor| tensor.1).collect();
        let name = self.name();
        let count = shapes.len();
        let types = listed(&shapes);
        if self.random.bool() {
            let condition = self.condition();
            self.line(format!("{name}:{count} = scf.if {condition} -> ({types}) {{"));
            self.body(vec![], None, &shapes, depth);
            self.line("else {".into());
            self.body(vec![], None, &shapes, depth);
        } else {
            let index = self.name();
            let start = self.index();
            let end = if self.random.u8(..4) == 0 { self.index() } else { "%c2".into() };
            let arguments: Vec<(String, Shape)> = shapes.iter().map(|&shape| (self.name(), shape)).collect();
            let carried = Vec::from_iter(
                arguments.iter().zip(&initial).map(|(own, first)| format!("{} = {}", own.0, first.0)),
            );
            let carried = listed(&carried);
            self.line(format!("{name}:{count} = scf.for {index} = {start} to {end} step %c1 iter_args({carried}) -> ({types}) {{"));
            self.body(arguments, Some(index), &shapes, depth);
        }
        self.tensors
            .extend(shapes.into_iter().enumerate().map(|(index, shape)| (format!("{name}#{index}"), shape)));
    }

    fn elementwise(&mut self, input: &str, shape: Shape) {
        let other = self.tensor(shape);
        let accumulates = self.random.bool();
        let destination = if accumulates { self.tensor(shape) } else { self.destination(shape) };
        let map = if shape.0 == shape.1 && self.random.u8(..3) == 0 { "(j, i)" } else { "(i, j)" };
        let maps =
            listed(&[map, "(i, j)", "(i, j)"].map(|results| format!("affine_map<(i, j) -> {results}>")));
        let added = if accumulates { "%old" } else { "%x" };
        let op = format!(
            r#"linalg.generic {{indexing_maps = [{maps}], iterator_types = ["parallel", "parallel"]}}
  ins({input}, {other} : {shape}, {shape}) outs({destination} : {shape}) {{
^bb0(%x: i32, %y: i32, %old: i32):
  %product = arith.muli %x, %y : i32
  %sum = arith.addi %product, {added} : i32
  linalg.yield %sum : i32
}} -> {shape}"#
        );
        self.define(shape, op);
    }

    /// Fills a part whose size only the run knows.
    fn dynamic_part(&mut self, tensor: &str, shape: Shape) {
        let size = self.index();
        let scalar = self.scalar();
        let whole = self.tensor(shape);
        let slice = format!("[0, 0] [{size}, 2] [1, 1]");
        let part = "tensor<?x2xi32>";
        let mut taken = self.value(format!("tensor.extract_slice {tensor}{slice} : {shape} to {part}"));
        if self.random.bool() {
            taken = self.value(format!("linalg.fill ins({scalar} : i32) outs({taken} : {part}) -> {part}"));
        }
        self.define(shape, format!("tensor.insert_slice {taken} into {whole}{slice} : {part} into {shape}"));
    }

    fn step(&mut self, depth: usize) {
        let (tensor, shape) = self.any_tensor();
        let part = Some(self.shape()).filter(|part| part.0 <= shape.0 && part.1 <= shape.1).unwrap_or(shape);
        let (shape, op) = match self.random.u8(..16) {
            0..3 if depth > 0 => return self.control_flow(depth - 1),
            3 | 4 => return self.elementwise(&tensor, shape),
            5 => return self.dynamic_part(&tensor, shape),
            6 => (
                part,
                format!("tensor.extract_slice {tensor}{} : {shape} to {part}", self.slice(shape, part)),
            ),
            7 | 8 => {
                let source = self.tensor(part);
                let slice = self.slice(shape, part);
                (shape, format!("tensor.insert_slice {source} into {tensor}{slice} : {part} into {shape}"))
            }
            9 => {
                let square = Shape(shape.1, shape.1);
                let sum = self.tensor(shape);
                let factor = self.tensor(square);
                (
                    shape,
                    format!(
                        "linalg.matmul ins({tensor}, {factor} : {shape}, {square}) outs({sum} : {shape}) -> {shape}"
                    ),
                )
            }
            10 if shape.0 == 2 => {
                let low = self.random.usize(..3);
                let border = self.scalar();
                let padded = Shape(4, shape.1);
                let body = format!("^bb0(%i: index, %j: index):\n  tensor.yield {border} : i32");
                (
                    padded,
                    format!(
                        "tensor.pad {tensor} low[{low}, 0] high[{}, 0] {{\n{body}\n}} : {shape} to {padded}",
                        2 - low
                    ),
                )
            }
            11 if shape.0 == 2 => {
                let other = self.tensor(shape);
                let joined = Shape(4, shape.1);
                (joined, format!("tensor.concat dim(0) {tensor}, {other} : ({shape}, {shape}) -> {joined}"))
            }
            12 => {
                let flat = format!("tensor<{}xi32>", shape.0 * shape.1);
                let turned = Shape(shape.1, shape.0);
                let row =
                    self.value(format!("tensor.collapse_shape {tensor} [[0, 1]] : {shape} into {flat}"));
                let sizes = listed(&[turned.0, turned.1]);
                (
                    turned,
                    format!(
                        "tensor.expand_shape {row} [[0, 1]] output_shape [{sizes}] : {flat} into {turned}"
                    ),
                )
            }
            13 => (
                shape,
                format!("arith.select {}, {tensor}, {} : {shape}", self.condition(), self.tensor(shape)),
            ),
            14 if let Some(callee) = self.functions.iter().rposition(|&taken| taken == shape) => {
                let other = self.tensor(shape);
                let name = self.name();
                let both = listed(&[shape; 2]);
                self.line(format!(
                    "{name}:2 = func.call @f{callee}({tensor}, {other}) : ({both}) -> ({both})"
                ));
                return self.tensors.extend((0..2).map(|index| (format!("{name}#{index}"), shape)));
            }
            15 => (
                shape,
                format!("linalg.fill ins({} : i32) outs({tensor} : {shape}) -> {shape}", self.scalar()),
            ),
            _ => (
                shape,
                format!(
                    "tensor.insert {} into {tensor}[{}, {}] : {shape}",
                    self.scalar(),
                    self.index(),
                    self.index()
                ),
            ),
        };
        self.define(shape, op);
    }
}
