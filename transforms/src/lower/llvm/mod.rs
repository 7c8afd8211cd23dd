//! Lowers a program on buffers to the `llvm` dialect.
//!
//! It takes three steps:
//!
//! 1. Each op that implements [`LowerToLlvm`] replaces itself, with ops of `llvm` or of any bundled dialect.
//! 2. The other lowerings take the program down to branches, loads, stores and arithmetic: see `prepare`.
//! 3. A conversion replaces those with ops of `llvm`. It has one module for each dialect, and converts the functions
//!    in parallel.
//!
//! Types, memref descriptors and calls are laid out as MLIR lays them out: see `types` and `functions`.

mod arith;
mod branches;
mod builder;
mod c_interface;
mod complex;
mod convert;
mod functions;
mod leftovers;
mod math;
mod memref;
mod numbers;
mod passes;
mod prepare;
mod printing;
mod rows;
mod small_floats;
mod symbols;
mod terms;
mod types;
mod variables;
mod vector;

pub use builder::LlvmBuilder;
pub(crate) use convert::at_op;
pub use convert::{Dialects, convert_to_llvm};
pub use functions::EMIT_C_INTERFACE;
use irdl_ir::prelude::*;
#[cfg(feature = "native")]
pub(crate) use leftovers::has_tensors;
pub use passes::*;
pub use prepare::lower_to_loops;
#[cfg(feature = "native")]
pub(crate) use printing::is_printer;
pub use types::{AnyLowerTypeToLlvm, LowerTypeToLlvm};

/// An op that [`lower_to_llvm`] can lower. Functions, calls, returns and constants need no implementation.
#[irdl_interface]
pub trait LowerToLlvm {
    /// Replaces the op. New ops go before it, and may be of any dialect that can be lowered.
    fn lower_to_llvm(self, builder: &mut LlvmBuilder<'_, '_>) -> Verified;
}

/// The choices in which mlir-opt's passes can differ from their defaults.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LlvmOptions {
    /// The bits of an `index`.
    pub index_width: u32,
    /// Whether a function takes a memref as one pointer, which needs a static shape and no layout.
    pub passes_bare_pointers: bool,
    /// Whether buffers come from `aligned_alloc`, and not from `malloc`.
    pub uses_aligned_alloc: bool,
    /// Whether the names of those functions and of `free` start with `_mlir_memref_to_llvm_`.
    pub uses_generic_functions: bool,
}

impl Default for LlvmOptions {
    fn default() -> Self {
        Self {
            index_width: 64,
            passes_bare_pointers: false,
            uses_aligned_alloc: false,
            uses_generic_functions: false,
        }
    }
}

/// Replaces all ops in `module` with ops of the `llvm` dialect, or fails at one that cannot be lowered.
///
/// ```
/// use irdl_ir::prelude::*;
///
/// let mut ir = Ir::new(irdl_transforms::context());
/// let module = *ir.parse(
///     "func.func @clear(%all: memref<?xf32>, %zero: f32) {
///        linalg.fill ins(%zero : f32) outs(%all : memref<?xf32>)
///        return
///      }",
/// )?;
/// irdl_transforms::lower::llvm::lower_to_llvm(&mut Rewriter::new(&mut ir), module)?;
/// assert!(module.to_text(&ir).contains("llvm.store"));
/// # Ok::<(), Diagnostic>(())
/// ```
pub fn lower_to_llvm(rewriter: &mut Rewriter<'_>, module: Op) -> Verified {
    prepare::lower_to_branches(rewriter, module)?;
    convert_all(rewriter, module, LlvmOptions::default())?;
    printing::define_printers(rewriter, module)
}

/// Does what [`lower_to_llvm`] has left to do after [`lower_to_loops`], but only declares the functions that print.
pub fn lower_loops_to_llvm(rewriter: &mut Rewriter<'_>, module: Op, options: LlvmOptions) -> Verified {
    prepare::lower_loops_to_branches(rewriter, module)?;
    convert_all(rewriter, module, options)
}

fn convert_all(rewriter: &mut Rewriter<'_>, module: Op, options: LlvmOptions) -> Verified {
    convert_to_llvm(rewriter, module, &Dialects::All, options)?;
    leftovers::refuse_leftovers(rewriter, module)
}
