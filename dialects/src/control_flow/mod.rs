//! Structured control flow: what the loops and conditionals of `scf` and `affine` have in common.

pub(crate) mod flow;
pub(crate) mod rewrite;
pub(crate) mod syntax;

use irdl_ir::prelude::*;

/// The block of a region that is declared to have exactly one.
pub(crate) fn only_block(region: Region, ir: &Ir) -> Block {
    region.entry(ir).expect("the region is declared to have a block")
}

/// The terminator of a region that is declared to have one block, which ends with a `T`.
pub(crate) fn terminator<T: OpView>(region: Region, ir: &Ir) -> T {
    let last = only_block(region, ir).last_op(ir);
    last.and_then(|last| last.cast(ir)).expect("the region is declared to end with this terminator")
}

/// The methods of a loop whose `region` is one block, which ends with a `$terminator`.
macro_rules! body_methods {
    ($terminator:ty) => {
        /// The body's only block.
        pub fn body_block(self, ir: &Ir) -> Block {
            $crate::control_flow::only_block(self.region(ir), ir)
        }

        /// The op that ends the body.
        pub fn terminator(self, ir: &Ir) -> $terminator {
            $crate::control_flow::terminator(self.region(ir), ir)
        }
    };
}
pub(crate) use body_methods;

/// The argument types of a loop's body: an `index` for each of `rank` dimensions, and then `carried`.
pub(crate) fn body_types(rank: usize, carried: &[Type]) -> List<Type> {
    std::iter::repeat_n(Type::INDEX, rank).chain(carried.iter().copied()).collect()
}

/// Checks the types of a region's arguments.
pub(crate) fn verify_arguments(ir: &Ir, region: Region, expected: &[Type]) -> Verified {
    let actual = region.argument_types(ir);
    ensure!(
        *actual == *expected,
        "needs a body that takes {}, but it takes {}",
        display_types(ir, expected),
        display_types(ir, &actual)
    );
    Ok(())
}

/// Checks that a loop has a result like each of its initial values.
pub(crate) fn verify_results(ir: &Ir, inits: Uses) -> Verified {
    let results: List<Type> = inits.op().result_types(ir).collect();
    let inits = inits.types(ir);
    ensure!(
        inits == results,
        "starts from {}, but its results are {}",
        display_types(ir, &inits),
        display_types(ir, &results)
    );
    Ok(())
}
