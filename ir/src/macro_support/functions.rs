//! The routines behind the marks `function_body` and `calls`. Properties are given by their slots.

use crate::context::{ArrayAttr, Attribute, DictionaryAttr, FunctionType, SymbolRefAttr};
use crate::definition::access::{optional_property, property, to_attribute};
use crate::definition::constraints::TypeAttrOf;
use crate::rewrite::Rewriter;
use crate::storage::{Ir, Op};
use crate::support::List;

type AttributeLists = Vec<DictionaryAttr>;

pub fn signature(op: Op, ir: &Ir, slot: usize) -> FunctionType {
    property::<TypeAttrOf<FunctionType>>(op, ir, slot)
}

/// The lists of attributes are cut or padded to fit the new signature.
pub fn set_signature(op: Op, rewriter: &mut Rewriter<'_>, slots: [usize; 3], signature: FunctionType) {
    let [type_slot, argument_slot, result_slot] = slots;
    let argument_count = signature.inputs(rewriter).len();
    let result_count = signature.results(rewriter).len();
    for (slot, count) in [(argument_slot, argument_count), (result_slot, result_count)] {
        let Some(lists) = optional_property::<AttributeLists>(op, rewriter, slot) else { continue };
        let padded = lists.into_iter().chain(std::iter::repeat(DictionaryAttr::EMPTY));
        let fitted = to_attribute::<AttributeLists>(padded.take(count).collect(), rewriter);
        rewriter.set_property(op, slot, Some(fitted));
    }
    let ty = to_attribute::<TypeAttrOf<FunctionType>>(signature, rewriter);
    rewriter.set_property(op, type_slot, Some(ty));
}

pub fn attribute_lists(op: Op, ir: &Ir, slot: usize) -> List<DictionaryAttr> {
    optional_property::<AttributeLists>(op, ir, slot).unwrap_or_default()
}

/// One attribute of one argument, without a copy of the lists of all.
pub fn listed_attribute(op: Op, ir: &Ir, slot: usize, index: usize, name: &str) -> Option<Attribute> {
    let lists = op.properties(ir)[slot]?.cast::<ArrayAttr>(ir)?;
    lists.elements(ir).get(index)?.cast::<DictionaryAttr>(ir)?.get(ir, name)
}

pub fn set_attribute_lists(op: Op, rewriter: &mut Rewriter<'_>, slot: usize, lists: &[DictionaryAttr]) {
    let has_any = lists.iter().any(|&list| list != DictionaryAttr::EMPTY);
    let stored = has_any.then(|| to_attribute::<AttributeLists>(lists.into(), rewriter));
    rewriter.set_property(op, slot, stored);
}

pub fn callee(op: Op, ir: &Ir, slot: usize) -> SymbolRefAttr {
    property::<SymbolRefAttr>(op, ir, slot)
}

#[diagnostic::on_unimplemented(
    message = "`calls` marks a reference to a symbol",
    label = "write `Prop<FlatSymbolRef>` or `Prop<SymbolRefAttr>`"
)]
pub trait SymbolReference {}

#[diagnostic::do_not_recommend]
impl SymbolReference for SymbolRefAttr {}

#[diagnostic::do_not_recommend]
impl SymbolReference for crate::definition::constraints::FlatSymbolRef {}

pub const fn assert_reference<S: SymbolReference>() {}
