//! Bytecode: what survives it, what is refused, and what a dialect can say about it.

mod damage;
mod encodings;

use irdl_ir::prelude::*;
use irdl_ir::{ParseOptions, bytecode};

const SAMPLE: &str = include_str!("sample.txt");

fn new_ir() -> Ir {
    Ir::new(irdl_transforms::context())
}

fn write(ir: &Ir, root: Op, version: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    root.write_bytecode(ir, version, &mut bytes).unwrap();
    bytes
}

fn bytecode_of(text: &str, version: u64) -> Vec<u8> {
    let mut ir = new_ir();
    let module = ir.parse(text).unwrap();
    write(&ir, *module, version)
}

fn read(ir: &mut Ir, bytes: &[u8]) -> Result<Op, Diagnostic> {
    let mut options = ParseOptions::default();
    options.allow_unregistered = true;
    let module = ir.read_bytecode("input", bytes.to_vec(), &options)?;
    module.verify_all(ir)?;
    Ok(*module)
}

/// The generic form, with locations.
fn full_text(ir: &Ir, root: Op) -> String {
    let mut options = PrintOptions::default();
    options.generic = true;
    options.debug_info = true;
    let mut text = Vec::new();
    root.write_text(ir, options, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn text_of_source(text: &str) -> String {
    let mut ir = new_ir();
    let module = ir.parse(text).unwrap();
    full_text(&ir, *module)
}

fn text_of_bytecode(bytes: &[u8]) -> String {
    let mut ir = new_ir();
    let root = read(&mut ir, bytes).unwrap();
    full_text(&ir, root)
}

#[test]
fn every_version_keeps_the_program() {
    for version in 0..=bytecode::VERSION {
        // Before version 5, the properties of an unregistered op are attributes.
        let text = if version < 5 {
            SAMPLE.replace("<{kept = 1 : i32}> {", "{kept = 1 : i32,")
        } else {
            SAMPLE.into()
        };
        assert_eq!(
            text_of_bytecode(&bytecode_of(SAMPLE, version)),
            text_of_source(&text),
            "version {version}"
        );
    }
}

/// The reader takes the rest of a long function to be like its start, which here it is not.
#[test]
fn a_long_function_may_change_its_kind_of_ops() {
    let flat = "arith.addi %x, %x : i32\n".repeat(3000);
    let nested = "scf.if %flag {\n arith.muli %x, %x : i32\n}\n".repeat(1500);
    for body in [format!("{flat}{nested}"), format!("{nested}{flat}")] {
        let text = format!("func.func @long(%x: i32, %flag: i1) {{\n{body}return\n}}");
        assert_eq!(text_of_bytecode(&bytecode_of(&text, bytecode::VERSION)), text_of_source(&text));
    }
}

/// The file stands for those that users have stored. It is never written again.
#[test]
fn a_stored_file_still_opens() {
    assert_eq!(text_of_bytecode(include_bytes!("stored.mlirbc")), text_of_source(SAMPLE));
}

/// For each value, the position of each use's op and operand.
fn use_lists(ir: &Ir, root: Op) -> Vec<Vec<(usize, usize)>> {
    let ops: Vec<Op> = root.walk(ir).collect();
    let position = |user: Op| ops.iter().position(|&op| op == user).unwrap();
    let uses = |value: Value| value.uses(ir).map(|it| (position(it.op()), it.index())).collect();
    ops.iter().flat_map(|op| op.operands(ir)).map(uses).collect()
}

#[test]
fn uses_keep_their_order() {
    let mut ir = new_ir();
    let module = *ir.parse(SAMPLE).unwrap();
    let mut copy = new_ir();
    let root = read(&mut copy, &write(&ir, module, bytecode::VERSION)).unwrap();
    let lists = use_lists(&ir, module);
    assert!(lists.iter().any(|uses| !uses.iter().rev().is_sorted()), "the sample has an order to state");
    assert_eq!(use_lists(&copy, root), lists);
}

#[test]
fn weights_are_aligned_and_not_copied() {
    let weights: Vec<u8> = (0..100_000_u32).map(|index| (index % 251) as u8).collect();
    let digits: String = weights.iter().map(|byte| format!("{byte:02X}")).collect();
    let text = format!(
        r#"module attributes {{a.w = dense_resource<w> : tensor<100000xi8>}} {{}}
        {{-# dialect_resources: {{builtin: {{w: "0x00100000{digits}"}}}} #-}}"#
    );
    let bytes = bytecode_of(&text, bytecode::VERSION);
    let file = bytes.as_ptr_range();
    let mut ir = new_ir();
    let module = ir.read_bytecode("input", bytes, &ParseOptions::default()).unwrap();
    let resource: irdl_ir::DenseResourceAttr = module.attribute(&ir, "a.w").unwrap().cast(&ir).unwrap();
    let data = resource.bytes(&ir).unwrap();
    assert_eq!(data, weights);
    assert!(file.contains(&data.as_ptr()));
    assert_eq!((data.as_ptr().addr() - file.start.addr()) % 0x1000, 0);
}

#[test]
fn an_op_with_operands_cannot_be_outermost() {
    let mut ir = new_ir();
    let module = ir.parse(SAMPLE).unwrap();
    let inner = module.walk::<Op>(&ir).find(|op| op.operand_count(&ir) > 0).unwrap();
    let mut bytes = Vec::new();
    let error = inner.write_bytecode(&ir, bytecode::VERSION, &mut bytes).unwrap_err();
    assert!(error.message().contains("outermost") && bytes.is_empty(), "{error}");
}
