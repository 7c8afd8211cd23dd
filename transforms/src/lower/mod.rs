//! Lowerings: each replaces the ops of one dialect with ops that are closer to the machine.
//!
//! In this order they take a program on buffers down to loads, stores, arithmetic and branches:
//!
//! ```
//! use irdl_ir::prelude::*;
//! use irdl_transforms::lower::{self, LoopKind};
//!
//! let mut ir = Ir::new(irdl_transforms::context());
//! let module = *ir.parse(
//!     "func.func @clear(%all: memref<?xf32>, %zero: f32) {
//!        linalg.fill ins(%zero : f32) outs(%all : memref<?xf32>)
//!        return
//!      }",
//! )?;
//! let rewriter = &mut Rewriter::new(&mut ir);
//! lower::convert_linalg_to_loops(rewriter, module, LoopKind::Sequential);
//! lower::expand_strided_metadata(rewriter, module);
//! lower::lower_affine(rewriter, module)?;
//! lower::convert_scf_to_cf(rewriter, module)?;
//! assert!(module.to_text(&ir).contains("cf.cond_br"));
//! # Ok::<(), Diagnostic>(())
//! ```

mod affine;
mod linalg;
#[cfg(feature = "llvm")]
pub mod llvm;
mod memref;
mod nest;
mod passes;
mod ranges;
mod scf;
#[cfg(feature = "llvm")]
mod softmax;
#[cfg(feature = "llvm")]
mod streams;

pub use affine::{expand_affine_expr, expand_affine_map, lower_affine};
pub use linalg::{LoopKind, convert_linalg_to_loops, generalize, generalize_named_ops, structured_to_loops};
pub use memref::expand_strided_metadata;
pub use passes::*;
pub use scf::{convert_forall_to_for, convert_scf_to_cf, forall_to_for, parallel_to_for};
