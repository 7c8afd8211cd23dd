//! Decoding, positions and rendering.

use irdl_ir::{Context, Diagnostic, Ir, Location, nearest};

#[test]
fn byte_order_marks_choose_the_encoding() {
    let cx = Context::new();
    let utf16 = "\u{FEFF}café".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in ["café".into(), "\u{FEFF}café".into(), utf16] {
        assert_eq!(cx.source_text(cx.add_source_bytes("a", bytes).unwrap()), "café");
    }
    assert!(cx.add_source_bytes("a", b"ML\xEFR".into()).unwrap_err().message().contains("bytecode"));
}

#[test]
fn every_line_end_counts_once() {
    let cx = Context::new();
    let source = cx.add_source("a", "1\n2\r\n3\r 4".into()).unwrap();
    assert_eq!(Location::in_source(source, 8).position(&cx).unwrap().to_string(), "a:4:2");
}

#[test]
fn a_diagnostic_shows_its_line() {
    let cx = Context::new();
    let source = cx.add_source("a.mlir", "one\ntwo three\n".into()).unwrap();
    let error = Diagnostic::error("odd")
        .at(Location::in_source(source, 8))
        .note(Location::UNKNOWN, "see")
        .help("fix");
    let rendered = error.render(&cx);
    let lines: Vec<_> = rendered.lines().map(str::trim_end).collect();
    assert_eq!(
        lines,
        ["a.mlir:2:5: error: odd", "  |", "2 | two three", "  |     ^", "note: see", "help: fix"]
    );
}

#[test]
fn only_near_names_are_suggested() {
    assert_eq!(nearest("tensro", ["vector", "tensor"]), Some("tensor"));
    assert_eq!(nearest("banana", ["vector", "tensor"]), None);
}

#[test]
fn colour_codes_are_named() {
    for text in ["\x1B[1mmodule\x1B[0m {}", "module \x1B[32m@a {}", "\"t.op\"() : () -> \x1B[34mi32"] {
        let error = Ir::new(Context::new()).parse(text).unwrap_err();
        assert_eq!(error.message(), "the input holds terminal colour codes");
    }
}
