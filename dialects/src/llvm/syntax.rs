//! The parts of the text of functions and calls that no format can say.

use irdl_ir::prelude::*;

use super::{CallingConvention, Linkage, TailCallKind};

/// Declares a directive that spells an enum as its bare keyword, although its attribute has brackets around that.
macro_rules! keyword_directive {
    ($directive:ident for $enum:ty) => {
        pub struct $directive;

        impl $directive {
            pub fn starts(parser: &OpParser<'_>) -> bool {
                <$enum>::from_keyword(parser.spelling()).is_some()
            }

            pub fn parse(parser: &mut OpParser<'_>, slot: PropertySlot<$enum>) -> ParseResult {
                if let Some(case) = <$enum>::from_keyword(parser.bump()) {
                    parser.set(slot, case);
                }
                Ok(())
            }

            pub fn print(printer: &mut OpPrinter<'_>, slot: PropertySlot<$enum>) {
                if let Some(case) = printer.get(slot) {
                    write!(printer, "{case}");
                }
            }
        }
    };
}

keyword_directive!(LinkageWord for Linkage);
keyword_directive!(ConventionWord for CallingConvention);
keyword_directive!(TailCallWord for TailCallKind);

/// `@name(%a, %b)`, or `%address(%a, %b)`.
pub struct Target;

type Callee = PropertySlot<FlatSymbolRef>;

impl Target {
    pub fn parse(parser: &mut OpParser<'_>, callee: Callee, operands: OperandSlot) -> ParseResult {
        if parser.at(Token::ValueId) {
            let address = parser.value_name()?;
            parser.push_operand(operands, address);
        } else {
            parser.property(callee)?;
        }
        for argument in parser.delimited(Token::LParen, OpParser::value_name)? {
            parser.push_operand(operands, argument);
        }
        Ok(())
    }

    pub fn print(printer: &mut OpPrinter<'_>, callee: Callee, operands: OperandSlot) {
        let mut operands = printer.operand_values(operands).into_iter();
        match printer.get(callee) {
            Some(name) => printer.symbol_name(name),
            None => printer.values(operands.next()),
        }
        printer.write("(");
        printer.values(operands);
        printer.write(")");
    }
}

/// `(i32) -> f32`, after the type of the address if there is one.
pub struct CallTypes;

impl CallTypes {
    pub fn parse(
        parser: &mut OpParser<'_>,
        callee: Callee,
        operands: TypeSlot,
        result: TypeSlot,
    ) -> ParseResult {
        let cx = parser.context();
        if !parser.has(callee) {
            let address = parser.ty()?;
            parser.push_type(operands, address);
            parser.expect(Token::Comma)?;
        }
        let ty = parser.typed::<FunctionType>()?;
        ty.inputs(cx).iter().for_each(|&input| parser.push_type(operands, input));
        parser.set_types(result, ty.results(cx));
        Ok(())
    }

    pub fn print(printer: &mut OpPrinter<'_>, callee: Callee, operands: TypeSlot, result: TypeSlot) {
        let mut inputs = printer.field_types(operands);
        if printer.get(callee).is_none() && !inputs.is_empty() {
            printer.ty(inputs.remove(0));
            printer.write(", ");
        }
        let results = printer.field_types(result);
        printer.function_type(&inputs, &results);
    }
}

/// `"align"(%p, %n : !llvm.ptr, i64), "cold"()`
pub struct Bundles;

type Tags = PropertySlot<Vec<StringAttr>>;

impl Bundles {
    pub fn parse(
        parser: &mut OpParser<'_>,
        operands: OperandSlot,
        types: TypeSlot,
        tags: Tags,
    ) -> ParseResult {
        let read = parser.separated(|parser| {
            let tag = parser.string()?;
            parser.expect(Token::LParen)?;
            let mut names = List::new();
            if !parser.at(Token::RParen) {
                names = parser.value_names()?;
                parser.expect(Token::Colon)?;
                parser.types()?.into_iter().for_each(|ty| parser.push_type(types, ty));
            }
            parser.push_operand_group(operands, &names);
            parser.expect(Token::RParen).map(|()| tag)
        })?;
        parser.set(tags, read);
        Ok(())
    }

    pub fn print(printer: &mut OpPrinter<'_>, operands: OperandSlot, _: TypeSlot, tags: Tags) {
        let ir = printer.ir();
        let bundles = printer.get(tags).unwrap_or_default().into_iter().zip(printer.operand_groups(operands));
        printer.separated(bundles, |printer, (tag, values)| {
            printer.string(tag.as_bytes(ir));
            printer.write("(");
            if !values.is_empty() {
                printer.values(values.iter().copied());
                printer.write(" : ");
                printer.value_types(values);
            }
            printer.write(")");
        });
    }
}
