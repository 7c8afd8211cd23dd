//! A dialect that uses every feature of the DSL, declared as any user's would be.
//!
//! The tests beside it exercise this dialect, and check what the macros refuse.

pub mod attributes;
pub mod types;

use attributes::*;
use irdl_ir::prelude::*;
use types::*;

/// One of everything.
#[irdl_dialect(
    name = "sample",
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

/// An IR whose context has the dialect.
pub fn sample_ir() -> Ir {
    let mut context = Context::new();
    context.add_dialect(SampleDialect);
    Ir::new(context)
}
