//! Copies the text of an earlier op of the same form, and puts in only the names of the operands.
//!
//! ```text
//! %1 = arith.addi %0, %arg0 : i32    // printed, and remembered as ` _, _ : i32`
//! %2 = arith.addi %1, %arg1 : i32
//! ```
//!
//! The text is what the printer would write. The generic form, and one that is generated from a format, show only the op's
//! [form](Repeats) and its operands. An op that has a value twice is always printed in full, and so is one whose format
//! asks whether an operand is a constant.

use std::cell::Cell;
use std::ops::Range;

use super::OpPrinter;
use crate::analysis::repeats::Repeats;
use crate::interfaces::AnySpelledAsAttributes;
use crate::storage::{Ir, Op, Value};

/// The longest text that is remembered, and the most operands in it.
const LONGEST: usize = 400;
const MOST_OPERANDS: usize = 16;

#[derive(Default)]
pub(super) struct RepeatedTexts {
    known: Repeats<Sighting>,
    /// While a text is being recorded, each value in it with its range in the printer's buffer.
    pub(super) written_values: Option<Vec<(Value, Range<usize>)>>,
    /// Set if the text that is being recorded may not hold for another op.
    pub(super) is_particular: Cell<bool>,
}

enum Sighting {
    /// The form was met once. Many, such as those of constants, never come again.
    First,
    Unrepeatable,
    Known(KnownText),
}

struct KnownText {
    text: String,
    /// Each place in `text` at which an operand's name belongs, with the position of that operand.
    gaps: Vec<(usize, usize)>,
}

impl OpPrinter<'_> {
    /// Writes what `print` does for `op`, from memory if it can.
    #[inline]
    pub(super) fn print_or_repeat(&mut self, op: Op, print: impl FnOnce(&mut Self)) {
        let ir = self.ir;
        if self.is_surveying() || !is_plain(op, ir) {
            return print(self);
        }
        match self.texts.known.get(ir, op) {
            Some(Sighting::Known(KnownText { text, gaps })) => {
                let buffer = &mut self.printer.buffer;
                let mut copied = 0;
                for &(gap, position) in gaps.iter() {
                    buffer.push_str(&text[copied..gap]);
                    self.names.write_value(buffer, op.operand(ir, position));
                    copied = gap;
                }
                buffer.push_str(&text[copied..]);
            }
            Some(Sighting::Unrepeatable) => print(self),
            Some(Sighting::First) => {
                let sighting = self.record(op, print).map_or(Sighting::Unrepeatable, Sighting::Known);
                self.texts.known.note(ir, op, sighting);
            }
            None => {
                self.texts.known.note(ir, op, Sighting::First);
                print(self);
            }
        }
    }

    /// Prints `op`, and returns its text if that holds for all ops of its form.
    #[cold]
    fn record(&mut self, op: Op, print: impl FnOnce(&mut Self)) -> Option<KnownText> {
        let ir = self.ir;
        let definition = op.definition(ir);
        let is_generic = self.options().generic || !definition.has_custom_form();
        let is_generated = if is_generic {
            !op.is::<AnySpelledAsAttributes>(ir)
        } else {
            definition.has_only_generated_syntax()
        };
        self.texts.is_particular.set(!is_generated);
        let start = self.printer.buffer.len();
        let blob_count = self.printer.blob_count();
        self.texts.written_values = Some(Vec::new());
        print(self);
        let written_values = self.texts.written_values.take()?;
        if self.texts.is_particular.get()
            || self.printer.blob_count() != blob_count
            || self.printer.has_numbered_parts()
        {
            return None;
        }
        let buffer = &self.printer.buffer;
        // A second line would have the indentation of this op.
        if buffer.len() - start > LONGEST || buffer[start..].contains('\n') {
            return None;
        }
        let mut known = KnownText { text: String::new(), gaps: Vec::new() };
        let mut copied = start;
        for (value, range) in written_values {
            known.text.push_str(&buffer[copied..range.start]);
            known.gaps.push((known.text.len(), op.operands(ir).position(|operand| operand == value)?));
            copied = range.end;
        }
        known.text.push_str(&buffer[copied..]);
        Some(known)
    }
}

/// Whether `op` has no regions or successors, and only a few operands, which all differ.
#[inline]
fn is_plain(op: Op, ir: &Ir) -> bool {
    if !op.regions(ir).is_empty() || op.successors(ir).len() > 0 || op.operand_count(ir) > MOST_OPERANDS {
        return false;
    }
    op.has_distinct_operands(ir)
}
