//! Stand-ins for the hooks that a declaration lists but does not define, so that the error says what to
//! write. A method of the type's own takes precedence over these.

use crate::context::{Attribute, Context, Diagnostic, Type};
use crate::definition::constraints::Subject;
use crate::definition::{Dialect, Folded, OpDeclaration, Verified};
use crate::rewrite::Rewriter;
use crate::storage::{Ir, Region, Value};
use crate::support::List;
use crate::text::{Namer, OpParser, OpPrinter, ParseResult, Parser, Printer};

macro_rules! missing_hooks {
    ($($module:ident for $owner:ident: $hook:ident $([$receiver:ident])? ($($parameter:ty),*) -> $result:ty, $remedy:literal;)*) => {$(
        pub mod $module {
            use super::*;

            #[diagnostic::on_unimplemented(
                message = "`{Self}` lists a hook that it does not define",
                label = "no method of this name",
                note = $remedy
            )]
            pub trait Defined {}

            pub trait StandIn: Sized {
                fn $hook($($receiver,)? $(_: $parameter),*) -> $result
                where
                    Self: Defined,
                {
                    unreachable!("no type implements `Defined`")
                }
            }

            impl<T: $owner> StandIn for T {}
        }
    )*};
}

missing_hooks! {
    verify for OpDeclaration: verify(Self, &Ir) -> Verified,
        "write `fn verify(self, ir: &Ir) -> Verified` in `impl {Self}`";
    verify_regions for OpDeclaration: verify_regions(Self, &Ir) -> Verified,
        "write `fn verify_regions(self, ir: &Ir) -> Verified` in `impl {Self}`";
    infer_result_types for OpDeclaration: infer_result_types(Self, &Ir) -> Result<List<Type>, Diagnostic>,
        "write `fn infer_result_types(self, ir: &Ir) -> Result<List<Type>, Diagnostic>` in `impl {Self}`";
    name_results for OpDeclaration: name_results(Self, &Ir, &mut Namer) -> (),
        "write `fn name_results(self, ir: &Ir, namer: &mut Namer)` in `impl {Self}`";
    name_arguments for OpDeclaration: name_arguments(Self, &Ir, Region, &mut Namer) -> (),
        "write `fn name_arguments(self, ir: &Ir, region: Region, namer: &mut Namer)` in `impl {Self}`";
    fold_one for OpDeclaration: fold(Self, &Ir) -> Option<Folded>,
        "write `fn fold(self, ir: &Ir) -> Option<Folded>` in `impl {Self}`";
    fold_many for OpDeclaration: fold(Self, &Ir) -> Option<List<Folded>>,
        "write `fn fold(self, ir: &Ir) -> Option<List<Folded>>` in `impl {Self}`";
    parse for OpDeclaration: parse(&mut OpParser<'_>) -> ParseResult,
        "write `fn parse(parser: &mut OpParser) -> ParseResult` in `impl {Self}`";
    print for OpDeclaration: print(Self, &mut OpPrinter<'_>) -> (),
        "write `fn print(self, printer: &mut OpPrinter)` in `impl {Self}`";
    verify_parameters for Subject: verify[self](&Context) -> Verified,
        "write `fn verify(self, cx: &Context) -> Verified` in `impl {Self}`";
    parse_parameters for Subject: parse(&mut Parser<'_>) -> ParseResult<Self>,
        "write `fn parse(parser: &mut Parser) -> ParseResult<Self>` in `impl {Self}`";
    print_parameters for Subject: print[self](&mut Printer<'_>) -> (),
        "write `fn print(self, printer: &mut Printer)` in `impl {Self}`";
    materialize_constant for Dialect: materialize_constant(&mut Rewriter<'_>, Attribute, Type) -> Option<Value>,
        "write `fn materialize_constant(rewriter: &mut Rewriter, value: Attribute, ty: Type) -> Option<Value>` in `impl {Self}`";
}

/// The same for the functions of a custom directive. The number in a stand-in's name is that of its arguments.
pub mod directive {
    macro_rules! stand_ins {
        ($function:ident -> $result:ty: $($name:ident($($argument:ident)*))*) => {$(
            pub trait $name {
                fn $function<Stream, $($argument),*>(_: Stream, $(_: $argument),*) -> $result
                where
                    Self: Defined,
                {
                    unreachable!("no type implements `Defined`")
                }
            }

            impl<T> $name for T {}
        )*};
    }

    macro_rules! missing_functions {
        ($($function:ident -> $result:ty, $remedy:literal;)*) => {$(
            pub mod $function {
                #[diagnostic::on_unimplemented(
                    message = "the custom directive `{Self}` lacks a function",
                    label = "used as a directive here",
                    note = $remedy
                )]
                pub trait Defined {}

                stand_ins! { $function -> $result:
                    StandIn0() StandIn1(A) StandIn2(A B) StandIn3(A B C) StandIn4(A B C D) StandIn5(A B C D E)
                    StandIn6(A B C D E F)
                }
            }
        )*};
    }

    missing_functions! {
        parse -> crate::text::ParseResult,
            "write `fn parse(parser, ...) -> ParseResult` in `impl {Self}`, with a parameter for each argument";
        print -> (), "write `fn print(printer, ...)` in `impl {Self}`, with a parameter for each argument";
        starts -> bool, "write `fn starts(parser) -> bool` in `impl {Self}`, since the directive opens a group";
    }
}
