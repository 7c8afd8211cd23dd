//! `--irdl-file` and `--export-irdl`.

use super::{assert_contains, assert_refused, printed, run};

const CMATH: &str = r##"irdl.dialect @cmath {
  irdl.type @complex {
    %0 = irdl.is f32
    %1 = irdl.is f64
    %2 = irdl.any_of(%0, %1)
    irdl.parameters(part: %2)
  }
  irdl.operation @norm {
    %0 = irdl.any
    %1 = irdl.parametric @cmath::@complex<%0>
    irdl.operands(input: %1)
    irdl.results(output: %0)
    %2 = irdl.base "#builtin.string"
    irdl.attributes {"kind" = %2}
  }
}
"##;

/// Calls `test` with the flag that loads `text`.
fn with_file(text: &str, test: impl FnOnce(&str)) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dialect.mlir");
    std::fs::write(&path, text).unwrap();
    test(&format!("--irdl-file={}", path.display()));
}

fn norm(result: &str) -> String {
    format!(
        r#"func.func @f(%z: !cmath.complex<f32>) {{
             %n = "cmath.norm"(%z) {{kind = "l2"}} : (!cmath.complex<f32>) -> {result}
             return
           }}"#
    )
}

#[test]
fn loaded_ops_are_verified_and_printed() {
    with_file(&format!("\u{FEFF}{}", CMATH.replace('\n', "\r\n")), |flag| {
        let text = printed(&[flag, "--cse"], norm("f32"));
        assert_contains(&text, r#""cmath.norm"(%arg0) {kind = "l2"} : (!cmath.complex<f32>) -> f32"#);
        assert_refused(
            &[flag],
            norm("f64"),
            "result `output` must be f32 (`%0`, bound by `input`), but is f64",
        );
        assert_contains(&printed(&[flag, "--describe=cmath.norm"], ""), "!cmath.complex<%0>");
    });
}

#[test]
fn a_wrong_file_gets_a_located_error() {
    for (right, wrong, error) in [
        (
            "@complex<%0>",
            "@simplex<%0>",
            "dialect.mlir:10:10: error: 'irdl.parametric' op refers to @cmath::@simplex",
        ),
        (
            "@complex<%0>",
            "@complex<%0, %0>",
            "dialect.mlir:8:3: error: 'cmath.norm' gives `!cmath.complex` 2 parameters",
        ),
        ("#builtin.string", "#builtin.strong", "`#builtin.strong`, which does not exist"),
        ("irdl.any\n", "irdl.c_pred \"true\"\n", "dialect.mlir:9:10: error: 'irdl.c_pred' op is C++"),
        ("@cmath", "@arith", "dialect.mlir:1:1: error: there is a dialect called `arith` already"),
    ] {
        with_file(&CMATH.replace(right, wrong), |flag| assert_refused(&[flag], "", error));
    }
}

#[test]
fn a_loaded_dialect_is_exported_as_it_was() {
    with_file(CMATH, |flag| {
        assert_eq!(
            printed(&[flag, "--export-irdl=cmath"], ""),
            printed(&[], CMATH).trim_end().to_owned() + "\n"
        )
    });
}

#[test]
fn an_exported_dialect_keeps_its_variables() {
    let (text, remarks) = run(&["--export-irdl=arith"], "", 0);
    assert_contains(&remarks, "'arith.addi' is widened in `lhs`");
    let program = |rhs| {
        format!(
            r#"func.func @f(%a: i8, %b: {rhs}) {{ %c = "copy.addi"(%a, %b) : (i8, {rhs}) -> i8  return }}"#
        )
    };
    with_file(&text.replace("@arith", "@copy"), |flag| {
        printed(&[flag], program("i8"));
        assert_refused(&[flag], program("i16"), "operand `rhs` must be i8");
    });
}

#[test]
fn every_bundled_dialect_is_exported_and_loaded_again() {
    for dialect in irdl_transforms::context().dialects() {
        let text = printed(&[&format!("--export-irdl={}", dialect.name)], "");
        let renamed = text.replace(&format!("@{}::", dialect.name), "@copy::");
        let renamed = renamed.replacen(&format!("irdl.dialect @{}", dialect.name), "irdl.dialect @copy", 1);
        with_file(&renamed, |flag| assert_contains(&printed(&[flag, "--show-dialects"], ""), "copy"));
    }
}
