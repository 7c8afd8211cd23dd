//! Programs in which a quadratic cost of tiling or fusion would show.

use super::{Generator, lines};

const T: &str = "tensor<?x64xf32>";

/// Each program, with the size at which it counts as large. All have a script, whose target is the op `{root}`.
pub const TO_TILE: &[(&str, Generator, usize)] = &[
    ("a chain of elementwise ops", |count| program(&lines(count, |n| sum(n + 1, n, 0)), count), 50_000),
    ("a chain of elementwise diamonds", diamonds, 50_000),
    ("many ops to tile", products, 20_000),
];

/// `%x{result} = %x{left} + %x{right}`.
fn sum(result: usize, left: usize, right: usize) -> String {
    format!("  %x{result} = linalg.add ins(%x{left}, %x{right} : {T}, {T}) outs(%e : {T}) -> {T}\n")
}

fn diamonds(count: usize) -> String {
    let diamond = |n: usize| {
        sum(3 * n + 1, 3 * n, 0) + &sum(3 * n + 2, 0, 3 * n) + &sum(3 * n + 3, 3 * n + 1, 3 * n + 2)
    };
    program(&lines(count / 3, diamond), count / 3 * 3)
}

fn products(count: usize) -> String {
    let product = |n: usize| {
        format!(
            "  %y{n} = linalg.matmul {{root}} ins(%x0, %w : {T}, tensor<64x64xf32>) outs(%x0 : {T}) -> {T}\n"
        )
    };
    let products = lines(count, |n| product(n) + &format!("  func.call @use(%y{n}) : ({T}) -> ()\n"));
    program(&products, 0)
}

fn program(body: &str, last: usize) -> String {
    format!(
        "func.func private @use({T})
func.func @main(%x0: {T}, %w: tensor<64x64xf32>, %n: index) -> {T} {{
  %e = tensor.empty(%n) : {T}
{body}  %result = linalg.exp {{root}} ins(%x{last} : {T}) outs(%e : {T}) -> {T}
  return %result : {T}
}}
module attributes {{transform.with_named_sequence}} {{
  transform.named_sequence @__transform_main(%all: !transform.any_op {{transform.readonly}}) {{
    %ops = transform.structured.match attributes {{root}} in %all : (!transform.any_op) -> !transform.any_op
    %new:2 = transform.structured.fuse %ops tile_sizes [8] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }}
}}
"
    )
}
