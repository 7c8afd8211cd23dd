//! The attribute that holds a complex number.

use irdl_ir::prelude::*;

/// A complex constant: `#complex.number<:f32 1.0, 2.5>`.
#[irdl_attr(name = "complex.number",
    require(real.ty() == ty.element_type(), imaginary.ty() == ty.element_type()),
    format("<" custom<Parts>($real, $imaginary, $ty) ">"))]
pub struct NumberAttr {
    /// The real part.
    real: FloatAttr,
    /// The imaginary part.
    imaginary: FloatAttr,
    /// The complex type of those parts.
    #[irdl(self_type)]
    ty: ComplexType,
}

/// `:f32 1.0, 2.5`
struct Parts;

impl Parts {
    fn parse(parser: &mut Parser<'_>) -> ParseResult<(FloatAttr, FloatAttr, ComplexType)> {
        parser.expect(Token::Colon)?;
        let cx = parser.context();
        let ty = parser.typed::<FloatType>()?;
        let real = FloatAttr::from_bits(cx, ty, parser.float_of_kind(ty.kind(cx))?);
        parser.expect(Token::Comma)?;
        let imaginary = FloatAttr::from_bits(cx, ty, parser.float_of_kind(ty.kind(cx))?);
        Ok((real, imaginary, ComplexType::new(cx, ty)))
    }

    fn print(printer: &mut Printer<'_>, real: FloatAttr, imaginary: FloatAttr, ty: ComplexType) {
        printer.write(":");
        printer.ty(ty.element_type(printer.context()));
        printer.write(" ");
        printer.separated([real, imaginary], Printer::attribute_without_type);
    }
}
