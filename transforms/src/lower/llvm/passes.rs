//! `--lower-to-llvm`, and mlir-opt's passes that each convert some dialects.

use irdl_dialects::{arith, cf, complex, func, index, math, memref, ub, vector};
use irdl_ir::prelude::*;

use super::{Dialects, LlvmOptions, convert_to_llvm, lower_to_llvm};

/// Lowers a program on buffers, in any mix of the bundled dialects, to the `llvm` dialect.
#[irdl_pass(name = "lower-to-llvm", title = "LowerToLLVMPass")]
#[non_exhaustive]
pub struct LowerToLlvmPass;

impl Pass for LowerToLlvmPass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        lower_to_llvm(rewriter, op)
    }
}

/// Replaces each op that has a direct counterpart in `llvm`, and leaves loops, views and structured ops.
#[irdl_pass(name = "convert-to-llvm", title = "ConvertToLLVMPass")]
#[non_exhaustive]
pub struct ConvertToLlvmPass {
    /// The dialects to convert, if not all.
    pub filter_dialects: Vec<String>,
    /// Accepted for mlir-opt's sake. The patterns are always found through the ops.
    pub dynamic: bool,
    /// Accepted for mlir-opt's sake. Nothing is ever rolled back.
    #[irdl(default = true)]
    pub allow_pattern_rollback: bool,
}

impl Pass for ConvertToLlvmPass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        let names = self.filter_dialects.clone();
        let dialects = if names.is_empty() { Dialects::All } else { Dialects::Only(names) };
        convert_to_llvm(rewriter, op, &dialects, LlvmOptions::default())
    }
}

/// The options for the value of `index-bitwidth`, where 0 stands for the default.
fn with_index_width(width: u32) -> Result<LlvmOptions, Diagnostic> {
    match width {
        0 => Ok(LlvmOptions::default()),
        8..=64 => Ok(LlvmOptions { index_width: width, ..LlvmOptions::default() }),
        _ => {
            Err(Diagnostic::error("`index-bitwidth` must be from 8 to 64")
                .with_kind(DiagnosticKind::BadOption))
        }
    }
}

/// Declares the pass for one dialect. The closure gives the options of the conversion from those of the pass.
macro_rules! dialect_pass {
    ($(#[$meta:meta])* $pass:ident { $($fields:tt)* } converts $dialect:expr, with $options:expr) => {
        $(#[$meta])*
        #[non_exhaustive]
        pub struct $pass { $($fields)* }

        impl Pass for $pass {
            fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
                let options: fn(&Self) -> Result<LlvmOptions, Diagnostic> = $options;
                let dialects = Dialects::Only(vec![$dialect.definition().name.into()]);
                convert_to_llvm(rewriter, op, &dialects, options(self)?)
            }
        }
    };
}

dialect_pass! {
    /// Replaces the ops of `arith` with ops of `llvm`.
    #[irdl_pass(name = "convert-arith-to-llvm", title = "ArithToLLVMConversionPass")]
    ConvertArithToLlvmPass {
        /// The bits of an `index`, or 0 for 64.
        pub index_bitwidth: u32,
    }
    converts arith::ArithDialect, with |pass| with_index_width(pass.index_bitwidth)
}

dialect_pass! {
    /// Replaces the ops of `cf` with ops of `llvm`.
    #[irdl_pass(name = "convert-cf-to-llvm", title = "ConvertControlFlowToLLVMPass")]
    ConvertControlFlowToLlvmPass {
        /// The bits of an `index`, or 0 for 64.
        pub index_bitwidth: u32,
    }
    converts cf::ControlFlowDialect, with |pass| with_index_width(pass.index_bitwidth)
}

dialect_pass! {
    /// Replaces the ops of `complex` with ops of `llvm`.
    #[irdl_pass(name = "convert-complex-to-llvm", title = "ConvertComplexToLLVMPass")]
    ConvertComplexToLlvmPass {
        /// Accepted for mlir-opt's sake. Division always uses Smith's method.
        pub complex_range: Option<String>,
    }
    converts complex::ComplexDialect, with |_| Ok(LlvmOptions::default())
}

dialect_pass! {
    /// Replaces the ops of `func` with ops of `llvm`.
    #[irdl_pass(name = "convert-func-to-llvm", title = "ConvertFuncToLLVMPass")]
    ConvertFuncToLlvmPass {
        /// The bits of an `index`, or 0 for 64.
        pub index_bitwidth: u32,
        /// Pass each memref as one pointer, which needs a static shape and no layout.
        pub use_bare_ptr_memref_call_conv: bool,
    }
    converts func::FuncDialect, with |pass| {
        let passes_bare_pointers = pass.use_bare_ptr_memref_call_conv;
        Ok(LlvmOptions { passes_bare_pointers, ..with_index_width(pass.index_bitwidth)? })
    }
}

dialect_pass! {
    /// Replaces the ops of `index` with ops of `llvm`.
    #[irdl_pass(name = "convert-index-to-llvm", title = "ConvertIndexToLLVMPass")]
    ConvertIndexToLlvmPass {
        /// The bits of an `index`, or 0 for 64.
        pub index_bitwidth: u32,
    }
    converts index::IndexDialect, with |pass| with_index_width(pass.index_bitwidth)
}

dialect_pass! {
    /// Replaces the ops of `math` with ops of `llvm`.
    #[irdl_pass(name = "convert-math-to-llvm", title = "ConvertMathToLLVMPass")]
    ConvertMathToLlvmPass {
        /// Accepted for mlir-opt's sake. `log1p` is always the library's.
        pub approximate_log1p: bool,
    }
    converts math::MathDialect, with |_| Ok(LlvmOptions::default())
}

dialect_pass! {
    /// Replaces the ops of `ub` with ops of `llvm`.
    #[irdl_pass(name = "convert-ub-to-llvm", title = "UBToLLVMConversionPass")]
    ConvertUbToLlvmPass {
        /// The bits of an `index`, or 0 for 64.
        pub index_bitwidth: u32,
    }
    converts ub::UbDialect, with |pass| with_index_width(pass.index_bitwidth)
}

dialect_pass! {
    /// Replaces the ops of `vector` with ops of `llvm`.
    #[irdl_pass(name = "convert-vector-to-llvm", title = "ConvertVectorToLLVMPass")]
    ConvertVectorToLlvmPass {
        /// Accepted for mlir-opt's sake. Floats are always combined in their order.
        pub reassociate_fp_reductions: bool,
        /// Accepted for mlir-opt's sake. Masks always compare whole indices.
        pub force_32bit_vector_indices: bool,
        /// Accepted for mlir-opt's sake. There is one lowering.
        pub vector_contract_lowering: Option<String>,
        /// Accepted for mlir-opt's sake. There is one lowering.
        pub vector_transpose_lowering: Option<String>,
    }
    converts vector::VectorDialect, with |_| Ok(LlvmOptions::default())
}

dialect_pass! {
    /// Replaces the ops of `memref` with ops of `llvm`, but for the views that `--expand-strided-metadata` replaces.
    #[irdl_pass(name = "finalize-memref-to-llvm", title = "FinalizeMemRefToLLVMConversionPass")]
    FinalizeMemRefToLlvmPass {
        /// The bits of an `index`, or 0 for 64.
        pub index_bitwidth: u32,
        /// Allocate with `aligned_alloc`, and not with `malloc`.
        pub use_aligned_alloc: bool,
        /// Start the names of the functions that allocate and free with `_mlir_memref_to_llvm_`.
        pub use_generic_functions: bool,
    }
    converts memref::MemRefDialect, with |pass| Ok(LlvmOptions {
        uses_aligned_alloc: pass.use_aligned_alloc,
        uses_generic_functions: pass.use_generic_functions,
        ..with_index_width(pass.index_bitwidth)?
    })
}

/// Adds the passes of this module.
pub(crate) fn register(passes: &mut PassRegistry) {
    passes
        .add::<LowerToLlvmPass>()
        .add::<ConvertToLlvmPass>()
        .add::<ConvertArithToLlvmPass>()
        .add::<ConvertControlFlowToLlvmPass>()
        .add::<ConvertComplexToLlvmPass>()
        .add::<ConvertFuncToLlvmPass>()
        .add::<ConvertIndexToLlvmPass>()
        .add::<ConvertMathToLlvmPass>()
        .add::<ConvertUbToLlvmPass>()
        .add::<ConvertVectorToLlvmPass>()
        .add::<FinalizeMemRefToLlvmPass>();
}
