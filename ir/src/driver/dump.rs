//! `--mlir-print-ir-before` and its kin, which dump the IR to standard error.

use super::flags::Dumps;
use super::show;
use crate::pass::{Instrumentation, PassDefinition, PassOutcome};
use crate::storage::{Ir, Op};
use crate::text::PrintOptions;

pub struct Dumper {
    pub flags: Dumps,
    pub options: PrintOptions,
}

impl Dumper {
    fn dump(&self, moment: &str, pass: &PassDefinition, remark: &str, op: Op, ir: &Ir) {
        let mut shown = op;
        let mut scope = String::new();
        if self.flags.module_scope {
            shown = op.ancestors(ir).last().unwrap_or(op);
            let symbol = op.symbol_name(ir).map(|name| format!(": @{}", name.as_str(ir)));
            scope = format!(" ('{}' operation{})", op.name(ir), symbol.unwrap_or_default());
        }
        let title = pass.title;
        let name = pass.name;
        let text = shown.to_text_with(ir, self.options);
        // As in mlir-opt, an empty line follows a whole file.
        let end = if shown.block(ir).is_none() && !self.options.local_scope { "\n\n" } else { "\n" };
        let banner = format!("// -----// IR Dump {moment} {title}{remark} ({name}){scope} //----- //");
        show(&mut std::io::stderr(), &format!("{banner}\n{text}{end}"));
    }
}

impl Instrumentation for Dumper {
    fn before_pass(&mut self, pass: &'static PassDefinition, op: Op, ir: &Ir) {
        if self.flags.before_all || self.flags.before.iter().any(|name| pass.is_called(name)) {
            self.dump("Before", pass, "", op, ir);
        }
    }

    fn after_pass(&mut self, pass: &'static PassDefinition, op: Op, ir: &Ir, outcome: PassOutcome) {
        let Dumps { ref after, after_all, after_change, after_failure, .. } = self.flags;
        let is_picked = after_all || after.iter().any(|name| pass.is_called(name));
        match outcome {
            PassOutcome::Failed if is_picked || after_failure => self.dump("After", pass, " Failed", op, ir),
            PassOutcome::Unchanged if after_change => {}
            _ if is_picked && !after_failure => self.dump("After", pass, "", op, ir),
            _ => {}
        }
    }
}
