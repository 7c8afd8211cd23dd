//! Bounds on the input. Each lies far above real files; past it, the parser refuses with a located error.

/// How deep regions, types, attributes, locations and parentheses may nest, counting through aliases.
pub const NESTING: usize = 256;

/// The bytes that all uses of aliases may stand for, in addition to [`ALIAS_EXPANSION_RATIO`].
pub const ALIAS_EXPANSION: u64 = 64 << 20;

/// The bytes that uses of aliases may stand for, for each byte of the input.
pub const ALIAS_EXPANSION_RATIO: u64 = 1024;

/// How many bytes of text one byte of bytecode counts as, in the limits on what its references may stand for.
pub const BYTECODE_DENSITY: u64 = 16;

/// The alignment of a resource that is written to bytecode, which the file is padded to.
pub const BYTECODE_ALIGNMENT: u32 = 2 << 20;

/// The depth of an affine expression's tree. Each term of a sum adds a level.
pub const AFFINE_DEPTH: usize = 1024;

/// The number of operators and leaves in an affine expression.
pub const AFFINE_SIZE: usize = 1 << 16;

/// The width of an integer type, as in MLIR.
pub const INTEGER_WIDTH: u32 = (1 << 24) - 1;

/// The width of the elements of a dense constant, each of which is stored in full.
pub const DENSE_ELEMENT_WIDTH: u32 = 4096;

/// The significant bits of an integer literal.
pub const INTEGER_LITERAL_BITS: u64 = 1 << 16;

/// The characters of an integer or float literal.
pub const LITERAL_LENGTH: usize = 20_000;

/// The bytes of one source text, so that an offset fits 32 bits.
pub const SOURCE_LENGTH: usize = u32::MAX as usize;

/// How many rewrites a pattern driver makes, for each op and operand that it starts with, before it takes
/// the patterns to be undoing one another.
pub const REWRITES_PER_ITEM: usize = 100;

/// The rewrites that a pattern driver allows in addition, however small the IR is.
pub const REWRITES: usize = 100_000;

/// The ops and operands that the inliner may copy, in addition to [`INLINED_ITEMS_RATIO`]. Past that, calls stay.
pub const INLINED_ITEMS: usize = 1 << 20;

/// The ops and operands that the inliner may copy for each one of its input.
pub const INLINED_ITEMS_RATIO: usize = 16;

/// How deep inlining may nest regions. The rest of [`NESTING`] is left for the types and locations in them.
pub const INLINED_NESTING: usize = NESTING / 2;

/// How deep the call sites in the location of an inlined op may nest.
pub const CALL_SITE_DEPTH: usize = 32;

/// How often a dataflow analysis changes one fact, or visits one op, before it takes the outcome to be unknown.
pub const FACT_CHANGES: u8 = 64;

/// How often a fact grows around a loop before it is [widened](crate::Lattice::widen).
pub const FACT_CHANGES_BEFORE_WIDENING: u8 = 8;
