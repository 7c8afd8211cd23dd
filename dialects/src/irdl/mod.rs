//! The `irdl` dialect, in which other dialects are defined, and its translation from and to [`irdl_ir::runtime`].

mod constraint;
mod definition;
mod read;
mod syntax;
mod write;

pub use constraint::*;
pub use definition::*;
use irdl_ir::DialectFormat;
use irdl_ir::prelude::*;
pub use read::{read, read_source};
pub use write::write;

/// Definitions of dialects.
#[irdl_dialect(
    name = "irdl",
    ops(
        AllOfOp,
        AnyOfOp,
        AnyOp,
        AttributeOp,
        AttributesOp,
        BaseOp,
        CPredOp,
        DialectOp,
        IsOp,
        OperandsOp,
        OperationOp,
        ParametersOp,
        ParametricOp,
        RegionOp,
        RegionsOp,
        ResultsOp,
        TypeOp
    ),
    types(AttributeType, RegionType),
    attributes(Variadicity, VariadicityArrayAttr)
)]
pub struct IrdlDialect;

/// What gives a tool `--irdl-file` and `--export-irdl`, through [`PassRegistry::set_dialect_format`].
pub const FORMAT: DialectFormat = DialectFormat::new(read_source, write);

/// A constraint on a type or an attribute.
#[irdl_type(name = "irdl.attribute")]
pub struct AttributeType;

/// A constraint on a region.
#[irdl_type(name = "irdl.region")]
pub struct RegionType;

/// How many values an operand or a result field holds.
#[irdl_attr(name = "irdl.variadicity", bare)]
pub enum Variadicity {
    /// Exactly one.
    Single,
    /// One or none.
    Optional,
    /// Any number.
    Variadic,
}

/// The variadicity of each field.
#[irdl_attr(name = "irdl.variadicity_array", format("[" $value "]"))]
pub struct VariadicityArrayAttr {
    value: Vec<Variadicity>,
}
