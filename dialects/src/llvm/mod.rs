//! LLVM's instructions, as far as lowering the other dialects needs them. Both back ends start from this dialect.

mod address;
mod aggregate;
mod arithmetic;
mod attributes;
mod branch;
mod cast;
mod constant;
#[cfg(feature = "execute")]
mod execute;
mod function;
mod global;
mod hints;
mod intrinsics;
mod layout;
mod memory;
mod syntax;
mod types;

pub use address::*;
pub use aggregate::*;
pub use arithmetic::*;
pub use attributes::*;
pub use branch::*;
pub use cast::*;
pub use constant::*;
#[cfg(feature = "execute")]
pub use execute::MEANINGS;
pub use function::*;
pub use global::*;
pub use intrinsics::*;
use irdl_ir::prelude::*;
pub use layout::*;
pub use memory::*;
pub use types::*;

/// LLVM's instructions and intrinsics. The ops and types that no lowering needs count as unregistered.
#[irdl_dialect(
    name = "llvm",
    partial,
    ops(
        AbsOp, AddressOfOp, AllocaOp, AssumeOp, AtomicRMWOp, BitcastOp, BranchOp, CallOp, CastOp, CompareExchangeOp,
        CompressStoreOp, CondBranchOp, ConstantOp, CopyOp, CountZerosOp, CtPopOp, ExpandLoadOp, ExtractElementOp,
        ExtractValueOp, ExtremeOp, FCmpOp, FNegOp, FilledOp, FloatBinaryOp, FloatExtremeOp, FloatOp, FloatTernaryOp,
        FloatUnaryOp, FreezeOp, FuncOp, GatherOp, GetElementPtrOp, GlobalOp, ICmpOp, InsertElementOp, InsertValueOp,
        IntegerOp, IntegerReductionOp, IsFPClassOp, LoadOp, MaskedLoadOp, MaskedReductionOp, MaskedStoreOp, MemsetOp,
        OrOp, OrderedReductionOp, PowIOp, PrefetchOp, ReturnOp, ScatterOp, SelectOp, ShuffleVectorOp, SincosOp,
        StackRestoreOp, StackSaveOp, StepVectorOp, StoreOp, SwitchOp, TrapOp, TruncOp, TruncatingOp, UnreachableOp,
        UnsignedCastOp, WithOverflowOp, WrappingOp
    ),
    types(ArrayType, FuncType, PointerType, StructType, VoidType),
    attributes(CallingConvention, FastMath, Linkage, TailCallKind),
    materialize_constant = ConstantOp::materialize
)]
pub struct LlvmDialect;
