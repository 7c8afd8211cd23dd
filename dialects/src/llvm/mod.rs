//! The few members of the `llvm` dialect that stencil kernels use to report to their host.

#[cfg(feature = "execute")]
mod execute;
mod memory;

#[cfg(feature = "execute")]
pub use execute::MEANINGS;
use irdl_ir::prelude::*;
pub use memory::*;

/// Pointers, and reading and writing through them. All other `llvm` ops and types count as unregistered.
#[irdl_dialect(name = "llvm", partial, ops(LoadOp, StoreOp), types(PointerType))]
pub struct LlvmDialect;

/// An untyped address: `!llvm.ptr`, or `!llvm.ptr<1>` in another address space.
#[irdl_type(name = "llvm.ptr")]
pub struct PointerType {
    /// The memory that the address is in.
    #[irdl(default = 0)]
    address_space: NonNegative<i64>,
}
