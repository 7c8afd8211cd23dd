//! Functions, calls and other references to symbols.

use irdl_macros::irdl_interface;

use crate::context::{Attribute, DictionaryAttr, FunctionType, SymbolRefAttr};
use crate::definition::Verified;
use crate::interfaces::Symbols;
use crate::rewrite::Rewriter;
use crate::storage::{Ir, Op, Region, Uses, Value};
use crate::support::List;

/// An op that refers to symbols.
#[irdl_interface]
pub trait SymbolUser {
    /// Checks the references. It runs after all ops are verified, so the symbols are valid.
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut Symbols) -> Verified;
}

/// A symbol that can be called.
#[irdl_interface]
pub trait FunctionLike {
    /// The types of the arguments and results.
    fn signature(self, ir: &Ir) -> FunctionType;

    /// Changes the signature, and nothing in the body.
    fn set_signature(self, rewriter: &mut Rewriter<'_>, signature: FunctionType);

    /// The region that a call runs. It is empty if the function is defined elsewhere.
    fn function_body(self, ir: &Ir) -> Region;

    /// The attributes of each argument, or an empty list if none has any.
    fn argument_attributes(self, _ir: &Ir) -> List<DictionaryAttr> {
        List::new()
    }

    /// One attribute of the argument at `index`. A function overrides this to answer without listing them all.
    fn argument_attribute(self, ir: &Ir, index: usize, name: &str) -> Option<Attribute> {
        self.argument_attributes(ir).get(index)?.get(ir, name)
    }

    /// Changes the attributes of each argument. A function whose arguments have none leaves this out.
    fn set_argument_attributes(self, _rewriter: &mut Rewriter<'_>, _attributes: &[DictionaryAttr]) {}

    /// The attributes of each result, or an empty list if none has any.
    fn result_attributes(self, _ir: &Ir) -> List<DictionaryAttr> {
        List::new()
    }
}

impl AnyFunctionLike {
    /// The ops that leave the function. One that gives nothing although there are results does not return.
    pub fn returns(self, ir: &Ir) -> impl Iterator<Item = Op> {
        let has_results = !self.signature(ir).results(ir).is_empty();
        let ends = self.function_body(ir).blocks(ir).filter_map(|block| block.last_op(ir));
        ends.filter(move |op| op.successors(ir).len() == 0 && (op.operand_count(ir) > 0 || !has_results))
    }
}

/// What a call calls.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Callee {
    /// The function of this name.
    Symbol(SymbolRefAttr),
    /// The function that this value holds at run time.
    Value(Value),
}

/// An op that calls a function. Its results are the function's.
#[irdl_interface]
pub trait CallLike {
    /// What is called.
    fn call_target(self, ir: &Ir) -> Callee;

    /// The operands that become the function's arguments.
    fn call_arguments(self, ir: &Ir) -> Uses;
}

impl AnyCallLike {
    /// The function that is called, if it is known.
    pub fn resolve(self, ir: &Ir, symbols: &mut Symbols) -> Option<AnyFunctionLike> {
        let Callee::Symbol(reference) = self.call_target(ir) else { return None };
        symbols.resolve(ir, *self, reference)?.cast(ir)
    }
}
