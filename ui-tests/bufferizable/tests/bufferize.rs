//! Bufferizes programs that use the outside dialect.

use irdl_bufferizable::{ImageDialect, OnTheStack, PictureType};
use irdl_dialects::tensor::EmptyOp;
use irdl_ir::prelude::*;
use irdl_transforms::bufferize::{Bufferizable, LayoutChoice, Options, one_shot_bufferize};

/// The lines inside the module.
fn bufferized(text: &str) -> Vec<String> {
    let mut context = irdl_transforms::context();
    let mut options = Options::default();
    context.add_dialect(ImageDialect).attach(<EmptyOp as Bufferizable<OnTheStack>>::MODEL);
    (options.bufferize_function_boundaries, options.alignment) = (true, None);
    options.set_function_boundary_layout(LayoutChoice::IdentityLayoutMap);
    options.add_tensor_like::<PictureType>();
    let mut ir = Ir::new(context);
    let module = ir.parse(text).unwrap();
    one_shot_bufferize(&mut Rewriter::new(&mut ir), module, &options).unwrap();
    module.verify_all(&ir).unwrap();
    module
        .to_text(&ir)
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
