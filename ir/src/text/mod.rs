//! MLIR's text format.
//!
//! `parser` and `printer` handle tokens, types and attributes. `op_parser` and `op_printer` add ops, blocks and
//! regions on top of them.

mod function;
pub(crate) mod lexer;
mod mentions;
mod op_parser;
mod op_printer;
mod parser;
mod printer;
mod standalone;

pub use function::{FunctionSyntax, ParsedSignature};
pub use lexer::Token;
pub use op_parser::{AffineMapReader, Argument, HasInputs, OpParser, ParseOptions, ValueName};
pub use op_printer::{Namer, OpPrinter, RegionStyle, ValueNames};
pub use parser::*;
pub use printer::*;
pub use standalone::display_types;
