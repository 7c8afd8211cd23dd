//! General passes that tidy the IR of any dialect.

mod canonicalize;
mod casts;
mod cse;
mod signature;
mod symbol_dce;

pub use canonicalize::Canonicalize;
pub use casts::ReconcileUnrealizedCasts;
pub use cse::Cse;
pub use symbol_dce::SymbolDce;
