//! Changing a function's results together with its returns and its calls.

use foldhash::HashMap;
use irdl_dialects::func::{CallOp, FuncOp};
use irdl_ir::prelude::*;

use crate::references::exposed_symbols;

/// The functions directly in `module` that have a body, each with its calls. One that is referred to in any
/// other way is left out, since its signature cannot change.
pub(super) fn changeable_functions(ir: &Ir, module: Op) -> Vec<(FuncOp, Vec<CallOp>)> {
    let mut symbols = Symbols::new();
    let mut calls = HashMap::<Op, Vec<CallOp>>::default();
    for call in module.walk::<CallOp>(ir) {
        if let Some(callee) = symbols.lookup(ir, *call, call.callee(ir)) {
            calls.entry(callee).or_default().push(call);
        }
    }
    let exposed = exposed_symbols(ir, module);
    let members = module.regions(ir).iter().flat_map(|region| region.ops(ir));
    let functions = members.filter(|op| !exposed.contains(op)).filter_map(|op| op.cast::<FuncOp>(ir));
    let defined = functions.filter(|function| !function.is_declaration(ir));
    defined.map(|function| (function, calls.remove(&*function).unwrap_or_default())).collect()
}

/// The items for which `dropped` holds nothing.
fn kept<T, Reason>(items: impl IntoIterator<Item = T>, dropped: &[Option<Reason>]) -> List<T> {
    items.into_iter().zip(dropped).filter(|(_, reason)| reason.is_none()).map(|(item, _)| item).collect()
}

fn unless_all_empty(lists: List<DictionaryAttr>) -> Option<List<DictionaryAttr>> {
    lists.iter().any(|&list| list != DictionaryAttr::EMPTY).then_some(lists)
}

/// Removes each result for which `dropped` holds something, and takes the inputs from the body's arguments.
pub(super) fn drop_results<Reason>(
    rewriter: &mut Rewriter<'_>,
    function: FuncOp,
    dropped: &[Option<Reason>],
) {
    for exit in function.returns(rewriter).collect::<Vec<_>>() {
        rewriter.erase_operands(exit, |index| dropped[index].is_some());
    }
    let attributes = kept(function.result_attributes(rewriter), dropped);
    let results = kept(function.function_type(rewriter).results(rewriter).iter().copied(), dropped);
    let signature = FunctionType::new(rewriter, &function.body(rewriter).argument_types(rewriter), &results);
    function.set_signature(rewriter, signature);
    function.set_res_attrs(rewriter, unless_all_empty(attributes));
}

/// Replaces `call` with one that also takes `appended`, and lacks each result that has a replacement.
pub(super) fn rebuild_call(
    rewriter: &mut Rewriter<'_>,
    call: CallOp,
    appended: &[Value],
    replacements: &[Option<Value>],
) {
    let mut state = OpState::like(rewriter, *call);
    state.operands.extend(appended.iter().copied());
    state.result_types = kept(call.result_types(rewriter), replacements);
    rewriter.position_before(call);
    let Some(new) = rewriter.create(&state).cast::<CallOp>(rewriter) else { return };
    let padding = appended.iter().map(|_| DictionaryAttr::EMPTY);
    let argument_attributes =
        call.arg_attrs(rewriter).map(|lists| lists.into_iter().chain(padding).collect::<List<_>>());
    new.set_arg_attrs(rewriter, argument_attributes);
    let result_attributes = kept(call.res_attrs(rewriter).unwrap_or_default(), replacements);
    new.set_res_attrs(rewriter, unless_all_empty(result_attributes));

    let mut remaining = new.results(rewriter).into_iter();
    let results: List<Value> =
        replacements.iter().filter_map(|value| value.or_else(|| remaining.next())).collect();
    rewriter.replace_op(call, &results);
}

/// The position of `value` among the arguments of `function`, if it is one.
pub(super) fn argument_index(ir: &Ir, function: FuncOp, value: Value) -> Option<usize> {
    (value.defining_op(ir).is_none() && value.block(ir) == function.body(ir).entry(ir))
        .then(|| value.index(ir))
}
