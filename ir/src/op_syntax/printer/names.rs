//! The names and numbers under which values and blocks are printed. They are MLIR's, and are all fixed
//! before anything is written.

use std::fmt::{Display, Write};
use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::definition::access;
use crate::*;

/// A stretch of [`Namer::text`].
#[derive(Clone, Copy)]
struct Text {
    start: u32,
    len: u32,
}

impl Text {
    fn of(self, text: &str) -> &str {
        &text[self.start as usize..][..self.len as usize]
    }
}

#[derive(Clone, Copy)]
enum Name {
    Number(u32),
    Text(Text),
    /// One of several results that share a name: `%name#offset`.
    Member {
        group: u32,
        offset: u32,
    },
}

/// What a nested region starts from. Sibling regions may use the same names, as neither sees the other's.
#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    argument: u32,
    conflict: u32,
}

/// Takes the names that an op suggests for its results or its regions' arguments.
pub struct Namer {
    values: SideTable<Value, Name>,
    /// The name and size of each group of results.
    groups: Vec<(Name, u32)>,
    text: String,
    /// The names that are visible where numbering has got to, as a set and in order.
    visible: HashTable<Text>,
    visible_order: Vec<Text>,
    next: Counters,
}

fn hash(name: &str) -> u64 {
    FixedState::default().hash_one(name)
}

impl Namer {
    /// Suggests a name for a value that has none yet. It is changed as needed to be valid and unique.
    pub fn name(&mut self, value: Value, name: impl Display) {
        if self.values.contains(value) {
            return;
        }
        let start = self.text.len();
        let _ = write!(self.text, "{name}");
        self.sanitize(start);
        let plain_end = self.text.len();
        while self
            .visible
            .find(hash(&self.text[start..]), |known| known.of(&self.text) == &self.text[start..])
            .is_some()
        {
            self.text.truncate(plain_end);
            self.text.push('_');
            self.text.push_str(itoa::Buffer::new().format(self.next.conflict));
            self.next.conflict += 1;
        }
        if plain_end > start {
            let text = Text { start: start as u32, len: (self.text.len() - start) as u32 };
            self.visible.insert_unique(hash(text.of(&self.text)), text, |known| hash(known.of(&self.text)));
            self.visible_order.push(text);
            self.values.insert(value, Name::Text(text));
        }
    }

    fn sanitize(&mut self, start: usize) {
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"$._-".contains(&byte);
        if !self.text[start..].bytes().all(is_allowed) {
            for byte in self.text.split_off(start).bytes() {
                let _ = match byte {
                    b' ' => write!(self.text, "_"),
                    _ if is_allowed(byte) => write!(self.text, "{}", char::from(byte)),
                    _ => write!(self.text, "{byte:X}"),
                };
            }
        }
        if self.text[start..].starts_with(|first: char| first.is_ascii_digit()) {
            self.text.insert(start, '_');
        }
    }

    fn number(&mut self, value: Value) {
        if !self.values.contains(value) {
            self.values.insert(value, Name::Number(self.next.value));
            self.next.value += 1;
        }
    }

    fn forget_names_after(&mut self, count: usize) {
        for text in self.visible_order.drain(count..) {
            if let Ok(entry) =
                self.visible.find_entry(hash(text.of(&self.text)), |known| known.start == text.start)
            {
                entry.remove();
            }
        }
    }
}

/// The names under which the values of one function or module are printed, to use in a message or a report.
pub struct ValueNames(Names);

impl ValueNames {
    /// The names in the nearest op at or around `op` that is isolated from above. It must be valid.
    pub fn around(ir: &Ir, op: Op) -> Self {
        Self(Names::around(ir, op, PrintOptions::default()))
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
}

impl Names {
    /// Names all that is in the nearest op at or around `op` that is isolated from above.
    pub fn around(ir: &Ir, op: Op, options: PrintOptions) -> Self {
        let is_root = |op: &Op| op.has_trait::<traits::IsolatedFromAbove>(ir) || op.parent(ir).is_none();
        let root = std::iter::once(op).chain(op.ancestors(ir)).find(is_root).unwrap_or(op);
        let namer = Namer {
            values: SideTable::new(),
            groups: Vec::new(),
            text: String::new(),
            visible: HashTable::new(),
            visible_order: Vec::new(),
            next: Counters::default(),
        };
        let mut names =
            Self { namer, blocks: SideTable::new(), kept_block_names: HashMap::default(), options };
        names.name_results(ir, root);
        let start = (names.namer.next, names.namer.visible_order.len());
        let mut pending: Vec<_> = root.regions(ir).iter().map(|&region| (region, start)).collect();
        while let Some((region, (counters, visible))) = pending.pop() {
            // The generic form never gives two values the same number.
            if !options.generic {
                names.namer.next = counters;
            }
            names.namer.forget_names_after(visible);
            let first_nested = pending.len();
            names.name_region(ir, region, |nested| pending.push((nested, start)));
            let end = (names.namer.next, names.namer.visible_order.len());
            pending[first_nested..].iter_mut().for_each(|(_, start)| *start = end);
        }
        names
    }

    fn keep_names(&mut self, ir: &Ir, values: impl Iterator<Item = Value>) {
        if self.options.keep_names {
            for (value, name) in values.filter_map(|value| Some((value, ir.value_names.get(&value)?))) {
                self.namer.name(value, name.as_str(ir));
            }
        }
    }

    fn name_region(&mut self, ir: &Ir, region: Region, mut defer: impl FnMut(Region)) {
        self.keep_names(ir, region.blocks(ir).flat_map(|block| block.arguments(ir)));
        if let Some(parent) = region.parent(ir).filter(|_| !self.options.generic)
            && let Some(hook) = parent.definition(ir).hooks.name_arguments
        {
            hook(parent, ir, region, &mut self.namer);
        }
        for (number, block) in region.blocks(ir).enumerate() {
            self.blocks.insert(block, number as u32);
            for argument in block.arguments(ir) {
                if number == 0 && !self.namer.values.contains(argument) {
                    let position = self.namer.next.argument;
                    self.namer.next.argument += 1;
                    self.namer.name(argument, format_args!("arg{position}"));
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
        let (definition, count) = (op.definition(ir), op.result_count(ir));
        if count == 0 {
            return;
        }
        self.keep_names(ir, op.result_values(ir));
        let is_kept = self.options.keep_names && self.namer.values.contains(op.result_at(ir, 0));
        if !self.options.generic && !is_kept {
            for (index, field) in definition.results.iter().enumerate() {
                if let Some((name, first)) =
                    field.printed_name.and_then(|name| Some((name, *access::results(op, ir, index).first()?)))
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
            run.iter()
                .zip(0..)
                .for_each(|(&result, offset)| values.insert(result, Name::Member { group, offset }));
        }
    }

    #[inline]
    fn write_name(&self, output: &mut String, name: Name) {
        match name {
            Name::Number(number) => output.push_str(itoa::Buffer::new().format(number)),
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
        let mut opening = "%";
        for &name in op.result_values(ir).filter_map(|result| self.namer.values.get(result)) {
            let (name, size) = match name {
                Name::Member { group, offset: 0 } => self.namer.groups[group as usize],
                Name::Member { .. } => continue,
                _ => (name, 1),
            };
            output.push_str(std::mem::replace(&mut opening, ", %"));
            self.write_name(output, name);
            if size > 1 {
                let _ = write!(output, ":{size}");
            }
        }
        if opening != "%" {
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
