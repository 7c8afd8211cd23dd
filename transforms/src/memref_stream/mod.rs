//! The passes that take a kernel from `linalg` through `memref_stream` to loops. `docs/streams.md` follows one.
//!
//! ```
//! use irdl_dialects::scf::ForOp;
//! use irdl_ir::prelude::*;
//! use irdl_transforms::memref_stream::ConvertMemRefStreamToLoopsPass;
//!
//! let mut ir = Ir::new(irdl_transforms::context());
//! let module = ir.parse(
//!     "func.func @clear(%buffer: memref<4xf32>, %zero: f32) {
//!        memref_stream.fill %buffer with %zero : memref<4xf32>
//!        return
//!      }",
//! )?;
//! ConvertMemRefStreamToLoopsPass::default().run(*module, &mut Rewriter::new(&mut ir), &mut PassState::new())?;
//! assert_eq!(module.walk::<ForOp>(&ir).count(), 1);
//! # Ok::<(), Diagnostic>(())
//! ```

mod aliasing;
mod coverage;
mod fill;
mod fold_fill;
mod from_linalg;
mod to_loops;
mod unnest;

pub use fill::{MemRefStreamGeneralizeFillPass, MemRefStreamInferFillPass};
pub use fold_fill::{MemRefStreamFoldFillPass, fold_fills_in_module};
pub use from_linalg::ConvertLinalgToMemRefStreamPass;
use irdl_ir::prelude::*;
pub use to_loops::ConvertMemRefStreamToLoopsPass;
pub use unnest::MemRefStreamUnnestOutParametersPass;

/// Converts each `V` in `root`, the inner ones first. An error becomes one at the op that was refused.
fn convert_each<V: OpView + Into<Op>>(
    root: Op,
    rewriter: &mut Rewriter<'_>,
    convert: impl Fn(V, &mut Rewriter<'_>) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    for view in root.walk_post_order::<V>(rewriter).collect::<Vec<_>>() {
        let op: Op = view.into();
        let name = op.definition(rewriter).name;
        let location = op.location(rewriter);
        rewriter.position_before(op);
        convert(view, rewriter).map_err(|error| error.prefixed(&format!("'{name}' op ")).or_at(location))?;
    }
    Ok(())
}

fn erase_dead_ops(root: Op, rewriter: &mut Rewriter<'_>) -> Result<(), Diagnostic> {
    PatternSet::new().apply(root, rewriter).map(drop)
}
