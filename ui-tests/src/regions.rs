//! Ops with region arguments, mixed lists, and rules between their fields.

use irdl_ir::prelude::*;

/// A loop over a grid, whose syntax names the arguments of its body.
#[irdl_op(name = "sample.sweep", format(
    " " "(" $indices ")" ("from" " " "[" $starts^ "]")? "below" " " "[" $bounds "]" ("unroll" $unroll^)?
    ("with" "(" $carried = $inits^ ")" "->" result-types($results))? $body attr-dict))]
pub struct SweepOp {
    #[irdl(per = bounds, implied = 0)]
    starts: Vec<Mixed>,
    bounds: Vec<Mixed>,
    inits: Vec<Operand<AnyType>>,
    #[irdl(implied = 1)]
    unroll: Prop<i64>,
    #[irdl(like = inits)]
    results: Vec<Res<AnyType>>,
    #[irdl(block = body_block, terminator = next, yields = results)]
    body: Region<SingleBlock, ImplicitTerminator<NextOp>>,
    #[irdl(per = bounds)]
    indices: Vec<Arg<Index>>,
    #[irdl(like = inits)]
    carried: Vec<Arg<AnyType>>,
}

/// A region whose first argument has the type of an operand, and whose others state their own.
#[irdl_op(name = "sample.let", format(
    $name = $value (":" type($value)^)? ("given" "(" typed($parameters)^ ")")? ("using" typed($used)^)?
    either($is_lazy, "now", "later") $body attr-dict))]
pub struct LetOp<T: AnyType> {
    #[irdl(implied_type = Type::INDEX)]
    value: Operand<T>,
    used: Vec<Operand<AnyType>>,
    is_lazy: Prop<bool>,
    #[irdl(print_terminator)]
    body: Region<SingleBlock, ImplicitTerminator<NextOp>>,
    name: Arg<T>,
    parameters: Vec<Arg<AnyType>>,
}

/// Ends the region of a [`SweepOp`] or a [`LetOp`].
#[irdl_op(name = "sample.next", traits(Terminator), format(attr-dict ($values^ ":" type($values))?))]
pub struct NextOp {
    values: Vec<Operand<AnyType>>,
}

/// One rule of each kind.
#[irdl_op(
    name = "sample.pick",
    require(
        count(indices) == source.rank(),
        axis < source.rank(),
        each(steps) >= 1,
        dimensions(order, source.rank()),
        compatible(result.shape()?, source.shape()),
        result.element_type() == source.element_type(),
        if has(padding) { has(may_pad); padding? == source.element_type() } else { !has(may_pad) },
    ),
    format($source "[" $indices "]" ("or" typed($padding)^)? attr-dict ":" type($source) "->" type($result))
)]
pub struct PickOp {
    source: Operand<And<AnyRankedTensor, Rank<AtMost<3>>>>,
    indices: Vec<Operand<Index>>,
    padding: Option<Operand<AnyType>>,
    #[irdl(default = 0)]
    axis: Prop<i64>,
    #[irdl(default = List::new())]
    steps: Prop<DenseArray<i64>>,
    #[irdl(default = List::new())]
    order: Prop<DenseArray<i64>>,
    may_pad: Flag,
    result: Res<AnyTensor>,
}
