//! Programs that are large in one odd way, in which a quadratic cost would show.

use super::{Generator, lines, list};

const T: &str = "tensor<8xf32>";
const DYNAMIC: &str = "tensor<?xf32>";

/// Each program, with the size at which it counts as large.
pub const EXTREMES: &[(&str, Generator, usize)] = &[
    ("uses of one tensor", uses, 100_000),
    ("operands of one op", operands, 10_000),
    ("arguments and results of a call", arguments, 10_000),
    ("arguments and results of an external call", external_arguments, 10_000),
    ("the same, with stated accesses", stated_accesses, 10_000),
    ("values that a loop carries", carried, 10_000),
    ("values that a while loop carries", carried_by_while, 10_000),
    ("results of a branch", branch_results, 10_000),
    ("generated tensors that a branch reads", reads_in_branch, 10_000),
    ("cases of a switch", cases, 10_000),
    ("blocks", blocks, 10_000),
    ("functions in a chain of calls", symbols, 100_000),
    ("constants", constants, 100_000),
    ("dynamic sizes", dynamic_sizes, 10_000),
    ("pads inside each other", dynamic_pads, 10_000),
    ("ops at the limit of nesting", nested, 100_000),
];

fn main_function(result_count: usize, body: &str) -> String {
    format!(
        "func.func @main(%t0: {T}, %x: f32, %i: index, %end: index, %flag: i1) -> ({}) {{\n{body}}}\n",
        types(result_count)
    )
}

fn types(count: usize) -> String {
    list(count, |_| T.into())
}

fn values(name: &str, count: usize) -> String {
    list(count, |n| format!("%{name}{n}"))
}

fn update(result: &str, tensor: &str) -> String {
    format!("  %{result} = tensor.insert %x into %{tensor}[%i] : {T}\n")
}

fn returning_all(name: &str, count: usize, body: &str) -> String {
    main_function(
        count,
        &format!("{body}  return {} : {}\n", values(&format!("{name}#"), count), types(count)),
    )
}

fn uses(count: usize) -> String {
    let step =
        |n: usize| format!("  %t{} = linalg.add ins(%t{n}, %t0 : {T}, {T}) outs(%t0 : {T}) -> {T}\n", n + 1);
    main_function(1, &format!("{}  return %t{count} : {T}\n", lines(count, step)))
}

fn operands(count: usize) -> String {
    let body = format!(
        r#"{}  %all = tensor.concat dim(0) {inputs} : ({types}) -> tensor<{total}xf32>
  %first = tensor.extract_slice %all[%i] [8] [1] : tensor<{total}xf32> to {T}
  %sum = linalg.generic {{indexing_maps = [{maps}], iterator_types = ["parallel"]}} ins({inputs} : {types}) outs(%first : {T}) {{
  ^bb0({elements}):
    linalg.yield %e0 : f32
  }} -> {T}
  return %sum : {T}
"#,
        lines(count, |n| update(&format!("part{n}"), "t0")),
        inputs = values("part", count),
        types = types(count),
        total = 8 * count,
        maps = list(count + 1, |_| "affine_map<(i) -> (i)>".into()),
        elements = list(count + 1, |n| format!("%e{n}: f32")),
    );
    main_function(1, &body)
}

fn arguments(count: usize) -> String {
    let types = types(count);
    let parameters = list(count, |n| format!("%a{n}: {T}"));
    let updates = lines(count, |n| update(&format!("b{n}"), &format!("a{n}")));
    let callee = format!(
        "func.func private @each({parameters}, %x: f32, %i: index) -> ({types}) {{\n{updates}  return {} : {types}\n}}\n",
        values("b", count)
    );
    let call = format!(
        "{}  %r:{count} = call @each({}, %x, %i) : ({types}, f32, index) -> ({types})\n",
        lines(count, |n| update(&format!("a{n}"), "t0")),
        values("a", count)
    );
    callee + &returning_all("r", count, &call)
}

fn external_arguments(count: usize) -> String {
    external_call(count, &types(count))
}

fn stated_accesses(count: usize) -> String {
    let accesses = ["read", "write", "none", "read-write"];
    external_call(count, &list(count, |n| format!(r#"{T} {{bufferization.access = "{}"}}"#, accesses[n % 4])))
}

fn external_call(count: usize, parameters: &str) -> String {
    let types = types(count);
    let updates = lines(count, |n| update(&format!("a{n}"), "t0"));
    let call =
        format!("{updates}  %r:{count} = call @any({}) : ({types}) -> ({types})\n", values("a", count));
    format!("func.func private @any({parameters}) -> ({types})\n{}", returning_all("r", count, &call))
}

fn carried(count: usize) -> String {
    let body = format!(
        "  %r:{count} = scf.for %k = %i to %end step %i iter_args({}) -> ({types}) {{\n{}    scf.yield {} : {types}\n  }}\n",
        list(count, |n| format!("%a{n} = %t0")),
        lines(count, |n| update(&format!("b{n}"), &format!("a{}", (n + 1) % count))),
        values("b", count),
        types = types(count),
    );
    returning_all("r", count, &body)
}

fn branch_results(count: usize) -> String {
    let body = format!(
        "  %r:{count} = scf.if %flag -> ({types}) {{\n{}    scf.yield {} : {types}\n  }} else {{\n    scf.yield {} : {types}\n  }}\n",
        lines(count, |n| update(&format!("b{n}"), "t0")),
        values("b", count),
        list(count, |_| "%t0".into()),
        types = types(count),
    );
    returning_all("r", count, &body)
}

fn carried_by_while(count: usize) -> String {
    let body = format!(
        "  %r:{count} = scf.while ({}) : ({types}) -> ({types}) {{
    scf.condition(%flag) {} : {types}
  }} do {{
  ^bb0({}):
{}    scf.yield {} : {types}
  }}\n",
        list(count, |n| format!("%a{n} = %t0")),
        values("a", count),
        list(count, |n| format!("%b{n}: {T}")),
        lines(count, |n| update(&format!("c{n}"), "t0")),
        values("c", count),
        types = types(count),
    );
    returning_all("r", count, &body)
}

fn reads_in_branch(count: usize) -> String {
    let generate =
        |n| format!("  %g{n} = tensor.generate {{ ^bb0(%k: index): tensor.yield %x : f32 }} : {T}\n");
    let floats = list(count, |_| "f32".into());
    format!(
        "func.func @main(%x: f32, %y: f32, %i: index, %flag: i1) -> ({floats}) {{
{}  %r:{count} = scf.if %flag -> ({floats}) {{
{}    scf.yield {} : {floats}
  }} else {{
    scf.yield {} : {floats}
  }}
  return {} : {floats}
}}\n",
        lines(count, generate),
        lines(count, |n| format!("    %e{n} = tensor.extract %g{n}[%i] : {T}\n")),
        values("e", count),
        list(count, |_| "%y".into()),
        values("r#", count),
    )
}

/// The temporaries all have different sizes, and are live together.
fn dynamic_sizes(count: usize) -> String {
    format!(
        "func.func private @use({types})
func.func @main({}, %x: f32, %i: index) {{
{}  call @use({}) : ({types}) -> ()
  return
}}\n",
        list(count, |n| format!("%a{n}: {DYNAMIC}")),
        lines(count, |n| format!("  %e{n} = tensor.insert %x into %a{n}[%i] : {DYNAMIC}\n")),
        values("e", count),
        types = list(count, |_| DYNAMIC.into()),
    )
}

/// An op stands between each two, or they would be folded into one.
fn dynamic_pads(count: usize) -> String {
    let border = "{ ^bb0(%k: index): tensor.yield %x : f32 }";
    let pad = |n: usize| {
        format!(
            "  %p{n} = tensor.pad %t{n} low[1] high[0] {border} : {DYNAMIC} to {DYNAMIC}
  %t{} = linalg.exp ins(%p{n} : {DYNAMIC}) outs(%p{n} : {DYNAMIC}) -> {DYNAMIC}\n",
            n + 1
        )
    };
    let pads = lines(count, pad);
    format!(
        "func.func @main(%t0: {DYNAMIC}, %x: f32) -> {DYNAMIC} {{\n{pads}  return %t{count} : {DYNAMIC}\n}}\n"
    )
}

fn cases(count: usize) -> String {
    let case = |n: usize| format!("  case {n} {{\n  {}    scf.yield %b : {T}\n  }}\n", update("b", "t0"));
    let body = format!(
        "  %r = scf.index_switch %i -> {T}\n{}  default {{\n    scf.yield %t0 : {T}\n  }}\n  return %r : {T}\n",
        lines(count, case)
    );
    main_function(1, &body)
}

fn blocks(count: usize) -> String {
    let diamond = |n: usize| {
        let next = n + 1;
        format!(
            "  cf.cond_br %flag, ^change{n}, ^join{n}(%t{n} : {T})\n^change{n}:\n{}  cf.br ^join{n}(%u{n} : {T})\n^join{n}(%t{next}: {T}):\n",
            update(&format!("u{n}"), &format!("t{n}"))
        )
    };
    main_function(1, &format!("{}  return %t{} : {T}\n", lines(count / 2, diamond), count / 2))
}

fn symbols(count: usize) -> String {
    let function = |n: usize| {
        let step = match n + 1 < count {
            true => format!("  %u = call @f{}(%t, %x, %i) : ({T}, f32, index) -> {T}\n", n + 1),
            false => update("u", "t"),
        };
        format!("func.func @f{n}(%t: {T}, %x: f32, %i: index) -> {T} {{\n{step}  return %u : {T}\n}}\n")
    };
    lines(count, function)
}

fn constants(count: usize) -> String {
    let step = |n: usize| {
        format!(
            "  %c{n} = arith.constant dense<{n}.0> : {T}\n  %t{} = linalg.mul ins(%t{n}, %c{n} : {T}, {T}) outs(%t{n} : {T}) -> {T}\n",
            n + 1
        )
    };
    main_function(1, &format!("{}  return %t{count} : {T}\n", lines(count, step)))
}

fn nested(count: usize) -> String {
    const DEPTH: usize = 240;
    let open = |n: usize| {
        format!("  %r{n} = scf.for %k{n} = %i to %end step %i iter_args(%t{} = %t{n}) -> {T} {{\n", n + 1)
    };
    let updates = lines(count, |n| update(&format!("t{}", DEPTH + n + 1), &format!("t{}", DEPTH + n)));
    let close = |n: usize| match n {
        0 => format!("  scf.yield %t{} : {T}\n  }}\n", DEPTH + count),
        _ => format!("  scf.yield %r{} : {T}\n  }}\n", DEPTH - n),
    };
    main_function(1, &format!("{}{updates}{}  return %r0 : {T}\n", lines(DEPTH, open), lines(DEPTH, close)))
}
