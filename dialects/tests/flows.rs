//! The ops that say by themselves whether a region repeats agree with their flows.

use irdl_ir::prelude::*;

#[test]
fn a_region_repeats_just_if_flows_lead_back_to_it() {
    let files = [
        include_str!("files/affine/ops.mlir"),
        include_str!("files/memref/ops.mlir"),
        include_str!("files/scf/ops.mlir"),
    ];
    let mut kinds = std::collections::BTreeSet::new();
    for text in files.iter().flat_map(|file| file.split("// -----")) {
        let mut context = Context::new();
        irdl_dialects::add_dialects(&mut context);
        let mut ir = Ir::new(context);
        let module = ir.parse(text).unwrap();
        for op in module.walk::<AnyRegionBranch>(&ir) {
            kinds.insert(op.name(&ir).to_owned());
            for &region in op.regions(&ir) {
                assert_eq!(op.repeats(&ir, region), op.reaches(&ir, region, region), "{}", op.name(&ir));
            }
        }
    }
    assert_eq!(kinds.len(), 13, "{kinds:?}");
}
