//! One-Shot Bufferize: turns ops on tensors into ops on buffers, with as few copies as it can.
//!
//! [`one_shot_bufferize`] runs three steps, each of which can be used alone:
//!
//! 1. [`analyze`] decides which operands are in place.
//! 2. [`insert_tensor_copies`] gives each of the others a `bufferization.alloc_tensor`.
//! 3. [`bufferize`] rewrites each op, with no regard to conflicts.
//!
//! All three know ops only through the [`Bufferizable`] interface. [`attach_models`] implements it for the
//! bundled dialects.
//!
//! ```
//! use irdl_ir::prelude::*;
//! use irdl_transforms::bufferize::{Options, one_shot_bufferize};
//!
//! let mut ir = Ir::new(irdl_transforms::context());
//! let module = ir.parse(
//!     "func.func @set(%all: tensor<4xf32>, %one: f32, %at: index) -> tensor<4xf32> {
//!        %new = tensor.insert %one into %all[%at] : tensor<4xf32>
//!        return %new : tensor<4xf32>
//!      }",
//! )?;
//! let mut options = Options::default();
//! options.bufferize_function_boundaries = true;
//! let statistics = one_shot_bufferize(&mut Rewriter::new(&mut ir), module, &options)?;
//! assert_eq!(statistics.copies, 0);
//! # Ok::<(), Diagnostic>(())
//! ```

mod analysis;
mod by_function;
mod copies;
mod elementwise;
mod empty;
mod exposure;
mod interface;
mod layout;
mod lower;
mod models;
mod options;
mod pass;
mod rewrite;

pub use analysis::*;
pub use copies::{allocate_tensor_like, dynamic_sizes, insert_tensor_copies};
pub use elementwise::ConvertElementwiseToLinalgPass;
#[cfg(feature = "pipeline")]
pub(crate) use elementwise::convert_elementwise_ops;
pub use empty::*;
#[cfg(feature = "pipeline")]
pub(crate) use exposure::Exposure;
pub use interface::*;
use irdl_ir::prelude::*;
#[cfg(feature = "pipeline")]
pub(crate) use layout::strided_type;
pub use layout::{dynamic_layout_type, identity_layout_type};
#[cfg(feature = "pipeline")]
pub(crate) use lower::chooses_whole_tensor;
pub use lower::{lower_function_values, lower_ops_without_models};
pub use models::attach_models;
pub use options::*;
pub use pass::OneShotBufferizePass;
pub use rewrite::*;

/// What one run decided and made.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Statistics {
    /// The tensor operands that use their own buffer.
    pub in_place: usize,
    /// The tensor operands that do not.
    pub out_of_place: usize,
    /// The buffers that were allocated.
    pub allocations: usize,
    /// The copies from one buffer to another.
    pub copies: usize,
}

impl std::ops::AddAssign for Statistics {
    fn add_assign(&mut self, other: Self) {
        self.in_place += other.in_place;
        self.out_of_place += other.out_of_place;
        self.allocations += other.allocations;
        self.copies += other.copies;
    }
}

/// Analyses and bufferizes `root` and all that it holds, which must be valid.
///
/// Functions may be done side by side, so models and hooks keep to what [`Rewriter::for_each_isolated`] allows.
/// Only the model of a [`ConstantLike`] op may do more, such as call [`BufferRewriter::global_for`].
pub fn one_shot_bufferize(
    rewriter: &mut Rewriter<'_>,
    root: impl Into<Op>,
    options: &Options,
) -> Result<Statistics, Diagnostic> {
    let root = root.into();
    if options.bufferize_function_boundaries
        && root.has_trait::<SymbolTable>(rewriter)
        && let Some(outcome) = by_function::bufferize_by_function(rewriter, root, options)
    {
        return outcome;
    }
    let analysis = analyze(rewriter, root, options)?;
    let (in_place, out_of_place) = analysis.decision_counts();
    insert_tensor_copies(rewriter, root, analysis)?;
    Ok(Statistics { in_place, out_of_place, ..bufferize(rewriter, root, options)? })
}

/// Puts a model's error at its op, unless it says where it belongs.
fn blame(ir: &Ir, op: Op, error: Diagnostic) -> Diagnostic {
    if error.location() != Location::UNKNOWN || !op.is_alive(ir) {
        return error;
    }
    error.prefixed(&format!("'{}' op cannot be bufferized: ", op.name(ir))).at(op.location(ir))
}
