//! `--bufferize-pipeline`, which takes a tensor program to finished memref code.
//!
//! Most savings are made on tensors, by the rewrites in `tensors`. Each keeps the tensors' values, and One-Shot
//! Bufferize still guards every write afterwards, so a poor guess costs a copy and never a result. That argument
//! needs tensors to be plain values, so the rewrites leave alone those that are [exposed](Exposure) as memory.
//! The rest of the savings are made on buffers, by the rewrites in `buffers`.

mod boundary;
mod buffers;
mod frees;
mod profile;
mod sizes;
mod temporaries;
mod tensors;

use irdl_ir::prelude::*;
#[cfg(feature = "explain")]
pub(crate) use {
    buffers::packing::{Item, pack},
    profile::static_bytes,
    sizes::{Formula, Greatest, Quantity, Sizes},
};

use self::frees::free_buffers;
use crate::buffer_flow::Escapes;
use crate::bufferize::{self, Exposure, LayoutChoice, Options};
use crate::cleanup::{CanonicalizePass, CsePass};
use crate::dealloc::ExpandReallocPass;
use crate::placement::{drop_equivalent_buffer_results, hoist_from_loops};

/// Turns a tensor program into memref code that frees every buffer, with little memory and few copies.
#[irdl_pass(name = "bufferize-pipeline")]
#[non_exhaustive]
pub struct BufferizePipelinePass {
    /// Pack each function's temporaries into one arena.
    pub plan_memory: bool,
    /// Repeat no op to lower the peak: cut none into bands, and compute no result twice.
    pub no_repeats: bool,
}

impl Pass for BufferizePipelinePass {
    fn run(&self, root: Op, rewriter: &mut Rewriter<'_>, state: &mut PassState) -> Result<(), Diagnostic> {
        bufferize::lower_ops_without_models(rewriter, root);
        let mut exposure = Exposure::of(rewriter, root);
        let is_converted = |ir: &Ir, op: Op| !bufferize::chooses_whole_tensor(ir, op);
        bufferize::convert_elementwise_ops(rewriter, root, is_converted, &exposure);
        if exposure.is_empty() {
            CanonicalizePass::default().run(root, rewriter, state)?;
        } else {
            exposure = Exposure::of(rewriter, root);
            // Canonicalization takes tensors for plain values, and so drops copies and puts off reads.
            for function in functions(rewriter, root) {
                if function.is_alive(rewriter) && !exposure.is_touched_by(rewriter, *function) {
                    CanonicalizePass::default().run(*function, rewriter, state)?;
                }
            }
        }
        boundary::protect_public_arguments(rewriter, root);
        for function in functions(rewriter, root) {
            tensors::prepare(rewriter, function, &exposure, !self.no_repeats);
        }

        bufferize::lower_function_values(rewriter, root);
        bufferize::one_shot_bufferize(rewriter, root, &options())?;
        // A part that was computed in its place is copied onto itself, which shows once equal views are one.
        CanonicalizePass::default().run(root, rewriter, state)?;
        let revision = rewriter.revision();
        state.invalidate_analyses();
        CsePass.run(root, rewriter, state)?;
        if rewriter.revision() != revision {
            CanonicalizePass::default().run(root, rewriter, state)?;
        }
        let clean_revision = rewriter.revision();
        drop_equivalent_buffer_results(rewriter, root);
        let mut escapes = Escapes::new(rewriter, root);
        for function in functions(rewriter, root) {
            buffers::take_over_dead_sources(rewriter, function, &escapes);
            buffers::swap_carried_buffers(rewriter, function, &escapes);
        }
        ExpandReallocPass { emit_deallocs: false }.run(root, rewriter, state)?;
        let is_clean = rewriter.revision() == clean_revision;

        for (function, temporaries) in free_buffers(root, rewriter, state, &mut escapes, is_clean)? {
            if self.plan_memory {
                buffers::lend_results(rewriter, function, &escapes);
                buffers::plan_arenas(rewriter, function, &escapes)
                    .into_iter()
                    .for_each(|remark| state.report(remark));
            } else {
                buffers::reuse_dead_buffers(rewriter, function, temporaries);
            }
            hoist_from_loops(rewriter, *function, &escapes);
        }
        Ok(())
    }
}

fn options() -> Options {
    let mut options = Options {
        precise: true,
        bufferize_function_boundaries: true,
        allow_return_allocs_from_loops: true,
        ..Options::default()
    };
    options.set_function_boundary_layout(LayoutChoice::IdentityLayoutMap);
    options
}

fn functions(ir: &Ir, root: Op) -> Vec<AnyFunctionLike> {
    root.walk(ir).collect()
}

/// The blocks of a function whose ops run in order, outer and dominating ones first.
fn blocks_of(ir: &Ir, function: AnyFunctionLike) -> Vec<Block> {
    let mut blocks = function.function_body(ir).reverse_post_order(ir);
    let mut visited = 0;
    while let Some(&block) = blocks.get(visited) {
        let holders = block.ops(ir).filter(|op| !op.regions(ir).is_empty() && op.is::<AnyRegionBranch>(ir));
        blocks.extend(holders.flat_map(|op| op.regions(ir)).flat_map(|region| region.reverse_post_order(ir)));
        visited += 1;
    }
    blocks
}
