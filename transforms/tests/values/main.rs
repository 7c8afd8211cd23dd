//! Passes keep what programs compute, as the interpreter tells.

mod batches;
mod chains;
mod conditionals;
mod dataflow;
mod fills;
mod folding;
mod generator;
mod kernels;
mod lanes;
mod nests;
mod optimize;
mod random;
mod ranges;
mod stencils;
mod tiling;

use irdl_ir::driver::Driver;

const ONE_SHOT: &str = "--one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops";

/// What `@main` prints and returns after `flags`, or the errors.
fn run(program: &str, flags: &[&str]) -> Result<String, String> {
    run_with_errors(program, flags).map(|(output, _)| output)
}

/// The same, with what a run that succeeds writes to the error stream.
fn run_with_errors(program: &str, flags: &[&str]) -> Result<(String, String), String> {
    let input = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&input, program).unwrap();
    let mut driver = Driver::new("irdl-opt", irdl_transforms::context(), irdl_transforms::passes());
    let mut output = Vec::new();
    let mut errors = Vec::new();
    let arguments =
        [input.path().to_str().unwrap(), "--run", "--threads=1"].into_iter().chain(flags.iter().copied());
    let has_succeeded = driver.run(arguments, &mut output, &mut errors);
    let output = String::from_utf8(output).unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
    let errors = String::from_utf8(errors).unwrap();
    if has_succeeded { Ok((output, errors)) } else { Err(errors) }
}

/// Each case has one line `// PASSES:` for each pipeline, with `;` between flags, and one line `// GIVES:`.
fn check_cases(file: &str) {
    for case in file.split("// -----") {
        let stated = |key| case.lines().filter_map(move |line| line.strip_prefix(key));
        let right = Ok(stated("// GIVES: ").next().unwrap().to_owned());
        assert_eq!(run(case, &[]), right, "before any pass:{case}");
        assert!(stated("// PASSES: ").count() > 0);
        for passes in stated("// PASSES: ").map(|passes| passes.replace("ONE_SHOT", ONE_SHOT)) {
            assert_eq!(run(case, &passes.split("; ").collect::<Vec<_>>()), right, "after {passes}:{case}");
        }
        if case.contains("ONE_SHOT") {
            assert_eq!(
                run(case, &["--bufferize-pipeline", "--run-leaks"]),
                right,
                "after the pipeline:{case}"
            );
        }
    }
}

#[test]
fn bufferization_avoids_known_miscompiles() {
    check_cases(include_str!("bufferize.mlir"));
}

#[test]
fn slices_and_views_keep_their_elements() {
    check_cases(include_str!("slices.mlir"));
}

#[test]
fn tensors_that_are_memory_are_read_and_written_in_time() {
    check_cases(include_str!("exposed.mlir"));
}

#[test]
fn deallocation_and_placement_avoid_known_miscompiles() {
    check_cases(include_str!("dealloc.mlir"));
}

#[test]
fn buffers_outlive_all_references_to_them() {
    check_cases(include_str!("escapes.mlir"));
}

#[test]
fn stencils_and_text_avoid_known_miscompiles() {
    check_cases(include_str!("others.mlir"));
}

#[test]
fn cleanups_avoid_known_miscompiles() {
    check_cases(include_str!("cleanup.mlir"));
}

#[test]
fn lowerings_avoid_known_miscompiles() {
    check_cases(include_str!("lowerings.mlir"));
}

#[test]
fn stencil_passes_keep_a_kernel() {
    let kernel = include_str!("../../../docs/examples/smooth.mlir");
    let main = "func.func @main(%in: !stencil.field<[-2,10]xf64>, %out: !stencil.field<[0,8]xf64>) -> !stencil.field<[0,8]xf64> {
      call @slope(%in, %out) : (!stencil.field<[-2,10]xf64>, !stencil.field<[0,8]xf64>) -> ()
      return %out : !stencil.field<[0,8]xf64>
    }";
    let program = format!("{kernel}{main}");
    let right = run(&program, &[]).unwrap();
    for first in ["--stencil-inlining", "--stencil-storage-materialization"] {
        let passes = [first, "--shape-inference", "--stencil-bufferize", "--convert-stencil-to-ll-mlir"];
        for count in 1..=passes.len() {
            assert_eq!(run(&program, &passes[..count]).as_ref(), Ok(&right), "after {:?}", &passes[..count]);
        }
    }
}

/// So many that the analysis does not list which argument each result may be.
#[test]
fn a_recursive_call_may_return_any_of_many_arguments() {
    let listed = |item: fn(usize) -> String| (0..70).map(item).collect::<Vec<_>>().join(", ");
    let types = listed(|_| "tensor<i32>".into());
    let parameters = listed(|n| format!("%a{n}: tensor<i32>"));
    let turned = listed(|n| format!("%a{}", (n + 1) % 70));
    let results = listed(|n| format!("%r#{n}"));
    let passed = listed(|n| if n == 10 { "%kept" } else { "%other" }.into());
    let program = format!(
        "func.func private @turn({parameters}, %again: i1) -> ({types}) {{
           %false = arith.constant false
           %r:70 = scf.if %again -> ({types}) {{
             %r:70 = func.call @turn({turned}, %false) : ({types}, i1) -> ({types})
             scf.yield {results} : {types}
           }} else {{
             scf.yield {turned} : {types}
           }}
           return {results} : {types}
         }}
         func.func @main() -> (tensor<i32>, tensor<i32>, tensor<i32>) {{
           %true = arith.constant true
           %one = arith.constant 1 : i32
           %two = arith.constant 2 : i32
           %kept = tensor.from_elements %one : tensor<i32>
           %other = tensor.from_elements %two : tensor<i32>
           %r:70 = call @turn({passed}, %true) : ({types}, i1) -> ({types})
           %written = tensor.insert %two into %r#8[] : tensor<i32>
           return %kept, %r#8, %written : tensor<i32>, tensor<i32>, tensor<i32>
         }}"
    );
    for flags in [&[][..], &[ONE_SHOT], &["--bufferize-pipeline", "--run-leaks"]] {
        assert_eq!(run(&program, flags).as_deref(), Ok("( 1 ) ( 1 ) ( 2 )"), "{flags:?}");
    }
}

#[test]
fn the_pipeline_takes_unknown_ranks_and_sizes() {
    check_cases(include_str!("pipeline.mlir"));
}

#[test]
fn the_pipeline_frees_each_buffer_once() {
    check_cases(include_str!("owners.mlir"));
}
