//! All that a dialect or a pass usually needs, for `use irdl_ir::prelude::*`.
//!
//! What only a tool needs, such as the descriptions of ops and passes, is imported from the crate's root.

pub use crate::constraints::*;
#[doc(hidden)]
pub use crate::macro_support::foreign_traits::*;
pub use crate::traits::*;
pub use crate::{
    AffineConstraint, AffineExpr, AffineExprKind, AffineMap, Analysis, AnyBranch, AnyCallLike,
    AnyDestinationStyle, AnyFunctionLike, AnyMemoryEffects, AnyParallelCombining, AnyRegionBranch,
    AnySpelledAsAttributes, AnySymbolUser, AnyViewLike, Argument, ArgumentSlot, ArrayAttr, Attribute,
    AttributeView, BaseMemRefType, BigInt, Block, Branch, CallLike, Callee, CombinesInParallel, ComplexType,
    Context, ConversionPattern, ConversionTarget, Converter, DYNAMIC, Definition, DenseArrayAttr,
    DenseElementsAttr, DenseResourceAttr, DestinationStyle, Diagnostic, DiagnosticKind, Dialect,
    DialectConversion, DictionaryAttr, Dominance, Effect, EffectKind, ElementsAttr, FloatAttr, FloatKind,
    FloatType, Flow, FlowTarget, Folded, FunctionFields, FunctionLike, FunctionSyntax, FunctionType, Greedy,
    Handle, HasSignature, InferRanges, InsertionPoint, IntegerAttr, IntegerRange, IntegerSet, IntegerType,
    Ir, KnownRanges, List, Location, Mapping, Matched, MemRefType, MemoryEffects, Mixed, Namer, Op,
    OpDeclaration, OpDefinition, OpParser, OpPrinter, OpState, OpView, OperandSlot, OptionValue,
    ParallelCombining, ParseResult, Parser, Pass, PassDeclaration, PassManager, PassRegistry, PassState,
    Pattern, PatternSet, PrintOptions, Printer, PropertySlot, RankedTensorType, Region, RegionBranch,
    RegionSimplification, RegionSlot, RegionStyle, ReturnsFrom, Rewriter, RunFault, Shaped, ShapedType,
    SideTable, Signedness, Spelled, SpelledAsAttributes, StridedLayoutAttr, StringAttr, SuccessorSlot,
    SymbolRefAttr, SymbolUser, Symbols, TensorType, Token, TupleType, Type, TypeAttr, TypeConverter,
    TypeSlot, TypeView, TypedAttr, UnitAttr, UnrankedMemRefType, UnrankedTensorType, Use, Uses, Value,
    ValueName, VectorType, Verified, ViewLike, Visibility, Visit, bail, builtin, constraints, display_types,
    ensure, irdl_attr, irdl_dialect, irdl_fields, irdl_interface, irdl_op, irdl_pass, irdl_type, limits,
    shapes_compatible, sizes_compatible, traits,
};
// What an op implements to take part in inlining, code motion and the promotion of slots.
pub use crate::{
    AnyLoopLike, HoldsBranches, Inlinable, InlinableCall, InlinableFunction, LoopLike, Risk,
    ScopedAllocation, SlotAllocation, SlotLoad, SlotStore, Speculatable, TripCount,
};
