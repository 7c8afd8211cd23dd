//! How flags are spelt, and what they show.

use crate::*;

#[test]
fn a_pass_has_many_spellings() {
    let merged = printed(&["--cse"], FUNCTION);
    assert_eq!(merged.matches("addi").count(), 1);
    for arguments in [
        &["-cse", "-"][..],
        &["--pass-pipeline=builtin.module(func.func(cse))"],
        &["-pass-pipeline", "any(any(cse), symbol-dce)"],
        &["-p", "cse,canonicalize{top_down=false max_iterations=2}"],
        &["--cse", "--canonicalize=top-down=0 max-iterations=2", "--verify-each=0", "--verify-roundtrip"],
        &["--cse", "-mlir-disable-threading", "--mlir-print-op-on-diagnostic=false", "-o", "-"],
        &["--cse", "--mlir-print-op-generic", "--mlir-print-op-generic=false"],
    ] {
        assert_eq!(printed(arguments, FUNCTION), merged, "{arguments:?}");
    }
}

#[test]
fn mistakes_get_a_way_out() {
    for (arguments, reason) in [
        (&["--cannonicalize"][..], "did you mean `--canonicalize`?"),
        (&["--split-input-files"], "did you mean `--split-input-file`?"),
        (&["-p", "cse,symbol-dse"], "did you mean `symbol-dce`?"),
        (&["--mlir-print-ir-after=csee"], "did you mean `cse`?"),
        (&["--canonicalize=topdown"], "did you mean `top-down`?"),
        (&["--canonicalize=region-simplify=agressive"], "did you mean `aggressive`?"),
        (&["--convert-func-to-spirv"], "| mlir-opt --convert-func-to-spirv"),
        (&["--describe", "arith.adi"], "did you mean `arith.addi`?"),
        (&["--cse", "-p", "cse"], "cannot be mixed"),
        (&["--mlir-elide-elementsattrs-if-larger=many"], "invalid value 'many'"),
        (&["no-such-file.mlir"], "cannot read no-such-file.mlir"),
    ] {
        assert_refused(arguments, FUNCTION, reason);
    }
}

#[test]
fn the_tool_describes_itself() {
    for (arguments, part) in [
        (&["-help"][..], "--canonicalize"),
        (&["--version"], "irdl-opt "),
        (&["--show-dialects"], "arith,"),
        (&["--list-passes"], "--symbol-dce"),
        (&["--describe", "arith"], "arith.addi"),
        (&["--describe", "arith.addi"], "lhs: Operand<T>"),
        (&["--describe", "#arith.fastmath"], "(attribute)"),
        (&["--describe=canonicalize"], "region-simplify=<disabled|normal|aggressive>"),
    ] {
        assert_contains(&printed(arguments, ""), part);
    }
}

#[test]
fn dumps_show_the_passes_in_the_order_given() {
    let banners = |arguments: &[&str]| {
        let errors = run(&[arguments, &["--symbol-dce", "--cse"]].concat(), FUNCTION, 0).1;
        let titles = errors.lines().filter_map(|line| line.strip_prefix("// -----// IR Dump "));
        titles.map(|title| title.trim_end_matches(" //----- //")).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(banners(&["--mlir-print-ir-after-all"]), "After SymbolDCE (symbol-dce), After CSE (cse)");
    assert_eq!(banners(&["--mlir-print-ir-after-all", "--mlir-print-ir-after-change"]), "After CSE (cse)");
    assert_eq!(banners(&["--mlir-print-ir-before=cse"]), "Before CSE (cse)");
    assert_eq!(banners(&["--mlir-print-ir-after-failure"]), "");
    let failing = ["-p", "func.func(symbol-dce)", "--mlir-print-ir-after-failure"];
    assert_refused(&failing, FUNCTION, "After SymbolDCE Failed (symbol-dce) //----- //\nfunc.func @f");
}

#[test]
fn timing_names_each_step() {
    let report = run(&["--mlir-timing", "--cse"], FUNCTION, 0).1;
    ["Parser", "CSE", "Output", "(100.0%)  Total"]
        .into_iter()
        .for_each(|step| assert_contains(&report, step));
}

#[test]
fn split_parts_fail_alone_and_keep_their_lines() {
    let (output, errors) =
        run(&["--split-input-file=// cut"], "module @a {}\n// cut\nbad\n// cut here\nmodule @b {}", 1);
    assert_eq!(output, "module @a {\n}\n\n// -----\n// -----\nmodule @b {\n}\n\n");
    assert!(errors.starts_with("<stdin>:3:1: error: "), "{errors}");
}

#[test]
fn diagnostics_must_match_their_comments() {
    for (input, reason) in [
        ("bad", "<stdin>:1:1: error: unexpected error"),
        ("module {} // expected-remark {{missing}}", "expected remark \"missing\" was not produced"),
        ("bad // expected-warning {{bad}}", "unexpected error"),
        ("// expected-error @+2 {{bad}}\nbad", "was not produced"),
        ("// expected-error @beside {{bad}}", "`@beside` is none of"),
        ("// expected-error-re {{a{{(}}}}", "the regular expression is invalid"),
    ] {
        assert_refused(&["--verify-diagnostics"], input, reason);
    }
    printed(&["--verify-diagnostics=only-expected"], "bad");
}

#[test]
fn completions_have_the_flags_and_the_passes() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = printed(&["--completions", shell], "");
        assert_contains(&script, "mlir-print-op-generic");
        assert_contains(&script, "one-shot-bufferize");
    }
    assert_refused(&["--completions=csh"], "", "possible values: bash");
}

#[test]
fn a_value_may_be_a_word_of_its_own() {
    let merged = printed(&["--cse"], FUNCTION);
    for flag in [
        ["--mlir-timing-display", "tree"],
        ["-mlir-pass-statistics-display", "list"],
        ["--mlir-print-elementsattrs-with-hex-if-larger", "-1"],
        ["--mlir-elide-elementsattrs-if-larger", "0x10"],
        ["--output-split-marker", "--cut--"],
        ["--threads", "0x2"],
    ] {
        assert_eq!(printed(&[flag[0], flag[1], "--cse"], FUNCTION), merged, "{flag:?}");
    }
    assert_refused(&["--mlir-timing-display", "table"], FUNCTION, "possible values: tree, list");
    assert_refused(&["-o"], FUNCTION, "a value is required");
    let report = run(&["--mlir-timing", "--mlir-timing-display", "list", "--cse", "--cse"], FUNCTION, 0).1;
    assert_eq!(report.matches("CSE").count(), 1);
}

#[test]
fn a_dumped_pipeline_reads_back() {
    let dumped = |pipeline: &str| run(&["--dump-pass-pipeline", "-p", pipeline], "", 0).1;
    assert_eq!(
        dumped("func.func(cse),symbol-dce"),
        "Pass Manager with 2 passes:\nbuiltin.module(\n  func.func(\n    cse\n  ),\n  symbol-dce\n)\n\n"
    );
    let dump = dumped("one-shot-bufferize{bufferize-function-boundaries no-analysis-func-filter={a b},c}");
    assert_contains(&dump, " no-analysis-func-filter={{a b},c} ");
    assert_eq!(dumped(dump.split_once('\n').unwrap().1), dump);
}

#[test]
fn without_an_implicit_module_passes_run_on_the_one_op() {
    const FLAG: &str = "--no-implicit-module";
    for passes in ["--cse", "--pass-pipeline=func.func(cse)", "--pass-pipeline=any(cse)"] {
        let text = printed(&[FLAG, passes, "--verify-roundtrip"], FUNCTION);
        assert!(text.starts_with("func.func @f("), "{text}");
        assert_eq!(text.matches("addi").count(), 1);
    }
    assert_eq!(printed(&[FLAG], "module {}"), "module {\n}\n\n");
    assert_refused(&[FLAG], "module {}\nmodule {}", "<stdin>:2:1: error: expected a single top-level op");
    assert_refused(&[FLAG], "", "expected an op");
    assert_refused(&[FLAG, "-p", "builtin.module(cse)"], FUNCTION, "a pipeline for 'builtin.module'");
    assert_refused(&[FLAG, "--cse"], "%one = arith.constant 1 : i32", "is not isolated from above");
}
