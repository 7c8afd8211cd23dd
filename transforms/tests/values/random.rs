//! Every pass keeps what random programs compute. `IRDL_SEEDS=100..5000` tries other programs.

use std::ops::Range;

use crate::generator::{Frees, program};
use crate::tiling::script;
use crate::{ONE_SHOT, run};

/// Arithmetic on tensors, and packing, have no bufferization model of their own.
const PREPARE: &str = "--convert-elementwise-to-linalg";

pub fn seeds() -> Range<u64> {
    let Ok(range) = std::env::var("IRDL_SEEDS") else { return 0..12 };
    let (first, end) = range.split_once("..").expect("IRDL_SEEDS is a range, such as 0..100");
    first.parse().unwrap()..end.parse().unwrap()
}

/// Runs each pipeline under `--check-passes`, which names a pass that goes wrong, and compares the final results.
fn check(frees: Frees, pipelines: &[&[&str]]) {
    let mut failures = Vec::new();
    for seed in seeds() {
        let program = program(seed, frees);
        let right = run(&program, &[]).unwrap_or_else(|error| panic!("seed {seed}: {error}\n{program}"));
        let has_model = !program.contains("linalg.pack");
        for &pipeline in pipelines {
            if !has_model && pipeline.iter().any(|flag| flag.starts_with("--one-shot-bufferize")) {
                continue;
            }
            let outcome = run(&program, &[pipeline, &["--check-passes"]].concat());
            if outcome.as_ref() != Ok(&right) {
                failures.push(format!("seed {seed}, {pipeline:?}: {outcome:?}\n{program}"));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n// -----\n"));
}

#[test]
fn cleanups() {
    let cleanups = ["--cse", "--canonicalize", "--symbol-dce", "--reconcile-unrealized-casts"];
    let preparations = [PREPARE, "--eliminate-empty-tensors", "--empty-tensor-to-alloc-tensor", "--cse"];
    check(
        Frees::ByHand,
        &[&cleanups, &preparations, &["--canonicalize=top-down=false region-simplify=aggressive"]],
    );
}

#[test]
fn one_shot() {
    for option in ["", "precise", "copy-before-write", "analysis-heuristic=top-down"] {
        check(Frees::ByPasses, &[&[PREPARE, &format!("{ONE_SHOT} {option}")]]);
    }
}

#[test]
fn deallocation() {
    let dynamic = "--buffer-deallocation-pipeline=private-function-dynamic-ownership";
    check(
        Frees::ByPasses,
        &[
            &["--canonicalize", PREPARE, ONE_SHOT, "--buffer-deallocation-pipeline", "--run-leaks"],
            &[PREPARE, ONE_SHOT, dynamic, "--convert-bufferization-to-memref", "--run-leaks"],
        ],
    );
}

#[test]
fn placement() {
    let identity = format!("{ONE_SHOT} function-boundary-type-conversion=identity-layout-map");
    let placed = [
        PREPARE,
        "--eliminate-empty-tensors",
        &identity,
        "--canonicalize",
        "--cse",
        "--drop-equivalent-buffer-results",
        "--buffer-hoisting",
        "--buffer-loop-hoisting",
        "--buffer-results-to-out-params",
        "--promote-buffers-to-stack=max-alloc-size-in-bytes=16",
    ];
    let freed = ["--buffer-deallocation-pipeline", "--optimize-allocation-liveness", "--run-leaks"];
    check(Frees::ByPasses, &[&[&placed[..], &freed].concat()]);
    check(Frees::ByHand, &[&[&placed[..], &["--optimize-allocation-liveness"]].concat()]);
}

#[test]
fn pipeline() {
    check(
        Frees::ByPasses,
        &[
            &["--bufferize-pipeline", "--run-leaks"],
            &["--cse", "--bufferize-pipeline=plan-memory", "--run-leaks"],
        ],
    );
}

#[test]
fn lowerings() {
    let to_branches = ["--expand-strided-metadata", "--lower-affine", "--convert-scf-to-cf"];
    let sequential = ["--bufferize-pipeline", "--run-leaks", "--convert-linalg-to-loops"];
    let on_tensors = ["--linalg-generalize-named-ops", "--scf-forall-to-for"];
    let parallel = [PREPARE, ONE_SHOT, "--convert-linalg-to-parallel-loops"];
    check(
        Frees::ByPasses,
        &[&[&sequential[..], &to_branches].concat(), &[&on_tensors[..], &parallel, &to_branches].concat()],
    );
}

#[test]
fn machine_code() {
    for seed in seeds() {
        let program = program(seed, Frees::ByPasses);
        assert_eq!(
            run(&program, &["--native", "--run-leaks"]),
            run(&program, &[]),
            "seed {seed}:\n{program}"
        );
    }
}

#[test]
fn inlining_and_code_motion() {
    let motion = ["--loop-invariant-code-motion", "--control-flow-sink", "--mem2reg"];
    check(Frees::ByHand, &[&[&["--inline=default-pipeline="], &motion[..]].concat()]);
    check(
        Frees::ByPasses,
        &[&[&["--inline"], &motion[..], &["--bufferize-pipeline", "--run-leaks"], &motion].concat()],
    );
}

#[test]
fn dataflow_passes() {
    let passes = ["--sccp", "--int-range-optimizations", "--remove-dead-values"];
    check(Frees::ByHand, &[&passes]);
    let lowered = ["--bufferize-pipeline", "--run-leaks", "--convert-linalg-to-loops", "--convert-scf-to-cf"];
    check(Frees::ByPasses, &[&[&lowered[..], &passes].concat()]);
    for seed in seeds() {
        let program = crate::dataflow::program(seed);
        let right = run(&program, &[]).unwrap();
        for first in 0..passes.len() {
            let flags = [&passes[first..], &["--check-passes"]].concat();
            assert_eq!(run(&program, &flags).as_ref(), Ok(&right), "seed {seed}, {flags:?}:\n{program}");
        }
    }
}

#[test]
fn tiling_and_fusion() {
    let fusion = ["--linalg-generalize-named-ops", "--linalg-fuse-elementwise-ops"];
    check(Frees::ByPasses, &[&[&[PREPARE], &fusion[..], &["--bufferize-pipeline", "--run-leaks"]].concat()]);
    check(Frees::ByHand, &[&fusion]);
    let transforms = [
        "tile_using_for %ops tile_sizes [3]",
        "tile_using_forall %ops num_threads [3]",
        "fuse %ops tile_sizes [3]",
    ];
    for seed in seeds() {
        let program = program(seed, Frees::ByPasses);
        let right = run(&program, &[]).unwrap();
        let transform = transforms[seed as usize % transforms.len()];
        let script =
            script(r#"ops{["linalg.matmul", "linalg.add", "linalg.transpose", "tensor.pad"]}"#, transform, 1);
        let flags = ["--transform-interpreter", "--bufferize-pipeline", "--run-leaks", "--check-passes"];
        let text = format!("{program}\n{script}");
        assert_eq!(run(&text, &flags).as_ref(), Ok(&right), "seed {seed}:\n{text}");
    }
}
