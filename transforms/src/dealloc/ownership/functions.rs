//! The private functions that tell their callers at run time which results to free.

use foldhash::HashSet;
use irdl_dialects::func::FuncOp;
use irdl_ir::prelude::*;

use super::DeallocationOptions;
use crate::references::exposed_symbols;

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
        let outermost = || root.ancestors(ir).last().unwrap_or(root);
        let exposed = if is_enabled { exposed_symbols(ir, outermost()) } else { HashSet::default() };
        Self { is_enabled, symbols: Symbols::new(), exposed }
    }

    pub fn contains(&self, ir: &Ir, function: Op) -> bool {
        self.is_enabled
            && function.cast::<FuncOp>(ir).is_some_and(|function| !function.is_declaration(ir))
            && function.visibility(ir) == Visibility::Private
            && !self.exposed.contains(&function)
    }

    pub fn is_called_by(&mut self, ir: &Ir, op: Op) -> bool {
        if !self.is_enabled {
            return false;
        }
        let callee = op.cast::<AnyCallLike>(ir).and_then(|call| call.resolve(ir, &mut self.symbols));
        callee.is_some_and(|callee| self.contains(ir, *callee))
    }
}

pub(super) fn add_flag_results(rewriter: &mut Rewriter<'_>, function: AnyFunctionLike) {
    let old = function.signature(rewriter);
    let flags = old.results(rewriter).iter().filter(|ty| ty.is::<BaseMemRefType>(rewriter)).map(|_| Type::I1);
    let results: List<Type> = old.results(rewriter).iter().copied().chain(flags).collect();
    let new = FunctionType::new(rewriter, old.inputs(rewriter), &results);
    function.set_signature(rewriter, new);
}
