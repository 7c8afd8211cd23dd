//! Reading and writing through pointers.

use irdl_ir::prelude::*;

use super::hints::AliasHints;
use super::{AtomicOperation, AtomicOrdering, PointerType, StructType};

/// Reads a value at an address.
#[irdl_op(name = "llvm.load", implements(MemoryEffects),
    require(
        if has(ordering) { has(alignment) } else { !has(syncscope) },
        because(none_of(ordering, [AtomicOrdering::Release, AtomicOrdering::AcqRel]), "it only reads"),
    ),
    format(
    ("volatile" $volatile^)? $addr ("atomic" ("syncscope" "(" $syncscope^ ")")? $ordering^)?
    ("invariant" $invariant^)? ("invariant_group" $invariant_group^)?
    attr-dict ":" qualified(type($addr)) "->" type($res)))]
pub struct LoadOp {
    /// Where to read.
    addr: Operand<PointerType>,
    /// What the address is a multiple of.
    alignment: Option<Prop<i64>>,
    /// Forbids removing, repeating or reordering the access.
    #[irdl(name = "volatile_")]
    volatile: Flag,
    /// Hints that the value is not worth caching.
    nontemporal: Flag,
    /// Promises that the memory never changes.
    invariant: Flag,
    /// Promises that all accesses through this pointer that have this flag see one value.
    #[irdl(name = "invariantGroup")]
    invariant_group: Flag,
    /// Whether the access is atomic, and how.
    #[irdl(default = AtomicOrdering::NotAtomic)]
    ordering: Prop<AtomicOrdering>,
    /// The threads that an atomic access synchronizes with.
    syncscope: Option<Prop<StringAttr>>,
    /// Promises how many bytes can be read at a pointer that is loaded.
    dereferenceable: Option<Prop<AnyAttr>>,
    hints: Fields<AliasHints>,
    /// The value.
    res: Res<AnyType>,
}

impl MemoryEffects for LoadOp {
    fn memory_effects(self, ir: &Ir) -> List<Effect> {
        effects(EffectKind::Read, self.volatile(ir), self.ordering(ir))
    }
}

/// Writes a value at an address.
#[irdl_op(name = "llvm.store", implements(MemoryEffects),
    require(
        if has(ordering) { has(alignment) } else { !has(syncscope) },
        because(none_of(ordering, [AtomicOrdering::Acquire, AtomicOrdering::AcqRel]), "it only writes"),
    ),
    format(
    ("volatile" $volatile^)? $value "," $addr ("atomic" ("syncscope" "(" $syncscope^ ")")? $ordering^)?
    ("invariant_group" $invariant_group^)? attr-dict ":" type($value) "," qualified(type($addr))))]
pub struct StoreOp {
    /// What to write.
    value: Operand<AnyType>,
    /// Where to write.
    addr: Operand<PointerType>,
    /// What the address is a multiple of.
    alignment: Option<Prop<i64>>,
    /// Forbids removing, repeating or reordering the access.
    #[irdl(name = "volatile_")]
    volatile: Flag,
    /// Hints that the value is not worth caching.
    nontemporal: Flag,
    /// Promises that all accesses through this pointer that have this flag see one value.
    #[irdl(name = "invariantGroup")]
    invariant_group: Flag,
    /// Whether the access is atomic, and how.
    #[irdl(default = AtomicOrdering::NotAtomic)]
    ordering: Prop<AtomicOrdering>,
    /// The threads that an atomic access synchronizes with.
    syncscope: Option<Prop<StringAttr>>,
    hints: Fields<AliasHints>,
}

impl MemoryEffects for StoreOp {
    fn memory_effects(self, ir: &Ir) -> List<Effect> {
        effects(EffectKind::Write, self.volatile(ir), self.ordering(ir))
    }
}

/// A pointer may lead into any buffer, and nothing may be moved past an access that synchronizes.
fn effects(kind: EffectKind, is_volatile: bool, ordering: AtomicOrdering) -> List<Effect> {
    if is_volatile || !matches!(ordering, AtomicOrdering::NotAtomic | AtomicOrdering::Unordered) {
        [EffectKind::Read, EffectKind::Write].map(Effect::anywhere).into()
    } else {
        [Effect::anywhere(kind)].into()
    }
}

/// Combines the value at an address with an operand in one step, and gives the old value.
#[irdl_op(name = "llvm.atomicrmw", format(
    ("volatile" $volatile^)? $bin_op $ptr "," $val ("syncscope" "(" $syncscope^ ")")? $ordering
    attr-dict ":" qualified(type($ptr)) "," type($val)))]
pub struct AtomicRMWOp<T: AnyType> {
    bin_op: Prop<AtomicOperation>,
    ptr: Operand<PointerType>,
    val: Operand<T>,
    ordering: Prop<AtomicOrdering>,
    syncscope: Option<Prop<StringAttr>>,
    alignment: Option<Prop<i64>>,
    #[irdl(name = "volatile_")]
    volatile: Flag,
    hints: Fields<AliasHints>,
    res: Res<T>,
}

/// Writes `val` if the value at an address is `cmp`, in one step. It gives the old value, and whether it wrote.
#[irdl_op(name = "llvm.cmpxchg", infer_result_types, format(
    ("weak" $weak^)? ("volatile" $volatile^)? $ptr "," $cmp "," $val ("syncscope" "(" $syncscope^ ")")?
    $success_ordering $failure_ordering attr-dict ":" qualified(type($ptr)) "," type($val)))]
pub struct CompareExchangeOp<T: Or<SignlessInteger, PointerType>> {
    ptr: Operand<PointerType>,
    cmp: Operand<T>,
    val: Operand<T>,
    success_ordering: Prop<AtomicOrdering>,
    failure_ordering: Prop<AtomicOrdering>,
    syncscope: Option<Prop<StringAttr>>,
    alignment: Option<Prop<i64>>,
    /// Whether it may fail although the values are equal.
    weak: Flag,
    #[irdl(name = "volatile_")]
    volatile: Flag,
    hints: Fields<AliasHints>,
    res: Res<StructType>,
}

impl CompareExchangeOp {
    fn infer_result_types(self, ir: &Ir) -> Result<List<Type>, Diagnostic> {
        Ok([*StructType::of(ir, &[self.val(ir).ty(ir), Type::I1])].into())
    }
}
