//! Times `irdl-opt` as a whole process: beside mlir-opt where that is installed, on ten times the input, and on
//! very large inputs. An argument picks the rows whose table or name holds it.
//!
//! mlir-opt is taken from `MLIR_OPT`, or else from the `PATH`.

mod programs;

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use programs::*;
use wait4::Wait4;

const IRDL_OPT: &str = env!("CARGO_BIN_EXE_irdl-opt");
const GENERATE: &str = "--generate";
/// A row with this flag also gets its input as bytecode.
const EMIT_BYTECODE: &str = "--emit-bytecode";
const CLEAN_UP: &[&str] = &["--cse", "--canonicalize"];
const DEALLOCATE: &[&str] = &[ONE_SHOT, "--buffer-deallocation-pipeline"];
const PIPELINE: &[&str] = &["--bufferize-pipeline"];
const PLAN: &[&str] = &["--bufferize-pipeline=plan-memory"];
const OPTIMIZE: &[&str] = &["--mem2reg", "--loop-invariant-code-motion", "--control-flow-sink", "--inline"];
const ANALYZE: &[&str] = &["--sccp", "--int-range-optimizations", "--remove-dead-values"];
const TILE: &[&str] =
    &["--transform-interpreter", "--linalg-generalize-named-ops", "--linalg-fuse-elementwise-ops"];
const LOWER: &[&str] =
    &["--convert-linalg-to-loops", "--expand-strided-metadata", "--lower-affine", "--convert-scf-to-cf"];
const FUSE_STENCILS: &[&str] = &["--stencil-inlining"];
const LOWER_STENCILS: &[&str] =
    &["--stencil-storage-materialization", "--shape-inference", "--convert-stencil-to-ll-mlir"];

const BESIDE_MLIR: &[(&str, Generator, usize, &[&str])] = &[
    ("start-up", layers, 1, &[]),
    ("text, one function", arithmetic, 200_000, &[]),
    ("text, many functions", functions, 4000, &[]),
    ("text, weights", weights, 64, &[]),
    ("bytecode, one function", arithmetic, 200_000, &[EMIT_BYTECODE]),
    ("bytecode, many functions", functions, 4000, &[EMIT_BYTECODE]),
    ("bytecode, weights", weights, 64, &[EMIT_BYTECODE]),
    ("clean-up", arithmetic, 200_000, CLEAN_UP),
    ("constant propagation", arithmetic, 200_000, &["--sccp"]),
    ("bufferize, one function", layers, 20_000, &[ONE_SHOT]),
    ("bufferize, many functions", functions, 1000, &[ONE_SHOT]),
    ("deallocate, one function", layers, 10_000, DEALLOCATE),
    ("deallocate, many functions", functions, 1000, DEALLOCATE),
];

const LARGE: &[(&str, Generator, usize, &[&str])] = &[
    ("a million ops", layers, 1_000_000, PIPELINE),
    ("a million ops, planned", layers, 1_000_000, PLAN),
    ("1 GiB of weights", weights, 1024, &[]),
    ("1 GiB of weights, bufferized", weights, 1024, PIPELINE),
    ("1 GiB of weights, in bytecode", weights, 1024, &["--bufferize-pipeline", EMIT_BYTECODE]),
    ("running AlexNet's layers", |_| alexnet(), 1, &["--run"]),
];

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    mebibytes: f64,
}

impl std::fmt::Display for Cost {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{:8.3} s {:5.0} MiB", self.seconds, self.mebibytes)
    }
}

/// The quickest of some runs, unless the tool is missing or fails.
fn measure(tool: &str, input: &Path, flags: &[&str], runs: usize) -> Option<Cost> {
    let run = |_| {
        let output = input.with_extension("out");
        let start = Instant::now();
        let mut command = Command::new(tool);
        let ended = command
            .arg(input)
            .args(flags)
            .arg("-o")
            .arg(&output)
            .stderr(Stdio::null())
            .spawn()
            .ok()?
            .wait4()
            .ok()?;
        let cost =
            Cost { seconds: start.elapsed().as_secs_f64(), mebibytes: (ended.rusage.maxrss >> 20) as f64 };
        std::fs::remove_file(output).ok().and(ended.status.success().then_some(cost))
    };
    (0..runs)
        .map(run)
        .collect::<Option<Vec<_>>>()?
        .into_iter()
        .min_by(|left, right| left.seconds.total_cmp(&right.seconds))
}

/// Has another process generate a row's input, since a child's peak memory is never less than its parent's.
fn write_input(name: &str, size: usize, path: &Path) -> std::io::Result<()> {
    let mut generator = Command::new(std::env::current_exe()?);
    let status = generator.args([GENERATE, name, &size.to_string()]).stdout(File::create(path)?).status()?;
    assert!(status.success(), "the input of `{name}` was not written");
    Ok(())
}

/// Turns the input into bytecode, if the row is one for that.
fn convert_input(flags: &[&str], path: &Path) -> std::io::Result<()> {
    if flags.contains(&EMIT_BYTECODE) {
        let status = Command::new(IRDL_OPT).arg(path).args([EMIT_BYTECODE, "-o"]).arg(path).status()?;
        assert!(status.success(), "the input was not converted");
    }
    Ok(())
}

fn print_input(name: &str, size: &str) -> std::io::Result<()> {
    let rows = BESIDE_MLIR.iter().chain(LARGE).map(|row| (row.0, row.1));
    let mut rows = rows.chain(
        EXTREMES
            .iter()
            .chain(TO_LOWER)
            .chain(TO_OPTIMIZE)
            .chain(TO_ANALYZE)
            .chain(TO_TILE)
            .chain(STENCILS)
            .map(|row| (row.0, row.1)),
    );
    let (_, generate) = rows.find(|row| row.0 == name).expect("the name of a row");
    std::io::stdout().write_all(generate(size.parse().expect("a size")).as_bytes())
}

fn main() -> std::io::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, name, size] = &arguments[..]
        && flag == GENERATE
    {
        return print_input(name, size);
    }
    let wanted = arguments.into_iter().find(|argument| !argument.starts_with("--")).unwrap_or_default();
    let is_wanted = |table: &str, name: &str| table.contains(&wanted) || name.contains(&wanted);
    let mlir_opt = std::env::var("MLIR_OPT").unwrap_or_else(|_| "mlir-opt".into());
    let folder = tempfile::tempdir()?;
    let input = folder.path().join("input.mlir");
    let ours =
        |flags: &[&str], runs| measure(IRDL_OPT, &input, flags, runs).expect("irdl-opt takes every program");

    for &(name, _, size, flags) in BESIDE_MLIR.iter().filter(|row| is_wanted("mlir", row.0)) {
        write_input(name, size, &input)?;
        convert_input(flags, &input)?;
        let own = ours(flags, 5);
        let peer = measure(&mlir_opt, &input, flags, 3).map_or("no mlir-opt".into(), |peer| {
            let speed = peer.seconds / own.seconds;
            let memory = peer.mebibytes / own.mebibytes;
            format!("mlir-opt {peer}   speed {speed:5.1}x memory {memory:4.1}x")
        });
        println!("mlir    {name:32} {own}   {peer}");
    }
    let on_tensors =
        [("clean-up", CLEAN_UP), ("deallocate", DEALLOCATE), ("pipeline", PIPELINE), ("plan", PLAN)];
    let on_buffers = [("lower", LOWER)];
    let growing = EXTREMES.iter().map(|row| (row, &on_tensors[..]));
    let growing = growing.chain(TO_LOWER.iter().map(|row| (row, &on_buffers[..])));
    let growing = growing.chain(TO_OPTIMIZE.iter().map(|row| (row, &[("optimize", OPTIMIZE)][..])));
    let growing = growing.chain(TO_ANALYZE.iter().map(|row| (row, &[("dataflow", ANALYZE)][..])));
    let growing =
        growing.chain(TO_TILE.iter().map(|row| (row, &[("tile", TILE), ("pipeline", PIPELINE)][..])));
    let on_stencils = [("fuse", FUSE_STENCILS), ("lower", LOWER_STENCILS)];
    let growing = growing.chain(STENCILS.iter().map(|row| (row, &on_stencils[..])));
    for (&(name, _, size), jobs) in growing.filter(|(row, _)| is_wanted("growth", row.0)) {
        for &(job, flags) in jobs {
            let [small, large] =
                [size / 10, size].map(|size| write_input(name, size, &input).map(|()| ours(flags, 2)));
            let small = small?;
            let large = large?;
            let time = large.seconds / small.seconds;
            let memory = large.mebibytes / small.mebibytes;
            println!(
                "growth  {name:32} {large}   {job:10} {size:7}: {time:4.1}x the time and {memory:4.1}x the memory of a tenth"
            );
        }
    }
    for &(name, _, size, flags) in LARGE.iter().filter(|row| is_wanted("large", row.0)) {
        write_input(name, size, &input)?;
        convert_input(flags, &input)?;
        let own = ours(flags, 2);
        let start = Instant::now();
        std::fs::copy(&input, input.with_extension("copy"))?;
        println!("large   {name:32} {own}   copying the input takes {:.3} s", start.elapsed().as_secs_f64());
        std::fs::remove_file(input.with_extension("copy"))?;
    }
    Ok(())
}
