//! A dialect that uses every feature of the DSL, declared as any user's would be.
//!
//! The tests beside it exercise this dialect, and check what the macros refuse.

pub mod attributes;
pub mod ops;
pub mod regions;
pub mod types;

use attributes::*;
use irdl_ir::prelude::*;
use ops::*;
use regions::*;
use types::*;

/// One of everything.
#[irdl_dialect(
    name = "sample",
    materialize_constant,
    ops(
        ConstantOp,
        BinaryOp,
        OptionalOp,
        ExchangeOp,
        ApplyOp,
        YieldOp,
        WindowOp,
        TagOp,
        ZipOp,
        BranchingOp,
        SweepOp,
        LetOp,
        NextOp,
        PickOp,
        UnitOp
    ),
    types(
        TokenType,
        PointerType,
        BoxType,
        RecordType,
        GridType,
        QuantizedType,
        OpaqueNameType,
        SignatureType
    ),
    attributes(Rounding, Access, PoisonAttr, OffsetAttr, ExternAttr, NumberAttr, TargetAttr, SpanAttr)
)]
pub struct SampleDialect;

impl SampleDialect {
    fn materialize_constant(rewriter: &mut Rewriter, value: Attribute, _: Type) -> Option<Value> {
        let value: TypedAttr = value.cast(rewriter)?;
        Some(ConstantOp::builder(value).build(rewriter).result(rewriter))
    }
}

/// An op whose time can be estimated.
#[irdl_interface(verify = takes_time)]
pub trait Cost {
    /// The number of cycles.
    fn cost(self, ir: &Ir) -> u32;
}

fn takes_time(op: AnyCost, ir: &Ir) -> Verified {
    ensure!(op.cost(ir) > 0, "cannot be free");
    Ok(())
}

/// An IR whose context has the dialect.
pub fn sample_ir() -> Ir {
    let mut context = Context::new();
    context.add_dialect(SampleDialect);
    Ir::new(context)
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/dsl.md")]
struct Reference;
