//! What a run writes does not depend on how many threads it has.

#[path = "../benches/programs/mod.rs"]
mod programs;

use irdl_ir::driver::Driver;
use programs::*;

/// Enough functions for a release build to share them too.
const FUNCTIONS: usize = if cfg!(debug_assertions) { 24 } else { 600 };

/// Whether the run succeeded, its output and its diagnostics, which must be the same on any number of threads.
#[track_caller]
fn outcome(text: &str, flags: &[&str]) -> (bool, String, String) {
    let input = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&input, text).unwrap();
    let on = |threads: &str| {
        let mut driver = Driver::new("irdl-opt", irdl_transforms::context(), irdl_transforms::passes());
        let mut output = Vec::new();
        let mut errors = Vec::new();
        let arguments = [input.path().to_str().unwrap(), threads].into_iter().chain(flags.iter().copied());
        let succeeded = driver.run(arguments, &mut output, &mut errors);
        (succeeded, String::from_utf8(output).unwrap(), String::from_utf8(errors).unwrap())
    };
    let alone = on("--threads=1");
    for threads in ["--threads=2", "--threads=5"] {
        assert!(on(threads) == alone, "{threads} changes the outcome of {flags:?}");
    }
    alone
}

#[track_caller]
fn output(text: &str, flags: &[&str]) -> String {
    let (succeeded, output, errors) = outcome(text, flags);
    assert!(succeeded, "{errors}");
    output
}

/// Many functions, each with the text that `body` gives it.
fn functions_with(body: impl Fn(usize) -> String) -> String {
    let padding =
        "  %0 = arith.addi %x, %x : i32\n  %1 = arith.muli %0, %x : i32\n  %2 = arith.muli %0, %x : i32\n";
    (0..4 * FUNCTIONS)
        .map(|n| format!("func.func @f{n}(%x: i32) {{\n{padding}  {}\n  return\n}}\n", body(n)))
        .collect()
}

#[test]
fn every_pipeline_prints_the_same() {
    let nested = "--pass-pipeline=builtin.module(func.func(cse,canonicalize))";
    for flags in [
        &[][..],
        &["--mlir-print-op-generic"],
        &["--mlir-print-debuginfo"],
        &["--keep-names", "--cse"],
        &[nested],
        &[ONE_SHOT, "--buffer-deallocation-pipeline"],
        &["--bufferize-pipeline=plan-memory"],
    ] {
        assert!(output(&functions(FUNCTIONS), flags).contains("block7"));
    }
    output(&layers(20 * FUNCTIONS), &[ONE_SHOT]);
}

#[test]
fn what_was_printed_reads_back() {
    for form in [&[][..], &["--mlir-print-op-generic"], &["--mlir-print-debuginfo"]] {
        let printed = output(&functions(FUNCTIONS), form);
        assert_eq!(output(&printed, form), printed);
    }
}

#[test]
fn extreme_programs_are_bufferized_alike() {
    for (name, generate, _) in EXTREMES.iter().filter(|(name, ..)| !name.contains("nesting")) {
        assert!(!output(&generate(70), &["--bufferize-pipeline"]).contains("tensor<"), "{name}");
    }
}

#[test]
fn globals_are_named_in_the_order_of_the_functions() {
    let function = |n| {
        format!(
            "func.func @f{n}() -> tensor<2xi32> {{\n  %0 = arith.constant dense<{n}> : tensor<2xi32>\n  return %0 : tensor<2xi32>\n}}\n"
        )
    };
    let printed = output(&(0..8 * FUNCTIONS).map(function).collect::<String>(), &[ONE_SHOT]);
    assert!(printed.contains("@__constant_2xi32_16 : memref<2xi32> = dense<17>"));
}

#[test]
fn aliases_resources_and_distinct_attributes_are_numbered_across_functions() {
    let text = functions_with(|n| match n % 7 {
        0 => format!(r#""a.b"() {{map = affine_map<(i) -> (i + {})>}} : () -> ()"#, n % 5),
        3 => format!(r#""a.b"() {{data = dense_resource<r{}> : tensor<1xi8>}} : () -> ()"#, n % 4),
        5 if n > 2 * FUNCTIONS => format!(r#""a.b"() {{id = distinct[{}]<>}} : () -> ()"#, 9 - n % 2),
        _ => String::new(),
    }) + r#"{-# dialect_resources: { builtin: { r0: "0x0100000007", r3: "0x0100000008" } } #-}"#;
    let printed = output(&text, &["--allow-unregistered-dialect"]);
    assert!(printed.contains("#map1 = affine_map<(d0) -> (d0 + 2)>"));
    assert!(printed.contains("distinct[1]") && !printed.contains("distinct[2]"));
    assert!(printed.find("r3: ").unwrap() < printed.find("r0: ").unwrap());
}

#[test]
fn the_first_of_several_errors_is_reported() {
    let faults = [
        ("%3 = arith.addi %x, %y : i32", &[][..]),
        ("%3 = arith.addi %x : i32", &[]),
        ("%3 = arith.addf %x, %x : i32", &[]),
        ("%3 = arith.extsi %x : i32 to i8", &[]),
        ("%3 = arith.addi %4, %x : i32 %4 = arith.addi %x, %x : i32", &[]),
        ("call @missing() : () -> ()", &[]),
        (r#"%3 = "a.b"() : () -> tensor<1xi8>"#, &["--allow-unregistered-dialect", ONE_SHOT]),
    ];
    for (fault, flags) in faults {
        let is_faulty = |n: usize| n >= 2 * FUNCTIONS && n.is_multiple_of(3);
        let (succeeded, _, errors) =
            outcome(&functions_with(|n| if is_faulty(n) { fault } else { "" }.into()), flags);
        assert!(!succeeded && errors.contains(&format!(":{}:", 2 * FUNCTIONS * 7 + 5)), "{fault}: {errors}");
    }
}

#[test]
fn the_first_wrong_one_among_many_calls_is_reported() {
    let callee = |n: usize| if n >= 2 * FUNCTIONS && n.is_multiple_of(3) { "missing" } else { "f0" };
    let (succeeded, _, errors) =
        outcome(&functions_with(|n| format!("call @{}(%x) : (i32) -> ()", callee(n))), &[]);
    assert!(!succeeded && errors.contains(&format!(":{}:", 2 * FUNCTIONS * 7 + 5)), "{errors}");
}

#[test]
fn a_long_block_is_read_alike_whatever_stands_between_its_repeats() {
    let repeats = |stem: &str| {
        String::from_iter((0..10 * FUNCTIONS).map(|n| format!("%{stem}{n} = arith.addi %x, %y : i32\n")))
    };
    let cases = [
        ("", ""),
        ("// %c = arith.addi %x, %y : i32", ""),
        ("%c = arith.addi %x, %y : i32 loc(\"here\")\n%d = arith.addi %x, %y : i32 loc(\"there\")", ""),
        ("%c =\narith.addi %x, %y : i32\n%d = arith.addi %x, %y : i32 %e = arith.addi %x, %y : i32", ""),
        (
            "scf.execute_region {\n%c = arith.addi %x, %y : i32\nscf.yield\n}\n%c = arith.addi %y, %x : i32",
            "",
        ),
        ("cf.br ^next\n^next:", ""),
        ("return\n}\nfunc.func @g(%x: i32, %y: i32) {", ""),
        ("%a7 = arith.addi %x, %y : i32", "%a7 is defined twice"),
        ("%c = arith.addi %x, %z : i32", "%z is used but not defined"),
        ("%c = arith.constant 1\n%d = arith.addi %c, %x : i32", "%c has the type i32 here, but i64 before"),
        ("%c = arith.addi %x %y : i32", "expected `,`"),
    ];
    for (middle, error) in cases {
        let text = format!(
            "func.func @f(%x: i32, %y: i32) {{\n{}{middle}\n{}return\n}}\n",
            repeats("a"),
            repeats("b")
        );
        let (succeeded, _, errors) = outcome(&text, &["--mlir-print-debuginfo", "--keep-names"]);
        assert!(succeeded == error.is_empty() && errors.contains(error), "{middle}: {errors}");
    }
}

#[test]
fn a_block_for_which_room_is_made_beforehand_is_read_whole() {
    let count = 50 * FUNCTIONS;
    let lines = (0..count).map(|n| format!("%v{} = arith.addi %v{n}, %v0 : i32\n", n + 1));
    let text =
        format!("func.func @f(%v0: i32) -> i32 {{\n{}return %v{count} : i32\n}}", String::from_iter(lines));
    assert!(output(&text, &[]).contains(&format!(
        "%{} = arith.addi %{}, %arg0 : i32\n    return",
        count - 1,
        count - 2
    )));
}

#[test]
fn a_line_that_only_looks_like_a_function_of_the_module_is_read_in_its_place() {
    let text = format!(
        "func.func private @a()\nmodule @inner {{\n{}}}\nfunc.func private @z()\n",
        functions_with(|_| String::new())
    );
    let printed = output(&text, &[]);
    assert!(printed.contains("\n    func.func @f17(") && printed.contains("\n  func.func private @z()"));
}

#[test]
fn large_constants_pass_through_unchanged() {
    let (text, digits) = (weights(2), |text: &str| text.split('"').nth(1).unwrap().to_owned());
    let lowercase = text.replace(&digits(&text), &digits(&text).to_lowercase());
    assert!(digits(&output(&lowercase, &[])) == digits(&text));
    let twice = text.replace("0x0000013F", "0x0000003f");
    assert_eq!(output(&twice, &["--cse"]).matches("arith.constant").count(), 1);
}
