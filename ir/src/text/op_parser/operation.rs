//! Reading one op: its result names, and its generic or custom form.

use std::ops::Range;

use super::pending::PendingOp;
use super::{LocationOwner, OpParser};
use crate::context::{Diagnostic, DiagnosticKind, FunctionType, Location, dialect_of, nearest};
use crate::definition::{DialectDefinition, OpDefinition, UNREGISTERED};
use crate::rewrite::draft::fill_defaults;
use crate::storage::{Block, Op, OpParts, Region, Value};
use crate::support::List;
use crate::text::{ParseResult, Token};

/// `%name` or `%name:count`, before the `=`.
pub(super) struct ResultName<'a> {
    pub name: &'a str,
    pub count: u32,
    pub location: Location,
}

impl<'a> OpParser<'a> {
    pub(super) fn operation(&mut self, block: Block) -> ParseResult {
        // The ops in this one's regions put their names on top of its own.
        let first_name = self.result_names.len();
        if self.at(Token::ValueId) {
            self.result_name()?;
            while self.eat(Token::Comma) {
                self.result_name()?;
            }
            self.expect(Token::Equal)?;
        }
        let names = first_name..self.result_names.len();
        let op = match self.peek() {
            Token::BareId => self.custom_or_repeated_op()?,
            Token::String => self.generic_op()?,
            _ => return Err(self.expected("an op")),
        };
        self.finish_operation(op, block, names)
    }

    /// Puts an op that was just read in its block, and gives it its location and these of the result names.
    #[inline]
    pub(super) fn finish_operation(&mut self, op: Op, block: Block, names: Range<usize>) -> ParseResult {
        self.ir.link_op(op, block, None);
        if self.at(Token::BareId)
            && let Some(location) = self.trailing_location()?
        {
            self.locate(LocationOwner::Op(op), location);
        }
        match self.result_names[names.clone()] {
            [ResultName { name, count: 1, location }] if op.result_count(self.ir) == 1 => {
                self.define(name, location, op.result_at(self.ir, 0), 1)?
            }
            _ => self.name_results(op, names.clone())?,
        }
        self.result_names.truncate(names.start);
        Ok(())
    }

    #[inline]
    fn result_name(&mut self) -> ParseResult {
        if !self.at(Token::ValueId) {
            return Err(self.expected("a result name such as `%0`"));
        }
        let location = self.location();
        let name = self.bump();
        let mut count = 1;
        if self.eat(Token::Colon) {
            let number = self.spelling().parse().ok().filter(|&count| count > 0);
            count = number.ok_or_else(|| self.expected("a number of results, at least 1"))?;
            self.bump();
        }
        self.result_names.push(ResultName { name, count, location });
        Ok(())
    }

    #[inline(never)]
    fn name_results(&mut self, op: Op, names: Range<usize>) -> ParseResult {
        let named = self.result_names[names.clone()].iter().map(|name| name.count as usize).sum::<usize>();
        let actual = op.result_count(self.ir);
        // An op may leave all of its results unnamed.
        if named != actual
            && let Some(first) = self.result_names[names.clone()].first()
        {
            let error = format!("'{}' has {actual} results here, but {named} are named", op.name(self.ir));
            return Err(Diagnostic::error(error).at(first.location));
        }
        let mut position = 0;
        for index in names {
            let ResultName { name, count, location } = self.result_names[index];
            self.define(name, location, op.result_at(self.ir, position), count)?;
            position += count as usize;
        }
        Ok(())
    }

    pub(super) fn custom_op(&mut self) -> ParseResult<Op> {
        let location = self.location();
        let name = self.spelling();
        let definition = self.definition_called(name).ok_or_else(|| self.unknown_op(name, location, true))?;
        let Some((parse, other_spellings)) = definition.hooks.parsers.split_first() else {
            return Err(self
                .error(format!("'{name}' has no custom form"))
                .help(format!("write it as `\"{name}\"(...)`")));
        };
        self.bump();
        let start = self.checkpoint();
        self.pending.restart(definition, location);
        if let Err(error) = parse(self) {
            // If no older spelling reads either, the error is that of the current one.
            let reads = |parse: &fn(&mut OpParser<'_>) -> ParseResult| {
                self.rewind(start);
                self.pending.restart(definition, location);
                parse(self).is_ok()
            };
            if !other_spellings.iter().any(reads) {
                return Err(error.or_at(location));
            }
        }
        self.finish_custom_op()
    }

    /// The op that a custom form names, perhaps without the default dialect.
    pub(super) fn definition_called(&mut self, name: &'a str) -> Option<&'static OpDefinition> {
        let dialect = self.default_dialect;
        if let Some(&(definition, assumed)) = self.definitions.get(name)
            && assumed.is_none_or(|assumed| assumed == dialect)
        {
            return Some(definition);
        }
        let (definition, assumed) = if name.contains('.') {
            (self.ir.op_definition(name)?, None)
        } else {
            (self.ir.op_definition(&format!("{dialect}.{name}"))?, Some(dialect))
        };
        self.definitions.insert(name, (definition, assumed));
        Some(definition)
    }

    #[cold]
    fn unknown_op(&self, name: &str, location: Location, is_custom: bool) -> Diagnostic {
        let dialect = dialect_of(name);
        let known = || self.ir.dialects().flat_map(DialectDefinition::ops).map(|op| op.name);
        let error = Diagnostic::error(format!("unknown op '{name}'"))
            .with_kind(DiagnosticKind::Unregistered)
            .at(location);
        if dialect.is_empty() || self.ir.registry.has_dialect(dialect) {
            let unprefixed =
                known().find(|known| known.split_once('.').is_some_and(|(_, rest)| rest == name));
            let in_default_dialect = || nearest(&format!("{}.{name}", self.default_dialect), known());
            let similar = if dialect.is_empty() {
                unprefixed.or_else(in_default_dialect)
            } else {
                nearest(name, known())
            };
            return match similar {
                Some(similar) => error.help(format!("did you mean `{similar}`?")),
                None => error,
            };
        }
        let error =
            Diagnostic::error(format!("unknown op '{name}': the dialect `{dialect}` is not built in"))
                .with_kind(DiagnosticKind::Unregistered)
                .at(location);
        let remedy = if is_custom {
            "print the file with `mlir-opt --mlir-print-op-generic`, and pass `--allow-unregistered-dialect`"
        } else {
            "pass `--allow-unregistered-dialect` to keep its ops as they are"
        };
        // The dialect's name may be what is misspelt.
        let in_other_dialects = known().filter(|known| known.split('.').skip(1).eq(name.split('.').skip(1)));
        match nearest(name, in_other_dialects) {
            Some(similar) => error.help(format!("did you mean `{similar}`? If not, {remedy}")),
            None => error.help(remedy),
        }
    }

    fn generic_op(&mut self) -> ParseResult<Op> {
        self.generic_op_name()?;
        let names = self.delimited(Token::LParen, Self::value_name)?;
        let successors = if self.at(Token::LSquare) {
            self.delimited(Token::LSquare, Self::block_name)?
        } else {
            List::new()
        };
        if self.eat(Token::Less) {
            self.generic_properties()?;
            self.expect(Token::Greater)?;
        }
        let regions = if self.at(Token::LParen) {
            self.delimited(Token::LParen, |parser| parser.region_body(&[]))?
        } else {
            List::new()
        };
        self.attr_dict()?;
        self.expect(Token::Colon)?;
        self.finish_generic_op(&names, &regions, &successors)
    }

    fn generic_op_name(&mut self) -> ParseResult {
        let cx = self.context();
        let location = self.location();
        let quoted = self.string()?;
        let name =
            str::from_utf8(quoted.as_bytes(cx)).ok().filter(|name| !name.is_empty() && !name.contains('\0'));
        let name =
            name.ok_or_else(|| Diagnostic::error("an op's name must be text, and not empty").at(location))?;
        let definition = cx.op_definition(name);
        self.pending.restart(definition.unwrap_or(&UNREGISTERED), location);
        if definition.is_none() {
            if !self.options.allow_unregistered || cx.registry.has_dialect(dialect_of(name)) {
                return Err(self.unknown_op(name, location, false));
            }
            // An unregistered op has two slots: its name, and whatever stands between `<` and `>`.
            self.pending.draft.properties[0] = Some(quoted.into());
        }
        Ok(())
    }

    /// Reads what stands inside `<` and `>`.
    pub(super) fn generic_properties(&mut self) -> ParseResult {
        let cx = self.context();
        let definition = self.pending.draft.definition;
        let location = self.location();
        if !definition.is_registered() {
            self.pending.draft.properties[1] = Some(self.attribute()?);
            return Ok(());
        }
        for &(name, value) in self.dictionary()?.entries(cx) {
            let Some(slot) = definition.property_slot(name.as_bytes(cx)) else {
                let name = name.as_str(cx);
                let known = definition.properties.iter().map(|field| field.name);
                let error =
                    Diagnostic::error(format!("'{}' has no property `{name}`", definition.name)).at(location);
                return Err(error.help(match nearest(&name, known) {
                    Some(similar) => format!("did you mean `{similar}`?"),
                    None => "other attributes go in a `{...}` of their own".into(),
                }));
            };
            self.pending.draft.properties[slot] = Some(value);
        }
        Ok(())
    }

    fn finish_generic_op(
        &mut self,
        names: &[super::ValueName<'a>],
        regions: &[Region],
        successors: &[Block],
    ) -> ParseResult<Op> {
        let cx = self.context();
        let type_location = self.location();
        let ty = self.typed::<FunctionType>()?;
        if ty.inputs(cx).len() != names.len() {
            let error =
                format!("the op has {} operands, but {} operand types", names.len(), ty.inputs(cx).len());
            return Err(Diagnostic::error(error).at(type_location));
        }
        let operands: List<Value> = names
            .iter()
            .zip(ty.inputs(cx))
            .map(|(&name, &ty)| self.scope.resolve(self.ir, name, ty))
            .collect::<ParseResult<_>>()?;
        let PendingOp { draft, location, attributes, .. } = &mut *self.pending;
        fill_defaults(cx, draft.definition, &mut draft.properties);
        let parts = OpParts {
            definition: draft.definition,
            location: *location,
            operands: &operands,
            properties: &draft.properties,
            attributes: *attributes,
            regions,
            successors,
        };
        let op = self.ir.create_op(self.scope.unit, parts);
        self.ir.create_results(op, ty.results(cx));
        Ok(op)
    }
}
