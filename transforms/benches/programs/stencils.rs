//! Long chains of stencils.

use super::{Generator, lines};

const TEMP: &str = "!stencil.temp<?xf64>";

/// Each program, with the size at which it counts as large.
pub const STENCILS: &[(&str, Generator, usize)] = &[
    ("a chain of stencils", |count| chain(count, "%x[1]"), 20_000),
    ("the same, all reading one input", |count| chain(count, "%first[0]"), 20_000),
];

/// Each stencil adds a point of the one before it to `second`.
fn chain(count: usize, second: &str) -> String {
    let field = format!("!stencil.field<[0,{}]xf64>", count + 8);
    let stencils = lines(count, |n| {
        format!(
            "  %t{} = stencil.apply(%x = %t{n} : {TEMP}, %first = %t0 : {TEMP}) -> ({TEMP}) {{
    %u = stencil.access %x[1] : {TEMP}
    %v = stencil.access {second} : {TEMP}
    %sum = arith.addf %u, %v : f64
    stencil.return %sum : f64
  }}\n",
            n + 1
        )
    });
    format!(
        "func.func @main(%in: {field}, %out: {field}) {{
  %t0 = stencil.load %in : {field} -> {TEMP}
{stencils}  stencil.store %t{count} to %out(<[0], [8]>) : {TEMP} to {field}
  return
}}\n"
    )
}
