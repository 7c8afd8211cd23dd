//! Optimized kernels give the bits of the ops that they replace.

use crate::nests::{Recipe, nests};
use crate::random::seeds;
use crate::run;

/// Sizes below, at and above those of a tile.
const SIZES: &[usize] = &[1, 2, 3, 4, 5, 8, 9, 12, 16, 19, 33];

#[test]
fn random_ops_keep_their_bits() {
    let mut vectorized_count = 0;
    for seed in seeds() {
        for (number, element) in (0..).zip(["f32", ["f64", "i32", "i8"][seed as usize % 3]]) {
            let recipe = Recipe { element, sizes: SIZES, most_iterations: 3000, depth: 2 };
            let program = nests(2 * seed + number, recipe).text;
            let right = run(&program, &[]).unwrap();
            let flags = ["--bufferize-pipeline", "--optimize-kernels", "--check-passes", "--run-leaks"];
            assert_eq!(run(&program, &flags).as_ref(), Ok(&right), "seed {seed}:\n{program}");
            vectorized_count += usize::from(optimized(&program).contains("vector.store"));
        }
    }
    assert!(vectorized_count >= seeds().count() / 4, "only {vectorized_count} programs have vectors");
}

/// The interpreter is slow on the loops of a kernel, so ops that are large enough for threads, blocks and bands run as
/// machine code.
#[test]
fn large_ops_keep_their_bits_in_machine_code() {
    let results = tempfile::tempdir().unwrap();
    let file = results.path().join("result.npy");
    let bits = |program: &str, flags: &[&str]| {
        let output = format!("--run-output={}", file.display());
        run(program, &[flags, &[&output]].concat()).unwrap_or_else(|error| panic!("{error}\n{program}"));
        std::fs::read(&file).unwrap()
    };
    for seed in seeds() {
        let element = ["f32", "f64", "f32", "i32", "f32", "i16"][seed as usize % 6];
        let sizes = &[3, 7, 16, 37, 64, 130, 301, 1100];
        let program = nests(seed, Recipe { element, sizes, most_iterations: 600_000, depth: 1 }).text;
        assert!(bits(&program, &["--native"]) == bits(&program, &[]), "seed {seed}:\n{program}");
    }
}

fn optimized(program: &str) -> String {
    use irdl_ir::prelude::*;
    let mut ir = Ir::new(irdl_transforms::context());
    let module = ir.parse(program).unwrap();
    let mut passes = PassManager::new();
    passes.add(irdl_transforms::pipeline::BufferizePipelinePass::default());
    passes.add(irdl_transforms::kernels::OptimizeKernelsPass::default());
    passes.run(*module, &mut Rewriter::new(&mut ir), &mut PassState::new()).unwrap();
    module.to_text(&ir)
}

#[test]
fn operands_that_overlap_are_read_in_time() {
    crate::check_cases(include_str!("kernels.mlir"));
}
