//! Lists such as `[%i, 4, %n]`, which an op stores as constants with a gap for each operand.

use irdl_ir::prelude::*;

/// An offset, size or stride that is either written in the op or given by an operand.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Mixed {
    /// It is written in the op.
    Static(i64),
    /// It is an operand of type `index`.
    Dynamic(Value),
}

impl Mixed {
    /// The number, if it is static or a constant defines it.
    pub fn constant(self, ir: &Ir) -> Option<i64> {
        match self {
            Self::Static(number) => Some(number),
            Self::Dynamic(value) => value.constant_integer(ir),
        }
    }

    /// Whether both are sure to be the same number.
    pub fn is_same(self, ir: &Ir, other: Self) -> bool {
        self == other || self.constant(ir).is_some_and(|number| other.constant(ir) == Some(number))
    }

    /// The number as a type states it: [`DYNAMIC`] unless it is static.
    pub fn to_static(self) -> i64 {
        if let Self::Static(number) = self { number } else { DYNAMIC }
    }

    /// The operand, or a new constant.
    #[cfg(feature = "arith")]
    pub fn to_value(self, rewriter: &mut Rewriter<'_>) -> Value {
        match self {
            Self::Static(number) => crate::arith::ConstantOp::index(rewriter, number),
            Self::Dynamic(value) => value,
        }
    }

    /// Puts `values` in the places of `statics` that are [`DYNAMIC`].
    pub fn join(statics: &[i64], values: &[Value]) -> List<Self> {
        let mut values = values.iter();
        let item = |&number: &i64| {
            if number == DYNAMIC {
                values.next().map(|&value| Self::Dynamic(value))
            } else {
                Some(Self::Static(number))
            }
        };
        statics.iter().map_while(item).collect()
    }

    /// The items with each operand that is a constant, and that `accept` agrees to, made static.
    pub fn with_constants(ir: &Ir, items: &[Self], accept: fn(i64) -> bool) -> List<Self> {
        let refine = |&item: &Self| {
            item.constant(ir).filter(|&number| number != DYNAMIC && accept(number)).map_or(item, Self::Static)
        };
        items.iter().map(refine).collect()
    }

    /// The inverse of [`Mixed::join`].
    pub fn split(items: &[Self]) -> (List<i64>, List<Value>) {
        let mut statics = List::new();
        let mut values = List::new();
        for &item in items {
            match item {
                Self::Static(number) => statics.push(number),
                Self::Dynamic(value) => {
                    statics.push(DYNAMIC);
                    values.push(value);
                }
            }
        }
        (statics, values)
    }
}

impl From<i64> for Mixed {
    fn from(number: i64) -> Self {
        Self::Static(number)
    }
}

impl From<Value> for Mixed {
    fn from(value: Value) -> Self {
        Self::Dynamic(value)
    }
}

/// Checks that a list has an operand for each gap. `noun` names one item, such as "offset".
pub fn verify_mixed(noun: &str, statics: &[i64], operand_count: usize) -> Verified {
    let gaps = statics.iter().filter(|&&number| number == DYNAMIC).count();
    ensure!(gaps == operand_count, "needs {gaps} dynamic {noun} operands, but has {operand_count}");
    Ok(())
}

/// The directive `custom<MixedList>($values, $statics)`, for `[%i, 4]`.
pub type MixedList = DelimitedMixedList<false>;

/// The directive `custom<ParenthesizedMixedList>($values, $statics)`, for `(%i, 4)`.
pub type ParenthesizedMixedList = DelimitedMixedList<true>;

/// A [`MixedList`] or a [`ParenthesizedMixedList`].
pub struct DelimitedMixedList<const IS_ROUND: bool>;

impl<const IS_ROUND: bool> DelimitedMixedList<IS_ROUND> {
    const OPEN: Token = if IS_ROUND { Token::LParen } else { Token::LSquare };

    /// Whether the list comes next.
    pub fn starts(parser: &OpParser<'_>) -> bool {
        parser.at(Self::OPEN)
    }

    /// Reads the list.
    pub fn parse(
        parser: &mut OpParser<'_>,
        values: OperandSlot,
        statics: PropertySlot<DenseArray<i64>>,
    ) -> ParseResult {
        let numbers = parser.delimited(Self::OPEN, |parser| {
            if !parser.at(Token::ValueId) {
                return parser.integer();
            }
            let name = parser.value_name()?;
            parser.push_operand(values, name);
            Ok(DYNAMIC)
        })?;
        parser.set(statics, numbers);
        Ok(())
    }

    /// Writes the list.
    pub fn print(printer: &mut OpPrinter<'_>, values: OperandSlot, statics: PropertySlot<DenseArray<i64>>) {
        let items = Mixed::join(&printer.get(statics).unwrap_or_default(), &printer.operand_values(values));
        printer.write(if IS_ROUND { "(" } else { "[" });
        printer.separated(items, |printer, item| match item {
            Mixed::Static(number) => printer.integer(number),
            Mixed::Dynamic(value) => printer.value(value),
        });
        printer.write(if IS_ROUND { ")" } else { "]" });
    }
}
