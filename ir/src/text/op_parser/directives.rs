//! Reading mixed lists, result types and keywords, and filling in what a custom form leaves out.

use super::OpParser;
use crate::context::{DYNAMIC, Type};
use crate::definition::access::to_attribute;
use crate::definition::arguments::FieldSlot;
use crate::definition::constraints::{Constraint, DenseArray, Subject, ValueOf};
use crate::definition::{OperandSlot, PropertySlot, TypeSlot};
use crate::support::List;
use crate::text::{ParseResult, Token};

impl OpParser<'_> {
    /// Reads `%i, 4` up to a closing bracket, as `$name` does for a `Vec<Mixed>`.
    pub fn mixed_list(&mut self, values: OperandSlot, numbers: PropertySlot<DenseArray<i64>>) -> ParseResult {
        let mut items = List::new();
        if !matches!(self.peek(), Token::RSquare | Token::RParen | Token::RBrace | Token::Greater) {
            items = self.separated(|parser| {
                if !parser.at(Token::ValueId) {
                    return parser.integer();
                }
                let name = parser.value_name()?;
                parser.push_operand(values, name);
                Ok(DYNAMIC)
            })?;
        }
        self.set(numbers, items);
        Ok(())
    }

    /// Reads one type, or any number in parentheses, as `result-types($name)` does in a format.
    pub fn result_types_of(&mut self, slot: TypeSlot) -> ParseResult {
        let types = self.result_types()?;
        self.set_types(slot, &types);
        Ok(())
    }

    /// Reads the keyword for `false` or the one for `true`, as `either($name, "no", "yes")` does in a format.
    pub fn either<C: Constraint<Subject: Subject<Value = bool>>>(
        &mut self,
        slot: PropertySlot<C>,
        [no, yes]: [&str; 2],
    ) -> ParseResult {
        let value = self.eat_keyword(yes);
        if !value && !no.is_empty() && !self.eat_keyword(no) {
            return Err(self.expected(&format!("`{no}` or `{yes}`")));
        }
        // Where the text says nothing and the default does as well, the dictionary may still give the property.
        let cx = self.context();
        let default = self.definition().properties[slot.0].default_value(cx);
        if value || !no.is_empty() || default != Some(to_attribute::<C>(false, cx)) {
            self.set(slot, value);
        }
        Ok(())
    }

    /// Gives a field the types of the one that it is `like`.
    #[doc(hidden)]
    pub fn copy_types(&mut self, from: TypeSlot, to: TypeSlot) {
        let types = self.parsed_types(from);
        self.set_types(to, &types);
    }

    #[doc(hidden)]
    pub fn imply_type(&mut self, slot: TypeSlot, ty: Type) {
        if self.parsed_types(slot).is_empty() {
            self.push_type(slot, ty);
        }
    }

    #[doc(hidden)]
    pub fn imply<C: Constraint>(&mut self, slot: PropertySlot<C>, value: ValueOf<C>) {
        if !self.has(slot) {
            self.set(slot, value);
        }
    }

    /// Gives a mixed list that the text left out one `number` for each item of `per`.
    #[doc(hidden)]
    pub fn imply_each(&mut self, numbers: PropertySlot<DenseArray<i64>>, number: i64, per: FieldSlot) {
        let count = self.parsed_count(per).unwrap_or_default();
        self.imply(numbers, std::iter::repeat_n(number, count).collect());
    }
}
