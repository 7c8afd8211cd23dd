//! Names of values and blocks, and uses that come before their definitions.
//!
//! A value that is used before its definition gets a placeholder of the type that the use states. The definition
//! takes over the placeholder's uses. A placeholder that is left at the end of the function is an error.

use foldhash::HashMap;

use super::OpParser;
use super::name_table::NameTable;
use crate::context::{Diagnostic, Location, StringAttr, Type};
use crate::storage::{Block, Ir, UnitId, Value};
use crate::support::List;
use crate::text::{ParseResult, Parser, Token};

/// A use of a value, `%name` or `%name#2`, whose type may not be known yet.
#[derive(Clone, Copy, Debug)]
pub struct ValueName<'a> {
    pub(super) name: &'a str,
    pub(super) index: u32,
    pub(super) location: Location,
}

impl ValueName<'_> {
    /// Where the name stands.
    pub fn location(&self) -> Location {
        self.location
    }
}

/// Two names are equal if they are of the same value, wherever they stand.
impl PartialEq for ValueName<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.name, self.index) == (other.name, other.index)
    }
}

impl Eq for ValueName<'_> {}

impl std::hash::Hash for ValueName<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.name, self.index).hash(state);
    }
}

/// The names inside one op that is isolated from above.
pub(super) struct Scope<'a> {
    pub unit: UnitId,
    /// Where the text ends for whose ops room has been made.
    pub reserved_up_to: usize,
    values: NameTable<'a>,
    /// Values that were used but not defined yet.
    placeholders: HashMap<(&'a str, u32), (Value, Location)>,
    regions: Vec<RegionScope<'a>>,
}

struct RegionScope<'a> {
    /// How many names of values were defined before it.
    first_name: usize,
    /// Each block, with its first mention as long as it is not defined.
    blocks: HashMap<&'a str, (Block, Option<Location>)>,
}

#[cold]
fn type_conflict(ir: &Ir, name: &str, here: (Type, Location), before: (Type, Location)) -> Diagnostic {
    let ty = here.0.display(ir);
    let other = before.0.display(ir);
    let error = Diagnostic::error(format!("{name} has the type {ty} here, but {other} before"));
    error.at(here.1).note(before.1, format!("{name} has the type {other} here"))
}

/// The mention that stands first in the text. All names are slices of that text, so their addresses tell.
fn earliest<'a>(mentions: impl Iterator<Item = (&'a str, Location)>) -> Option<(&'a str, Location)> {
    mentions.min_by_key(|(name, _)| name.as_ptr())
}

impl<'a> Scope<'a> {
    pub fn new(unit: UnitId, text: &'a str) -> Self {
        Self {
            unit,
            reserved_up_to: 0,
            values: NameTable::new(text),
            placeholders: HashMap::default(),
            regions: Vec::new(),
        }
    }

    /// Whether no name was defined or mentioned, apart from those in regions that have ended.
    pub fn is_blank(&self) -> bool {
        self.values.is_empty()
            && self.placeholders.is_empty()
            && self.regions.iter().all(|it| it.blocks.is_empty())
    }

    /// Makes room for `count` more names.
    pub fn reserve(&mut self, count: usize) {
        self.values.reserve(count);
    }

    pub fn enter_region(&mut self) {
        self.regions.push(RegionScope { first_name: self.values.len(), blocks: HashMap::default() });
    }

    pub fn leave_region(&mut self) -> ParseResult {
        let Some(region) = self.regions.pop() else { return Ok(()) };
        // The names of the outermost region go with the whole table.
        if !self.regions.is_empty() {
            self.values.truncate(region.first_name);
        }
        if region.blocks.is_empty() {
            return Ok(());
        }
        match earliest(region.blocks.into_iter().filter_map(|(name, (_, mention))| Some((name, mention?)))) {
            Some((name, location)) => {
                Err(Diagnostic::error(format!("the block {name} is not defined")).at(location))
            }
            None => Ok(()),
        }
    }

    /// The value of a name, if it is defined and has the type `ty`. [`Self::resolve`] deals with all other cases too.
    #[inline(always)]
    pub fn find(&self, ir: &Ir, name: &'a str, index: u32, ty: Type) -> Option<Value> {
        let (first, count) = self.values.get(name)?;
        let value = (index < count).then(|| first.sibling(ir, index))?;
        (value.ty(ir) == ty).then_some(value)
    }

    pub fn resolve(&mut self, ir: &mut Ir, used: ValueName<'a>, ty: Type) -> ParseResult<Value> {
        let ValueName { name, index, location } = used;
        let (value, known_at) = match self.values.get(name) {
            Some((first, count)) if index < count => (first.sibling(ir, index), None),
            Some((_, count)) => {
                return Err(Diagnostic::error(format!(
                    "{name} has no result #{index}, as it stands for {count}"
                ))
                .at(location));
            }
            None => {
                let placeholder = || (ir.create_placeholder(self.unit, ty), location);
                let &mut (value, first_use) =
                    self.placeholders.entry((name, index)).or_insert_with(placeholder);
                (value, Some(first_use))
            }
        };
        if value.ty(ir) == ty {
            return Ok(value);
        }
        let known_at = known_at.unwrap_or_else(|| value.location(ir));
        Err(type_conflict(ir, name, (ty, location), (value.ty(ir), known_at)))
    }

    fn block_entry(
        &mut self,
        ir: &mut Ir,
        name: &'a str,
        location: Location,
    ) -> &mut (Block, Option<Location>) {
        let innermost = self.regions.len() - 1;
        self.regions[innermost]
            .blocks
            .entry(name)
            .or_insert_with(|| (ir.create_detached_block(self.unit), Some(location)))
    }
}

impl<'a> Parser<'a> {
    /// Reads `%name` or `%name#2`.
    #[inline]
    pub fn value_name(&mut self) -> ParseResult<ValueName<'a>> {
        if !self.at(Token::ValueId) {
            return Err(self.expected("a value such as `%0`"));
        }
        let location = self.location();
        let name = self.bump();
        let mut index = 0;
        if self.at(Token::HashId) {
            index =
                self.spelling()[1..].parse().map_err(|_| self.expected("a result number such as `#1`"))?;
            self.bump();
        }
        Ok(ValueName { name, index, location })
    }
}

impl<'a> OpParser<'a> {
    /// Reads `%name` or `%name#2`.
    pub fn value_name(&mut self) -> ParseResult<ValueName<'a>> {
        self.parser.value_name()
    }

    /// Reads any number of value names, with commas between them.
    pub fn value_names(&mut self) -> ParseResult<List<ValueName<'a>>> {
        if self.at(Token::ValueId) { self.separated(Self::value_name) } else { Ok(List::new()) }
    }

    /// Gives `name` to `count` neighbouring results, or to one argument.
    #[inline]
    pub(super) fn define(
        &mut self,
        name: &'a str,
        location: Location,
        first: Value,
        count: u32,
    ) -> ParseResult {
        if let Err(earlier) = self.scope.values.define(name, first, count) {
            let error = Diagnostic::error(format!("{name} is defined twice")).at(location);
            return Err(error.note(earlier.location(self.ir), "the first definition"));
        }
        if let Some(kept) = self.kept_name(name) {
            self.ir.value_names.insert(first, kept);
        }
        if self.scope.placeholders.is_empty() {
            return Ok(());
        }
        for index in 0..count {
            let Some((placeholder, used_at)) = self.scope.placeholders.remove(&(name, index)) else {
                continue;
            };
            let value = first.sibling(self.ir, index);
            let ty = value.ty(self.ir);
            let assumed = placeholder.ty(self.ir);
            if ty != assumed {
                return Err(type_conflict(self.ir, name, (ty, location), (assumed, used_at)));
            }
            self.ir.resolve_placeholder(placeholder, value);
        }
        Ok(())
    }

    /// A number is no name: it would clash with the printer's own numbers.
    #[inline]
    fn kept_name(&self, name: &str) -> Option<StringAttr> {
        let is_kept = self.options.keep_names && !name[1..].starts_with(|first: char| first.is_ascii_digit());
        is_kept.then(|| StringAttr::new(self.ir, &name[1..]))
    }

    pub(super) fn check_values_defined(&self) -> ParseResult {
        let mentions = self.scope.placeholders.iter().map(|(&(name, _), &(_, location))| (name, location));
        let Some((name, location)) = earliest(mentions) else { return Ok(()) };
        let error = Diagnostic::error(format!("{name} is used but not defined")).at(location);
        Err(match self.outer_scopes.iter().rev().find_map(|scope| scope.values.get(name)) {
            Some((outer, _)) => {
                error.note(outer.location(self.ir), "this one is outside an op that is isolated from above")
            }
            None => error,
        })
    }

    /// Reads `^name`, a block that may be defined later.
    pub fn block_name(&mut self) -> ParseResult<Block> {
        if !self.at(Token::BlockId) {
            return Err(self.expected("a block such as `^bb1`"));
        }
        let location = self.location();
        let name = self.bump();
        Ok(self.scope.block_entry(self.ir, name, location).0)
    }

    /// Reads the `^name` that opens a block.
    pub(super) fn define_block(&mut self) -> ParseResult<Block> {
        let location = self.location();
        let name = self.bump();
        let (block, mention) = self.scope.block_entry(self.ir, name, location);
        let block = *block;
        if mention.take().is_none() {
            return Err(Diagnostic::error(format!("the block {name} is defined twice")).at(location));
        }
        if let Some(kept) = self.kept_name(name) {
            self.ir.block_names.insert(block, kept);
        }
        Ok(block)
    }
}
