//! The macros depend on no name in scope, capture none, and cause no warning.

#![deny(warnings, missing_docs)]

use framework::constraints::{AnyType, Index};
use framework::{irdl_attr, irdl_dialect, irdl_fields, irdl_interface, irdl_op, irdl_type};

macro_rules! take_names {
    ($($name:ident)*) => {$(
        #[allow(dead_code)]
        struct $name;
    )*};
}

take_names!(Result Option Some None Ok Err Vec String Box Into From Default Op Ir Type Attribute Context List Value);

/// Its fields have the names of keywords, of methods, and of the variables in generated code.
#[irdl_op(name = "hygiene.names", verify, implements(Named), format(
    $r#type "," $op ("ir" $ir^)? "[" $value "]" $new oilist("parser" $parser | "printer" $printer)
    ("raw" $raw^)? $name attr-dict ":" type($r#type)))]
#[derive(Clone, Copy)]
pub struct NamesOp<T: AnyType> {
    r#type: Operand<T>,
    op: Operand<Index>,
    ir: Option<Operand<Index>>,
    value: Vec<Operand<Index>>,
    new: Prop<i64>,
    name: Prop<::std::string::String>,
    parser: Option<Prop<Mode>>,
    #[irdl(default = Bits::FIRST)]
    printer: Prop<Bits>,
    cx: Option<Prop<NamesAttr>>,
    raw: Flag,
    rewriter: Option<Prop<bool>>,
    result: Res<T>,
}

impl NamesOp {
    fn verify(self, _: &framework::Ir) -> framework::Verified {
        ::core::result::Result::Ok(())
    }
}

/// Shared with the ops of other crates. Its fields have the names of variables in generated code.
#[irdl_fields(verify = Self::verify_place, format("[" $item "]" ("by" $parser^)?))]
pub struct Place {
    item: Vec<Operand<Index>>,
    #[irdl(default = |_| 1)]
    parser: Prop<i64>,
}

/// A family, whose members are named like generic parameters.
#[irdl_op(family(O(name = "hygiene.o"), T(name = "hygiene.t")))]
pub struct LetterOp;

/// Its method's parameters have the names of variables in generated code.
#[irdl_interface]
pub trait Named {
    /// Adds three numbers.
    fn sum(self, op: u8, ir: u8, methods: u8) -> u8 {
        op + ir + methods
    }
}

impl Named for NamesOp {}

/// An interface on types.
#[irdl_interface(on = Type)]
pub trait Counted {
    /// Adds three numbers.
    fn count(self, receiver: u8, root: u8, cx: u8) -> u8 {
        receiver + root + cx
    }
}

/// It has a supertrait.
#[irdl_interface(on = Type)]
pub trait Recounted: Counted + Copy {}

impl Counted for NamesType {}

impl Recounted for NamesType {}

/// As for the op. The accessor of `new` is `get_new`.
#[irdl_type(name = "hygiene.names", implements(Counted, Recounted), format("<" struct(params) ">"))]
pub struct NamesType {
    r#type: AnyType,
    new: i64,
    name: Option<bool>,
    cx: Vec<i32>,
    #[irdl(default = 1)]
    values: i64,
}

/// As for the type.
#[irdl_attr(name = "hygiene.names")]
pub struct NamesAttr {
    #[irdl(self_type)]
    r#type: AnyType,
    parser: i64,
}

/// Its cases have the names of `Option`'s.
#[irdl_attr(name = "hygiene.mode")]
#[derive(Default, PartialEq, PartialOrd)]
pub enum Mode {
    #[default]
    None,
    Some,
}

/// Flags.
#[irdl_attr(integer = i32, flags)]
pub enum Bits {
    First = 1,
    Second = 2,
}

/// The dialect.
#[irdl_dialect(name = "hygiene", ops(NamesOp, LetterOp), types(NamesType), attributes(NamesAttr, Mode))]
pub struct HygieneDialect;
