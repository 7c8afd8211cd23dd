//! One-Shot Bufferize as a library: its steps alone, its queries, its hooks and its filters.

mod swaps;

use std::sync::Arc;

use irdl_dialects::bufferization::{AllocTensorOp, ToBufferOp};
use irdl_dialects::func::{FuncOp, ReturnOp};
use irdl_dialects::{linalg, memref, tensor};
use irdl_ir::builtin::ModuleOp;
use irdl_ir::prelude::*;
use irdl_transforms::bufferize::*;

const UPDATES: &str = "
    func.func @f(%t: tensor<4xi32>, %i: index, %x: i32) -> (tensor<2xi32>, i32) {
      %a = tensor.insert %x into %t[%i] : tensor<4xi32>
      %b = tensor.insert %x into %a[%i] : tensor<4xi32>
      %s = tensor.extract_slice %b[1] [2] [1] : tensor<4xi32> to tensor<2xi32>
      %old = tensor.extract %t[%i] : tensor<4xi32>
      return %s, %old : tensor<2xi32>, i32
    }";

fn read(text: &str) -> (Ir, ModuleOp, Options) {
    let mut ir = Ir::new(irdl_transforms::context());
    let mut options = Options::default();
    options.bufferize_function_boundaries = true;
    let module = ir.parse(text).unwrap();
    (ir, module, options)
}

fn all<V: OpView>(ir: &Ir, module: ModuleOp) -> Vec<V> {
    module.verify_all(ir).unwrap();
    module.walk(ir).collect()
}

#[test]
fn the_analysis_answers_questions_and_changes_nothing() {
    let (ir, module, options) = read(UPDATES);
    let before = module.to_text(&ir);
    let analysis = analyze(&ir, module, &options).unwrap();
    let [first, second] = all::<tensor::InsertOp>(&ir, module)[..] else { panic!() };
    let t = first.dest(&ir);
    let a = first.result(&ir);
    let b = second.result(&ir);
    let slice = all::<tensor::ExtractSliceOp>(&ir, module)[0].result(&ir);
    let read = all::<tensor::ExtractOp>(&ir, module)[0].tensor_use(&ir);

    let write = first.dest_use(&ir);
    assert_eq!(analysis.conflict(write), Some(Conflict::ReadAfterWrite { read, write, definition: t }));
    assert!(analysis.is_in_place(second.dest_use(&ir)) && !analysis.is_in_place(write));
    assert!(analysis.are_equivalent(a, b) && !analysis.are_equivalent(b, slice));
    assert!(analysis.may_alias(a, slice) && !analysis.may_alias(t, a));
    assert_eq!(analysis.aliases(a).count(), 3);
    assert!(analysis.is_read(t) && !analysis.is_written(t) && analysis.is_written(slice));
    assert!(!analysis.is_read_only(t) && !analysis.has_undefined_contents(t));
    assert_eq!(analysis.aliasing_values(write).collect::<Vec<_>>(), [a]);
    assert_eq!(analysis.aliasing_operands(a).collect::<Vec<_>>(), [write]);
    assert_eq!(analysis.definitions(slice), [b]);

    let mut traversal = Traversal::default();
    traversal.includes_leaves = true;
    assert_eq!(analysis.trace_back(slice, traversal, |_| false), [t]);
    traversal.in_place_only = true;
    assert_eq!(analysis.trace_back(slice, traversal, |_| false), [a]);
    traversal.equivalent_only = true;
    assert_eq!(analysis.trace_back(slice, traversal, |_| false), [slice]);

    let argument = &analysis.function_summary(&ir, all::<FuncOp>(&ir, module)[0]).unwrap().arguments[0];
    assert!(argument.is_read && !argument.is_written && argument.aliased_by.is_empty());
    assert_eq!(module.to_text(&ir), before);
}

#[test]
fn the_three_steps_give_what_one_call_does() {
    let (mut ir, module, options) = read(UPDATES);
    let analysis = analyze(&ir, module, &options).unwrap();
    insert_tensor_copies(&mut Rewriter::new(&mut ir), module, analysis).unwrap();
    assert_eq!(all::<AllocTensorOp>(&ir, module).len(), 1);
    assert_eq!(analyze(&ir, module, &options).unwrap().decision_counts().1, 0);
    bufferize(&mut Rewriter::new(&mut ir), module, &options).unwrap();

    let whole = ir.parse(UPDATES).unwrap();
    let Statistics { in_place, out_of_place, allocations, copies, .. } =
        one_shot_bufferize(&mut Rewriter::new(&mut ir), whole, &options).unwrap();
    assert_eq!((in_place, out_of_place, allocations, copies), (4, 1, 1, 1));
    assert_eq!(whole.to_text(&ir), module.to_text(&ir));
}

#[test]
fn one_op_can_be_bufferized_alone() {
    let (mut ir, module, options) = read(UPDATES);
    let second = all::<tensor::InsertOp>(&ir, module)[1];
    one_shot_bufferize(&mut Rewriter::new(&mut ir), second, &options).unwrap();
    assert_eq!(all::<tensor::InsertOp>(&ir, module).len(), 1);
    // What comes from outside may be read later, so it is not written.
    assert_eq!(all::<AllocTensorOp>(&ir, module).len() + all::<memref::AllocOp>(&ir, module).len(), 1);
}

#[test]
fn hooks_allocate_copy_and_choose_types() {
    let (mut ir, module, mut options) = read(UPDATES);
    options.allocate =
        Arc::new(|rw, ty, sizes, _| Ok(memref::AllocaOp::builder(sizes, &[]).build_as(rw, ty).memref(rw)));
    options.copy = Arc::new(|rw, from, to| {
        let copy = linalg::CopyOp::builder(&[from], &[to]).build_as(rw, &[]);
        rw.build_block(copy.region(rw), &[Type::I32; 2], |rw, elements| {
            linalg::YieldOp::builder(&elements[..1]).build(rw)
        });
        Ok(())
    });
    options.function_boundary_type = Arc::new(identity_layout_type);
    options.infer_function_result_layout = false;
    one_shot_bufferize(&mut Rewriter::new(&mut ir), module, &options).unwrap();
    assert_eq!(
        (all::<memref::AllocaOp>(&ir, module).len(), all::<linalg::CopyOp>(&ir, module).len()),
        (2, 2)
    );
    let signature = all::<FuncOp>(&ir, module)[0].function_type(&ir);
    assert_eq!(signature.display(&ir).to_string(), "(memref<4xi32>, index, i32) -> (memref<2xi32>, i32)");
}

#[test]
fn a_denied_op_stays_behind_bridges() {
    let (mut ir, module, mut options) = read(UPDATES);
    options.filter.deny_op::<tensor::ExtractSliceOp>();
    one_shot_bufferize(&mut Rewriter::new(&mut ir), module, &options).unwrap();
    let [slice] = all::<tensor::ExtractSliceOp>(&ir, module)[..] else { panic!() };
    assert!(slice.result(&ir).users(&ir).all(|user| user.is::<ToBufferOp>(&ir)));
    assert!(all::<tensor::InsertOp>(&ir, module).is_empty());
}

#[test]
fn a_buffer_is_cast_only_where_that_is_sure_to_hold() {
    let cases = [
        ("memref<4xi32>", "memref<?xi32, strided<[?], offset: ?>>", false),
        ("memref<4xi32, strided<[1], offset: ?>>", "memref<4xi32>", true),
        ("memref<?x?xi32, strided<[?, 1]>>", "memref<?x?xi32>", true),
        ("memref<*xi32>", "memref<4xi32>", true),
        ("memref<4xi32>", "memref<*xi32>", false),
    ];
    for (from, to, copies) in cases {
        let (mut ir, module, options) = read(&format!("func.func @f(%m: {from}) {{ return }}"));
        let buffer = all::<FuncOp>(&ir, module)[0].body(&ir).arguments(&ir)[0];
        let to = Type::parse(&ir, to).unwrap();
        let end = all::<ReturnOp>(&ir, module)[0];
        let mut rewriter = Rewriter::new(&mut ir);
        rewriter.position_before(end);
        assert_eq!(cast_or_reallocate(&mut rewriter, buffer, to, &options).unwrap().ty(&ir), to);
        assert_eq!(!all::<memref::CopyOp>(&ir, module).is_empty(), copies, "{from}");
    }
}

#[test]
fn a_subset_builder_decides_what_replaces_an_empty_tensor() {
    let (mut ir, module, options) = read(
        "func.func @f(%t: tensor<8xi32>, %other: tensor<2xi32>, %x: i32) -> tensor<8xi32> {
           %e = tensor.empty() : tensor<2xi32>
           %f = linalg.fill ins(%x : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
           %r = tensor.insert_slice %f into %t[0] [2] [1] : tensor<2xi32> into tensor<8xi32>
           return %r : tensor<8xi32>
         }",
    );
    let analysis = analyze(&ir, module, &options).unwrap();
    let other = all::<FuncOp>(&ir, module)[0].body(&ir).arguments(&ir)[1];
    eliminate_empty_tensors(&mut Rewriter::new(&mut ir), module, &analysis, |_, _| Some(other));
    assert_eq!(all::<linalg::FillOp>(&ir, module)[0].output(&ir), other);
}

#[test]
fn the_example_of_the_readme_needs_one_copy() {
    let (mut ir, module, options) = read(include_str!("../../../docs/examples/layer.mlir"));
    let statistics = one_shot_bufferize(&mut Rewriter::new(&mut ir), module, &options).unwrap();
    assert_eq!((statistics.allocations, statistics.copies), (2, 1));
    assert!(!module.to_text(&ir).contains("tensor"));
}

#[test]
fn loops_and_parallel_regions_are_found_from_inside() {
    let (ir, module, _) = read(
        "func.func @f(%n: index, %c: i1) {
           scf.forall (%i) in (%n) { scf.for %j = %n to %n step %n { scf.if %c { %e = tensor.empty() : tensor<1xi1> } } }
           return
         }",
    );
    let around: Vec<Region> =
        all::<tensor::EmptyOp>(&ir, module)[0].ancestors(&ir).map(|op| op.regions(&ir)[0]).collect();
    assert_eq!(enclosing_repetitive_region(&ir, around[0]), Some(around[1]));
    assert_eq!(enclosing_repetitive_region(&ir, around[2]), None);
    assert_eq!(parallel_region(&ir, around[0]), Some(around[2]));
    assert_eq!(parallel_region(&ir, around[3]), None);
}

#[test]
fn an_argument_that_is_not_accessed_is_still_read_through_any_result() {
    for (count, is_written_first) in [(2, true), (2, false), (70, true), (70, false)] {
        let types = vec!["tensor<i32>"; count].join(", ");
        let write = "%b = tensor.insert %y into %a[] : tensor<i32>".to_owned();
        let call = format!("%r:{count} = call @any(%a) : (tensor<i32>) -> ({types})");
        let [first, second] = if is_written_first { [write, call] } else { [call, write] };
        let (ir, module, options) = read(&format!(
            r#"func.func private @any(tensor<i32> {{bufferization.access = "none"}}) -> ({types})
            func.func @f(%x: i32, %y: i32) -> (i32, tensor<i32>) {{
              %a = tensor.from_elements %x : tensor<i32>
              {first}
              {second}
              %old = tensor.extract %r#{}[] : tensor<i32>
              return %old, %b : i32, tensor<i32>
            }}"#,
            count - 1
        ));
        let analysis = analyze(&ir, module, &options).unwrap();
        let written = all::<tensor::InsertOp>(&ir, module)[0].dest_use(&ir);
        let passed = all::<irdl_dialects::func::CallOp>(&ir, module)[0].arguments_uses(&ir).next().unwrap();
        let is_copied =
            !analysis.is_in_place(written) || (!is_written_first && !analysis.is_in_place(passed));
        assert!(is_copied, "{count} results, {is_written_first}");
    }
}
