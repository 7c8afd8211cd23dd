//! The updates of a `scf.forall` run one after another, so one that swaps two tensors needs a copy.

use irdl_dialects::memref::{AllocOp, CopyOp};
use irdl_transforms::bufferize::{Heuristic, one_shot_bufferize};

use super::*;

#[test]
fn the_second_source_is_saved_first_in_any_order_of_analysis() {
    let slices = "%p = tensor.extract_slice %a[0] [2] [1] : tensor<2xi32> to tensor<2xi32>
                  %q = tensor.extract_slice %b[0] [2] [1] : tensor<2xi32> to tensor<2xi32>";
    let modes = [(Heuristic::BottomUp, false), (Heuristic::TopDown, false), (Heuristic::BottomUp, true)];
    for (before, first, second) in [(slices, "%p", "%q"), ("", "%a", "%b")] {
        for (heuristic, copy_before_write) in modes {
            let (mut ir, module, mut options) = read(&format!(
                "func.func @f(%t: tensor<2xi32>, %u: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {{
                   %r:2 = scf.forall (%i) in (1) shared_outs(%a = %t, %b = %u) -> (tensor<2xi32>, tensor<2xi32>) {{
                     {before}
                     scf.forall.in_parallel {{
                       tensor.parallel_insert_slice {first} into %b[0] [2] [1] : tensor<2xi32> into tensor<2xi32>
                       tensor.parallel_insert_slice {second} into %a[0] [2] [1] : tensor<2xi32> into tensor<2xi32>
                     }}
                   }}
                   return %r#0, %r#1 : tensor<2xi32>, tensor<2xi32>
                 }}"
            ));
            (options.heuristic, options.copy_before_write) = (heuristic, copy_before_write);
            one_shot_bufferize(&mut Rewriter::new(&mut ir), module, &options).unwrap();
            let [.., first_update, last_update] = all::<CopyOp>(&ir, module)[..] else { panic!() };
            let saved = last_update.source(&ir).defined_by::<AllocOp>(&ir);
            assert!(
                saved.is_some_and(|saved| saved.is_before(&ir, *first_update)),
                "{}",
                module.to_text(&ir)
            );
        }
    }
}
