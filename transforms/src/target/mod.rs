//! The back ends, which start from the `llvm` dialect: LLVM's own text, object files, and code that runs in this process.
//!
//! ```
//! use irdl_ir::prelude::*;
//! use irdl_transforms::{lower::llvm::lower_to_llvm, target};
//!
//! let mut ir = Ir::new(irdl_transforms::context());
//! let module = *ir.parse("func.func @same(%x: i32) -> i32 { return %x : i32 }")?;
//! lower_to_llvm(&mut Rewriter::new(&mut ir), module)?;
//! assert!(target::to_llvm_ir(&ir, module)?.contains("define i32 @same"));
//! # Ok::<(), Diagnostic>(())
//! ```

/// Evaluates the first arm whose kind of op `$op` is, with the op under that type, or else the last arm.
macro_rules! match_op {
    ($op:expr, $ir:expr, { _ => $otherwise:expr $(,)? }) => { $otherwise };
    ($op:expr, $ir:expr, { $name:tt: $kind:ty => $value:expr, $($rest:tt)+ }) => {
        if let Some($name) = $op.cast::<$kind>($ir) { $value } else { match_op!($op, $ir, { $($rest)+ }) }
    };
}

mod constant;
#[cfg(feature = "native")]
mod cranelift;
mod llvm_ir;
#[cfg(feature = "native")]
pub mod native;

#[cfg(feature = "native")]
pub use cranelift::to_object;
use irdl_dialects::llvm::{FuncOp, GlobalOp, LlvmDialect};
use irdl_ir::OutputFormat;
use irdl_ir::prelude::*;
pub use llvm_ir::to_llvm_ir;

/// Gives a tool the values of `--emit`.
pub(crate) fn add_output_formats(passes: &mut PassRegistry) {
    passes.add_output_format(OutputFormat::text("llvm", "LLVM IR", |ir, module| {
        Ok(to_llvm_ir(ir, module)?.into_bytes())
    }));
    #[cfg(feature = "native")]
    passes.add_output_format(OutputFormat::binary("object", "an object file for this machine", to_object));
}

/// The members of a module that a back end can translate.
struct Members {
    functions: Vec<FuncOp>,
    globals: Vec<GlobalOp>,
}

impl Members {
    fn of(ir: &Ir, module: Op) -> Result<Self, Diagnostic> {
        let mut members = Self { functions: Vec::new(), globals: Vec::new() };
        for op in module.regions(ir).iter().flat_map(|region| region.ops(ir)) {
            match_op!(op, ir, {
                function: FuncOp => members.functions.push(function),
                global: GlobalOp => members.globals.push(global),
                _ => return Err(untranslatable(ir, op)),
            });
            if op
                .symbol_name(ir)
                .is_some_and(|name| name.as_bytes(ir).is_empty() || name.as_bytes(ir).contains(&0))
            {
                return Err(
                    op.error(ir, "has a name that is empty or has a zero byte, which no linker takes")
                );
            }
        }
        Ok(members)
    }
}

/// The error for an op that no back end knows, or that stands where it cannot.
fn untranslatable(ir: &Ir, op: Op) -> Diagnostic {
    let error = |message| op.error(ir, message).with_kind(DiagnosticKind::IllegalOp);
    if op.has_trait::<SymbolTable>(ir) {
        error("cannot be translated inside another module").help("move its functions to the outer one")
    } else if op.dialect(ir) != LlvmDialect.definition().name {
        error("is not of the `llvm` dialect, so it cannot be translated").help("run `--lower-to-llvm` first")
    } else if op.is_registered(ir) {
        error("cannot be translated here").help("move it into a function")
    } else {
        error("is none of the `llvm` ops that irdl translates")
            .help("`mlir-translate --mlir-to-llvmir` knows all")
    }
}

/// Puts an error that has no location at `op`.
fn at_op(ir: &Ir, op: impl Into<Op>, error: Diagnostic) -> Diagnostic {
    let op = op.into();
    crate::lower::llvm::at_op(error, op.name(ir), op.location(ir))
}
