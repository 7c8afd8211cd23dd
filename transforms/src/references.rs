//! Finding the symbols that ops name, at any depth of their attributes.

use foldhash::HashSet;
use irdl_ir::OpaqueAttr;
use irdl_ir::prelude::*;

/// A search that looks at each attribute once.
#[derive(Default)]
pub(crate) struct References {
    symbols: Symbols,
    /// The attributes that were searched, each with the table in which its references were resolved.
    searched: HashSet<(Op, Attribute)>,
}

/// The symbols that `root` and the ops in it name other than as the function of a `func.call`. The signatures of
/// those cannot change.
#[cfg(any(feature = "dealloc", feature = "placement"))]
pub(crate) fn exposed_symbols(ir: &Ir, root: Op) -> HashSet<Op> {
    let mut references = References::default();
    let named_by = |op: Op| match op.is::<irdl_dialects::func::CallOp>(ir) {
        true => references.newly_named_in(ir, op, &[op.attributes(ir).into()]),
        false => references.newly_named_by(ir, op),
    };
    root.walk(ir).flat_map(named_by).collect()
}

impl References {
    /// The symbols that `op` names, but for those in attributes that were searched before.
    pub fn newly_named_by(&mut self, ir: &Ir, op: Op) -> List<Op> {
        let properties = op.properties(ir).iter().flatten().copied();
        self.newly_named_in(ir, op, &properties.chain([op.attributes(ir).into()]).collect::<List<_>>())
    }

    fn newly_named_in(&mut self, ir: &Ir, op: Op, attributes: &[Attribute]) -> List<Op> {
        // The attributes of a table may speak of its own symbols, or of its siblings.
        let own = Some(op).filter(|op| op.has_trait::<SymbolTable>(ir));
        let mut named = List::new();
        for table in own.into_iter().chain(op.parent(ir).and_then(|parent| parent.symbol_table(ir))) {
            let mut pending = List::from(attributes);
            while let Some(attribute) = pending.pop() {
                if !self.searched.insert((table, attribute)) {
                    continue;
                }
                if let Some(array) = attribute.cast::<ArrayAttr>(ir) {
                    pending.extend(array.elements(ir).iter().copied());
                } else if let Some(dictionary) = attribute.cast::<DictionaryAttr>(ir) {
                    pending.extend(dictionary.entries(ir).iter().map(|&(_, value)| value));
                } else {
                    paths_in(ir, attribute)
                        .into_iter()
                        .for_each(|path| named.extend(self.along(ir, table, path)));
                }
            }
        }
        named
    }

    /// Each symbol along `@outer::@inner`.
    fn along(&mut self, ir: &Ir, table: Op, path: List<StringAttr>) -> impl Iterator<Item = Op> {
        path.into_iter()
            .scan(table, |table, name| self.symbols.lookup(ir, *table, name).inspect(|&it| *table = it))
    }
}

/// The references that an attribute other than an array or a dictionary holds, each as a list of names.
fn paths_in(cx: &Context, attribute: Attribute) -> Vec<List<StringAttr>> {
    if let Some(reference) = attribute.cast::<SymbolRefAttr>(cx) {
        return vec![[reference.root(cx)].iter().chain(reference.nested(cx)).copied().collect()];
    }
    if attribute.definition(cx).is_none() && !attribute.is::<OpaqueAttr>(cx) {
        return Vec::new();
    }
    // Only the text of a dialect's attribute shows what it refers to.
    let text = Printer::standalone(cx, |printer| printer.attribute(attribute));
    let starts = text.match_indices('@').filter(|&(at, _)| !text[..at].ends_with("::"));
    starts.map(|(at, _)| names_at(&text[at..]).map(|name| StringAttr::new(cx, name)).collect()).collect()
}

/// The names in the reference that `text` starts with.
fn names_at(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let rest = text.strip_prefix('@')?;
        let ends_name = |character: char| !character.is_ascii_alphanumeric() && !"_$.".contains(character);
        let (name, rest) = match rest.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"')?,
            None => rest.split_at(rest.find(ends_name).unwrap_or(rest.len())),
        };
        text = rest.strip_prefix("::").unwrap_or_default();
        Some(name)
    })
}
