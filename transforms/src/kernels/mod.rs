//! `--optimize-kernels`, which turns structured ops on memrefs into fast loops on vectors.
//!
//! An element of a result depends on the order of the reduction loops, and on nothing else. So the new loops run the
//! parallel loops in any order, side by side in the lanes of a vector and on several threads, while each element goes
//! through its reduction exactly as before. Results keep their bits.
//!
//! | step | file |
//! |---|---|
//! | An op is described by the sizes of its loops, and by how far each loop moves in each operand. | `nest` |
//! | A model of the machine picks the loops that go into vectors and registers. | `plan`, `estimate` |
//! | The op moves to a function, which all ops like it share. | `outline` |
//! | A test is put in for overlaps that cannot be ruled out beforehand. | `guard` |
//! | The loops over the tiles are made, and in them the code of one tile. | `tasks`, `schedule`, `tile`, `payload` |

mod buffers;
mod estimate;
mod guard;
mod nest;
mod numbers;
mod outline;
mod payload;
mod plan;
mod schedule;
mod tasks;
mod tile;

use irdl_dialects::linalg::AnyStructured;
use irdl_ir::prelude::*;

use self::buffers::Operands;
use self::guard::Overlaps;
use self::nest::Nest;
use self::outline::Library;
use self::plan::Plan;
use crate::buffer_flow::ViewFlow;

/// The unit attribute on an `scf.parallel` that has enough work for several threads.
pub const THREADS: &str = "irdl.threads";

/// Replaces structured ops on memrefs with loops that are tiled and vectorized, and give the same bits.
#[irdl_pass(name = "optimize-kernels")]
#[non_exhaustive]
pub struct OptimizeKernelsPass;

impl Pass for OptimizeKernelsPass {
    fn run(&self, root: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        optimize_kernels(rewriter, root);
        Ok(())
    }
}

/// Does what [`OptimizeKernelsPass`] does. The ops that it does not take stay as they are.
pub fn optimize_kernels(rewriter: &mut Rewriter<'_>, root: Op) {
    let nests: Vec<Nest> =
        root.walk::<AnyStructured>(rewriter).filter_map(|op| Nest::of(rewriter, op)).collect();
    if nests.is_empty() {
        return;
    }
    let origins = ViewFlow::new(rewriter, root).origins();
    let judge = |nest: Nest| Some((nest.op, Overlaps::of(rewriter, &nest, &origins)?));
    let kernels: Vec<_> = nests.into_iter().filter_map(judge).collect();
    let mut library = Library::new(root);
    for (op, overlaps) in kernels {
        if let Some(op) = library.outline(rewriter, op, &overlaps) {
            generate(rewriter, op, &overlaps);
        }
    }
}

fn generate(rewriter: &mut Rewriter<'_>, op: AnyStructured, overlaps: &Overlaps) {
    let nest = Nest::of(rewriter, op).expect("a copy of an op has the same nest");
    let plan = Plan::best(rewriter, &nest);
    rewriter.position_before(op);
    let operands = Operands::new(rewriter, &nest);
    guard::replace(rewriter, &nest, &operands, overlaps, |rewriter| {
        schedule::emit(rewriter, &nest, &plan, &operands);
    });
}
