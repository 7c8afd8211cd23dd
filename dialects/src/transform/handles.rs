//! The types of handles, and the ops that find payload ops without changing them.

use irdl_ir::prelude::*;

/// A handle to ops of any kind.
#[irdl_type(name = "transform.any_op")]
pub struct AnyOpType;

/// A handle to ops that all have one name.
#[irdl_type(name = "transform.op")]
pub struct OperationType {
    /// Their full name.
    operation_name: StringAttr,
}

/// Any handle to ops.
pub type OpHandle = Or<AnyOpType, OperationType>;

/// A family of ops that [`MatchOp`] can look for.
#[irdl_attr(integer = i32)]
pub enum MatchInterface {
    /// The structured ops of `linalg`.
    #[irdl(keyword = "LinalgOp")]
    Structured,
    /// The ops that can be tiled.
    #[irdl(keyword = "TilingInterface")]
    Tileable,
    /// Loops.
    #[irdl(keyword = "LoopLikeInterface")]
    Loop,
}

/// Finds the ops that meet all given conditions in one payload op, itself included, inner ops first.
#[irdl_op(name = "transform.structured.match", format(
    ("ops" "{" $ops^ "}")? ("interface" "{" $interface^ "}")? ("attributes" $op_attrs^)?
    ("filter_result_type" "=" $filter_result_type^)? ("filter_operand_types" "=" $filter_operand_types^)?
    "in" $target attr-dict ":" functional-type($target, $matches)))]
pub struct MatchOp {
    /// The op to search.
    target: Operand<OpHandle>,
    /// The names, of which an op must have one.
    ops: Option<Prop<Vec<StringAttr>>>,
    /// The family that it must belong to.
    interface: Option<Prop<MatchInterface>>,
    /// Attributes that it must have.
    op_attrs: Option<Prop<DictionaryAttr>>,
    /// The type of its only result.
    filter_result_type: Option<Prop<TypeAttr>>,
    /// The type of each operand, or one type for all of them.
    filter_operand_types: Option<Prop<Vec<TypeAttr>>>,
    /// The ops that were found.
    matches: Res<OpHandle>,
}

/// Gives the same ops under another type, and fails if they do not fit it.
#[irdl_op(name = "transform.cast", format($input attr-dict ":" type($input) "to" type($output)))]
pub struct CastOp {
    input: Operand<OpHandle>,
    output: Res<OpHandle>,
}

/// Finds, for each op, the nearest op around it that meets all given conditions.
#[irdl_op(name = "transform.get_parent_op", format($target attr-dict ":" functional-type($target, $found)))]
pub struct GetParentOp {
    /// The ops to start from.
    target: Operand<OpHandle>,
    /// The parent must be isolated from above.
    isolated_from_above: Flag,
    /// An op without such a parent ends the search, but is no failure.
    allow_empty_results: Flag,
    /// The name that the parent must have.
    op_name: Option<Prop<StringAttr>>,
    /// Lists a shared parent once.
    deduplicate: Flag,
    /// Takes the second, third, ... such op instead.
    #[irdl(default = 1)]
    nth_parent: Prop<Positive<i64>>,
    /// The parents.
    found: Res<OpHandle>,
}

/// Joins the lists of several handles.
#[irdl_op(name = "transform.merge_handles",
    format(("deduplicate" $deduplicate^)? $handles attr-dict ":" type($result)))]
pub struct MergeHandlesOp<T: AnyType> {
    handles: Vec<Operand<T>>,
    /// Lists each op once.
    deduplicate: Flag,
    result: Res<T>,
}
