//! What goes wrong in machine code is reported, and the flags of `--run` hold for it too.

use crate::{native, output, tool};

fn error(program: &str, flags: &[&str]) -> String {
    native(program, flags).unwrap_err()
}

#[test]
fn a_crash_is_reported_after_what_was_printed() {
    let program = "func.func @main(%all: memref<4xi64>) -> i64 {
      %far = arith.constant 0x70000000000000 : index
      vector.print str \"before\"
      %0 = memref.load %all[%far] : memref<4xi64>
      return %0 : i64
    }";
    let (printed, errors) = tool(program, &["--run", "--native"]);
    let errors = errors.unwrap();
    assert_eq!(printed, b"before");
    assert!(
        errors.contains(":1:1: error: 'func.func' op has crashed") && errors.contains("without `--native`"),
        "{errors}"
    );
}

#[test]
fn a_crash_on_any_thread_ends_the_run() {
    let program = "func.func @main(%all: memref<4xindex>) {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %far = arith.constant 0x7000000000 : index
      scf.parallel (%i) = (%c0) to (%far) step (%c1) {
        %is_first = arith.cmpi eq, %i, %c0 : index
        
        %at = arith.select %is_first, %far, %c0 : index
        %wild = affine.apply affine_map<(i) -> (i * 100000)>(%at)
        memref.store %i, %all[%wild] : memref<4xindex>
      }
      return
    }";
    assert!(error(program, &["--threads=3"]).contains("has crashed"));
}

#[test]
fn endless_recursion_meets_the_limit_or_the_end_of_the_stack() {
    let program = "func.func @main() { call @main() : () -> () \n return }";
    assert!(error(program, &["--run-max-depth=50"]).contains("nests calls more than 50 deep"));
    assert!(error(program, &[]).contains("overflowed the stack"));
}

#[test]
fn limits_assertions_and_frees_are_reported_at_their_ops() {
    let cases = [
        (
            "cf.br ^again ^again: cf.br ^again",
            "--run-max-steps=1000",
            "'cf.br' op is reached after more than 1000 steps",
        ),
        (
            "%0 = memref.alloc() : memref<999xi8> \n return",
            "--run-max-bytes=500",
            ":2:6: error: 'memref.alloc' op needs 999 bytes",
        ),
        (
            "%0 = memref.alloc() : memref<9xi16> \n return",
            "--run-leaks",
            "18 bytes in 1 buffer allocated here are never freed",
        ),
        (
            "%0 = memref.alloca() : memref<i8> \n memref.dealloc %0 : memref<i8> \n return",
            "--run-leaks",
            ":3:2: error: 'memref.dealloc' op frees",
        ),
        (
            "%no = arith.constant false \n cf.assert %no, \"it broke\" \n return",
            "--run-leaks",
            ":3:2: error: 'cf.assert' op failed: it broke",
        ),
        (
            "call @nowhere() : () -> () \n return",
            "--run-leaks",
            ":2:1: error: 'func.call' op needs @nowhere, which has no body",
        ),
    ];
    for (body, flag, message) in cases {
        let found =
            error(&format!("func.func @main() {{\n{body}\n}}\nfunc.func private @nowhere()"), &[flag]);
        assert!(found.contains(message), "{found}");
    }
}

#[test]
fn what_cannot_be_compiled_names_the_remedy() {
    let unknown = "func.func @main() { \"my.op\"() : () -> () \n return }";
    assert!(
        error(unknown, &["--allow-unregistered-dialect"]).contains("implement the interface `LowerToLlvm`")
    );
    assert!(
        error("func.func @main(%x: f128) -> f128 { return %x : f128 }", &[]).contains("use `--emit=llvm`")
    );
    assert!(
        output("func.func private @f()", &["--emit=object"])
            .unwrap_err()
            .contains("run `--lower-to-llvm` first")
    );
}
