//! Finds the ops whose form alone settles that they are valid, once another op of that form has been checked.

use crate::definition::InterfaceModel;
use crate::definition::traits::ContextFree;
use crate::interfaces::AnySymbolUser;
use crate::storage::{Ir, Op};

/// Whether every check of the op's semantics reads only its form. Where its operands are defined is another matter.
pub(super) fn is_settled_by_form(op: Op, ir: &Ir) -> bool {
    let definition = op.definition(ir);
    let hooks = &definition.hooks;
    if !op.regions(ir).is_empty() || !hooks.verify_regions.is_empty() || op.is::<AnySymbolUser>(ir) {
        return false;
    }
    if !definition.traits.iter().all(|listed| listed.is_context_free) {
        return false;
    }
    let has_check = |model: &InterfaceModel| model.verify.is_some();
    let models = &ir.registry.models;
    let applies = |model: &InterfaceModel| models.of_op(definition, model.interface).is_some();
    if models.to_verify(definition).into_iter().flatten().any(|model| has_check(model) && applies(model)) {
        return false;
    }
    let has_interface_check =
        definition.interfaces.iter().any(|model| has_check(model) || model.implied.iter().any(has_check));
    let has_own_check = !hooks.verify.is_empty() || hooks.infer_result_types.is_some() || has_interface_check;
    !has_own_check || op.has_trait::<ContextFree>(ir)
}
