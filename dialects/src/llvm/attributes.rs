//! The flags and the keywords that ops carry.

use irdl_ir::prelude::*;

/// What an op on floats may assume, or do differently.
#[irdl_attr(name = "llvm.fastmath", flags)]
pub enum FastMath {
    None = 0,
    Nnan = 1 << 0,
    Ninf = 1 << 1,
    Nsz = 1 << 2,
    Arcp = 1 << 3,
    Contract = 1 << 4,
    Afn = 1 << 5,
    Reassoc = 1 << 6,
    Fast = 0x7f,
}

/// The flags of an op on floats.
#[irdl_fields]
pub(super) struct FastMathFields {
    /// What the op may assume, or do differently.
    #[irdl(name = "fastmathFlags", default = FastMath::NONE)]
    fastmath: Prop<FastMath>,
}

/// The promises that a result does not wrap, as a signed or as an unsigned number.
#[irdl_attr(integer = i32, flags)]
pub enum Overflow {
    None = 0,
    Nsw = 1 << 0,
    Nuw = 1 << 1,
}

/// The promises that computing an address does not wrap, or does not leave the allocation.
#[irdl_attr(integer = i32, flags, separator = "|")]
pub enum NoWrap {
    None = 0,
    InboundsFlag = 1 << 0,
    Nusw = 1 << 1,
    Nuw = 1 << 2,
    Inbounds = 0b11,
}

/// How two integers or two pointers are compared.
#[irdl_attr(integer = i64)]
pub enum ICmpPredicate {
    Eq,
    Ne,
    Slt,
    Sle,
    Sgt,
    Sge,
    Ult,
    Ule,
    Ugt,
    Uge,
}

/// How two floats are compared. One that starts with `u` also holds if either is a NaN.
#[irdl_attr(integer = i64)]
pub enum FCmpPredicate {
    #[irdl(keyword = "_false")]
    AlwaysFalse,
    Oeq,
    Ogt,
    Oge,
    Olt,
    Ole,
    One,
    Ord,
    Ueq,
    Ugt,
    Uge,
    Ult,
    Ule,
    Une,
    Uno,
    #[irdl(keyword = "_true")]
    AlwaysTrue,
}

/// How an access is ordered against those of other threads, as in LLVM's memory model.
#[irdl_attr(integer = i64)]
pub enum AtomicOrdering {
    NotAtomic = 0,
    Unordered = 1,
    Monotonic = 2,
    Acquire = 4,
    Release = 5,
    AcqRel = 6,
    SeqCst = 7,
}

/// How `llvm.atomicrmw` combines the value in memory with its operand.
#[irdl_attr(integer = i64)]
pub enum AtomicOperation {
    Xchg,
    Add,
    Sub,
    #[irdl(keyword = "_and")]
    And,
    Nand,
    #[irdl(keyword = "_or")]
    Or,
    #[irdl(keyword = "_xor")]
    Xor,
    Max,
    Min,
    Umax,
    Umin,
    Fadd,
    Fsub,
    Fmax,
    Fmin,
    UincWrap,
    UdecWrap,
    UsubCond,
    UsubSat,
    Fmaximum,
    Fminimum,
}

/// Which object files see a symbol, and what happens if several define it.
#[irdl_attr(name = "llvm.linkage")]
pub enum Linkage {
    External,
    AvailableExternally,
    Linkonce,
    LinkonceOdr,
    Weak,
    WeakOdr,
    Appending,
    Internal,
    Private,
    ExternWeak,
    Common,
}

/// Whether a shared library exports a symbol.
#[irdl_attr(integer = i64)]
pub enum LinkerVisibility {
    Default,
    Hidden,
    Protected,
}

/// Where the address of a symbol does not matter, so that equal symbols may be merged.
#[irdl_attr(integer = i64)]
pub enum UnnamedAddress {
    None,
    LocalUnnamedAddr,
    UnnamedAddr,
}

/// Whether a call may, must or must not reuse its caller's frame.
#[irdl_attr(name = "llvm.tailcallkind")]
pub enum TailCallKind {
    None,
    Tail,
    Musttail,
    Notail,
}

/// How a function gets its arguments. `ccc` is the way of C.
#[irdl_attr(name = "llvm.cconv")]
pub enum CallingConvention {
    Ccc,
    Fastcc,
    Coldcc,
    #[irdl(keyword = "cc_10")]
    Cc10,
    #[irdl(keyword = "cc_11")]
    Cc11,
    Anyregcc,
    PreserveMostcc,
    PreserveAllcc,
    Swiftcc,
    CxxFastTlscc,
    Tailcc,
    CfguardCheckcc,
    Swifttailcc,
    #[irdl(keyword = "x86_stdcallcc")]
    X86Stdcallcc,
    #[irdl(keyword = "x86_fastcallcc")]
    X86Fastcallcc,
    ArmApcscc,
    ArmAapcscc,
    ArmAapcsVfpcc,
    #[irdl(keyword = "msp430_intrcc")]
    Msp430Intrcc,
    #[irdl(keyword = "x86_thiscallcc")]
    X86Thiscallcc,
    PtxKernelcc,
    PtxDevicecc,
    SpirFunccc,
    SpirKernelcc,
    IntelOclBicc,
    #[irdl(keyword = "x86_64_sysvcc")]
    X8664Sysvcc,
    #[irdl(keyword = "win64cc")]
    Win64cc,
    #[irdl(keyword = "x86_vectorcallcc")]
    X86Vectorcallcc,
    Hhvmcc,
    HhvmCcc,
    #[irdl(keyword = "x86_intrcc")]
    X86Intrcc,
    AvrIntrcc,
    AvrBuiltincc,
    AmdgpuVscc,
    AmdgpuGscc,
    AmdgpuCscc,
    AmdgpuKernelcc,
    #[irdl(keyword = "x86_regcallcc")]
    X86Regcallcc,
    AmdgpuHscc,
    #[irdl(keyword = "msp430_builtincc")]
    Msp430Builtincc,
    AmdgpuLscc,
    AmdgpuEscc,
    #[irdl(keyword = "aarch64_vectorcallcc")]
    Aarch64Vectorcallcc,
    #[irdl(keyword = "aarch64_sve_vectorcallcc")]
    Aarch64SveVectorcallcc,
    WasmEmscriptenInvokecc,
    AmdgpuGfxcc,
    #[irdl(keyword = "m68k_intrcc")]
    M68kIntrcc,
}
