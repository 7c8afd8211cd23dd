//! Writing ops, regions and blocks.

mod directives;
mod fields;
mod generic;
mod namer;
mod names;
mod parallel;
mod repeated;

use std::io;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

pub use namer::Namer;
use names::Names;
pub use names::ValueNames;
use repeated::RepeatedTexts;

use crate::analysis::repeats::Repeats;
use crate::context::AffineExpr;
use crate::definition::traits;
use crate::storage::{Block, Ir, Op, Region, Value};
use crate::support::{List, brief_debug};
use crate::text::{PrintOptions, Printer};

/// Writes one op in its custom form. It derefs to the [`Printer`] of text, types and attributes.
///
/// The op's name has been written when a `print` hook starts, and nothing after it: the hook writes the
/// first space.
pub struct OpPrinter<'a> {
    printer: Printer<'a>,
    ir: &'a Ir,
    names: Arc<Names>,
    op: Op,
    indentation: usize,
    default_dialect: &'static str,
    /// The ops that the survey of aliases has been through.
    surveyed: Repeats,
    texts: RepeatedTexts,
    /// The op whose contents are printed on several threads.
    parallel_container: Option<Op>,
    /// A printer on another thread has none, and keeps its text.
    output: Option<&'a mut dyn io::Write>,
    /// The first failure to write. Hooks return nothing, so it waits here, and later text is dropped.
    outcome: io::Result<()>,
}

brief_debug!(OpPrinter<'_>);

/// What the text of a region shows.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct RegionStyle {
    entry_arguments: bool,
    terminator: bool,
    empty_entry_label: bool,
}

impl RegionStyle {
    /// All of it.
    pub const FULL: Self = Self { entry_arguments: true, terminator: true, empty_entry_label: false };

    /// All but the first block's arguments, which the op's own syntax has named.
    pub const NO_ARGUMENTS: Self = Self { entry_arguments: false, ..Self::FULL };

    /// The same, with or without the first block's terminator.
    pub const fn with_terminator(self, terminator: bool) -> Self {
        Self { terminator, ..self }
    }
}

impl<'a> Deref for OpPrinter<'a> {
    type Target = Printer<'a>;

    #[inline]
    fn deref(&self) -> &Printer<'a> {
        &self.printer
    }
}

impl DerefMut for OpPrinter<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.printer
    }
}

impl Op {
    /// Writes the op's text and a newline. Unless the form is generic, the op must be valid.
    ///
    /// Aliases are used only for an op that stands in no block, since only there can they be defined.
    pub fn write_text(self, ir: &Ir, options: PrintOptions, output: &mut dyn io::Write) -> io::Result<()> {
        self.write_text_named(ir, &ValueNames::with_options(ir, self, options), options, output)
    }

    /// As [`Op::write_text`], at the cost of this op alone. The `names` must have been made with the same options, for an op
    /// of the same function, and since the last change to it.
    pub fn write_text_named(
        self,
        ir: &Ir,
        names: &ValueNames,
        mut options: PrintOptions,
        output: &mut dyn io::Write,
    ) -> io::Result<()> {
        options.local_scope |= self.block(ir).is_some();
        let mut printer = OpPrinter::new(Printer::streaming(ir, options), ir, Arc::clone(&names.0), self);
        printer.parallel_container = crate::storage::tasks::largest_container(ir, self);
        printer.output = Some(output);
        if printer.needs_alias_survey() {
            printer.begin_alias_survey();
            printer.operation(self);
            printer.finish_alias_survey();
        }
        printer.leading_aliases();
        printer.operation(self);
        printer.write("\n");
        printer.trailing_aliases();
        printer.file_metadata();
        printer.flush();
        printer.outcome
    }

    /// The op's text. An op that does not verify is written in generic form, so this is safe to call on
    /// anything, in the middle of a rewrite too.
    pub fn to_text(self, ir: &Ir) -> String {
        self.to_text_with(ir, PrintOptions::default())
    }

    /// As [`Op::to_text`], with options.
    pub fn to_text_with(self, ir: &Ir, mut options: PrintOptions) -> String {
        let isolated = |op: &Op| op.has_trait::<traits::IsolatedFromAbove>(ir);
        let checked = std::iter::once(self).chain(self.ancestors(ir)).find(isolated).unwrap_or(self);
        options.generic = options.generic || checked.verify_all(ir).is_err();
        let mut text = Vec::new();
        self.write_text(ir, options, &mut text).expect("a vector takes any write");
        String::from_utf8(text).expect("the printer writes text")
    }
}

impl<'a> OpPrinter<'a> {
    const FLUSH_ABOVE_BYTES: usize = 1 << 16;

    fn new(printer: Printer<'a>, ir: &'a Ir, names: Arc<Names>, op: Op) -> Self {
        Self {
            printer,
            ir,
            names,
            op,
            indentation: 0,
            default_dialect: "builtin",
            surveyed: Repeats::default(),
            texts: RepeatedTexts::default(),
            parallel_container: None,
            output: None,
            outcome: Ok(()),
        }
    }

    /// The IR that is being written.
    #[inline]
    pub fn ir(&self) -> &'a Ir {
        self.ir
    }

    /// The op that is being written.
    pub fn op(&self) -> Op {
        self.op
    }

    fn flush(&mut self) {
        match (&mut self.output, &self.outcome) {
            (None, _) => {}
            (Some(output), Ok(())) => self.outcome = self.printer.flush_to(output),
            (Some(_), Err(_)) => _ = self.printer.flush_to(&mut io::sink()),
        }
    }

    /// Starts a new line at the op's indentation.
    pub fn newline(&mut self) {
        const BLANK_LINE: &str = "\n                                ";
        let shown = self.indentation.min(BLANK_LINE.len() - 1);
        self.write(&BLANK_LINE[..=shown]);
        (shown..self.indentation).for_each(|_| self.write(" "));
    }

    /// Runs `write` with new lines indented one level more.
    pub fn indented(&mut self, write: impl FnOnce(&mut Self)) {
        self.indentation += 2;
        write(self);
        self.indentation -= 2;
    }

    /// Writes items with commas between them.
    pub fn separated<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.write(", ");
            }
            write(self, item);
        }
    }

    /// Writes a value's name.
    #[inline]
    pub fn value(&mut self, value: Value) {
        if !self.is_surveying() {
            write_value(&self.names, &mut self.texts, &mut self.printer.buffer, value);
        }
    }

    /// Writes the names of values, with commas between them.
    pub fn values(&mut self, values: impl IntoIterator<Item = Value>) {
        self.separated(values, Self::value);
    }

    /// Writes an affine expression over values, as in `%i + symbol(%n)`.
    pub fn affine_expr_over(&mut self, expr: AffineExpr, dims: &[Value], symbols: &[Value]) {
        self.printer.affine_expr_with(expr, &mut |printer, position, is_symbol| {
            let (open, values, close) = if is_symbol { ("symbol(", symbols, ")") } else { ("", dims, "") };
            printer.write(open);
            write_value(&self.names, &mut self.texts, &mut printer.buffer, values[position]);
            printer.write(close);
        });
    }

    /// Writes the types of values, with commas between them.
    pub fn value_types(&mut self, values: impl IntoIterator<Item = Value>) {
        self.separated(values, |printer, value| printer.printer.ty(value.ty(printer.ir)));
    }

    /// Writes a block's name.
    pub fn block_name(&mut self, block: Block) {
        if !self.is_surveying() {
            self.names.write_block(&mut self.printer.buffer, block);
        }
    }

    /// Writes a block argument as `%name: type`, and its location if locations are shown.
    pub fn argument(&mut self, argument: Value) {
        self.argument_then(argument, |_| {});
    }

    /// As [`Self::argument`], with whatever `between` writes before the location.
    pub fn argument_then(&mut self, argument: Value, between: impl FnOnce(&mut Self)) {
        self.value(argument);
        self.write(": ");
        self.printer.ty(argument.ty(self.ir));
        // As in MLIR, an argument's attributes use the aliases that there are, but give rise to none.
        if !self.is_surveying() {
            between(self);
        }
        if self.options().debug_info {
            self.printer.trailing_location(argument.location(self.ir), false);
        }
    }

    /// Writes an op that stands in one of this op's regions, without its result names.
    pub fn nested_op(&mut self, op: Op) {
        let outer = std::mem::replace(&mut self.op, op);
        let definition = op.definition(self.ir);
        match definition.hooks.print {
            Some(print) if !self.options().generic => {
                let name = self.short_name(definition.name);
                self.write(name);
                self.print_or_repeat(op, |printer| print(op, printer));
            }
            _ => self.print_or_repeat(op, |printer| printer.generic_op(op)),
        }
        self.op = outer;
    }

    /// Takes back the op's name, which has just been written, and writes the generic form.
    #[doc(hidden)]
    pub fn generic_instead(&mut self) {
        // The text of this op does not start where it was to be recorded from.
        self.texts.is_particular.set(true);
        let name = self.short_name(self.op.definition(self.ir).name);
        if let Some(before) = self.printer.buffer.strip_suffix(name) {
            self.printer.buffer.truncate(before.len());
        }
        self.generic_op(self.op);
    }

    /// An op's name without the default dialect, as `return` for `func.return` in a function.
    fn short_name(&self, name: &'static str) -> &'static str {
        match name.split_at_checked(self.default_dialect.len()) {
            // With a dot left in it, the short name would be read as a full one.
            Some((dialect, rest))
                if rest.starts_with('.') && dialect == self.default_dialect && !rest[1..].contains('.') =>
            {
                &rest[1..]
            }
            _ => name,
        }
    }

    fn operation(&mut self, op: Op) {
        let location = op.location(self.ir);
        self.ir.load_inside(op);
        if self.is_surveying() {
            self.trailing_location(location, true);
            return self.survey(op);
        }
        self.names.write_results(&mut self.printer.buffer, self.ir, op);
        let outer_names =
            self.names.inside(self.ir, op).map(|inner| std::mem::replace(&mut self.names, inner.into()));
        self.nested_op(op);
        if let Some(names) = outer_names {
            self.names = names;
        }
        self.trailing_location(location, true);
        if self.printer.buffer.len() > Self::FLUSH_ABOVE_BYTES {
            self.flush();
        }
    }

    /// Looks for what needs an alias. An op like an earlier one can have something new only in its regions.
    fn survey(&mut self, op: Op) {
        let ir = self.ir;
        if self.options().debug_info
            || self.parallel_container == Some(op)
            || self.surveyed.get(ir, op).is_none()
        {
            self.nested_op(op);
            return self.surveyed.note(ir, op, ());
        }
        for block in op.regions(ir).iter().flat_map(|region| region.blocks(ir)) {
            block.arguments(ir).for_each(|argument| self.printer.ty(argument.ty(ir)));
            block.ops(ir).for_each(|nested| self.survey(nested));
        }
    }

    fn lines(&mut self, ops: impl IntoIterator<Item = Op>) {
        for op in ops {
            if !self.is_surveying() {
                self.newline();
            }
            self.operation(op);
        }
    }

    /// Writes a region, with its braces.
    pub fn region(&mut self, region: Region, style: RegionStyle) {
        let ir = self.ir;
        let outer_dialect =
            std::mem::replace(&mut self.default_dialect, self.op.definition(ir).default_dialect);
        self.write("{");
        for block in region.blocks(ir) {
            let is_entry = block.is_entry(ir);
            let shows_arguments = style.entry_arguments && block.argument_count(ir) > 0;
            if !is_entry || shows_arguments || (style.empty_entry_label && block.first_op(ir).is_none()) {
                self.newline();
                self.block_label(block);
            }
            let mut hidden = None;
            if is_entry && !style.terminator {
                hidden = block.last_op(ir).filter(|last| last.has_trait::<traits::Terminator>(ir));
            }
            self.indentation += 2;
            let shown = block.ops(ir).filter(|&op| Some(op) != hidden);
            if self.parallel_container == Some(self.op) && region.single_block(ir).is_some() {
                self.lines_in_parallel(&shown.collect::<Vec<_>>());
            } else {
                self.lines(shown);
            }
            self.indentation -= 2;
        }
        self.newline();
        self.write("}");
        self.default_dialect = outer_dialect;
    }

    fn block_label(&mut self, block: Block) {
        let ir = self.ir;
        self.block_name(block);
        if block.argument_count(ir) > 0 {
            self.write("(");
            self.separated(block.arguments(ir), Self::argument);
            self.write(")");
        }
        self.write(":");
        if block.is_entry(ir) && block.incoming(ir).next().is_none() {
            return;
        }
        let mut predecessors: List<Block> = block.predecessors(ir).collect();
        predecessors.sort_by_key(|&from| self.names.block_number(from));
        match predecessors.len() {
            0 => self.write("  // no predecessors"),
            1 => self.write("  // pred: "),
            count => write!(self, "  // {count} preds: "),
        }
        self.separated(predecessors, Self::block_name);
    }
}

#[inline]
fn write_value(names: &Names, texts: &mut RepeatedTexts, buffer: &mut String, value: Value) {
    let start = buffer.len();
    names.write_value(buffer, value);
    if let Some(written_values) = &mut texts.written_values {
        written_values.push((value, start..buffer.len()));
    }
}
