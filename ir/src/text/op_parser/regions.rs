//! Reading regions and blocks.

use super::pending::PendingOp;
use super::scopes::{Scope, ValueName};
use super::{LocationOwner, OpParser};
use crate::context::{DiagnosticKind, Type};
use crate::definition::{RegionField, traits};
use crate::rewrite::{InsertionPoint, Rewriter};
use crate::storage::{Block, Region, UnitId};
use crate::support::{List, brief_debug};
use crate::text::{ParseResult, Token, TrailingLocation};

/// An argument of a region's first block that the op's own syntax names, as a function's signature does.
#[derive(Clone, Copy)]
pub struct Argument<'a> {
    name: ValueName<'a>,
    /// The argument's type.
    pub ty: Type,
    pub(super) location: Option<TrailingLocation>,
}

brief_debug!(Argument<'_> { ty });

impl<'a> OpParser<'a> {
    /// Reads `%name`, for an argument of type `ty`. The type can be changed until the region is read.
    pub fn argument_name(&mut self, ty: Type) -> ParseResult<Argument<'a>> {
        if !self.at(Token::ValueId) {
            return Err(self.expected("an argument such as `%arg0`"));
        }
        Ok(Argument {
            name: ValueName { location: self.location(), name: self.bump(), index: 0 },
            ty,
            location: None,
        })
    }

    /// Reads `%name: type`, and a location if one follows.
    pub fn argument(&mut self) -> ParseResult<Argument<'a>> {
        self.argument_then(|_| Ok(())).map(|(argument, ())| argument)
    }

    /// As [`Self::argument`], with whatever `between` reads before the location.
    pub fn argument_then<T>(
        &mut self,
        between: impl FnOnce(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<(Argument<'a>, T)> {
        let named = self.argument_name(Type::NONE)?;
        self.expect(Token::Colon)?;
        let ty = self.ty()?;
        let extra = between(self)?;
        Ok((Argument { ty, location: self.trailing_location()?, ..named }, extra))
    }

    /// Reads a `loc(...)`, if it is there, that has nothing to belong to.
    pub fn skip_location(&mut self) -> ParseResult {
        self.trailing_location().map(drop)
    }

    /// The unit in which the regions of the op that is being read go.
    pub(super) fn region_unit(&mut self) -> ParseResult<UnitId> {
        if self.pending.region_unit.is_none() && !self.ir.has_room_for_unit() {
            return Err(self
                .error("there are too many functions and modules for one IR")
                .with_kind(DiagnosticKind::Limit));
        }
        let definition = self.pending.draft.definition;
        let outer = self.scope.unit;
        let unit =
            self.pending.region_unit.get_or_insert_with(|| self.ir.unit_for_regions(definition, outer));
        Ok(*unit)
    }

    /// Reads `{ ... }`.
    pub(super) fn region_body(&mut self, arguments: &[Argument<'a>]) -> ParseResult<Region> {
        self.enter()?;
        self.expect(Token::LBrace)?;
        let unit = self.region_unit()?;
        let region = self.ir.create_region(unit);
        let is_isolated = unit != self.scope.unit;
        if is_isolated {
            self.ir.reserve_like(unit, std::mem::take(&mut self.last_unit_size));
            self.outer_scopes.push(std::mem::replace(&mut self.scope, Scope::new(unit, self.parser.text())));
        }
        self.scope.enter_region();
        let outer_dialect =
            std::mem::replace(&mut self.default_dialect, self.pending.draft.definition.default_dialect);
        // Each op in the region overwrites `pending`.
        let owner = std::mem::replace(&mut self.pending, self.spare.pop().unwrap_or_else(PendingOp::new));

        self.blocks(region, arguments)?;

        self.spare.push(std::mem::replace(&mut self.pending, owner));
        self.default_dialect = outer_dialect;
        self.scope.leave_region()?;
        if is_isolated {
            self.check_values_defined()?;
            self.last_unit_size = self.ir.unit_size(unit);
            self.scope = self.outer_scopes.pop().expect("the scope was pushed above");
        }
        self.leave();
        Ok(region)
    }

    fn blocks(&mut self, region: Region, arguments: &[Argument<'a>]) -> ParseResult {
        if !arguments.is_empty() && self.at(Token::BlockId) {
            return Err(
                self.error("this region's arguments are named before it, so its first block has no label")
            );
        }
        if !arguments.is_empty() || !matches!(self.peek(), Token::BlockId | Token::RBrace) {
            let entry = self.ir.create_detached_block(self.scope.unit);
            self.ir.link_block(entry, region, None);
            arguments.iter().try_for_each(|&argument| self.add_argument(entry, argument))?;
            self.operations(entry)?;
        }
        while self.at(Token::BlockId) {
            let block = self.define_block()?;
            self.ir.link_block(block, region, None);
            if self.at(Token::LParen) {
                self.delimited(Token::LParen, |parser| {
                    parser.argument().and_then(|it| parser.add_argument(block, it))
                })?;
            }
            self.expect(Token::Colon)?;
            self.operations(block)?;
        }
        self.expect(Token::RBrace)
    }

    fn operations(&mut self, block: Block) -> ParseResult {
        while !matches!(self.peek(), Token::BlockId | Token::RBrace | Token::Eof) {
            self.next_operations(block)?;
        }
        Ok(())
    }

    fn add_argument(&mut self, block: Block, argument: Argument<'a>) -> ParseResult {
        let value = self.ir.push_argument(block, argument.ty, argument.name.location);
        if let Some(location) = argument.location {
            self.locate(LocationOwner::Argument(block, value.index(self.ir)), location);
        }
        self.define(argument.name.name, argument.name.location, value, 1)
    }

    /// Adds what the custom form lets a region leave out: its only block, and its implicit terminator.
    pub(super) fn complete_region(&mut self, region: Region, field: &RegionField) {
        let mut rewriter = Rewriter::new(self.ir);
        rewriter.set_location(self.pending.location);
        let terminator = field.implicit_terminator();
        // A rule that refuses the region as it stands, such as `SingleBlock`, asks for a block.
        let needs_block =
            terminator.is_some() || field.rules.iter().any(|rule| !(rule.verify)(region, &rewriter));
        if region.is_empty(&rewriter) && needs_block {
            rewriter.create_block(region, &[]);
        }
        let Some(terminator) = terminator else { return };
        let Some(block) = region.blocks(&rewriter).last() else { return };
        if !block.last_op(&rewriter).is_some_and(|last| last.has_trait::<traits::Terminator>(&rewriter)) {
            rewriter.set_insertion_point(InsertionPoint::End(block));
            let types = vec![&[][..]; terminator.results.len()];
            let op = crate::rewrite::builder::RawBuilder::new(terminator).build(&mut rewriter, Some(&types));
            for region in List::from(op.regions(&rewriter)) {
                rewriter.create_block(region, &[]);
            }
        }
    }
}
