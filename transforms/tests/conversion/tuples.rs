//! A dialect of tuples and tokens, and its lowering: a tuple becomes its elements, and a token disappears.

use std::rc::Rc;

use irdl_ir::interpreter::{Datum, Execute, Executed, Machine};
use irdl_ir::prelude::*;

/// Orders effects, and holds nothing.
#[irdl_type(name = "tuples.token")]
pub struct TokenType;

/// Makes a token.
#[irdl_op(name = "tuples.start", implements(Execute), format(attr-dict))]
pub struct StartOp {
    token: Res<TokenType>,
}

/// Makes a tuple.
#[irdl_op(name = "tuples.make", traits(Pure), implements(Execute),
    format("(" $elements ")" attr-dict ":" functional-type(operands, results)))]
pub struct MakeOp {
    elements: Vec<Operand<AnyType>>,
    tuple: Res<TupleType>,
}

/// Takes a tuple apart.
#[irdl_op(name = "tuples.open", traits(Pure), implements(Execute),
    format($tuple attr-dict ":" functional-type(operands, results)))]
pub struct OpenOp {
    tuple: Operand<TupleType>,
    elements: Vec<Res<AnyType>>,
}

#[irdl_dialect(name = "tuples", ops(StartOp, MakeOp, OpenOp), types(TokenType))]
pub struct TuplesDialect;

impl Execute for StartOp {
    fn execute(self, _: &Ir, machine: &mut Machine<'_>) -> Executed {
        machine.give(Datum::Other(Rc::new(())))
    }
}

impl Execute for MakeOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let elements: Vec<Datum> = self.operands(ir).map(|element| machine.get(element).clone()).collect();
        machine.give(Datum::Other(Rc::new(elements)))
    }
}

impl Execute for OpenOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let Datum::Other(tuple) = machine.get(self.tuple(ir)).clone() else { bail!("has no tuple") };
        let Some(elements) = tuple.downcast_ref::<Vec<Datum>>() else { bail!("has no tuple") };
        machine.give_all(elements.iter().cloned().collect())
    }
}

fn lower_start(op: StartOp, converter: &mut Converter<'_>) -> Matched {
    converter.replace_with_parts(op, &[List::new()]);
    Some(())
}

fn lower_make(op: MakeOp, converter: &mut Converter<'_>) -> Matched {
    let parts = converter.all_converted(&op.elements(converter));
    converter.replace_with_parts(op, &[parts]);
    Some(())
}

fn lower_open(op: OpenOp, converter: &mut Converter<'_>) -> Matched {
    let mut parts = converter.parts(op.tuple(converter)).into_iter();
    let element = |ty| parts.by_ref().take(converter.part_types(ty).len()).collect();
    let elements: Vec<List<Value>> = op.result_types(converter).map(element).collect();
    converter.replace_with_parts(op, &elements);
    Some(())
}

/// Splits tuples into their elements, and drops tokens.
#[irdl_pass(name = "lower-tuples")]
pub struct LowerTuples {
    /// Join the seams with ops of the test's own.
    materialize: bool,
}

impl Pass for LowerTuples {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        let mut conversion = DialectConversion::new();
        conversion.types.add_parts(|_: TokenType, _, _| Some(List::new()));
        conversion.types.add_parts(|tuple: TupleType, cx, types| Some(types.all_parts(cx, tuple.types(cx))));
        conversion.target.illegal_dialect(TuplesDialect);
        conversion.add_fn(lower_start).add_fn(lower_make).add_fn(lower_open);
        if self.materialize {
            conversion
                .types
                .join_with(|rewriter, parts, ty| seam(rewriter, "other.join", parts, &[ty]).pop());
            conversion
                .types
                .split_with(|rewriter, whole, types| Some(seam(rewriter, "other.split", &[whole], types)));
        }
        conversion.apply(op, rewriter)
    }
}

fn seam(rewriter: &mut Rewriter<'_>, name: &str, inputs: &[Value], types: &[Type]) -> List<Value> {
    let mut state = OpState::named(rewriter, name);
    state.operands = inputs.into();
    state.result_types = types.into();
    rewriter.create(&state).result_values(rewriter).collect()
}
