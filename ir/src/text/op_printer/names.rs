//! The names and numbers under which values and blocks are printed. They are MLIR's.
//!
//! A region's values are named before those of the regions inside it, and each inner region starts from the
//! counters at which the outer one ended. So two sibling regions, which cannot see each other, reuse numbers:
//!
//! ```text
//! %0 = scf.if %c -> i32 { %1 = ... } else { %1 = ... }
//! ```
//!
//! A function's names therefore depend only on those counters. Naming a module just records them for each function,
//! and whichever thread prints the function names its inside first.

use std::fmt::Write;
use std::sync::Arc;

use foldhash::HashMap;

use super::namer::{Counters, Name, Namer};
use crate::definition::{access, traits};
use crate::storage::{Block, Ir, Op, Region, SideTable, Value};
use crate::support::{List, brief_debug};
use crate::text::PrintOptions;

/// The names under which the values of one function or module are printed, to use in a message or a report.
pub struct ValueNames(pub(super) Arc<Names>);

brief_debug!(ValueNames);

impl ValueNames {
    /// The names in the nearest op at or around `op` that is isolated from above. It must be valid.
    pub fn around(ir: &Ir, op: Op) -> Self {
        Self(Names::of_root(ir, naming_root(ir, op), PrintOptions::default(), false).into())
    }

    /// The same names as they are with these options. [`Op::write_text_named`] prints many ops with them.
    pub fn with_options(ir: &Ir, op: Op, options: PrintOptions) -> Self {
        Self(Names::around(ir, op, options).into())
    }

    /// The value's name, such as `%0`.
    pub fn of(&self, value: Value) -> String {
        let mut name = String::new();
        self.0.write_value(&mut name, value);
        name
    }
}

pub(super) struct Names {
    namer: Namer,
    blocks: SideTable<Block, u32>,
    kept_block_names: HashMap<Block, String>,
    options: PrintOptions,
    /// The isolated ops whose insides are named when they are reached, each with where its numbers start.
    postponed: Option<SideTable<Op, Counters>>,
    /// In the generic form, which uses no number twice, how many values and arguments each of them numbers.
    numbers_inside: SideTable<Op, (u32, u32)>,
}

/// The state of the [`Namer`] with which a region begins.
#[derive(Clone, Copy)]
struct RegionStart {
    counters: Counters,
    /// How many names of the regions around it are visible.
    visible_count: usize,
}

/// The nearest op at or around `op` that is isolated from above.
fn naming_root(ir: &Ir, op: Op) -> Op {
    let is_root = |op: &Op| op.has_trait::<traits::IsolatedFromAbove>(ir) || op.parent(ir).is_none();
    std::iter::once(op).chain(op.ancestors(ir)).find(is_root).unwrap_or(op)
}

/// How many values and how many arguments get a number in `op`.
fn count_numbers(ir: &Ir, op: Op) -> (u32, u32) {
    let mut values = 0;
    let mut arguments = 0;
    for nested in op.walk::<Op>(ir) {
        // All results of an op share one number.
        values += u32::from(nested.result_count(ir) > 0);
        for block in nested.regions(ir).iter().flat_map(|region| region.blocks(ir)) {
            let count = block.argument_count(ir) as u32;
            if block.is_entry(ir) {
                arguments += count;
            } else {
                values += count;
            }
        }
    }
    (values, arguments)
}

impl Names {
    /// Names what it takes to print `op`. Functions inside it are left for [`Self::inside`].
    pub fn around(ir: &Ir, op: Op, options: PrintOptions) -> Self {
        // With these options, the names in one function can depend on those in another.
        let are_linked = options.keep_names || options.unique_numbers || options.names_from_locations;
        Self::of_root(ir, naming_root(ir, op), options, !are_linked)
    }

    fn new(options: PrintOptions, next: Counters) -> Self {
        Self {
            namer: Namer::new(next),
            blocks: SideTable::new(),
            kept_block_names: HashMap::default(),
            options,
            postponed: None,
            numbers_inside: SideTable::new(),
        }
    }

    fn of_root(ir: &Ir, root: Op, options: PrintOptions, postpones: bool) -> Self {
        let mut names =
            Self { postponed: postpones.then(SideTable::new), ..Self::new(options, Counters::default()) };
        if postpones && options.generic && root.has_trait::<traits::SymbolTable>(ir) {
            names.count_numbers_in_functions(ir, root);
        }
        names.name_results(ir, root);
        names.name_contents(ir, root);
        names
    }

    /// The names inside `op`, if these lack them.
    #[inline]
    pub fn inside(&self, ir: &Ir, op: Op) -> Option<Self> {
        let mut names = Self::new(self.options, *self.postponed.as_ref()?.get(op)?);
        names.name_contents(ir, op);
        Some(names)
    }

    fn name_contents(&mut self, ir: &Ir, root: Op) {
        let reuses_numbers = !self.options.generic && !self.options.unique_numbers;
        let start = self.region_start();
        let mut pending = Vec::with_capacity(8);
        pending.extend(root.regions(ir).iter().map(|&region| (region, start)));
        while let Some((region, start)) = pending.pop() {
            if reuses_numbers {
                self.namer.next = start.counters;
            }
            self.namer.forget_names_after(start.visible_count);
            if region.parent(ir).is_some_and(|op| op != root && self.postpone(ir, op)) {
                continue;
            }
            let first_nested = pending.len();
            self.name_region(ir, region, |nested| pending.push((nested, start)));
            // Only now is it known where the nested regions start.
            for (_, nested_start) in &mut pending[first_nested..] {
                *nested_start = self.region_start();
            }
        }
    }

    fn region_start(&self) -> RegionStart {
        RegionStart { counters: self.namer.next, visible_count: self.namer.visible_order.len() }
    }

    /// Leaves a function for later, if its names depend on nothing but the counters.
    fn postpone(&mut self, ir: &Ir, op: Op) -> bool {
        let stands_alone = op.definition(ir).is_isolated()
            && op.regions(ir).len() == 1
            && op.operand_count(ir) + op.result_count(ir) + op.successors(ir).len() == 0
            && !op.has_trait::<traits::SymbolTable>(ir)
            && self.namer.visible_order.is_empty();
        if !stands_alone {
            return false;
        }
        let Some(postponed) = &mut self.postponed else { return false };
        postponed.insert(op, self.namer.next);
        if self.options.generic {
            let (values, arguments) =
                self.numbers_inside.get(op).copied().unwrap_or_else(|| count_numbers(ir, op));
            self.namer.next.value += values;
            self.namer.next.argument += arguments;
        }
        true
    }

    /// Counts the numbers in the functions of `root` on several threads.
    fn count_numbers_in_functions(&mut self, ir: &Ir, root: Op) {
        let members = root.regions(ir).iter().flat_map(|region| region.ops(ir));
        let functions: Vec<Op> = members.filter(|op| op.definition(ir).is_isolated()).collect();
        for (&function, counts) in functions.iter().zip(ir.map_ops(&functions, |op| count_numbers(ir, op))) {
            self.numbers_inside.insert(function, counts);
        }
    }

    /// Takes the names that the input gave, be it before the `=` or in a location, if the options ask for them.
    #[inline]
    fn use_given_names(&mut self, ir: &Ir, values: impl Iterator<Item = Value>) {
        if !self.options.keep_names && !self.options.names_from_locations {
            return;
        }
        for value in values {
            match ir.value_names.get(&value) {
                Some(name) if self.options.keep_names => self.namer.name(value, name.as_str(ir)),
                _ if self.options.names_from_locations => self.namer.note_location_name(ir, value),
                _ => {}
            }
        }
    }

    fn name_region(&mut self, ir: &Ir, region: Region, mut defer: impl FnMut(Region)) {
        self.use_given_names(ir, region.blocks(ir).flat_map(|block| block.arguments(ir)));
        if !self.options.generic
            && let Some(parent) = region.parent(ir)
            && let Some(hook) = parent.definition(ir).hooks.name_arguments
        {
            hook(parent, ir, region, &mut self.namer);
        }
        for (number, block) in region.blocks(ir).enumerate() {
            self.blocks.insert(block, number as u32);
            for argument in block.arguments(ir) {
                if number == 0 && !self.namer.values.contains(argument) {
                    self.namer.name_argument(argument);
                }
                self.namer.number(argument);
            }
            for op in block.ops(ir) {
                self.name_results(ir, op);
                op.regions(ir).iter().copied().for_each(&mut defer);
            }
        }
        if self.options.keep_names {
            self.keep_block_names(ir, region);
        }
    }

    fn keep_block_names(&mut self, ir: &Ir, region: Region) {
        let mut taken = foldhash::HashSet::default();
        let wanted = |block| ir.block_names.get(&block).map(|name| name.as_str(ir).into_owned());
        let (kept, numbered): (Vec<Block>, Vec<Block>) =
            region.blocks(ir).partition(|block| ir.block_names.contains_key(block));
        // Given names go first, so that a clash renames the block that had only a number.
        for block in kept.into_iter().chain(numbered) {
            let mut name = wanted(block).unwrap_or_else(|| format!("bb{}", self.block_number(block)));
            while !taken.insert(name.clone()) {
                name = format!("{name}_{}", self.block_number(block));
            }
            self.kept_block_names.insert(block, name);
        }
    }

    #[inline]
    fn name_results(&mut self, ir: &Ir, op: Op) {
        let definition = op.definition(ir);
        let count = op.result_count(ir);
        if count == 0 {
            return;
        }
        self.use_given_names(ir, op.result_values(ir));
        let is_kept = self.options.keep_names && self.namer.values.contains(op.result_at(ir, 0));
        if !self.options.generic && !is_kept {
            for (index, field) in definition.results.iter().enumerate() {
                if let Some(name) = field.printed_name
                    && let Some(first) = access::optional_result(op, ir, index)
                {
                    self.namer.name(first, name);
                }
            }
            if let Some(hook) = definition.hooks.name_results {
                hook(op, ir, &mut self.namer);
            }
        }
        self.namer.number(op.result_at(ir, 0));
        if count > 1 {
            self.group_results(&op.result_values(ir).collect::<List<_>>());
        }
    }

    /// A result with no name of its own shares that of the one before it.
    fn group_results(&mut self, results: &[Value]) {
        let Namer { values, groups, .. } = &mut self.namer;
        let runs: List<&[Value]> =
            results.chunk_by(|_, &next| !values.contains(next)).filter(|run| run.len() > 1).collect();
        for run in runs {
            let group = groups.len() as u32;
            groups.extend(values.get(run[0]).map(|&name| (name, run.len() as u32)));
            for (&result, offset) in run.iter().zip(0..) {
                values.insert(result, Name::Member { group, offset });
            }
        }
    }

    #[inline]
    fn write_name(&self, output: &mut String, name: Name) {
        match name {
            Name::Number(number) => output.push_str(itoa::Buffer::new().format(number)),
            Name::Argument(number) => {
                output.push_str("arg");
                output.push_str(itoa::Buffer::new().format(number));
            }
            Name::Text(text) => output.push_str(text.of(&self.namer.text)),
            Name::Member { group, offset } => {
                self.write_name(output, self.namer.groups[group as usize].0);
                output.push('#');
                output.push_str(itoa::Buffer::new().format(offset));
            }
        }
    }

    #[inline]
    pub fn write_value(&self, output: &mut String, value: Value) {
        output.push('%');
        match self.namer.values.get(value) {
            Some(&name) => self.write_name(output, name),
            None => output.push_str("<<unknown value>>"),
        }
    }

    /// Writes `%a, %b:2 = `.
    #[inline]
    pub fn write_results(&self, output: &mut String, ir: &Ir, op: Op) {
        let mut is_first = true;
        for &name in op.result_values(ir).filter_map(|result| self.namer.values.get(result)) {
            let (name, size) = match name {
                Name::Member { group, offset: 0 } => self.namer.groups[group as usize],
                Name::Member { .. } => continue,
                _ => (name, 1),
            };
            output.push_str(if is_first { "%" } else { ", %" });
            is_first = false;
            self.write_name(output, name);
            if size > 1 {
                let _ = write!(output, ":{size}");
            }
        }
        if !is_first {
            output.push_str(" = ");
        }
    }

    pub fn block_number(&self, block: Block) -> u32 {
        self.blocks.get(block).copied().unwrap_or(u32::MAX)
    }

    pub fn write_block(&self, output: &mut String, block: Block) {
        let _ = match self.kept_block_names.get(&block) {
            Some(name) => write!(output, "^{name}"),
            None => write!(output, "^bb{}", self.block_number(block)),
        };
    }
}
