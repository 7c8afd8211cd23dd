//! Whole programs that compute for a while, and print the sum of their result.

use std::fmt::Write;

/// A tensor of `f32`.
#[derive(Clone)]
struct Tensor {
    name: String,
    shape: Vec<usize>,
}

impl Tensor {
    fn ty(&self) -> String {
        format!("tensor<{}f32>", super::lines(self.shape.len(), |axis| format!("{}x", self.shape[axis])))
    }
}

/// The body of `@main`, as it is being written.
#[derive(Default)]
struct Main {
    text: String,
    count: usize,
}

impl Main {
    /// Adds the op that `write` spells, given the type of its result.
    fn op(&mut self, shape: &[usize], write: impl FnOnce(&str) -> String) -> Tensor {
        self.count += 1;
        let result = Tensor { name: format!("%t{}", self.count), shape: shape.into() };
        writeln!(self.text, "  {} = {}", result.name, write(&result.ty())).unwrap();
        result
    }

    fn empty(&mut self, shape: &[usize]) -> Tensor {
        self.op(shape, |ty| format!("tensor.empty() : {ty}"))
    }

    /// A structured op that adds to zeros.
    fn onto_zeros(&mut self, op: &str, [lhs, rhs]: [&Tensor; 2], shape: &[usize]) -> Tensor {
        let empty = self.empty(shape).name;
        let zeros = self.op(shape, |ty| format!("linalg.fill ins(%zero : f32) outs({empty} : {ty}) -> {ty}"));
        let inputs = format!("{}, {} : {}, {}", lhs.name, rhs.name, lhs.ty(), rhs.ty());
        self.op(shape, |ty| format!("{op} ins({inputs}) outs({} : {ty}) -> {ty}", zeros.name))
    }

    /// Numbers between `-limit` and `limit`, from a hash of their indices.
    fn noise(&mut self, shape: &[usize], limit: f64) -> Tensor {
        let empty = self.empty(shape).name;
        let mix = |axis| {
            format!(
                "    %i{axis} = linalg.index {axis} : index
    %narrow{axis} = arith.index_cast %i{axis} : index to i32
    %mixed{axis} = arith.xori %hash{axis}, %narrow{axis} : i32
    %hash{} = arith.muli %mixed{axis}, %prime : i32\n",
                axis + 1
            )
        };
        let seed = self.count;
        self.op(shape, |ty| {
            format!(
                "linalg.map outs({empty} : {ty}) (%old: f32) {{
    %hash0 = arith.constant {seed} : i32
{}    %float = arith.sitofp %hash{} : i32 to f32
    %scale = arith.constant {:.6e} : f32
    %scaled = arith.mulf %float, %scale : f32
    linalg.yield %scaled : f32
  }}",
                super::lines(shape.len(), mix),
                shape.len(),
                limit / f64::from(i32::MAX),
            )
        })
    }

    /// `max(lhs + rhs, 0)`.
    fn rectified_sum(&mut self, lhs: &Tensor, rhs: &Tensor) -> Tensor {
        let empty = self.empty(&lhs.shape).name;
        self.op(&lhs.shape, |ty| {
            format!(
                "linalg.map ins({}, {} : {ty}, {ty}) outs({empty} : {ty}) (%x: f32, %y: f32, %old: f32) {{
    %sum = arith.addf %x, %y : f32
    %positive = arith.maximumf %sum, %zero : f32
    linalg.yield %positive : f32
  }}",
                lhs.name, rhs.name
            )
        })
    }

    /// A row times a matrix of weights, or several rows.
    fn dense(&mut self, input: &Tensor, columns: usize) -> Tensor {
        let weights = self.noise(&[input.shape[1], columns], (1.0 / input.shape[1] as f64).sqrt());
        self.onto_zeros("linalg.matmul", [input, &weights], &[input.shape[0], columns])
    }

    /// Slides a square `window` over a square image, which is padded so that only the stride shrinks it.
    fn slide(&mut self, op: &str, image: &Tensor, window: &Tensor, channels: usize, stride: usize) -> Tensor {
        let [_, depth, side, _] = image.shape[..] else { panic!("an image has four dimensions") };
        let margin = window.shape[window.shape.len() - 1] / 2;
        let padded = self.op(&[1, depth, side + 2 * margin, side + 2 * margin], |ty| {
            format!(
                "tensor.pad {} low[0, 0, {margin}, {margin}] high[0, 0, {margin}, {margin}] {{
  ^bb0(%n: index, %c: index, %h: index, %w: index):
    tensor.yield %zero : f32
  }} : {} to {ty}",
                image.name,
                image.ty()
            )
        });
        let op = format!(
            "{op} {{dilations = dense<1> : vector<2xi64>, strides = dense<{stride}> : vector<2xi64>}}"
        );
        self.onto_zeros(&op, [&padded, window], &[1, channels, side / stride, side / stride])
    }

    fn convolve(&mut self, image: &Tensor, channels: usize, side: usize, stride: usize) -> Tensor {
        let depth = image.shape[1];
        let filter = self.noise(&[channels, depth, side, side], (3.0 / (depth * side * side) as f64).sqrt());
        self.slide("linalg.conv_2d_nchw_fchw", image, &filter, channels, stride)
    }

    /// Adds a bias to each channel, which is what is left of a batch normalisation, and rectifies.
    fn activate(&mut self, image: &Tensor) -> Tensor {
        let bias = self.noise(&image.shape[1..2], 0.1);
        let empty = self.empty(&image.shape).name;
        let spread = self.op(&image.shape, |ty| {
            format!(
                "linalg.broadcast ins({} : {}) outs({empty} : {ty}) dimensions = [0, 2, 3]",
                bias.name,
                bias.ty()
            )
        });
        self.rectified_sum(image, &spread)
    }

    fn sum(&mut self, input: &Tensor, kept: usize) -> Tensor {
        let shape = &input.shape[..kept];
        let zeros = self.op(shape, |ty| format!("tensor.splat %zero : {ty}")).name;
        let dimensions: Vec<usize> = (kept..input.shape.len()).collect();
        self.op(shape, |ty| {
            let operands = format!("ins({} : {}) outs({zeros} : {ty})", input.name, input.ty());
            format!("linalg.reduce {{ arith.addf }} {operands} dimensions = {dimensions:?}")
        })
    }

    fn finish(mut self, result: &Tensor) -> String {
        let sum = self.sum(result, 0).name;
        format!(
            "func.func @main() {{
  %zero = arith.constant 0.0 : f32
  %prime = arith.constant 0x9E3779B1 : i32
{}  %total = tensor.extract {sum}[] : tensor<f32>
  vector.print %total : f32
  return
}}\n",
            self.text
        )
    }
}

/// The product of two square matrices.
pub fn product(side: usize) -> String {
    let mut main = Main::default();
    let input = main.noise(&[side, side], 1.0);
    let output = main.dense(&input, side);
    main.finish(&output)
}

/// A convolution of a 56 by 56 image with 3 by 3 filters.
pub fn convolution(channels: usize) -> String {
    let mut main = Main::default();
    let image = main.noise(&[1, channels, 56, 56], 1.0);
    let output = main.convolve(&image, channels, 3, 1);
    main.finish(&output)
}

/// A network of small residual layers.
pub fn network(layers: usize) -> String {
    let mut main = Main::default();
    let mut rows = main.noise(&[32, 128], 1.0);
    for _ in 0..layers {
        let product = main.dense(&rows, 128);
        rows = main.rectified_sum(&rows, &product);
    }
    main.finish(&rows)
}

/// ResNet-18 on one square image, with made-up weights.
pub fn resnet(side: usize) -> String {
    let mut main = Main::default();
    let mut image = main.noise(&[1, 3, side, side], 1.0);
    image = main.convolve(&image, 64, 7, 2);
    image = main.activate(&image);
    let window = main.empty(&[3, 3]);
    image = main.slide("linalg.pooling_nchw_max", &image, &window, 64, 2);
    for (channels, stride) in [(64, 1), (64, 1), (128, 2), (128, 1), (256, 2), (256, 1), (512, 2), (512, 1)] {
        let first = main.convolve(&image, channels, 3, stride);
        let activated = main.activate(&first);
        let second = main.convolve(&activated, channels, 3, 1);
        let shortcut = if stride == 1 { image } else { main.convolve(&image, channels, 1, stride) };
        image = main.rectified_sum(&second, &shortcut);
    }
    let features = main.sum(&image, 2);
    let scores = main.dense(&features, 1000);
    main.finish(&scores)
}

/// A loop in which each step needs the last.
pub fn scalar_loop(steps: usize) -> String {
    format!(
        "func.func @main() {{
  %first = arith.constant 1 : i64
  %shift = arith.constant 29 : i64
  %steps = arith.constant {steps} : i64
  %prime = arith.constant 0x9E3779B97F4A7C15 : i64
  %last = scf.for %i = %first to %steps step %first iter_args(%hash = %first) -> i64 : i64 {{
    %sum = arith.addi %hash, %i : i64
    %product = arith.muli %sum, %prime : i64
    %high = arith.shrui %product, %shift : i64
    %next = arith.xori %product, %high : i64
    scf.yield %next : i64
  }}
  vector.print %last : i64
  return
}}\n"
    )
}
