//! Tiling, which computes an op piece by piece, and fusion, which computes several ops in the same loops.
//!
//! [`Tiling`] knows ops only through the [`Tileable`] interface, which [`attach_models`] implements for the bundled ones.
//!
//! ```
//! use irdl_ir::prelude::*;
//! use irdl_transforms::tiling::{AnyTileable, Tiling};
//!
//! let mut ir = Ir::new(irdl_transforms::context());
//! let module = ir.parse(
//!     "func.func @clear(%all: memref<64x64xf32>, %zero: f32) {
//!        linalg.fill ins(%zero : f32) outs(%all : memref<64x64xf32>)
//!        return
//!      }",
//! )?;
//! let fill: AnyTileable = module.walk(&ir).next().unwrap();
//! let tiled = Tiling::new([8_i64, 16]).apply(&mut Rewriter::new(&mut ir), fill)?;
//! assert_eq!(tiled.loops.len(), 2);
//! assert!(tiled.op.to_text(&ir).contains("memref<8x16xf32"));
//! # Ok::<(), Diagnostic>(())
//! ```

pub(crate) mod elementwise;
mod fuse;
mod indices;
mod interface;
mod loops;
mod models;
mod tile;

pub use elementwise::{LinalgFuseElementwiseOpsPass, fuse_elementwise_ops};
pub use indices::{size_of, sizes_of};
pub use interface::{AnyTileable, Part, Reordering, Span, Tileable, copy_onto};
pub use models::{Bundled, attach_models};
pub use tile::{LoopStyle, Producers, Tiled, Tiling};
