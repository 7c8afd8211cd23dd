//! The region that bounds the life of stack buffers.

use irdl_ir::prelude::*;

use super::canonicalize;

/// Runs its region once, and then frees the `alloca`s in it.
#[irdl_op(name = "memref.alloca_scope", traits(AllocationScope, RecursiveEffects), implements(RegionBranch),
    canonicalize(canonicalize::inline_scope),
    format(" " (" " "->" enclosed-types($results)^)? $body_region attr-dict))]
pub struct AllocaScopeOp {
    /// What the region returns.
    results: Vec<Res<AnyType>>,
    /// The ops to run.
    body_region: Region<SingleBlock, NoArguments, ImplicitTerminator<AllocaScopeReturnOp>>,
}

impl AllocaScopeOp {
    /// The op that ends the region.
    pub fn terminator(self, ir: &Ir) -> Option<AllocaScopeReturnOp> {
        self.body_region(ir).entry(ir)?.last_op(ir)?.cast(ir)
    }
}

impl RegionBranch for AllocaScopeOp {
    fn flows(self, ir: &Ir) -> Vec<Flow> {
        let body = Some(self.body_region(ir));
        let entry = Flow { from: None, to: body, sources: self.operand_uses(ir), targets: List::new() };
        let exit = self.terminator(ir).map(|terminator| Flow {
            from: body,
            to: None,
            sources: terminator.results_uses(ir),
            targets: self.results(ir),
        });
        std::iter::once(entry).chain(exit).collect()
    }

    fn repeats(self, _: &Ir, _: Region) -> bool {
        false
    }
}

/// Ends an `alloca_scope`.
#[irdl_op(name = "memref.alloca_scope.return", traits(Pure, Terminator, HasParent<AllocaScopeOp>), format(
    attr-dict ($results^ ":" type($results))?))]
pub struct AllocaScopeReturnOp {
    /// The scope's results.
    results: Vec<Operand<AnyType>>,
}
