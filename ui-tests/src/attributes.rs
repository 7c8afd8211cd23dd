//! Attributes: enums, flags, and those with parameters.

use irdl_ir::prelude::*;

/// `#sample.rounding<up>`
#[irdl_attr(name = "sample.rounding")]
pub enum Rounding {
    Up,
    Down,
    #[irdl(keyword = "even")]
    ToNearestEven,
}

/// An integer, which a format spells `row_major`.
#[irdl_attr(integer = i32)]
pub enum Order {
    RowMajor,
    ColumnMajor,
}

/// `#sample.access<read | write>`
#[irdl_attr(name = "sample.access", flags, separator = " | ")]
pub enum Access {
    None = 0,
    Read = 1,
    Write = 2,
    Execute = 4,
    All = 7,
}

/// `#sample.poison`
#[irdl_attr(name = "sample.poison")]
pub struct PoisonAttr;

/// `#sample.offset<[1, 2]>`
#[irdl_attr(name = "sample.offset")]
pub struct OffsetAttr {
    indices: DenseArray<i64>,
}

/// `#sample.extern : i32`, also read as `#sample.extern<i32>`
#[irdl_attr(name = "sample.extern", format(), also_parse("<" $ty ">"))]
pub struct ExternAttr {
    #[irdl(self_type)]
    ty: AnyType,
}

/// `#sample.number<1.5> : f32`
#[irdl_attr(name = "sample.number")]
pub struct NumberAttr {
    value: f64,
    #[irdl(self_type)]
    ty: AnyFloat,
}

/// `#sample.target<chip = "x", O = 3, features = ["a", "b"]>`
#[irdl_attr(name = "sample.target", format("<" struct(params) ">"))]
pub struct TargetAttr {
    chip: String,
    #[irdl(name = "O", default = 2)]
    level: i32,
    features: Vec<String>,
    layout: Option<AffineMap>,
}

/// `#sample<span from 2 to 5>`, which stores the length, or `#sample<span from 2 onwards>`
#[irdl_attr(name = "sample.span", format("from" $start ("to" custom<End>(ref($start), $length)^):("onwards")?))]
pub struct SpanAttr {
    start: i32,
    length: Option<i64>,
}

struct End;

impl End {
    fn parse(parser: &mut Parser, start: i32) -> ParseResult<Option<i64>> {
        Ok(Some(i64::from(parser.integer_as::<i32>("an end")?) - i64::from(start)))
    }

    fn print(printer: &mut Printer, start: i32, length: Option<i64>) {
        printer.integer(i64::from(start) + length.unwrap_or_default());
    }
}
