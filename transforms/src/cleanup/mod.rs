//! General passes that tidy the IR of any dialect.
//!
//! ```
//! use irdl_dialects::func::FuncOp;
//! use irdl_ir::prelude::*;
//! use irdl_transforms::cleanup::SymbolDcePass;
//!
//! let mut ir = Ir::new(irdl_transforms::context());
//! let module = ir.parse(
//!     "func.func private @unused()
//!      func.func @main() { return }",
//! )?;
//! SymbolDcePass::default().run(*module, &mut Rewriter::new(&mut ir), &mut PassState::new())?;
//! assert_eq!(module.walk::<FuncOp>(&ir).count(), 1);
//! # Ok::<(), Diagnostic>(())
//! ```

mod canonicalize;
mod casts;
mod cse;
mod known_ops;
mod selection;
mod signature;
mod symbol_dce;
mod tensor_uses;

pub use canonicalize::CanonicalizePass;
pub use casts::ReconcileUnrealizedCastsPass;
pub use cse::CsePass;
pub use symbol_dce::SymbolDcePass;
