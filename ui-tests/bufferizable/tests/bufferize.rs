//! Bufferizes programs that use the outside dialect.

use irdl_bufferizable::{ImageDialect, OnTheStack};
use irdl_dialects::tensor::EmptyOp;
use irdl_ir::interpreter::{Machine, RunOptions};
use irdl_ir::prelude::*;
use irdl_transforms::bufferize::{Bufferizable, LayoutChoice, Options, one_shot_bufferize};

fn bufferized_text(text: &str) -> String {
    let mut context = irdl_transforms::context();
    let mut options = Options::default();
    context.add_dialect(ImageDialect).attach(<EmptyOp as Bufferizable<OnTheStack>>::MODEL);
    (options.bufferize_function_boundaries, options.alignment) = (true, None);
    options.set_function_boundary_layout(LayoutChoice::IdentityLayoutMap);
    let mut ir = Ir::new(context);
    let module = ir.parse(text).unwrap();
    one_shot_bufferize(&mut Rewriter::new(&mut ir), module, &options).unwrap();
    module.verify_all(&ir).unwrap();
    module.to_text(&ir)
}

/// The lines inside the module.
fn bufferized(text: &str) -> Vec<String> {
    bufferized_text(text)
        .lines()
        .skip(1)
        .map(|line| line.trim().to_owned())
        .filter(|line| line != "}")
        .collect()
}

#[test]
fn a_destination_that_is_also_the_source_is_copied() {
    let text = r#"func.func @f(%t: tensor<4xf32>) -> tensor<4xf32> {
        %r = "image.blur"(%t, %t) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
        return %r : tensor<4xf32>
    }"#;
    let expected = [
        "func.func @f(%arg0: memref<4xf32>) -> memref<4xf32> {",
        "%alloc = memref.alloc() : memref<4xf32>",
        "memref.copy %arg0, %alloc : memref<4xf32> to memref<4xf32>",
        r#""image.blur"(%arg0, %alloc) : (memref<4xf32>, memref<4xf32>) -> ()"#,
        "return %alloc : memref<4xf32>",
    ];
    assert_eq!(bufferized(text), expected);
}

#[test]
fn an_op_rewrites_itself_and_a_bundled_model_is_replaced() {
    let text = r#"func.func @f() -> tensor<4xf32> {
        %e = tensor.empty() : tensor<4xf32>
        %r = "image.snapshot"(%e) : (tensor<4xf32>) -> tensor<4xf32>
        return %r : tensor<4xf32>
    }"#;
    let expected = [
        "func.func @f() -> memref<4xf32> {",
        "%alloca = memref.alloca() : memref<4xf32>",
        "%alloc = memref.alloc() : memref<4xf32>",
        "memref.copy %alloca, %alloc : memref<4xf32> to memref<4xf32>",
        "return %alloc : memref<4xf32>",
    ];
    assert_eq!(bufferized(text), expected);
}

#[test]
fn a_type_of_the_dialect_goes_through_functions_and_conditionals() {
    let text = r#"func.func @f(%p: !image.picture, %c: i1) -> !image.picture {
        %r = scf.if %c -> !image.picture {
          %s = "image.crop"(%p) : (!image.picture) -> !image.picture
          scf.yield %s : !image.picture
        } else {
          scf.yield %p : !image.picture
        }
        return %r : !image.picture
    }"#;
    let expected = [
        "func.func @f(%arg0: !image.frame, %arg1: i1) -> !image.frame {",
        "%0 = scf.if %arg1 -> (!image.frame) {",
        r#"%1 = "image.crop"(%arg0) : (!image.frame) -> !image.frame"#,
        "scf.yield %1 : !image.frame",
        "} else {",
        "scf.yield %arg0 : !image.frame",
        "return %0 : !image.frame",
    ];
    assert_eq!(bufferized(text), expected);
}

const SHADING: &str = r#"func.func @f() -> i32 {
    %seven = arith.constant 7 : i32
    %t = tensor.splat %seven : tensor<1x1xi32>
    %r = "image.shade"(%t, %t) ({
    ^bb0(%pixel: i32, %old: i32):
      %square = arith.muli %pixel, %pixel : i32
      linalg.yield %square : i32
    }) : (tensor<1x1xi32>, tensor<1x1xi32>) -> tensor<1x1xi32>
    %zero = arith.constant 0 : index
    %x = tensor.extract %r[%zero, %zero] : tensor<1x1xi32>
    %expected = arith.constant 49 : i32
    %is_right = arith.cmpi eq, %x, %expected : i32
    cf.assert %is_right, "the pixel is squared"
    return %x : i32
}"#;

#[test]
fn a_structured_op_is_bufferized_in_place_and_run_without_being_listed() {
    let lines = bufferized(SHADING);
    assert_eq!(lines.iter().filter(|line| line.contains("memref.alloc")).count(), 1);
    assert!(lines.iter().any(|line| line.starts_with(r#""image.shade"(%alloc, %alloc)"#)));
    for text in [SHADING.to_owned(), bufferized_text(SHADING)] {
        let mut context = irdl_transforms::context();
        context.add_dialect(ImageDialect);
        let mut ir = Ir::new(context);
        let module = ir.parse(&text).unwrap();
        let function = module.walk(&ir).next().unwrap();
        let results = Machine::new(&ir, RunOptions::default(), &mut std::io::sink())
            .run(function, List::new())
            .unwrap();
        assert_eq!(results.len(), 1);
    }
}

#[test]
fn a_payload_with_another_terminator_must_yield_the_outputs_too() {
    let mut context = irdl_transforms::context();
    context.add_dialect(ImageDialect);
    let text = SHADING.replace("linalg.yield %square : i32", r#""other.done"() : () -> ()"#);
    let error = Ir::new(context).parse(&text).unwrap_err();
    assert_eq!(error.message(), "'image.shade' op has a payload that yields (), but the outputs hold (i32)");
}
