//! Reading and filling each kind of field. Generated parsers are straight calls to these.

use super::{Argument, OpParser, ValueName};
use crate::context::{Attribute, DictionaryAttr, FunctionType, Location, Type, UnitAttr, ensure};
use crate::definition::access::to_attribute;
use crate::definition::constraints::{Constraint, Subject, Term, ValueOf};
use crate::definition::segments::Segments;
use crate::definition::{
    Multiplicity, OpDefinition, OperandSlot, PropertySlot, RegionSlot, SuccessorSlot, TypeSlot, ValueField,
};
use crate::rewrite::Rewriter;
use crate::storage::{Block, Region};
use crate::support::List;
use crate::text::{ParseResult, Token};

impl<'a> OpParser<'a> {
    /// The kind of op that is being read.
    pub fn definition(&self) -> &'static OpDefinition {
        self.pending.draft.definition
    }

    /// Where the op's name stands.
    pub fn op_location(&self) -> Location {
        self.pending.location
    }

    /// Reads as many items as a field holds. A list, like an optional item, is absent unless `is_present`.
    #[inline]
    pub(super) fn repeat(
        &mut self,
        multiplicity: Multiplicity,
        is_present: bool,
        mut item: impl FnMut(&mut Self) -> ParseResult,
    ) -> ParseResult {
        if is_present || multiplicity == Multiplicity::One {
            item(self)?;
            while !matches!(multiplicity, Multiplicity::One | Multiplicity::Optional)
                && self.eat(Token::Comma)
            {
                item(self)?;
            }
        }
        Ok(())
    }

    /// Reads an operand field, as `$name` does in a format.
    pub fn operands(&mut self, slot: OperandSlot) -> ParseResult {
        let field = self.definition().operands.get(slot.0);
        match field.map_or(Multiplicity::Variadic, |field| field.multiplicity) {
            nested @ Multiplicity::Nested { .. } => self.repeat(nested, self.at(Token::LParen), |parser| {
                let group = parser.delimited(Token::LParen, Self::value_name)?;
                parser.push_operand_group(slot, &group);
                Ok(())
            }),
            multiplicity => self.repeat(multiplicity, self.at_operand(), |parser| {
                parser.value_name().map(|name| parser.push_operand(slot, name))
            }),
        }
    }

    /// Adds an operand to a field.
    #[inline]
    pub fn push_operand(&mut self, slot: OperandSlot, name: ValueName<'a>) {
        self.pending.operands.push((slot.0, name));
        if let Some(field) = self.pending.draft.operands.get_mut(slot.0) {
            field.count += 1;
        }
    }

    /// Adds a group of operands to a field that is a list of lists.
    pub fn push_operand_group(&mut self, slot: OperandSlot, names: &[ValueName<'a>]) {
        names.iter().for_each(|&name| self.push_operand(slot, name));
        self.pending.group_sizes.push((slot.0, names.len()));
    }

    /// How many operands a field has so far.
    pub fn operand_count(&self, slot: OperandSlot) -> usize {
        self.pending.draft.operands.get(slot.0).map_or(self.pending.operands.len(), |field| field.count)
    }

    fn value_field(&self, slot: TypeSlot) -> Option<&'static ValueField> {
        match slot {
            TypeSlot::Operand(operand) => self.definition().operands.get(operand.0),
            TypeSlot::Result(index) => self.definition().results.get(index),
            TypeSlot::AllResults => None,
        }
    }

    #[inline]
    fn types_mut(&mut self, slot: TypeSlot) -> &mut List<Type> {
        let pending = &mut self.pending;
        let types = match slot {
            TypeSlot::Operand(OperandSlot::ALL) => &mut pending.all_operand_types,
            TypeSlot::Operand(operand) => &mut pending.draft.operands[operand.0].types,
            TypeSlot::Result(index) => &mut pending.draft.results[index].types,
            TypeSlot::AllResults => &mut pending.all_result_types,
        };
        types.get_or_insert_default()
    }

    /// Reads the types of a field, as `type($name)` does in a format.
    pub fn types_of(&mut self, slot: TypeSlot) -> ParseResult {
        let field = self.value_field(slot);
        // Even a list of no types counts as read, so that it is not inferred.
        self.types_mut(slot);
        match field.map_or(Multiplicity::Variadic, |field| field.multiplicity) {
            Multiplicity::One => {
                if let Some(field) = field
                    && let Term::Type(ty) = (field.rule.parse)(self)?
                {
                    self.push_type(slot, ty);
                }
                Ok(())
            }
            nested @ Multiplicity::Nested { .. } => self.repeat(nested, self.at(Token::LParen), |parser| {
                parser
                    .delimited(Token::LParen, |parser| parser.ty().map(|ty| parser.push_type(slot, ty)))
                    .map(drop)
            }),
            multiplicity => self.repeat(multiplicity, self.at_type(), |parser| {
                parser.ty().map(|ty| parser.push_type(slot, ty))
            }),
        }
    }

    /// Reads `(inputs) -> results`, as `functional-type(...)` does in a format.
    pub fn functional_type(&mut self, inputs: TypeSlot, results: TypeSlot) -> ParseResult {
        let cx = self.context();
        let ty = self.typed::<FunctionType>()?;
        self.set_types(inputs, ty.inputs(cx));
        self.set_types(results, ty.results(cx));
        Ok(())
    }

    /// Adds a type to those of a field.
    #[inline]
    pub fn push_type(&mut self, slot: TypeSlot, ty: impl Into<Type>) {
        self.types_mut(slot).push(ty.into());
    }

    /// Sets the types of a field.
    pub fn set_types(&mut self, slot: TypeSlot, types: &[Type]) {
        *self.types_mut(slot) = types.into();
    }

    /// The types that a field has so far.
    pub fn parsed_types(&self, slot: TypeSlot) -> List<Type> {
        let types = match slot {
            TypeSlot::Operand(OperandSlot::ALL) => &self.pending.all_operand_types,
            TypeSlot::Operand(operand) => &self.pending.draft.operands[operand.0].types,
            TypeSlot::Result(index) => &self.pending.draft.results[index].types,
            TypeSlot::AllResults => &self.pending.all_result_types,
        };
        types.clone().unwrap_or_default()
    }

    /// Reads a property, as `$name` does in a format.
    pub fn property<C>(&mut self, slot: PropertySlot<C>) -> ParseResult {
        self.property_at(slot.0)
    }

    #[doc(hidden)]
    pub fn property_at(&mut self, slot: usize) -> ParseResult {
        let term = (self.definition().properties[slot].rule.parse)(self)?;
        self.pending.draft.properties[slot] = Some(term.to_attribute(self.ir));
        Ok(())
    }

    #[doc(hidden)]
    pub fn at_property(&self, slot: usize) -> bool {
        (self.definition().properties[slot].rule.starts)(self) && !self.at_next_op_or_block()
    }

    #[doc(hidden)]
    pub fn set_flag_at(&mut self, slot: usize) {
        self.pending.draft.properties[slot] = Some(Attribute::UNIT);
    }

    /// Sets a flag.
    pub fn set_flag(&mut self, slot: PropertySlot<UnitAttr>) {
        self.set_flag_at(slot.0);
    }

    /// Sets a property.
    pub fn set<C: Constraint>(&mut self, slot: PropertySlot<C>, value: impl Into<ValueOf<C>>) {
        self.pending.draft.properties[slot.0] = Some(to_attribute::<C>(value.into(), self.ir));
    }

    /// Whether a property has been given, be it with a value of the wrong class.
    pub fn has<C>(&self, slot: PropertySlot<C>) -> bool {
        self.pending.draft.properties[slot.0].is_some()
    }

    /// The value that a property has so far, if it has one of the right class.
    pub fn get<C: Constraint>(&self, slot: PropertySlot<C>) -> Option<ValueOf<C>> {
        C::Subject::view(Term::Attribute(self.pending.draft.properties[slot.0]?), self.ir)
    }

    /// Reads `{name = value, ...}`, if it is there. Entries that name a property set it.
    #[inline]
    pub fn attr_dict(&mut self) -> ParseResult {
        if self.at(Token::LBrace) { self.required_attr_dict() } else { Ok(()) }
    }

    /// Reads `keyword {name = value, ...}`, if the keyword is there.
    pub fn attr_dict_after(&mut self, keyword: &str) -> ParseResult {
        if self.eat_keyword(keyword) { self.required_attr_dict() } else { Ok(()) }
    }

    fn required_attr_dict(&mut self) -> ParseResult {
        let location = self.location();
        let dictionary = self.dictionary()?;
        self.add_attributes(dictionary).map_err(|error| error.at(location))
    }

    /// Adds entries as if the op's attribute dictionary held them.
    pub fn add_attributes(&mut self, dictionary: DictionaryAttr) -> ParseResult {
        let cx = self.context();
        let definition = self.definition();
        let mut others = List::from(self.pending.attributes.entries(cx));
        for &(name, value) in dictionary.entries(cx) {
            let earlier = match definition.property_slot(name.as_bytes(cx)) {
                Some(slot) => self.pending.draft.properties[slot].replace(value),
                None => {
                    others.push((name, value));
                    self.pending.attributes.get(cx, &name.as_str(cx))
                }
            };
            ensure!(earlier.is_none(), "`{}` is given twice", name.as_str(cx));
        }
        self.pending.attributes =
            if others.is_empty() { DictionaryAttr::EMPTY } else { DictionaryAttr::new(cx, others) };
        Ok(())
    }

    /// Reads `<{name = value, ...}>`, if it is there.
    pub fn prop_dict(&mut self) -> ParseResult {
        if self.eat(Token::Less) {
            self.generic_properties()?;
            self.expect(Token::Greater)?;
        }
        Ok(())
    }

    /// Reads a region field, as `$name` does in a format.
    pub fn regions(&mut self, slot: RegionSlot) -> ParseResult {
        let fields = self.definition().regions;
        if let Some(field) = fields.get(slot.0) {
            return self.repeat(field.multiplicity, self.at(Token::LBrace), |parser| {
                parser.region(slot, &[]).map(drop)
            });
        }
        // The slot stands for all fields, which share one list.
        let regions = if self.at(Token::LBrace) {
            self.separated(|parser| parser.region_body(&[]))?
        } else {
            List::new()
        };
        for (field, range) in Segments::shared(self.context(), fields, regions.len()).ranges() {
            for &region in regions.get(range).unwrap_or_default() {
                self.complete_region(region, field);
            }
        }
        self.pending.regions.extend(regions.into_iter().map(|region| (slot.0, region)));
        Ok(())
    }

    /// Reads one region of a field, whose first block has the `arguments` that were read before it.
    pub fn region(&mut self, slot: RegionSlot, arguments: &[Argument<'a>]) -> ParseResult<Region> {
        let region = self.region_body(arguments)?;
        self.complete_region(region, &self.definition().regions[slot.0]);
        self.pending.regions.push((slot.0, region));
        Ok(region)
    }

    /// Adds a region that the text only implies, and lets `fill` build its contents.
    pub fn build_region(
        &mut self,
        slot: RegionSlot,
        fill: impl FnOnce(&mut Rewriter<'_>, Region) -> ParseResult,
    ) -> ParseResult {
        let unit = self.region_unit()?;
        let region = self.ir.create_region(unit);
        self.pending.regions.push((slot.0, region));
        fill(&mut self.rewriter(), region)
    }

    /// A rewriter at the op's location, to look at or complete the regions that were read. Their ops are not
    /// verified yet.
    pub fn rewriter(&mut self) -> Rewriter<'_> {
        let mut rewriter = Rewriter::new(self.ir);
        rewriter.set_location(self.pending.location);
        rewriter
    }

    /// Reads a successor field, as `$name` does in a format.
    pub fn successors(&mut self, slot: SuccessorSlot) -> ParseResult {
        let multiplicity = self
            .definition()
            .successors
            .get(slot.0)
            .map_or(Multiplicity::Variadic, |field| field.multiplicity);
        self.repeat(multiplicity, self.at_successor(), |parser| {
            parser.block_name().map(|block| parser.push_successor(slot, block))
        })
    }

    /// Adds a successor to a field.
    pub fn push_successor(&mut self, slot: SuccessorSlot, block: Block) {
        self.pending.successors.push((slot.0, block));
    }
}
