//! Reading a file of ops.

mod ahead;
mod arguments;
mod boundary;
mod directives;
mod fields;
mod maps;
mod name_table;
mod operation;
mod pending;
mod regions;
mod repeated;
mod scopes;

use std::ops::{Deref, DerefMut, Range};
use std::sync::Arc;

use foldhash::HashMap;
pub use maps::{AffineMapReader, HasInputs};
use operation::ResultName;
use pending::PendingOp;
pub use regions::Argument;
use repeated::RepeatedLines;
use scopes::Scope;
pub use scopes::ValueName;

use crate::builtin::ModuleOp;
use crate::context::{Diagnostic, DiagnosticKind, DictionaryAttr, Location, SourceId, StringAttr};
use crate::definition::{OpDeclaration, OpDefinition};
use crate::rewrite::Rewriter;
use crate::storage::{Block, Ir, Op, OpParts, Region, UnitId, UnitSize};
use crate::support::{List, brief_debug};
use crate::text::{ParseResult, Parser, Token, TrailingLocation};

/// How text is read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ParseOptions {
    /// Accept ops, types and attributes of dialects that the context lacks.
    pub allow_unregistered: bool,
    /// Remember the names of values and blocks, for [`PrintOptions::keep_names`](crate::PrintOptions::keep_names).
    pub keep_names: bool,
    /// Read only these bytes of the source.
    pub range: Option<Range<usize>>,
}

/// Reads the fields of one op in its custom form. It derefs to the [`Parser`] of tokens, types and
/// attributes.
///
/// Types that are left out are inferred from the op's constraints at the end, and segment sizes are
/// filled in.
pub struct OpParser<'a> {
    parser: Parser<'a>,
    ir: &'a mut Ir,
    options: &'a ParseOptions,
    /// The names inside the nearest op that is isolated from above, and then those of the ones around it.
    scope: Scope<'a>,
    outer_scopes: Vec<Scope<'a>>,
    default_dialect: &'static str,
    /// The op that each name stands for, with the default dialect that it was completed with.
    definitions: HashMap<&'a str, (&'static OpDefinition, Option<&'static str>)>,
    lines: RepeatedLines,
    /// The names before the `=` of each op that is being read, the outermost first.
    result_names: Vec<ResultName<'a>>,
    /// The op that is being read.
    pending: Box<PendingOp<'a>>,
    /// Used ones, kept so that entering a region allocates nothing.
    #[allow(clippy::vec_box, reason = "they are swapped with `pending` at each region")]
    spare: Vec<Box<PendingOp<'a>>>,
    /// The size of the function that was read last.
    last_unit_size: UnitSize,
    /// Whether the one try at reading on several threads is still to come.
    may_read_ahead: bool,
    /// Where locations are given by an alias, which may be defined further down.
    aliased_locations: Vec<(LocationOwner, Range<usize>)>,
}

brief_debug!(OpParser<'_>);

/// What a `loc(...)` belongs to.
#[derive(Clone, Copy)]
enum LocationOwner {
    Op(Op),
    Argument(Block, usize),
}

impl<'a> Deref for OpParser<'a> {
    type Target = Parser<'a>;

    #[inline]
    fn deref(&self) -> &Parser<'a> {
        &self.parser
    }
}

impl DerefMut for OpParser<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.parser
    }
}

impl Ir {
    /// Reads and verifies a module, with unregistered dialects allowed. Errors name the file `<string>`.
    pub fn parse(&mut self, text: &str) -> Result<ModuleOp, Diagnostic> {
        self.parse_named("<string>", text)
    }

    fn parse_named(&mut self, name: &str, text: &str) -> Result<ModuleOp, Diagnostic> {
        let source = self.add_source(name, text.to_owned())?;
        let module =
            self.parse_source(source, &ParseOptions { allow_unregistered: true, ..ParseOptions::default() })?;
        module.verify_all(self).inspect_err(|_| Rewriter::new(self).erase_op(module))?;
        Ok(module)
    }

    /// Reads a source of the context, without verifying it. Unless the text is one module, its ops are put
    /// in a new one.
    pub fn parse_source(&mut self, source: SourceId, options: &ParseOptions) -> Result<ModuleOp, Diagnostic> {
        self.read_source(source, options, |parser| parser.module(source))
    }

    /// Reads a source of the context that is exactly one op, without verifying it or putting it in a module.
    pub fn parse_source_op(&mut self, source: SourceId, options: &ParseOptions) -> Result<Op, Diagnostic> {
        self.read_source(source, options, |parser| parser.only_op())
    }

    /// The module that is the only op at the top of a file, or else a new one around all of them.
    pub(crate) fn top_level_module(&mut self, file_name: &str, region: Region, block: Block) -> ModuleOp {
        let only_op = block.first_op(self).filter(|op| op.next_op(self).is_none());
        if let Some(module) = only_op.and_then(|op| op.cast::<ModuleOp>(self)) {
            self.unlink_op(*module);
            return module;
        }
        let definition = &ModuleOp::definitions()[0];
        let file = StringAttr::new(self, file_name);
        let parts = OpParts {
            definition,
            location: Location::whole_file(self, file),
            operands: &[],
            properties: &vec![None; definition.properties.len()],
            attributes: DictionaryAttr::EMPTY,
            regions: &[region],
            successors: &[],
        };
        ModuleOp::wrap(self.create_op(UnitId::TOP, parts))
    }

    /// Reads with `read`, and leaves nothing behind if that fails.
    fn read_source<T>(
        &mut self,
        source: SourceId,
        options: &ParseOptions,
        read: impl FnOnce(&mut OpParser<'_>) -> ParseResult<T>,
    ) -> ParseResult<T> {
        let context = Arc::clone(self.context());
        let range = options.range.clone().unwrap_or(0..context.source_text(source).len());
        let parser = Parser::new(&context, source, range, options.allow_unregistered);
        let unit = self.create_unit();
        let outcome = read(&mut OpParser::new(parser, self, options, unit));
        if outcome.is_err() {
            self.discard_units_from(unit);
        }
        outcome.map_err(|error| error.or_kind(DiagnosticKind::Syntax))
    }
}

impl Rewriter<'_> {
    /// Reads and verifies `text` as a module that has no parent, such as a library from which a pass copies functions.
    /// Errors call the text `name`.
    pub fn parse_detached(&mut self, name: &str, text: &str) -> Result<ModuleOp, Diagnostic> {
        self.ir.parse_named(name, text)
    }
}

impl<'a> OpParser<'a> {
    fn new(parser: Parser<'a>, ir: &'a mut Ir, options: &'a ParseOptions, unit: UnitId) -> Self {
        Self {
            scope: Scope::new(unit, parser.text()),
            parser,
            ir,
            options,
            outer_scopes: Vec::new(),
            default_dialect: "builtin",
            definitions: HashMap::default(),
            lines: RepeatedLines::default(),
            result_names: Vec::new(),
            pending: PendingOp::new(),
            spare: Vec::new(),
            last_unit_size: UnitSize::default(),
            may_read_ahead: true,
            aliased_locations: Vec::new(),
        }
    }

    /// Reads all of the text into a new region of one block.
    fn top_level(&mut self) -> ParseResult<(Region, Block)> {
        let region = self.ir.create_region(self.scope.unit);
        let block = self.ir.create_detached_block(self.scope.unit);
        self.ir.link_block(block, region, None);
        self.scope.enter_region();
        loop {
            match self.peek() {
                Token::Eof => break,
                Token::HashId | Token::BangId => self.alias_definition()?,
                Token::MetadataBegin => self.file_metadata()?,
                _ => self.next_operations(block)?,
            }
        }
        self.scope.leave_region()?;
        self.check_values_defined()?;
        for (owner, alias) in std::mem::take(&mut self.aliased_locations) {
            let location = self.resolve_location_alias(alias)?;
            self.locate(owner, TrailingLocation::Known(location));
        }
        Ok((region, block))
    }

    fn only_op(&mut self) -> ParseResult<Op> {
        let (_, block) = self.top_level()?;
        let Some(op) = block.first_op(self.ir) else { return Err(self.expected("an op")) };
        if let Some(second) = op.next_op(self.ir) {
            let count = block.ops(self.ir).count();
            let error = Diagnostic::error(format!("expected a single top-level op, found {count}"));
            return Err(error.at(second.location(self.ir)).help("put the ops in `module { ... }`"));
        }
        self.ir.unlink_op(op);
        Ok(op)
    }

    fn module(&mut self, source: SourceId) -> ParseResult<ModuleOp> {
        let (region, block) = self.top_level()?;
        let cx = self.context();
        Ok(self.ir.top_level_module(cx.source_name(source), region, block))
    }

    fn locate(&mut self, owner: LocationOwner, location: TrailingLocation) {
        match (location, owner) {
            (TrailingLocation::Alias(start, end), _) => self.aliased_locations.push((owner, start..end)),
            (TrailingLocation::Known(location), LocationOwner::Op(op)) => {
                self.ir.write_location(op, location)
            }
            (TrailingLocation::Known(location), LocationOwner::Argument(block, index)) => {
                self.ir.write_argument_location(block, index, location);
            }
        }
    }

    /// One or more items, with commas between them.
    pub fn separated<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<List<T>> {
        let mut items = List::from([item(self)?]);
        while self.eat(Token::Comma) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Any number of items with commas between them, inside the bracket that `open` opens.
    pub fn delimited<T>(
        &mut self,
        open: Token,
        item: impl FnMut(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<List<T>> {
        let close = match open {
            Token::LSquare => Token::RSquare,
            Token::LBrace => Token::RBrace,
            Token::Less => Token::Greater,
            _ => Token::RParen,
        };
        self.expect(open)?;
        let items = if self.at(close) { List::new() } else { self.separated(item)? };
        self.expect(close)?;
        Ok(items)
    }
}
