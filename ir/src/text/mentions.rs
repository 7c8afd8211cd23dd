//! Finding the symbols that ops mention other than to call them, and with that the graph for dataflow analyses.
//!
//! It stands here because a dialect's type or attribute shows what it mentions only in its text.

use foldhash::HashSet;

use crate::analysis::{FlowGraph, Mentions, SubElement};
use crate::context::{Attribute, StringAttr, SymbolRefAttr};
use crate::interfaces::{AnyCallLike, Callee};
use crate::storage::{Ir, Op};
use crate::support::List;

impl FlowGraph {
    /// The graph of `root` and all that is in it. It is good until the IR changes.
    pub fn new(ir: &Ir, root: Op) -> Self {
        Self::build(ir, root, || mentions(ir, root))
    }
}

fn mentions(ir: &Ir, root: Op) -> Mentions {
    let mut mentions = Mentions::default();
    let mut searched = HashSet::default();
    for op in root.walk::<Op>(ir) {
        let mut pending = elements_apart_from_callee(ir, op);
        while let Some(element) = pending.pop() {
            if !searched.insert(element) {
                continue;
            }
            if let SubElement::Attribute(attribute) = element
                && let Some(reference) = attribute.cast::<SymbolRefAttr>(ir)
            {
                mentions.add(ir, reference);
            } else if let Some(children) = element.children(ir) {
                pending.extend(children);
            } else {
                add_names_in_text(ir, &element.to_text(ir), &mut mentions);
            }
        }
    }
    mentions
}

fn elements_apart_from_callee(ir: &Ir, op: Op) -> List<SubElement> {
    let mut attributes: List<Attribute> = op.properties(ir).iter().flatten().copied().collect();
    if let Some(Callee::Symbol(callee)) = op.cast::<AnyCallLike>(ir).map(|call| call.call_target(ir))
        && let Some(position) = attributes.iter().position(|&attribute| attribute == Attribute::from(callee))
    {
        attributes.remove(position);
    }
    attributes.push(op.attributes(ir).into());
    let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
    let types = op.result_types(ir).chain(blocks.flat_map(|block| block.argument_types(ir)));
    attributes.into_iter().map(SubElement::Attribute).chain(types.map(SubElement::Type)).collect()
}

fn add_names_in_text(ir: &Ir, text: &str, mentions: &mut Mentions) {
    for rest in text.split('@').skip(1) {
        let mut words = rest.split(|letter: char| !letter.is_ascii_alphanumeric() && !"_$.".contains(letter));
        mentions.names.insert(StringAttr::new(ir, words.next().unwrap_or_default()));
        mentions.has_quoted_name |= rest.starts_with('"');
    }
}
