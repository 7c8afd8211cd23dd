//! Which canonicalization patterns the options `enable-patterns` and `disable-patterns` leave.

use std::collections::BTreeSet;

use irdl_ir::prelude::*;

/// Whether `name` is that of the pattern, of its op, or of both joined by a dot.
fn refers_to(name: &str, op: &str, pattern: &str) -> bool {
    name == pattern || name == op || name.rsplit_once('.') == Some((op, pattern))
}

/// The lists of names that choose among the patterns.
pub struct Selection<'a> {
    pub enabled: &'a [String],
    pub disabled: &'a [String],
}

impl Selection<'_> {
    pub fn is_everything(&self) -> bool {
        self.enabled.is_empty() && self.disabled.is_empty()
    }

    pub fn contains(&self, op: &str, pattern: &str) -> bool {
        let is_in = |names: &[String]| names.iter().any(|name| refers_to(name, op, pattern));
        (self.enabled.is_empty() || is_in(self.enabled)) && !is_in(self.disabled)
    }

    /// Checks that each name refers to some pattern, since a misspelt one would silently do nothing.
    pub fn verify(&self, cx: &Context) -> Verified {
        if self.is_everything() {
            return Ok(());
        }
        let mut known = BTreeSet::new();
        for op in cx.dialects().flat_map(|dialect| dialect.ops()) {
            for &pattern in op.pattern_names() {
                known.extend([op.name.to_owned(), pattern.to_owned(), format!("{}.{pattern}", op.name)]);
            }
        }
        let Some(name) = self.enabled.iter().chain(self.disabled).find(|&name| !known.contains(name)) else {
            return Ok(());
        };
        Err(Diagnostic::error(format!("no canonicalization pattern is called `{name}`"))
            .help("`--describe OP` lists the patterns of an op")
            .suggest(name, known.iter().map(String::as_str)))
    }
}
