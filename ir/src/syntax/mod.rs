//! MLIR's text format.

mod lexer;
mod parser;
mod printer;

pub use lexer::Token;
pub use parser::*;
pub use printer::*;
