//! The private functions that tell their callers at run time which results to free.

use foldhash::HashSet;
use irdl_dialects::func::{CallOp, FuncOp};
use irdl_ir::prelude::*;

use super::DeallocationOptions;

/// Knows which functions return a flag with each buffer.
pub(super) struct DynamicFunctions {
    is_enabled: bool,
    symbols: Symbols,
    /// The symbols that are named by anything but a direct call, and so must keep their types.
    exposed: HashSet<Op>,
}

impl DynamicFunctions {
    pub fn new(ir: &Ir, root: Op, options: DeallocationOptions) -> Self {
        let is_enabled = options.private_function_dynamic_ownership;
        let (mut symbols, mut exposed) = (Symbols::new(), HashSet::default());
        if is_enabled {
            for op in
                root.ancestors(ir).last().unwrap_or(root).walk::<Op>(ir).filter(|op| !op.is::<CallOp>(ir))
            {
                let own = op.properties(ir).iter().flatten().copied();
                let others = op.attributes(ir).entries(ir).iter().map(|&(_, attribute)| attribute);
                let references =
                    own.chain(others).filter_map(|attribute| attribute.cast::<SymbolRefAttr>(ir));
                exposed.extend(references.filter_map(|reference| symbols.resolve(ir, op, reference)));
            }
        }
        Self { is_enabled, symbols, exposed }
    }

    pub fn contains(&self, ir: &Ir, function: Op) -> bool {
        self.is_enabled
            && function.cast::<FuncOp>(ir).is_some_and(|function| !function.is_declaration(ir))
            && function.visibility(ir) == Visibility::Private
            && !self.exposed.contains(&function)
    }

    pub fn is_called_by(&mut self, ir: &Ir, op: Op) -> bool {
        let call = op.cast::<AnyCallLike>(ir).filter(|_| self.is_enabled);
        call.and_then(|call| call.resolve(ir, &mut self.symbols))
            .is_some_and(|callee| self.contains(ir, *callee))
    }
}

pub(super) fn add_flag_results(rewriter: &mut Rewriter<'_>, function: AnyFunctionLike) {
    let old = function.signature(rewriter);
    let flags = old.results(rewriter).iter().filter(|ty| ty.is::<BaseMemRefType>(rewriter)).map(|_| Type::I1);
    let results: List<Type> = old.results(rewriter).iter().copied().chain(flags).collect();
    let new = FunctionType::new(rewriter, old.inputs(rewriter), &results);
    function.set_signature(rewriter, new);
}
