//! A random model with a dynamic batch size computes what it did, and costs what its twin with a static one does.

use std::fmt::Write;

use crate::random::seeds;
use crate::run;

/// A tensor of `i32`, whose first size is the batch size.
#[derive(Clone)]
struct Tensor {
    name: String,
    sizes: [usize; 2],
}

struct Model {
    random: fastrand::Rng,
    /// `?` or a number.
    batch: String,
    body: String,
    count: usize,
}

impl Model {
    fn ty(&self, [rows, columns]: [usize; 2]) -> String {
        format!("tensor<{}x{rows}x{columns}xi32>", self.batch)
    }

    fn typed(&self, tensor: &Tensor) -> String {
        format!("{} : {}", tensor.name, self.ty(tensor.sizes))
    }

    fn define(&mut self, op: String) -> String {
        self.count += 1;
        writeln!(self.body, "  %v{} = {op}", self.count).unwrap();
        format!("%v{}", self.count)
    }

    /// Exporters ask the latest tensor for the batch size.
    fn batch_of(&mut self, tensor: &Tensor) -> String {
        if self.batch != "?" {
            return self.batch.clone();
        }
        self.define(format!("tensor.dim {}, %c0 : {}", tensor.name, self.ty(tensor.sizes)))
    }

    fn empty(&mut self, like: &Tensor, ty: &str) -> String {
        let size = if self.batch == "?" { self.batch_of(like) } else { String::new() };
        self.define(format!("tensor.empty({size}) : {ty}"))
    }

    fn zeros(&mut self, like: &Tensor, ty: &str) -> String {
        let empty = self.empty(like, ty);
        self.define(format!("linalg.fill ins(%zero : i32) outs({empty} : {ty}) -> {ty}"))
    }

    fn combine(&mut self, left: &Tensor, right: &Tensor) -> Tensor {
        let op = ["add", "sub", "max"][self.random.usize(..3)];
        let ty = self.ty(left.sizes);
        let empty = self.empty(left, &ty);
        let ins = format!("{}, {} : {ty}, {ty}", left.name, right.name);
        Tensor { name: self.define(format!("linalg.{op} ins({ins}) outs({empty} : {ty}) -> {ty}")), ..*left }
    }

    fn transpose(&mut self, x: &Tensor) -> Tensor {
        let sizes = [x.sizes[1], x.sizes[0]];
        let ty = self.ty(sizes);
        let empty = self.empty(x, &ty);
        let op =
            format!("linalg.transpose ins({}) outs({empty} : {ty}) permutation = [0, 2, 1]", self.typed(x));
        Tensor { name: self.define(op), sizes }
    }

    fn center(&mut self, x: &Tensor) -> Tensor {
        let (ty, short) = (self.ty(x.sizes), format!("tensor<{}x{}xi32>", self.batch, x.sizes[0]));
        let zeros = self.zeros(x, &short);
        let reduce = format!(
            "linalg.reduce {{ arith.addi }} ins({}) outs({zeros} : {short}) dimensions = [2]",
            self.typed(x)
        );
        let sums = self.define(reduce);
        let empty = self.empty(x, &ty);
        let name = self
            .define(format!("linalg.broadcast ins({sums} : {short}) outs({empty} : {ty}) dimensions = [2]"));
        self.combine(x, &Tensor { name, ..*x })
    }

    /// The name and the type of a matrix.
    fn weights(&mut self, depth: usize, columns: usize) -> (String, String) {
        let ty = format!("tensor<{depth}x{columns}xi32>");
        let slice = format!("tensor.extract_slice %w[0, 0] [{depth}, {columns}] [1, 1]");
        (self.define(format!("{slice} : tensor<64x64xi32> to {ty}")), ty)
    }

    /// Multiplies the rows of the whole batch as one matrix.
    fn project_flat(&mut self, x: &Tensor, columns: usize) -> Tensor {
        let [rows, depth] = x.sizes;
        let height = self.batch.parse().map_or("?".to_owned(), |batch: usize| (batch * rows).to_string());
        let [from, to] = [depth, columns].map(|width| format!("tensor<{height}x{width}xi32>"));
        let (weights, plain) = self.weights(depth, columns);
        let batch = self.batch_of(x);
        let types = format!("{} into {from}", self.ty(x.sizes));
        let flat = self.define(format!("tensor.collapse_shape {} [[0, 1], [2]] : {types}", x.name));
        let size = match height.as_str() {
            "?" => self.define(format!("tensor.dim {flat}, %c0 : {from}")),
            _ => String::new(),
        };
        let empty = self.define(format!("tensor.empty({size}) : {to}"));
        let zeros = self.define(format!("linalg.fill ins(%zero : i32) outs({empty} : {to}) -> {to}"));
        let ins = format!("{flat}, {weights} : {from}, {plain}");
        let product = self.define(format!("linalg.matmul ins({ins}) outs({zeros} : {to}) -> {to}"));
        let sizes = [rows, columns];
        let shape = format!("[{batch}, {rows}, {columns}] : {to} into {}", self.ty(sizes));
        Tensor {
            name: self.define(format!("tensor.expand_shape {product} [[0, 1], [2]] output_shape {shape}")),
            sizes,
        }
    }

    fn project(&mut self, x: &Tensor, columns: usize) -> Tensor {
        let [rows, depth] = x.sizes;
        let (weights, plain) = self.weights(depth, columns);
        let batched = self.ty([depth, columns]);
        let empty = self.empty(x, &batched);
        let spread = self.define(format!(
            "linalg.broadcast ins({weights} : {plain}) outs({empty} : {batched}) dimensions = [0]"
        ));
        let ty = self.ty([rows, columns]);
        let zeros = self.zeros(x, &ty);
        let ins = format!("{}, {spread} : {}, {batched}", x.name, self.ty(x.sizes));
        Tensor {
            name: self.define(format!("linalg.batch_matmul ins({ins}) outs({zeros} : {ty}) -> {ty}")),
            sizes: [rows, columns],
        }
    }

    fn pad(&mut self, x: &Tensor) -> Tensor {
        let sizes = [x.sizes[0] + 4, x.sizes[1]];
        let body = "{ ^bb0(%i: index, %j: index, %k: index): tensor.yield %zero : i32 }";
        let types = format!("{} to {}", self.ty(x.sizes), self.ty(sizes));
        Tensor {
            name: self.define(format!("tensor.pad {} low[0, 1, 0] high[0, 3, 0] {body} : {types}", x.name)),
            sizes,
        }
    }

    fn concat(&mut self, left: &Tensor, right: &Tensor) -> Tensor {
        let sizes = [left.sizes[0], left.sizes[1] + right.sizes[1]];
        let types = format!("({}, {}) -> {}", self.ty(left.sizes), self.ty(right.sizes), self.ty(sizes));
        Tensor {
            name: self.define(format!("tensor.concat dim(2) {}, {} : {types}", left.name, right.name)),
            sizes,
        }
    }

    fn reshape(&mut self, x: &Tensor) -> Tensor {
        let sizes = [x.sizes[1], x.sizes[0]];
        let flat = format!("tensor<{}x{}xi32>", self.batch, sizes[0] * sizes[1]);
        let batch = self.batch_of(x);
        let collapsed = self.define(format!(
            "tensor.collapse_shape {} [[0], [1, 2]] : {} into {flat}",
            x.name,
            self.ty(x.sizes)
        ));
        let shape = format!("[{batch}, {}, {}] : {flat} into {}", sizes[0], sizes[1], self.ty(sizes));
        Tensor {
            name: self.define(format!("tensor.expand_shape {collapsed} [[0], [1, 2]] output_shape {shape}")),
            sizes,
        }
    }

    /// The text of a block that yields what `make` gives.
    fn block(&mut self, make: impl FnOnce(&mut Self) -> Tensor) -> String {
        let outer = std::mem::take(&mut self.body);
        let result = make(self);
        let inner = std::mem::replace(&mut self.body, outer);
        format!("{{\n{inner}  scf.yield {}\n  }}", self.typed(&result))
    }

    fn repeat(&mut self, x: &Tensor) -> Tensor {
        let own = Tensor { name: "%own".to_owned(), ..*x };
        let block =
            self.block(|it| if it.random.bool() { it.center(&own) } else { it.project(&own, own.sizes[1]) });
        let header = format!("scf.for %step = %c0 to %c2 step %c1 iter_args(%own = {})", x.name);
        Tensor { name: self.define(format!("{header} -> {} {block}", self.ty(x.sizes))), ..*x }
    }

    fn choose(&mut self, x: &Tensor) -> Tensor {
        let (then, otherwise) = (self.block(|it| it.center(x)), self.block(|_| x.clone()));
        let condition = if self.random.bool() { "%flag" } else { "%negated" };
        Tensor {
            name: self.define(format!("scf.if {condition} -> {} {then} else {otherwise}", self.ty(x.sizes))),
            ..*x
        }
    }

    fn layer(&mut self, earlier: &[Tensor]) -> Tensor {
        let x = earlier.last().unwrap();
        let other = &earlier[self.random.usize(..earlier.len())];
        let columns = [4, 8, 32][self.random.usize(..3)];
        match self.random.usize(..12) {
            0 => self.transpose(x),
            1 => self.center(x),
            2 if x.sizes[0] < 32 => self.pad(x),
            3 if x.sizes[0] == other.sizes[0] && x.sizes[1] + other.sizes[1] <= 64 => self.concat(x, other),
            4 => self.reshape(x),
            5 => self.repeat(x),
            6 => self.choose(x),
            7 | 8 if x.sizes == other.sizes => self.combine(x, other),
            9 | 10 => self.project_flat(x, columns),
            _ => self.project(x, columns),
        }
    }
}

/// A program that calls a model on `size` inputs. The model is compiled for a batch size of `batch`.
fn model(seed: u64, batch: &str, size: usize) -> String {
    let random = fastrand::Rng::with_seed(seed);
    let mut model = Model { random, batch: batch.to_owned(), body: String::new(), count: 0 };
    let mut tensors = vec![Tensor { name: "%x".to_owned(), sizes: [8, 8] }];
    for _ in 0..6 {
        tensors.push(model.layer(&tensors));
    }
    let last = tensors.last().unwrap();
    let (input, output) = (model.ty([8, 8]), model.ty(last.sizes));
    format!(
        "func.func @main(%all: tensor<{size}x8x8xi32>, %w: tensor<64x64xi32>, %flag: i1) -> {output} {{
  %x = tensor.cast %all : tensor<{size}x8x8xi32> to {input}
  %y = call @model(%x, %w, %flag) : ({input}, tensor<64x64xi32>, i1) -> {output}
  return %y : {output}
}}
func.func @model(%x: {input}, %w: tensor<64x64xi32>, %flag: i1) -> {output} {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i32
  %true = arith.constant true
  %negated = arith.xori %flag, %true : i1
{}  return {}
}}",
        model.body,
        model.typed(last)
    )
}

/// The bytes that a run holds at most, and those that it copies.
pub struct Cost {
    pub peak: u64,
    copied: u64,
}

impl Cost {
    fn total(&self) -> u64 {
        self.peak + self.copied
    }
}

/// What `program` gives after `pipeline`, and what that costs.
pub fn measure(program: &str, pipeline: &str) -> (String, Cost) {
    let flags = [pipeline, "--run-leaks", "--run-stats"];
    let (output, stats) =
        crate::run_with_errors(program, &flags).unwrap_or_else(|error| panic!("{error}\n{program}"));
    let figure = |key: &str| -> u64 {
        let line = stats.lines().find_map(|line| line.strip_prefix(key));
        line.unwrap_or_else(|| panic!("no {key} in {stats}")).trim().parse().unwrap()
    };
    (output, Cost { peak: figure("peak bytes:"), copied: figure("bytes copied:") })
}

#[test]
fn a_dynamic_batch_keeps_the_results_and_the_savings() {
    let mut failures = Vec::new();
    let sizes = |seed: u64| [4, [1, 16, 3, 8, 6, 32, 11][seed as usize % 7]].map(|size| (seed, size));
    for (seed, size) in seeds().flat_map(sizes) {
        let (dynamic, twin) = (model(seed, "?", size), model(seed, &size.to_string(), size));
        let right = run(&dynamic, &[]).unwrap_or_else(|error| panic!("seed {seed}: {error}\n{dynamic}"));
        for pipeline in
            ["--bufferize-pipeline", "--bufferize-pipeline=plan-memory", "--bufferize-pipeline=no-repeats"]
        {
            let (output, cost) = measure(&dynamic, pipeline);
            assert_eq!(output, right, "seed {seed}, {pipeline}:\n{dynamic}");
            let cost = cost.total();
            let static_cost = measure(&twin, pipeline).1.total();
            // One program serves all sizes, so it may lose where the twin's choice of bands fits just this one.
            let margin = if size == 4 || size == 8 { static_cost / 10 } else { static_cost / 2 };
            if cost > static_cost + margin {
                failures.push(format!(
                    "seed {seed}, batch {size}, {pipeline}: {cost} bytes, but {static_cost} if static:\n{dynamic}"
                ));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n// -----\n"));
}

/// Two products with a hidden size of 128, run on `size` rows.
fn perceptron(size: u64) -> String {
    format!(
        "func.func @main(%all: tensor<{size}x4xi32>, %up: tensor<4x128xi32>, %down: tensor<128x4xi32>) -> tensor<?x4xi32> {{
  %x = tensor.cast %all : tensor<{size}x4xi32> to tensor<?x4xi32>
  %y = call @model(%x, %up, %down) : (tensor<?x4xi32>, tensor<4x128xi32>, tensor<128x4xi32>) -> tensor<?x4xi32>
  return %y : tensor<?x4xi32>
}}
func.func @model(%x: tensor<?x4xi32>, %up: tensor<4x128xi32>, %down: tensor<128x4xi32>) -> tensor<?x4xi32> {{
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %n = tensor.dim %x, %c0 : tensor<?x4xi32>
  %wide = tensor.splat %zero[%n] : tensor<?x128xi32>
  %narrow = tensor.splat %zero[%n] : tensor<?x4xi32>
  %hidden = linalg.matmul ins(%x, %up : tensor<?x4xi32>, tensor<4x128xi32>) outs(%wide : tensor<?x128xi32>) -> tensor<?x128xi32>
  %y = linalg.matmul ins(%hidden, %down : tensor<?x128xi32>, tensor<128x4xi32>) outs(%narrow : tensor<?x4xi32>) -> tensor<?x4xi32>
  return %y : tensor<?x4xi32>
}}"
    )
}

#[test]
fn the_last_band_takes_the_rows_that_are_left_over() {
    for size in [0, 1, 3, 4, 7, 18] {
        let program = perceptron(size);
        let right = run(&program, &[]).unwrap();
        let widest_band = size / 4 + size % 4;
        for pipeline in ["--bufferize-pipeline", "--bufferize-pipeline=plan-memory"] {
            let (output, cost) = measure(&program, pipeline);
            assert_eq!(output, right, "{size} rows, {pipeline}");
            assert_eq!(cost.total(), (widest_band * 128 + size * 4) * 4, "{size} rows, {pipeline}");
        }
    }
}

#[test]
fn an_arena_for_many_dynamic_sizes_is_as_large_as_the_buffers_that_are_live_together() {
    const COUNT: usize = 20;
    // Each buffer is live with its neighbours alone. `--run` gives each argument 4 rows.
    let mut body = String::new();
    for n in 0..COUNT {
        writeln!(body, "%t{n} = tensor.insert %s{n} into %a{n}[%c0, %c0] : tensor<?x16xi32>").unwrap();
        let earlier = n.saturating_sub(1);
        writeln!(body, "%x{n} = tensor.extract %t{n}[%i, %i] : tensor<?x16xi32>").unwrap();
        writeln!(body, "%y{n} = tensor.extract %t{earlier}[%i, %c0] : tensor<?x16xi32>").unwrap();
        writeln!(body, "%s{} = arith.addi %x{n}, %y{n} : i32", n + 1).unwrap();
    }
    let arguments: Vec<String> = (0..COUNT).map(|n| format!("%a{n}: tensor<?x16xi32>")).collect();
    let program = format!(
        "func.func @main(%s0: i32, %any: index, {}) -> i32 {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %i = arith.andi %any, %c1 : index
{body}  return %s{COUNT} : i32
}}",
        arguments.join(", ")
    );
    let (output, cost) = measure(&program, "--bufferize-pipeline=plan-memory");
    assert_eq!(output, run(&program, &[]).unwrap());
    assert_eq!(cost.peak, 2 * 256);
}
