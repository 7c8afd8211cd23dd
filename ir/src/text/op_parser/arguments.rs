//! Reading the arguments that an op's syntax names before their region, as in `%i = %low` and `(%a = %x)`.
//!
//! A name is read long before its type is known: `scf.for %i = %a to %b step %c : i32 {`. So the names wait in the
//! pending op, and get their types when the region starts. The macro has checked that those follow from the text by then.

use super::{Argument, OpParser};
use crate::context::{Diagnostic, Type};
use crate::definition::arguments::{FieldSlot, list_length};
use crate::definition::constraints::{Bindings, Term};
use crate::definition::{ArgumentField, ArgumentSlot, Multiplicity, OperandSlot, RegionSlot, TypeSlot};
use crate::support::List;
use crate::text::{ParseResult, Token};
use crate::verify::fields::{bind_properties, bind_types};

/// An argument that waits for its region.
#[derive(Clone, Copy)]
pub(super) struct NamedArgument<'a> {
    slot: ArgumentSlot,
    argument: Argument<'a>,
    has_type: bool,
}

impl<'a> OpParser<'a> {
    fn argument_field(&self, slot: ArgumentSlot) -> &'static ArgumentField {
        &self.definition().regions[slot.region].named_arguments[slot.index]
    }

    fn each_argument(
        &mut self,
        slot: ArgumentSlot,
        item: impl FnMut(&mut Self) -> ParseResult,
    ) -> ParseResult {
        self.repeat(self.argument_field(slot).multiplicity, self.at(Token::ValueId), item)
    }

    fn untyped_argument(&mut self, slot: ArgumentSlot) -> ParseResult {
        let mut argument = self.argument_name(Type::NONE)?;
        argument.location = self.trailing_location()?;
        self.pending.arguments.push(NamedArgument { slot, argument, has_type: false });
        Ok(())
    }

    /// Reads `%i, %j`, as `$name` does in a format.
    pub fn arguments(&mut self, slot: ArgumentSlot) -> ParseResult {
        self.each_argument(slot, |parser| parser.untyped_argument(slot))
    }

    /// Reads `%a: f32, %b: f32`, as `typed($name)` does in a format.
    pub fn typed_arguments(&mut self, slot: ArgumentSlot) -> ParseResult {
        self.each_argument(slot, |parser| {
            let argument = parser.argument()?;
            parser.pending.arguments.push(NamedArgument { slot, argument, has_type: true });
            Ok(())
        })
    }

    /// Reads `%a = %x, %b = %y`, as `$arguments = $operands` does in a format. If `is_typed`, each has `: type`.
    pub fn assignments(&mut self, slot: ArgumentSlot, operands: OperandSlot, is_typed: bool) -> ParseResult {
        self.each_argument(slot, |parser| {
            parser.untyped_argument(slot)?;
            parser.expect(Token::Equal)?;
            parser.one_operand(operands, is_typed)
        })
    }

    /// Reads `%x : f32, %y : i8`, as `typed($name)` does in a format.
    pub fn typed_operands(&mut self, slot: OperandSlot) -> ParseResult {
        let field = self.definition().operands.get(slot.0);
        let multiplicity = field.map_or(Multiplicity::Variadic, |field| field.multiplicity);
        self.repeat(multiplicity, self.at(Token::ValueId), |parser| parser.one_operand(slot, true))
    }

    fn one_operand(&mut self, slot: OperandSlot, is_typed: bool) -> ParseResult {
        let name = self.value_name()?;
        self.push_operand(slot, name);
        if is_typed {
            self.expect(Token::Colon)?;
            let ty = self.ty()?;
            self.push_type(slot.types(), ty);
        }
        Ok(())
    }

    /// How many arguments a field has so far.
    pub fn argument_count(&self, slot: ArgumentSlot) -> usize {
        self.pending.arguments.iter().filter(|named| named.slot == slot).count()
    }

    /// Reads a region whose arguments have been named.
    pub fn region_of_arguments(&mut self, region: RegionSlot) -> ParseResult {
        let mut arguments = List::new();
        for index in 0..self.definition().regions[region.0].named_arguments.len() {
            arguments.extend(self.with_types(ArgumentSlot { region: region.0, index })?);
        }
        self.region(region, &arguments).map(drop)
    }

    /// A field's arguments, each with its type.
    fn with_types(&self, slot: ArgumentSlot) -> ParseResult<List<Argument<'a>>> {
        let field = self.argument_field(slot);
        let named: List<NamedArgument<'a>> =
            self.pending.arguments.iter().filter(|named| named.slot == slot).copied().collect();
        let mut arguments: List<Argument<'a>> = named.iter().map(|named| named.argument).collect();
        if named.iter().all(|named| named.has_type) {
            return Ok(arguments);
        }
        let types = match field.tie.filter(|tie| tie.shares_types).map(|tie| tie.slot) {
            Some(FieldSlot::Operand(index)) => self.parsed_types(OperandSlot(index).types()),
            Some(FieldSlot::Result(index)) => self.parsed_types(TypeSlot::Result(index)),
            _ => std::iter::repeat_n(self.inferred_type(field)?, named.len()).collect(),
        };
        if types.len() != arguments.len() {
            let problem =
                format!("names {} `{}`, but has {} types for them", named.len(), field.name, types.len());
            return Err(self.refuse_op(&problem));
        }
        for (argument, ty) in arguments.iter_mut().zip(types) {
            argument.ty = ty;
        }
        Ok(arguments)
    }

    /// The type that a field's constraint gives, from the types and properties that have been read.
    fn inferred_type(&self, field: &ArgumentField) -> ParseResult<Type> {
        let draft = &self.pending.draft;
        let definition = draft.definition;
        let mut bindings = Bindings::named(self.context(), definition.variables);
        let operands = definition.operands.iter().zip(&draft.operands);
        for (field, known) in operands.chain(definition.results.iter().zip(&draft.results)) {
            if let Some(types) = &known.types {
                bind_types(field, types.iter().copied(), &mut bindings);
            }
        }
        bind_properties(definition, &draft.properties, &mut bindings);
        match (field.rule.infer)(&bindings) {
            Some(Term::Type(ty)) => Ok(ty),
            _ => Err(self.refuse_op(&format!("has no type for `{}`, and none can be inferred", field.name))),
        }
    }

    /// Checks that a list of names is as long as the field that it is tied to. The verifier cannot, as it sees only
    /// the block's arguments, and not where the text divided them.
    #[doc(hidden)]
    pub fn check_argument_count(&self, slot: ArgumentSlot) -> ParseResult {
        let field = self.argument_field(slot);
        let Some(tie) = field.tie else { return Ok(()) };
        let named = self.argument_count(slot);
        match self.parsed_count(tie.slot) {
            Some(count) if count != named => {
                Err(self
                    .refuse_op(&format!("names {named} `{}`, but has {count} `{}`", field.name, tie.name)))
            }
            _ => Ok(()),
        }
    }

    /// How many items a field has, if the text has told.
    pub(super) fn parsed_count(&self, slot: FieldSlot) -> Option<usize> {
        let draft = &self.pending.draft;
        match slot {
            FieldSlot::Operand(index) => Some(draft.operands[index].count),
            FieldSlot::Result(index) => draft.results[index].types.as_ref().map(|types| types.len()),
            FieldSlot::Property(index) => {
                draft.properties[index].map(|list| list_length(self.context(), list))
            }
            FieldSlot::Region(index) => Some(self.pending.regions.iter().filter(|it| it.0 == index).count()),
            FieldSlot::Successor(index) => {
                Some(self.pending.successors.iter().filter(|it| it.0 == index).count())
            }
            FieldSlot::Argument(slot) => Some(self.argument_count(slot)),
        }
    }

    #[cold]
    pub(super) fn refuse_op(&self, problem: &str) -> Diagnostic {
        Diagnostic::error(format!("'{}' op {problem}", self.definition().name)).at(self.op_location())
    }
}
