//! Random chains of the vector ops that move lanes compute the same after `--canonicalize`.

use fastrand::Rng;

use super::run;

#[derive(Clone)]
struct Vector {
    name: String,
    shape: Vec<usize>,
}

/// The type of this shape. Without dimensions it is a scalar.
fn type_of(shape: &[usize]) -> String {
    if shape.is_empty() {
        return "i32".into();
    }
    let sizes: Vec<String> = shape.iter().map(usize::to_string).collect();
    format!("vector<{}xi32>", sizes.join("x"))
}

struct Program {
    rng: Rng,
    text: String,
    count: usize,
}

impl Program {
    fn define(&mut self, op: &str, shape: &[usize]) -> Vector {
        self.count += 1;
        let name = format!("%v{}", self.count);
        self.text += &format!("  {name} = {op}\n");
        Vector { name, shape: shape.into() }
    }

    /// A value whose lanes differ from all others. Most are hidden from the pass.
    fn fresh(&mut self, shape: &[usize]) -> Vector {
        let ty = type_of(shape);
        let mut lanes = Vec::new();
        for _ in 0..shape.iter().product() {
            lanes.push(self.define(&format!("arith.constant {} : i32", self.count), &[]).name);
        }
        let known = match shape {
            [] => lanes[0].clone(),
            _ => self.define(&format!("vector.from_elements {} : {ty}", lanes.join(", ")), shape).name,
        };
        if self.rng.u8(..4) == 0 {
            return Vector { name: known, shape: shape.into() };
        }
        let cell = self.define(&format!("memref.alloca() : memref<{ty}>"), &[]).name;
        self.text += &format!("  memref.store {known}, {cell}[] : memref<{ty}>\n");
        self.define(&format!("memref.load {cell}[] : memref<{ty}>"), shape)
    }

    fn broadcast(&mut self, source: &Vector) -> Vector {
        let mut shape = source.shape.clone();
        for size in shape.iter_mut().filter(|size| **size == 1) {
            *size = self.rng.usize(1..3);
        }
        if shape.is_empty() || (shape.len() < 3 && self.rng.bool()) {
            shape.insert(0, self.rng.usize(1..3));
        }
        let op =
            format!("vector.broadcast {} : {} to {}", source.name, type_of(&source.shape), type_of(&shape));
        self.define(&op, &shape)
    }

    fn step(&mut self, source: &Vector) -> Vector {
        let Vector { name, shape } = source;
        let ty = type_of(shape);
        let rank = shape.len();
        if rank == 0 {
            return self.broadcast(source);
        }
        let indexed = self.rng.usize(1..=rank);
        let offsets: Vec<usize> = shape.iter().map(|&size| self.rng.usize(..size)).collect();
        let sizes: Vec<usize> =
            shape.iter().zip(&offsets).map(|(size, start)| self.rng.usize(1..=size - start)).collect();
        let position = &offsets[..indexed];
        let part = &shape[indexed..];
        match self.rng.u8(..7) {
            0 => {
                self.define(&format!("vector.extract {name}{position:?} : {} from {ty}", type_of(part)), part)
            }
            1 => {
                let stored = self.fresh(part).name;
                self.define(
                    &format!("vector.insert {stored}, {name}{position:?} : {} into {ty}", type_of(part)),
                    shape,
                )
            }
            2 => {
                let sizes = &sizes[..indexed];
                let result = [sizes, part].concat();
                let lists =
                    format!("offsets = {position:?}, sizes = {sizes:?}, strides = {:?}", vec![1; indexed]);
                self.define(
                    &format!(
                        "vector.extract_strided_slice {name} {{{lists}}} : {ty} to {}",
                        type_of(&result)
                    ),
                    &result,
                )
            }
            3 => {
                let block = &sizes[indexed - 1..];
                let stored = self.fresh(block).name;
                let lists = format!("offsets = {offsets:?}, strides = {:?}", vec![1; block.len()]);
                self.define(
                    &format!(
                        "vector.insert_strided_slice {stored}, {name} {{{lists}}} : {} into {ty}",
                        type_of(block)
                    ),
                    shape,
                )
            }
            4 => {
                let mut order: Vec<usize> = (0..rank).collect();
                self.rng.shuffle(&mut order);
                let result: Vec<usize> = order.iter().map(|&dimension| shape[dimension]).collect();
                self.define(
                    &format!("vector.transpose {name}, {order:?} : {ty} to {}", type_of(&result)),
                    &result,
                )
            }
            5 => {
                let mut rest: usize = shape.iter().product();
                let mut result = Vec::new();
                for _ in 0..self.rng.usize(..3) {
                    let size = self.rng.usize(1..4);
                    if rest.is_multiple_of(size) {
                        result.push(size);
                        rest /= size;
                    }
                }
                result.insert(self.rng.usize(..=result.len()), rest);
                self.define(&format!("vector.shape_cast {name} : {ty} to {}", type_of(&result)), &result)
            }
            _ => self.broadcast(source),
        }
    }
}

/// A function that prints the ends of many short chains.
fn program(seed: u64) -> String {
    let mut program = Program { rng: Rng::with_seed(seed), text: String::new(), count: 0 };
    for _ in 0..100 {
        let shape: Vec<usize> = (0..program.rng.usize(1..4)).map(|_| program.rng.usize(1..4)).collect();
        let mut value = program.fresh(&shape);
        for _ in 0..program.rng.usize(2..5) {
            value = program.step(&value);
        }
        program.text += &format!("  vector.print {} : {}\n", value.name, type_of(&value.shape));
    }
    format!("func.func @main() {{\n{}  return\n}}", program.text)
}

#[test]
fn canonicalization_keeps_each_lane() {
    for seed in 0..20 {
        let program = program(seed);
        let right = run(&program, &[]).unwrap();
        assert_eq!(run(&program, &["--canonicalize=test-convergence"]), Ok(right), "seed {seed}");
    }
}
