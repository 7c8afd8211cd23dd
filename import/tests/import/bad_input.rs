//! A wrong input gets an error that says where, and the output is left as it was.

use std::fs;

use crate::{file, run};

#[track_caller]
fn assert_refused(name: &str, text: &str, arguments: &[&str], reason: &str) {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join(name);
    let output = folder.path().join("out.rs");
    fs::write(&input, text).unwrap();
    fs::write(&output, "as it was").unwrap();
    let (succeeded, _, report) = run(&input, &[arguments, &["-o", output.to_str().unwrap()]].concat());
    assert!(!succeeded && report.contains(reason), "{report}");
    assert_eq!(fs::read_to_string(output).unwrap(), "as it was");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn wrong_json() {
    let toy = fs::read_to_string(file("toy.json")).unwrap();
    assert_refused("a.json", "{\n  \"a\": ]", &[], "a.json:2:8: error: this is not the JSON");
    assert_refused("a.json", "{}", &[], "it has no `!instanceof`");
    assert_refused("a.json", &toy, &["--dialect", "joy"], "no dialect `joy`, but only `toy`");
    assert_refused("a.json", &toy.replace("\n\"Toy_Box\":", "\n\"Other\":"), &[], "refers to `Toy_Box`");
    assert_refused("a.json", &toy.replace(r#""opName": "open""#, r#""opName": "add""#), &[], "of another op");
    assert_refused(
        "a.json",
        &toy.replace(r#""opName": "open""#, r#""opName": "a\"b""#),
        &[],
        "needs an `opName`",
    );
    let circle = r#"{"!instanceof": {}, "a": {"!locs": ["A.td:3"], "children": [{"def": "a"}]}}"#;
    assert_refused("a.json", circle, &[], "A.td:3: the record `a` is part of a circle");
}

#[test]
fn wrong_irdl() {
    let cmath = fs::read_to_string(file("cmath.mlir")).unwrap();
    assert_refused("a.mlir", &cmath.replace("@complex<%0>", "@complex<%9>"), &[], "a.mlir:14:");
    assert_refused(
        "a.mlir",
        &cmath.replace("@map", "@\"a b\""),
        &[],
        "a.mlir:21:3: error: 'cmath.a b' needs a name",
    );
}

#[test]
fn tablegen_that_cannot_be_run() {
    assert_refused("a.td", "", &["--tblgen", "no-such-tblgen"], "it comes with LLVM");
    assert_refused("a.td", "\u{FEFF}def A;", &[], "starts with a byte order mark");
}

#[test]
fn a_format_that_would_not_compile_is_left_to_port() {
    let toy = fs::read_to_string(file("toy.json")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("a.json");
    for (format, reason) in [
        ("$box attr-dict", "where C++ gives the type of `box_operand`"),
        ("$box $box attr-dict type($box)", "which spells a field twice"),
        ("(`a` $box^)? attr-dict type($box)", "always there is in an optional part"),
        ("$box attr-dict `{` type($box)", "one token of lookahead"),
        ("$box type($box)", "which has no `attr-dict`"),
        ("$bag", "where `$bag` is not understood"),
    ] {
        fs::write(&input, toy.replace("$box attr-dict `:` type($box)", format)).unwrap();
        let (succeeded, module, report) = run(&input, &[]);
        assert!(succeeded && report.contains(reason), "{report}");
        assert!(module.contains("#[irdl_op(name = \"toy.open\")]"));
    }
}
