//! The text of ops, blocks and regions, on top of the text of types and attributes.

mod parser;
mod printer;

pub use parser::{Argument, OpParser, ParseOptions, ValueName};
pub use printer::{Namer, OpPrinter, RegionStyle, ValueNames};
