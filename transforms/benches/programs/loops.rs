//! Programs on buffers, for the lowerings.

use super::{Generator, lines};

const M: &str = "memref<?xf32, strided<[1], offset: ?>>";

/// How deep each nest of [`nests`] is.
const DEPTH: usize = 200;

/// Each program, with the size at which it counts as large.
pub const TO_LOWER: &[(&str, Generator, usize)] = &[
    ("loops in one block", loops, 100_000),
    ("loops in deep nests", nests, 100_000),
    ("structured ops on a chain of views", views, 100_000),
];

fn main_function(body: &str) -> String {
    format!("func.func @main(%m0: {M}, %x: f32, %n: index) {{\n{body}  return\n}}\n")
}

fn loops(count: usize) -> String {
    main_function(&lines(count, |_| {
        format!("  affine.for %i = 0 to %n {{ affine.store %x, %m0[%i] : {M} }}\n")
    }))
}

fn nests(count: usize) -> String {
    let open = |level| format!("  affine.for %i{level} = 0 to %n {{ affine.store %x, %m0[%i{level}] : {M}\n");
    let nest = format!("{}{}\n", lines(DEPTH, open), "}".repeat(DEPTH));
    main_function(&nest.repeat(count / DEPTH))
}

fn views(count: usize) -> String {
    main_function(&lines(count, |n| {
        let view = format!("  %m{} = memref.subview %m{n}[1] [%n] [1] : {M} to {M}\n", n + 1);
        format!("{view}  linalg.fill ins(%x : f32) outs(%m{n} : {M})\n")
    }))
}
