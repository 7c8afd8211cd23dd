//! `--symbol-dce`: erases the symbols that nothing can reach.
//!
//! ```text
//! func.func @main() { call @used() ... }          // public, so live
//! func.func private @used()                       // live, since a live op names it
//! func.func private @spin() { call @spin() ... }  // dead, though it is named
//! ```
//!
//! The search starts from the public symbols and from the ops that are not symbols, and marks whatever a live op names.
//! A symbol that is never marked is named only by ops that are erased with it.

use foldhash::HashSet;

use irdl_ir::prelude::*;

use crate::references::References;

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
    references: References,
    /// The symbols that go unless they are found to be live.
    candidates: Vec<Op>,
    live: HashSet<Op>,
    /// Live ops whose references have not been followed.
    pending: Vec<Op>,
}

impl Liveness {
    fn of(root: Op, ir: &Ir) -> Self {
        let mut this = Self::default();
        // Ops around the root are not looked at, and may refer to its `nested` symbols.
        let sees_all_users = root.parent(ir).is_none() || root.visibility(ir) == Visibility::Private;
        this.mark(root);
        while let Some(op) = this.pending.pop() {
            for symbol in this.references.newly_named_by(ir, op) {
                if root.contains(ir, symbol) {
                    this.mark(symbol);
                }
            }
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
}
