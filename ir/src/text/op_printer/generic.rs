//! The generic form, which any op has, valid or not.

use super::{OpPrinter, RegionStyle};
use crate::interfaces::AnySpelledAsAttributes;
use crate::storage::Op;
use crate::support::List;
use crate::text::lexer::is_bare_identifier;

const GENERIC: RegionStyle = RegionStyle { empty_entry_label: true, ..RegionStyle::FULL };

impl OpPrinter<'_> {
    pub(super) fn generic_op(&mut self, op: Op) {
        let ir = self.ir;
        if self.is_surveying() {
            return self.survey_generic_op(op);
        }
        let name = op.name(ir);
        if is_bare_identifier(name.as_bytes()) {
            self.printer.buffer.extend(["\"", name, "\""]);
        } else {
            self.string(name.as_bytes());
        }
        self.write("(");
        self.values(op.operands(ir));
        self.write(")");
        if op.successors(ir).len() > 0 {
            self.write("[");
            self.separated(op.successors(ir), Self::block_name);
            self.write("]");
        }
        let as_attributes = op
            .cast::<AnySpelledAsAttributes>(ir)
            .map_or(op.definition(ir).hooks.spelled_as_attributes, |op| op.attribute_names(ir));
        self.generic_properties(op, as_attributes);
        if !op.regions(ir).is_empty() {
            self.write(" (");
            self.separated(op.regions(ir), |printer, &region| printer.region(region, GENERIC));
            self.write(")");
        }
        if !as_attributes.is_empty() || !op.attributes(ir).is_empty(ir) {
            let attributes = self.present_properties().filter(|(name, _)| as_attributes.contains(&&**name));
            self.entries(" {", attributes.chain(self.other_attributes()).collect(), "}");
        }
        self.write(" : ");
        self.function_type(
            &op.operand_types(ir).collect::<List<_>>(),
            &op.result_types(ir).collect::<List<_>>(),
        );
    }

    fn generic_properties(&mut self, op: Op, except: &[&str]) {
        if op.is_registered(self.ir) {
            // The slots are sorted by name already.
            let mut is_first = true;
            for (name, value) in self.present_properties().filter(|(name, _)| !except.contains(&&**name)) {
                self.write(if is_first { " <{" } else { ", " });
                self.named_attribute(&name, value);
                is_first = false;
            }
            if !is_first {
                self.write("}>");
            }
        } else if let Some(properties) = op.properties(self.ir)[1] {
            // An unregistered op has two slots: its name, and whatever stood between `<` and `>`.
            self.write(" <");
            self.attribute(properties);
            self.write(">");
        }
    }

    /// Aliases are numbered in MLIR's order, which here is not that of the text.
    fn survey_generic_op(&mut self, op: Op) {
        let ir = self.ir;
        op.regions(ir).iter().for_each(|&region| self.region(region, GENERIC));
        self.types(op.operand_types(ir).chain(op.result_types(ir)));
        let mut entries = List::new();
        if op.is_registered(ir) {
            entries.extend(self.present_properties());
        }
        entries.extend(self.other_attributes());
        self.entries("", entries, "");
    }
}
