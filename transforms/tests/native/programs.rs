//! Whole programs print the same.

use crate::{native, output};

/// Checks each part of a file that the interpreter runs, but for those with one of the words in `except`.
fn check_parts(text: &str, except: &[&str]) {
    let mut count = 0;
    for part in text.split("// -----").filter(|part| !except.iter().any(|word| part.contains(word))) {
        if let Ok(wanted) = output(part, &["--run", "--run-max-steps=100000"]) {
            assert_eq!(native(part, &[]), Ok(wanted), "{part}");
            count += 1;
        }
    }
    assert!(count > 0);
}

#[test]
fn the_programs_that_test_the_interpreter() {
    let files = [
        ("affine", &[][..]),
        ("control", &[]),
        ("extremes", &[": i128", "toward_zero"]),
        ("globals", &[]),
        ("linalg", &[]),
        ("memory", &["to_buffer"]),
        ("memref_stream", &[]),
        ("numbers", &["f128", "i256"]),
        ("special_values", &["signalling"]),
        ("stencil", &[]),
        ("tensors", &[]),
        ("transfers", &[]),
        ("vector", &["vscale"]),
    ];
    for (name, except) in files {
        check_parts(
            &std::fs::read_to_string(format!("../dialects/tests/files/run/{name}.mlir")).unwrap(),
            except,
        );
    }
}

#[test]
fn descriptors_stacks_and_threads() {
    for part in include_str!("programs.mlir").split("// -----") {
        assert_eq!(native(part, &["--threads=3"]), Ok(output(part, &["--run"]).unwrap()), "{part}");
    }
}

#[test]
fn the_llvm_dialect_itself() {
    let wanted = "3 -1 7 1 0 8 0.125 2 11 hello ";
    assert_eq!(native(include_str!("llvm.mlir"), &[]).unwrap().replace('\n', " "), wanted);
}

/// The passes of mlir-opt compose in any order, and a program that is already lowered runs too.
#[test]
fn dialects_can_be_converted_one_by_one() {
    let program = include_str!("../../../docs/examples/layer.mlir");
    let first = [
        "--bufferize-pipeline",
        "--convert-linalg-to-loops",
        "--expand-strided-metadata",
        "--lower-affine",
        "--convert-scf-to-cf",
    ];
    let mut passes = [
        "--convert-vector-to-llvm",
        "--finalize-memref-to-llvm=use-aligned-alloc",
        "--convert-arith-to-llvm",
        "--convert-func-to-llvm=use-bare-ptr-memref-call-conv",
        "--convert-cf-to-llvm",
    ];
    let mut random = fastrand::Rng::with_seed(0);
    for _ in 0..5 {
        random.shuffle(&mut passes);
        let lowered = output(
            program,
            &[&first[..], &passes, &["--convert-arith-to-llvm", "--reconcile-unrealized-casts"]].concat(),
        )
        .unwrap();
        assert!(output(&lowered, &["--emit=llvm"]).is_ok(), "{passes:?}:\n{lowered}");
        assert_eq!(native(&lowered, &[]).as_deref(), Ok("17\n"), "{passes:?}");
    }
}
