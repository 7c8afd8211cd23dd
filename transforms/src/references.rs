//! Finding the symbols that ops name: in their attributes, types and locations, at any depth.

use foldhash::HashSet;
use irdl_ir::SubElement;
use irdl_ir::prelude::*;

/// A search that looks at each type and attribute once.
#[derive(Default)]
pub(crate) struct References {
    symbols: Symbols,
    /// What was searched, each with the table in which its references were resolved.
    searched: HashSet<(Op, SubElement)>,
}

/// The symbols that `root` and the ops in it name other than as the function of a `func.call`. The signatures of
/// those cannot change.
#[cfg(any(feature = "dealloc", feature = "placement"))]
pub(crate) fn exposed_symbols(ir: &Ir, root: Op) -> HashSet<Op> {
    let mut references = References::default();
    let mut exposed = HashSet::default();
    for op in root.walk::<Op>(ir) {
        let mut elements = elements_of(ir, op);
        if op.is::<irdl_dialects::func::CallOp>(ir) {
            // The callee is the only property that is itself a reference.
            elements.retain(|element| as_reference(ir, *element).is_none());
        }
        exposed.extend(references.newly_named_in(ir, op, &elements));
    }
    exposed
}

impl References {
    /// The symbols that `op` names, but for those in types and attributes that were searched before.
    pub fn newly_named_by(&mut self, ir: &Ir, op: Op) -> List<Op> {
        self.newly_named_in(ir, op, &elements_of(ir, op))
    }

    /// The same, without the function that `op` calls.
    pub fn newly_named_apart_from_callee(&mut self, ir: &Ir, op: Op) -> List<Op> {
        let mut elements = elements_of(ir, op);
        if let Some(Callee::Symbol(callee)) = op.cast::<AnyCallLike>(ir).map(|call| call.call_target(ir))
            && let Some(position) = elements.iter().position(|&it| as_reference(ir, it) == Some(callee))
        {
            elements.remove(position);
        }
        self.newly_named_in(ir, op, &elements)
    }

    fn newly_named_in(&mut self, ir: &Ir, op: Op, elements: &[SubElement]) -> List<Op> {
        let mut named = List::new();
        // The attributes of a table may speak of its own symbols, or of its siblings.
        if op.has_trait::<SymbolTable>(ir) {
            self.search(ir, op, elements, &mut named);
        }
        if !elements.is_empty()
            && let Some(table) = table_around(ir, op)
        {
            self.search(ir, table, elements, &mut named);
        }
        named
    }

    fn search(&mut self, ir: &Ir, table: Op, elements: &[SubElement], named: &mut List<Op>) {
        let mut pending = List::from(elements);
        while let Some(element) = pending.pop() {
            if !self.searched.insert((table, element)) {
                continue;
            }
            if let Some(reference) = as_reference(ir, element) {
                self.follow(ir, table, reference, named);
            } else if let Some(children) = element.children(ir) {
                pending.extend(children);
            } else {
                for reference in references_in_text(ir, &element.to_text(ir)) {
                    self.follow(ir, table, reference, named);
                }
            }
        }
    }

    /// Adds each symbol along `@outer::@inner`. Some ops, such as those of `ml_program`, look for a name in the
    /// tables further out if their own lacks it.
    fn follow(&mut self, ir: &Ir, table: Op, reference: SymbolRefAttr, named: &mut List<Op>) {
        let mut tables = std::iter::successors(Some(table), |&table| table_around(ir, table));
        let root = tables.find_map(|table| self.symbols.lookup(ir, table, reference.root(ir)));
        let Some(mut symbol) = root else { return };
        named.push(symbol);
        for &name in reference.nested(ir) {
            let Some(inner) = self.symbols.lookup(ir, symbol, name) else { return };
            named.push(inner);
            symbol = inner;
        }
    }
}

fn table_around(ir: &Ir, op: Op) -> Option<Op> {
    op.parent(ir)?.symbol_table(ir)
}

fn as_reference(cx: &Context, element: SubElement) -> Option<SymbolRefAttr> {
    match element {
        SubElement::Attribute(attribute) => attribute.cast(cx),
        SubElement::Type(_) => None,
    }
}

/// The attributes, types and locations of an op and of its blocks' arguments. An operand's type is found where its
/// value is defined.
fn elements_of(ir: &Ir, op: Op) -> List<SubElement> {
    let mut elements = List::new();
    let mut add = |element: SubElement| {
        if !is_nameless(ir, element) {
            elements.push(element);
        }
    };
    op.properties(ir).iter().flatten().for_each(|&value| add(SubElement::Attribute(value)));
    add(SubElement::Attribute(op.attributes(ir).into()));
    op.result_types(ir).for_each(|ty| add(SubElement::Type(ty)));
    as_element(ir, op.location(ir)).into_iter().for_each(&mut add);
    for region in op.regions(ir) {
        for argument in region.blocks(ir).flat_map(|block| block.arguments(ir)) {
            add(SubElement::Type(argument.ty(ir)));
            as_element(ir, argument.location(ir)).into_iter().for_each(&mut add);
        }
    }
    elements
}

/// Whether it is clear at a glance that `element` names no symbol. That spares most ops a lookup in the table.
fn is_nameless(cx: &Context, element: SubElement) -> bool {
    match element {
        SubElement::Type(ty) => ty.is_index() || ty.is::<IntegerType>(cx) || ty.is::<FloatType>(cx),
        SubElement::Attribute(attribute) => {
            attribute == DictionaryAttr::EMPTY.into()
                || attribute.is::<IntegerAttr>(cx)
                || attribute.is::<FloatAttr>(cx)
        }
    }
}

/// The location as an attribute, unless it holds only places in the input, which name nothing.
fn as_element(cx: &Context, location: Location) -> Option<SubElement> {
    if location.is_plain() {
        return None;
    }
    Some(SubElement::Attribute(location.to_attribute(cx).into()))
}

/// All that reads as a reference in the text of a dialect's type or attribute.
fn references_in_text(cx: &Context, text: &str) -> Vec<SymbolRefAttr> {
    let mut references = Vec::new();
    for (start, _) in text.match_indices('@') {
        if text[..start].ends_with("::") {
            continue;
        }
        let rest = &text[start..];
        let parsed = Attribute::parse(cx, &rest[..reference_length(rest)]);
        references.extend(parsed.ok().and_then(|attribute| attribute.cast::<SymbolRefAttr>(cx)));
    }
    references
}

/// The length of the reference, such as `@outer::@"inner one"`, that `text` starts with.
fn reference_length(text: &str) -> usize {
    let mut length = 0;
    loop {
        length += "@".len();
        length += name_length(&text[length..]);
        if !text[length..].starts_with("::@") {
            return length;
        }
        length += "::".len();
    }
}

/// The length of the bare or quoted name that `text` starts with.
fn name_length(text: &str) -> usize {
    if !text.starts_with('"') {
        return text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"_$.".contains(byte)).count();
    }
    let mut is_escaped = false;
    for (position, byte) in text.bytes().enumerate().skip(1) {
        if byte == b'"' && !is_escaped {
            return position + 1;
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    0
}
