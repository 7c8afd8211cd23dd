//! Random trees of structured ops, with any indexing maps and with static and dynamic sizes.

mod layouts;

use std::fmt::Write;

use fastrand::Rng;

/// What the programs are made of.
#[derive(Clone, Copy)]
pub struct Recipe {
    /// The type of the elements, of which `f32`, `f64` and integers are known.
    pub element: &'static str,
    /// The sizes that loops have.
    pub sizes: &'static [usize],
    /// The most iterations of one op.
    pub most_iterations: usize,
    /// How deep the tree of ops is.
    pub depth: usize,
}

/// A program whose `@main` returns the result of the op that has the attribute `root`.
pub struct Nests {
    pub text: String,
    /// For each loop of that op, whether it is parallel.
    pub root_loops: Vec<bool>,
}

#[derive(Clone)]
struct Tensor {
    name: String,
    shape: Vec<usize>,
    ty: String,
}

struct Generator {
    random: Rng,
    recipe: Recipe,
    is_dynamic: bool,
    /// What `@main` does before it calls `@work`, and the body of that.
    setup: String,
    body: String,
    arguments: Vec<Tensor>,
    results: Vec<Tensor>,
    name_count: usize,
    last_loops: Vec<bool>,
}

fn listed<T>(items: impl IntoIterator<Item = T>, text: impl FnMut(T) -> String) -> String {
    items.into_iter().map(text).collect::<Vec<_>>().join(", ")
}

pub fn nests(seed: u64, recipe: Recipe) -> Nests {
    let mut random = Rng::with_seed(seed);
    let is_dynamic = random.u8(..3) == 0;
    let (setup, body, arguments, results, last_loops) = Default::default();
    let mut it =
        Generator { random, recipe, is_dynamic, setup, body, arguments, results, name_count: 0, last_loops };
    let mut shape = Vec::new();
    for _ in 0..it.random.usize(1..4) {
        shape.push(it.size(shape.iter().product()));
    }
    let Tensor { name, ty, .. } = it.operation(&shape, recipe.depth, "root");
    let parameters = listed(&it.arguments, |argument| format!("{}: {}", argument.name, argument.ty));
    let names = listed(&it.arguments, |argument| argument.name.clone());
    let types = listed(&it.arguments, |argument| argument.ty.clone());
    let Generator { setup, body, last_loops, .. } = it;
    let text = format!(
        "func.func private @work({parameters}) -> {ty} {{\n{body}return {name} : {ty}\n}}\n\
         func.func @main() -> {ty} {{\n{setup}%r = call @work({names}) : ({types}) -> {ty}\nreturn %r : {ty}\n}}\n"
    );
    Nests { text, root_loops: last_loops }
}

impl Generator {
    fn name(&mut self) -> String {
        self.name_count += 1;
        format!("%v{}", self.name_count)
    }

    fn is_float(&self) -> bool {
        self.recipe.element.starts_with('f')
    }

    /// The size of one more loop, for an op that has `iterations` so far.
    fn size(&mut self, iterations: usize) -> usize {
        let size = *self.random.choice(self.recipe.sizes).unwrap();
        if size * iterations > self.recipe.most_iterations { 1 } else { size }
    }

    fn tensor(&mut self, shape: &[usize], may_be_dynamic: bool) -> Tensor {
        let mut size = |size: &usize| match may_be_dynamic && self.is_dynamic && self.random.bool() {
            true => "?x".to_owned(),
            false => format!("{size}x"),
        };
        let ty =
            format!("tensor<{}{}>", shape.iter().map(&mut size).collect::<String>(), self.recipe.element);
        Tensor { name: self.name(), shape: shape.into(), ty }
    }

    /// Floats are sevenths, so that any other order of a sum shows in its last bits.
    fn argument(&mut self, shape: &[usize]) -> Tensor {
        let argument = self.tensor(shape, true);
        let Tensor { name, ty, .. } = self.tensor(shape, false);
        let element = self.recipe.element;
        let mix: String =
            (0..shape.len()).map(|at| format!("d{at} * {} + ", self.random.u8(1..19))).collect();
        let dims = listed(0..shape.len(), |at| format!("d{at}"));
        let indices = listed(0..shape.len(), |at| format!("%i{at}"));
        let typed = listed(0..shape.len(), |at| format!("%i{at}: index"));
        let convert = match self.is_float() {
            true => format!(
                "%w = arith.index_cast %n : index to i32\n%f = arith.sitofp %w : i32 to {element}\n\
                 %seven = arith.constant 7.0 : {element}\n%x = arith.divf %f, %seven : {element}"
            ),
            false => format!("%x = arith.index_cast %n : index to {element}"),
        };
        let start = self.random.u8(..23);
        writeln!(
            self.setup,
            "{name} = tensor.generate {{\n^bb0({typed}):\n\
             %n = affine.apply affine_map<({dims}) -> (({mix}{start}) mod 23 - 11)>({indices})\n\
             {convert}\ntensor.yield %x : {element}\n}} : {ty}\n{} = tensor.cast {name} : {ty} to {}",
            argument.name, argument.ty
        )
        .unwrap();
        self.arguments.push(argument.clone());
        argument
    }

    fn operand(&mut self, shape: &[usize], depth: usize) -> Tensor {
        let known = self.results.iter().chain(&self.arguments).filter(|known| known.shape == shape);
        match self.random.choice(known.collect::<Vec<_>>()).cloned() {
            Some(known) if self.random.u8(..3) == 0 => known,
            _ if depth == 0 || self.random.u8(..4) == 0 => self.argument(shape),
            _ => self.operation(shape, depth, ""),
        }
    }

    fn operation(&mut self, shape: &[usize], depth: usize, mark: &str) -> Tensor {
        let result = match self.random.u8(..12) {
            0 if !shape.is_empty() => self.pad(shape, depth - 1, mark),
            1 if !shape.is_empty() => self.unpack(shape, depth - 1, mark),
            2 if shape.len() > 1 => self.pack(shape, depth - 1, mark),
            _ => self.generic(shape, depth - 1, mark),
        };
        self.results.push(result.clone());
        result
    }

    /// An index into an operand, and the size that it needs.
    fn index(&mut self, position: usize, sizes: &[usize]) -> (String, usize) {
        let last = sizes[position] - 1;
        let other = self.random.usize(..sizes.len());
        match self.random.u8(..24) {
            0 => (format!("{last} - d{position}"), last + 1),
            1 => (format!("d{position} floordiv 2"), last / 2 + 1),
            2 => (format!("d{position} * 2 + 1"), last * 2 + 2),
            3 => ("1".into(), 2),
            4..7 if other != position => (format!("d{position} + d{other}"), last + sizes[other]),
            7 if other != position => (format!("d{position} * 2 + d{other}"), last * 2 + sizes[other]),
            _ => (format!("d{position}"), last + 1),
        }
    }

    fn generic(&mut self, shape: &[usize], depth: usize, mark: &str) -> Tensor {
        let mut sizes = shape.to_vec();
        for _ in 0..[0, 0, 0, 1, 1, 2][self.random.usize(..6)] {
            sizes.push(self.size(sizes.iter().product()));
        }
        let loops: Vec<usize> = (0..sizes.len()).collect();
        let mut inputs = Vec::new();
        for _ in 0..self.random.usize(1..4) {
            let mut used = loops.clone();
            used.retain(|_| self.random.u8(..5) > 0);
            if self.random.u8(..3) == 0 {
                self.random.shuffle(&mut used);
            }
            let (indices, shape): (Vec<_>, Vec<_>) = used.iter().map(|&at| self.index(at, &sizes)).unzip();
            let is_small = shape.iter().product::<usize>() <= self.recipe.most_iterations;
            inputs.push((self.operand(&shape, if is_small { depth } else { 0 }), indices.join(", ")));
        }
        // This one tells the sizes of the reduction loops.
        let reduces = sizes.len() > shape.len();
        if reduces {
            let indices = listed(shape.len()..sizes.len(), |at| format!("d{at}"));
            inputs.push((self.argument(&sizes[shape.len()..]), indices));
        }
        let accumulates = reduces || self.random.u8(..4) == 0;
        let output =
            if accumulates || self.is_dynamic { self.operand(shape, depth) } else { self.empty(shape) };
        let mut order = loops;
        if self.random.u8(..3) == 0 {
            self.random.shuffle(&mut order);
        }
        let dims = listed(&order, |at| format!("d{at}"));
        let written = listed(0..shape.len(), |at| format!("d{at}"));
        let all_indices = inputs.iter().map(|input| &input.1).chain([&written]);
        let maps = listed(all_indices, |indices| format!("affine_map<({dims}) -> ({indices})>"));
        self.last_loops = order.iter().map(|&at| at < shape.len()).collect();
        let kinds = listed(&self.last_loops, |&is| if is { "\"parallel\"" } else { "\"reduction\"" }.into());
        let names = listed(&inputs, |input| input.0.name.clone());
        let types = listed(&inputs, |input| input.0.ty.clone());
        let payload = self.payload(inputs.len(), sizes.len(), accumulates);
        let name = self.name();
        let Tensor { name: destination, ty, .. } = &output;
        writeln!(
            self.body,
            "{name} = linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}} ins({names} : {types}) \
             outs({destination} : {ty}) attrs = {{{mark}}} {{\n{payload}}} -> {ty}"
        )
        .unwrap();
        Tensor { name, ..output }
    }

    fn payload(&mut self, input_count: usize, loop_count: usize, accumulates: bool) -> String {
        let element = self.recipe.element;
        let suffix = if self.is_float() { "f" } else { "i" };
        let mut text = format!("^bb0({}):\n", listed(0..=input_count, |at| format!("%e{at}: {element}")));
        let mut terms: Vec<String> = (1..input_count).map(|at| format!("%e{at}")).collect();
        if loop_count > 0 && self.random.u8(..4) == 0 {
            text += &format!("%at = linalg.index {} : index\n", self.random.usize(..loop_count));
            text += &match self.is_float() {
                true => format!(
                    "%w = arith.index_cast %at : index to i32\n%n = arith.sitofp %w : i32 to {element}\n"
                ),
                false => format!("%n = arith.index_cast %at : index to {element}\n"),
            };
            terms.push("%n".into());
        }
        let mut value = "%e0".to_owned();
        for (at, term) in terms.iter().enumerate() {
            let greater = if self.is_float() { "maximum" } else { "maxs" };
            let op = self.random.choice(["mul", "mul", "add", "sub", greater]).unwrap();
            text += &format!("%t{at} = arith.{op}{suffix} {value}, {term} : {element}\n");
            value = format!("%t{at}");
        }
        if accumulates {
            let old = format!("%e{input_count}");
            let operands = if self.random.u8(..4) == 0 {
                format!("sub{suffix} {value}, {old}")
            } else {
                format!("add{suffix} {old}, {value}")
            };
            text += &format!("%sum = arith.{operands} : {element}\n");
            value = "%sum".into();
        }
        text + &format!("linalg.yield {value} : {element}\n")
    }

    fn empty(&mut self, shape: &[usize]) -> Tensor {
        let empty = self.tensor(shape, false);
        writeln!(self.body, "{} = tensor.empty() : {}", empty.name, empty.ty).unwrap();
        empty
    }
}
