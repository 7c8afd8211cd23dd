//! Programs like those that front ends export.

use super::lines;

const MATRIX: &str = "tensor<32x128xf32>";
const SAME: &str = "affine_map<(i, j) -> (i, j)>";

/// `%h{n + 1} = relu(%h{n} x %weights) + %h{n}`, in 10 ops.
fn layer(n: usize) -> String {
    let next = n + 1;
    format!(
        r#"  %empty{n} = tensor.empty() : {MATRIX}
  %zeros{n} = linalg.fill ins(%zero : f32) outs(%empty{n} : {MATRIX}) -> {MATRIX}
  %product{n} = linalg.matmul ins(%h{n}, %weights : {MATRIX}, tensor<128x128xf32>) outs(%zeros{n} : {MATRIX}) -> {MATRIX}
  %h{next} = linalg.generic {{indexing_maps = [#same, #same], iterator_types = ["parallel", "parallel"]}}
      ins(%h{n} : {MATRIX}) outs(%product{n} : {MATRIX}) {{
  ^bb0(%skipped: f32, %product: f32):
    %positive = arith.maximumf %product, %zero : f32
    %sum = arith.addf %positive, %skipped : f32
    linalg.yield %sum : f32
  }} -> {MATRIX}
"#
    )
}

fn layered_function(name: &str, count: usize, callee: Option<usize>) -> String {
    let call = callee.map(|callee| {
        format!("  %called = call @block{callee}(%h{count}, %weights) : ({MATRIX}, tensor<128x128xf32>) -> {MATRIX}\n")
    });
    format!(
        "func.func @{name}(%h0: {MATRIX}, %weights: tensor<128x128xf32>) -> {MATRIX} {{
  %zero = arith.constant 0.0 : f32
{}{}  return {} : {MATRIX}
}}\n",
        lines(count, layer),
        call.as_deref().unwrap_or_default(),
        if call.is_some() { "%called".into() } else { format!("%h{count}") },
    )
}

/// One function of residual layers, with about `ops` ops.
pub fn layers(ops: usize) -> String {
    format!("#same = {SAME}\n{}", layered_function("main", ops.div_ceil(11), None))
}

/// Functions of two layers, each of which calls an earlier one.
pub fn functions(count: usize) -> String {
    let function = |n: usize| layered_function(&format!("block{n}"), 2, n.checked_sub(1).map(|n| n / 3));
    format!("#same = {SAME}\n{}", lines(count, function))
}

/// Integer arithmetic in which some is constant, and some is computed twice.
pub fn arithmetic(ops: usize) -> String {
    let op = |n: usize| {
        let name = ["addi", "muli", "subi", "ori", "xori"][n * 7 % 5];
        let lhs = n;
        let rhs = n.saturating_sub(n % 6);
        match n % 11 {
            0 => format!("  %x{} = arith.constant {} : i64\n", n + 1, n % 97),
            5 => format!("  %x{} = arith.addi %x{}, %x0 : i64\n", n + 1, n - n % 44),
            _ => format!("  %x{} = arith.{name} %x{lhs}, %x{} : i64\n", n + 1, rhs.saturating_sub(3)),
        }
    };
    format!("func.func @main(%x0: i64) -> i64 {{\n{}  return %x{ops} : i64\n}}\n", lines(ops, op))
}

/// A chain of additions of constants of 1 MiB each.
pub fn weights(mebibytes: usize) -> String {
    const TYPE: &str = "tensor<512x512xf32>";
    let rest = lines((1 << 18) - 1, |element| format!("{:04X}803F", element % 65521));
    let step = |n: usize| {
        format!(
            "  %w{n} = arith.constant dense<\"0x{n:06X}3F{rest}\"> : {TYPE}
  %x{} = linalg.add ins(%x{n}, %w{n} : {TYPE}, {TYPE}) outs(%x{n} : {TYPE}) -> {TYPE}\n",
            n + 1
        )
    };
    format!(
        "func.func @main(%x0: {TYPE}) -> {TYPE} {{\n{}  return %x{mebibytes} : {TYPE}\n}}\n",
        lines(mebibytes, step)
    )
}

/// The five convolutions and three products of AlexNet, on one image: 714 million multiply-adds.
pub fn alexnet() -> String {
    let into_zeros = |n: usize, op: &str, input: &str, weights: &str, output: &str| {
        format!(
            "  %in{n} = tensor.splat %one : tensor<{input}xf32>
  %weights{n} = tensor.splat %one : tensor<{weights}xf32>
  %zeros{n} = tensor.splat %zero : tensor<{output}xf32>
  %out{n} = {op} ins(%in{n}, %weights{n} : tensor<{input}xf32>, tensor<{weights}xf32>)
      outs(%zeros{n} : tensor<{output}xf32>) -> tensor<{output}xf32>\n"
        )
    };
    let convolution = |stride: usize| {
        format!(
            "linalg.conv_2d_nchw_fchw {{dilations = dense<1> : vector<2xi64>, strides = dense<{stride}> : vector<2xi64>}}"
        )
    };
    let steps = [
        into_zeros(0, &convolution(4), "1x3x228x228", "64x3x11x11", "1x64x55x55"),
        into_zeros(1, &convolution(1), "1x64x31x31", "192x64x5x5", "1x192x27x27"),
        into_zeros(2, &convolution(1), "1x192x15x15", "384x192x3x3", "1x384x13x13"),
        into_zeros(3, &convolution(1), "1x384x15x15", "256x384x3x3", "1x256x13x13"),
        into_zeros(4, &convolution(1), "1x256x15x15", "256x256x3x3", "1x256x13x13"),
        into_zeros(5, "linalg.matmul", "1x9216", "9216x4096", "1x4096"),
        into_zeros(6, "linalg.matmul", "1x4096", "4096x4096", "1x4096"),
        into_zeros(7, "linalg.matmul", "1x4096", "4096x1000", "1x1000"),
    ];
    format!(
        "func.func @main() {{\n  %zero = arith.constant 0.0 : f32\n  %one = arith.constant 1.0 : f32\n{}  return\n}}\n",
        steps.concat()
    )
}
