//! Writing region arguments, mixed lists, result types, keywords, and affine maps with their operands.

use super::{OpPrinter, RegionStyle};
use crate::context::{AffineExpr, AffineMap};
use crate::definition::access::{self, to_attribute};
use crate::definition::constraints::{Constraint, DenseArray, Subject, ValueOf};
use crate::definition::{ArgumentSlot, OperandSlot, PropertySlot, RegionSlot, TypeSlot};
use crate::rewrite::Mixed;
use crate::storage::Value;
use crate::support::List;
use crate::text::HasInputs;

impl OpPrinter<'_> {
    /// The arguments of an `Arg` field.
    pub fn field_arguments(&self, slot: ArgumentSlot) -> List<Value> {
        access::arguments(self.op, self.ir, slot)
    }

    /// Writes `%i, %j`, as `$name` does in a format.
    pub fn arguments(&mut self, slot: ArgumentSlot) {
        self.values(self.field_arguments(slot));
    }

    /// As [`Self::arguments`], with a `loc(...)` after each if locations are printed.
    pub fn located_arguments(&mut self, slot: ArgumentSlot) {
        self.separated(self.field_arguments(slot), |printer, argument| {
            printer.value(argument);
            printer.printer.trailing_location(argument.location(printer.ir), false);
        });
    }

    /// Writes `%a: f32, %b: f32`, as `typed($name)` does in a format.
    pub fn typed_arguments(&mut self, slot: ArgumentSlot) {
        self.separated(self.field_arguments(slot), Self::argument);
    }

    /// Writes `%a = %x, %b = %y`, as `$arguments = $operands` does in a format. If `is_typed`, each has `: type`.
    pub fn assignments(&mut self, slot: ArgumentSlot, operands: OperandSlot, is_typed: bool) {
        let pairs = self.field_arguments(slot).into_iter().zip(self.operand_values(operands));
        self.separated(pairs, |printer, (argument, operand)| {
            printer.value(argument);
            printer.write(" = ");
            if is_typed {
                printer.typed_value(operand);
            } else {
                printer.value(operand);
            }
        });
    }

    /// Writes `%x : f32, %y : i8`, as `typed($name)` does in a format.
    pub fn typed_operands(&mut self, slot: OperandSlot) {
        self.separated(self.operand_values(slot), Self::typed_value);
    }

    fn typed_value(&mut self, value: Value) {
        self.value(value);
        self.write(" : ");
        self.value_types([value]);
    }

    /// Writes a region whose arguments have been named. An op with results shows even an implicit terminator.
    pub fn region_of_arguments(&mut self, slot: RegionSlot) {
        if self.op.result_count(self.ir) > 0 {
            self.whole_regions(slot, RegionStyle::NO_ARGUMENTS);
        } else {
            self.regions_in(slot, RegionStyle::NO_ARGUMENTS);
        }
    }

    /// Writes a region field with its terminator, even if that is implicit.
    pub fn whole_regions(&mut self, slot: RegionSlot, style: RegionStyle) {
        self.separated(self.field_regions(slot), |printer, region| printer.region(region, style));
    }

    fn mixed_items(&self, values: OperandSlot, numbers: PropertySlot<DenseArray<i64>>) -> List<Mixed> {
        Mixed::join(&self.get(numbers).unwrap_or_default(), &self.operand_values(values))
    }

    /// Writes `%i, 4`, as `$name` does for a `Vec<Mixed>`.
    pub fn mixed_list(&mut self, values: OperandSlot, numbers: PropertySlot<DenseArray<i64>>) {
        self.separated(self.mixed_items(values, numbers), |printer, item| match item {
            Mixed::Static(number) => printer.integer(number),
            Mixed::Dynamic(value) => printer.value(value),
        });
    }

    /// Whether each item of a mixed list is `number`, be it as a constant operand.
    #[doc(hidden)]
    pub fn is_each(&self, values: OperandSlot, numbers: PropertySlot<DenseArray<i64>>, number: i64) -> bool {
        self.texts.is_particular.set(true);
        self.mixed_items(values, numbers).iter().all(|item| item.constant(self.ir) == Some(number))
    }

    #[doc(hidden)]
    pub fn property_is<C: Constraint>(&self, slot: PropertySlot<C>, value: ValueOf<C>) -> bool {
        self.op.properties(self.ir)[slot.0] == Some(to_attribute::<C>(value, self.ir))
    }

    /// Writes one type, or else all in parentheses, as `result-types($name)` does in a format.
    pub fn result_types_of(&mut self, slot: TypeSlot) {
        let types = self.field_types(slot);
        self.result_types(&types);
    }

    /// Writes types in parentheses, as `enclosed-types($name)` does in a format.
    pub fn enclosed_types_of(&mut self, slot: TypeSlot) {
        let types = self.field_types(slot);
        self.write("(");
        self.types(types);
        self.write(")");
    }

    /// Writes the text for `false` or the one for `true`, as `either($name, "no", "yes")` does in a format.
    pub fn either<C: Constraint<Subject: Subject<Value = bool>>>(
        &mut self,
        slot: PropertySlot<C>,
        [no, yes]: [&str; 2],
    ) {
        let text = if self.get(slot) == Some(true) { yes } else { no };
        self.write(text);
    }

    /// Writes the `(%dims)[%symbols]` after a map or a set.
    pub fn map_inputs<C: Constraint<Subject: Subject<Value: HasInputs>>>(
        &mut self,
        map: PropertySlot<C>,
        operands: OperandSlot,
    ) {
        let Some(map) = self.get(map) else { return };
        let (dim_count, _) = map.input_counts(self.ir);
        let mut values = self.operand_values(operands).into_iter();
        self.write("(");
        self.values(values.by_ref().take(dim_count));
        self.write(")");
        if values.len() > 0 {
            self.write("[");
            self.values(values);
            self.write("]");
        }
    }

    /// Writes `[%i + 1, symbol(%n)]`: the results of `map`, with `operands` in place of its inputs.
    pub fn subscripts(&mut self, map: AffineMap, operands: &[Value]) {
        self.write("[");
        self.map_results(map, map.results(self.ir), operands);
        self.write("]");
    }

    /// Writes some of a map's results, with `operands` in place of its inputs.
    pub fn map_results(&mut self, map: AffineMap, results: &[AffineExpr], operands: &[Value]) {
        let (dims, symbols) = operands.split_at(map.dim_count(self.ir));
        self.separated(results, |printer, &result| printer.affine_expr_over(result, dims, symbols));
    }
}
