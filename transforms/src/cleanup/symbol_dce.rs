//! `--symbol-dce`.

use foldhash::HashSet;
use irdl_ir::OpaqueAttr;
use irdl_ir::prelude::*;

/// Erases the symbols that are not public, and that nothing which stays refers to.
#[irdl_pass(name = "symbol-dce", title = "SymbolDCE")]
#[non_exhaustive]
pub struct SymbolDcePass;

impl Pass for SymbolDcePass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        if !op.has_trait::<SymbolTable>(rewriter) {
            return Err(op.error(rewriter, "is not a symbol table, so `symbol-dce` cannot run on it"));
        }
        let Liveness { live, candidates, .. } = Liveness::of(op, rewriter);
        for symbol in candidates {
            if !live.contains(&symbol) && symbol.is_alive(rewriter) && !symbol.is_used(rewriter) {
                rewriter.erase_op(symbol);
            }
        }
        Ok(())
    }
}

#[derive(Default)]
struct Liveness {
    symbols: Symbols,
    /// The symbols that go unless they are found to be live.
    candidates: Vec<Op>,
    live: HashSet<Op>,
    /// Live ops whose references have not been followed.
    pending: Vec<Op>,
    /// The attributes that were searched, each with the table in which its references were resolved.
    searched: HashSet<(Op, Attribute)>,
}

impl Liveness {
    fn of(root: Op, ir: &Ir) -> Self {
        let mut this = Self::default();
        // Ops around the root are not looked at, and may refer to its `nested` symbols.
        let sees_all_users = root.parent(ir).is_none() || root.visibility(ir) == Visibility::Private;
        this.mark(root);
        while let Some(op) = this.pending.pop() {
            this.follow_references(op, ir);
            let is_table = op.has_trait::<SymbolTable>(ir);
            for child in op.regions(ir).iter().flat_map(|region| region.ops(ir)) {
                if !is_table || !child.has_trait::<Symbol>(ir) || child.symbol_name(ir).is_none() {
                    this.pending.push(child);
                    continue;
                }
                match child.visibility(ir) {
                    _ if child.is_used(ir) => this.mark(child),
                    Visibility::Private => this.candidates.push(child),
                    Visibility::Nested if sees_all_users => this.candidates.push(child),
                    Visibility::Nested | Visibility::Public => this.mark(child),
                }
            }
        }
        this
    }

    fn mark(&mut self, op: Op) {
        if self.live.insert(op) {
            self.pending.push(op);
        }
    }

    fn follow_references(&mut self, op: Op, ir: &Ir) {
        // The attributes of a table may speak of its own symbols, or of its siblings.
        let own = Some(op).filter(|op| op.has_trait::<SymbolTable>(ir));
        for table in own.into_iter().chain(op.parent(ir).and_then(|parent| parent.symbol_table(ir))) {
            let mut attributes: List<Attribute> = op.properties(ir).iter().flatten().copied().collect();
            attributes.push(op.attributes(ir).into());
            while let Some(attribute) = attributes.pop() {
                if self.searched.insert((table, attribute)) {
                    self.search(table, attribute, &mut attributes, ir);
                }
            }
        }
    }

    fn search(&mut self, table: Op, attribute: Attribute, parts: &mut List<Attribute>, ir: &Ir) {
        if let Some(reference) = attribute.cast::<SymbolRefAttr>(ir) {
            self.mark_path(table, [reference.root(ir)].iter().chain(reference.nested(ir)).copied(), ir);
        } else if let Some(array) = attribute.cast::<ArrayAttr>(ir) {
            parts.extend(array.elements(ir).iter().copied());
        } else if let Some(dictionary) = attribute.cast::<DictionaryAttr>(ir) {
            parts.extend(dictionary.entries(ir).iter().map(|&(_, value)| value));
        } else if attribute.definition(ir).is_some() || attribute.is::<OpaqueAttr>(ir) {
            // Only the text of a dialect's attribute shows what it refers to.
            let text = Printer::standalone(ir, |printer| printer.attribute(attribute));
            for (at, _) in text.match_indices('@').filter(|&(at, _)| !text[..at].ends_with("::")) {
                self.mark_path(table, names_at(&text[at..]).map(|name| StringAttr::new(ir, name)), ir);
            }
        }
    }

    /// Marks each symbol along `@outer::@inner`.
    fn mark_path(&mut self, mut table: Op, names: impl Iterator<Item = StringAttr>, ir: &Ir) {
        for name in names {
            let Some(symbol) = self.symbols.lookup(ir, table, name) else { return };
            self.mark(symbol);
            table = symbol;
        }
    }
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
