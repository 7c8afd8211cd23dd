//! Types, with each kind of parameter and syntax.

use irdl_ir::prelude::*;

use crate::attributes::Order;

/// `!sample.token`
#[irdl_type(name = "sample.token")]
pub struct TokenType;

/// `!sample.ptr` or `!sample.ptr<1>`
#[irdl_type(name = "sample.ptr")]
pub struct PointerType {
    #[irdl(default = 0)]
    address_space: NonNegative<i64>,
}

/// `!sample.box<f32, 4>`
#[irdl_type(name = "sample.box", verify)]
pub struct BoxType {
    /// What the box holds.
    element: AnyType,
    capacity: AnyCount,
}

impl BoxType {
    fn verify(self, cx: &Context) -> Verified {
        ensure!(!self.element(cx).is::<Self>(cx), "cannot hold a box");
        Ok(())
    }
}

/// `!sample.record<"point" (f32, f32) column_major>`
#[irdl_type(name = "sample.record", format("<" $name " " "(" $members ")" ($order^)? ">"))]
pub struct RecordType {
    name: String,
    members: Vec<AnyType>,
    order: Option<Order>,
}

/// `!sample.grid<4x?xf64>`
#[irdl_type(name = "sample.grid", format = "`<` custom<Dimensions>($shape) `` $elementType `>`")]
pub struct GridType {
    shape: Vec<i64>,
    element_type: AnyFloat,
}

struct Dimensions;

impl Dimensions {
    fn parse(parser: &mut Parser) -> ParseResult<List<i64>> {
        parser.dimensions()
    }

    fn print(printer: &mut Printer, shape: List<i64>) {
        for size in shape {
            printer.integer_or_dynamic(size);
            printer.write("x");
        }
    }
}

/// `!sample.quantized<i8 in <1>, !sample.ptr<2>>`
#[irdl_type(name = "sample.quantized", format("<" $storage "in" $data ("," qualified($scales)^)? ">"))]
pub struct QuantizedType {
    storage: And<SignlessInteger, Width<8>>,
    data: PointerType,
    scales: Option<PointerType>,
}

/// `!sample.signature<i32, f32>`
#[irdl_type(name = "sample.signature")]
pub struct SignatureType {
    inputs: Vec<AnyType>,
}

/// `!sample.opaque<FILE>`
#[irdl_type(name = "sample.opaque", parse, print)]
pub struct OpaqueNameType {
    name: StringAttr,
}

impl OpaqueNameType {
    fn parse(parser: &mut Parser) -> ParseResult<Self> {
        let name = parser.angled(|parser| parser.keyword_or_string("a name"))?;
        Ok(Self::new(parser.context(), name))
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        printer.write("<");
        printer.keyword_or_string(&self.name(cx).as_str(cx));
        printer.write(">");
    }
}
