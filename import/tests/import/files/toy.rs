//! The `toy` dialect, as `irdl-import` wrote it.

#![allow(
    clippy::doc_lazy_continuation,
    clippy::doc_overindented_list_items,
    clippy::enum_variant_names,
    rustdoc::all,
    reason = "the names and the documentation are those of the source"
)]

use irdl_ir::prelude::*;

/// A dialect that has one of everything.
#[irdl_dialect(
    name = "toy",
    ops(AddOp, OpenOp, ScopeOp, ShuffleOp, StoreOp, YieldOp),
    types(BoxType, GridType),
    attributes(Mode)
)]
pub struct ToyDialect;

/// `Access`
#[irdl_attr(integer = i32, flags, separator = "|")]
pub enum Access {
    Read = 1,
    Write = 2,
}

/// How to round.
///
/// Enum cases:
/// * self (`Self`)
/// * 2d (`TwoD`)
#[irdl_attr(name = "toy.mode")]
pub enum Mode {
    #[irdl(keyword = "self")]
    CaseSelf = 0,
    #[irdl(keyword = "2d")]
    TwoD = 1,
}

/// `toy.box`
#[irdl_type(name = "toy.box", format("<" $ty ("," $lanes^)? ">"))]
pub struct BoxType {
    #[irdl(name = "type")]
    ty: AnyType,
    #[irdl(default = 1_u32)]
    lanes: u32,
}

// To port: the C++ of the parser and the printer. Until then the parameters are kept as text.
//   They are: `::llvm::ArrayRef<int64_t> shape`
/// `toy.grid`
#[irdl_type(name = "toy.grid", format("" $text))]
pub struct GridType {
    text: Verbatim,
}

/// Adds */ "two" values.
///
/// A fence without a language would be run as Rust:
///
/// ```text
/// not Rust
/// ```
///
/// and so would this
///
/// ```text
/// and this is never closed
/// ```
#[irdl_op(
    name = "toy.add",
    traits(Commutative, Pure),
    format($lhs "," $rhs ("round" $rounding_mode^)? attr-dict ":" type($sum))
)]
pub struct AddOp<T: Or<I32, TensorOf<F32>>> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    #[irdl(name = "roundingMode", default = Mode::CaseSelf)]
    rounding_mode: Prop<Mode>,
    sum: Res<T>,
}

/// `toy.open`
#[irdl_op(
    name = "toy.open",
    format($box_operand attr-dict ":" type($box_operand))
)]
pub struct OpenOp<E: AnyType, T: BoxTypeOf<E, AnyAttr>> {
    box_operand: Operand<T>,
    content: Res<E>,
}

/// `toy.scope`
#[irdl_op(name = "toy.scope", traits(Symbol), format($sym_name $body attr-dict))]
pub struct ScopeOp {
    sym_name: Prop<SymbolName>,
    body: Region<SingleBlock, ImplicitTerminator<YieldOp>>,
}

// To port: in the constraint of `seed`, `(isOdd($_self))`
// To port: the C++ of the verifier
// To port: the format "custom<Shuffle>($grid, $seed, type($grid), type($seed)) attr-dict", for
//   its `custom` directive
/// `toy.shuffle`
#[irdl_op(name = "toy.shuffle")]
pub struct ShuffleOp {
    grid: Operand<GridType>,
    seed: Operand<AnyType>,
}

/// `toy.store`
#[irdl_op(
    name = "toy.store",
    format(
        $access $self_operand "[" $indices "]" oilist("if" $mask | "volatile" $volatile) attr-dict
        ":" type($self_operand)
    )
)]
pub struct StoreOp {
    /// Where to.
    #[irdl(write)]
    self_operand: Operand<AnyRankedMemRef>,
    indices: Vec<Operand<Index>>,
    mask: Option<Operand<I1>>,
    #[irdl(name = "type")]
    ty: Prop<Positive<i64>>,
    access: Prop<Access>,
    volatile: Flag,
}

/// `toy.yield`
#[irdl_op(
    name = "toy.yield",
    traits(HasParent<ScopeOp>, Terminator),
    implements(MemoryEffects),
    format(attr-dict)
)]
pub struct YieldOp;

impl MemoryEffects for YieldOp {
    fn memory_effects(self, _: &Ir) -> List<Effect> {
        let kinds = [EffectKind::Read];
        kinds.into_iter().map(Effect::anywhere).collect()
    }
}
