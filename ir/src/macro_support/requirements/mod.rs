//! What the rules of `require(...)` run on.
//!
//! The macro turns each side of a rule into a [`Quantity`], and writes the whole message beforehand:
//!
//! ```text
//! count(indices) == memref.rank()
//! "needs {>} `indices`, the rank of {memref}, but has {<}"
//! ```
//!
//! `{<}` and `{>}` stand for the two sides, and a field's name for that field with its type or value. They are filled in
//! only if the rule is broken, so a valid op pays for the comparison alone.

mod choices;
mod complaints;

pub use self::choices::{Choice, wrong_choice};
pub use self::complaints::{Owner, Parameters};
use crate::context::{Attribute, AttributeView, DYNAMIC, Type, TypeView, ensure, shapes_compatible};
use crate::definition::{Verified, access};
use crate::storage::{Ir, Op};
use crate::support::List;

/// One side of a rule.
#[derive(PartialEq)]
pub enum Quantity {
    /// What an `Option` without a value becomes.
    None,
    Number(i128),
    Numbers(List<i64>),
    Types(List<Type>),
    Attribute(Attribute),
    /// What is only shown in a message.
    Text(String),
}

/// The kinds of quantity. Both sides of `==` are of one kind, which the compiler checks.
pub struct Number;
pub struct Numbers;
pub struct Types;
pub struct OneAttribute;

#[diagnostic::on_unimplemented(
    message = "this rule cannot compare a `{Self}` here",
    label = "not what the rule needs",
    note = "`==` takes two numbers, two lists of numbers, two types or lists of them, or two attributes; `<` takes numbers",
    note = "a field of values stands for its types: write `count(field)` for their number"
)]
pub trait Comparable<Kind> {
    fn quantity(self) -> Quantity;
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Comparable<Number> for $number {
            #[inline]
            fn quantity(self) -> Quantity {
                Quantity::Number(self as i128)
            }
        }
    )*};
}

numbers!(i8, i16, i32, i64, u8, u16, u32, u64, u128, usize);

impl Comparable<Numbers> for List<i64> {
    fn quantity(self) -> Quantity {
        Quantity::Numbers(self)
    }
}

impl Comparable<Numbers> for List<i32> {
    fn quantity(self) -> Quantity {
        Quantity::Numbers(self.into_iter().map(i64::from).collect())
    }
}

impl Comparable<Numbers> for &[i64] {
    fn quantity(self) -> Quantity {
        Quantity::Numbers(self.into())
    }
}

#[diagnostic::do_not_recommend]
impl<T: TypeView + Into<Type>> Comparable<Types> for T {
    fn quantity(self) -> Quantity {
        Quantity::Types([self.into()].into())
    }
}

impl Comparable<Types> for List<Type> {
    fn quantity(self) -> Quantity {
        Quantity::Types(self)
    }
}

impl Comparable<Types> for &[Type] {
    fn quantity(self) -> Quantity {
        Quantity::Types(self.into())
    }
}

#[diagnostic::do_not_recommend]
impl<T: AttributeView + Into<Attribute>> Comparable<OneAttribute> for T {
    fn quantity(self) -> Quantity {
        Quantity::Attribute(self.into())
    }
}

#[diagnostic::do_not_recommend]
impl<Kind, T: Comparable<Kind>> Comparable<Kind> for Option<T> {
    fn quantity(self) -> Quantity {
        self.map_or(Quantity::None, T::quantity)
    }
}

/// Both sides, which must be of the same kind.
#[inline]
pub fn alike<Kind>(left: impl Comparable<Kind>, right: impl Comparable<Kind>) -> [Quantity; 2] {
    [left.quantity(), right.quantity()]
}

/// A list of numbers, and the number that they must stay below.
#[inline]
pub fn bounded(list: impl Comparable<Numbers>, bound: impl Comparable<Number>) -> [Quantity; 2] {
    [list.quantity(), bound.quantity()]
}

/// The list of a rule that has one side.
#[inline]
pub fn list(list: impl Comparable<Numbers>) -> [Quantity; 2] {
    [list.quantity(), Quantity::None]
}

#[derive(Clone, Copy)]
pub enum Relation {
    Equal,
    NotEqual,
    Below,
    AtMost,
    Above,
    AtLeast,
    MultipleOf,
    Compatible,
    ImpliedBy,
    Dimensions,
    Permutation,
    Distinct,
    Increasing,
}

impl Relation {
    fn holds(self, left: &Quantity, right: &Quantity) -> bool {
        use Quantity::{Number, Numbers};
        match (self, left, right) {
            (Self::Equal, ..) => left == right,
            (Self::NotEqual, ..) => left != right,
            (Self::Below, Number(left), Number(right)) => left < right,
            (Self::AtMost, Number(left), Number(right)) => left <= right,
            (Self::Above, Number(left), Number(right)) => left > right,
            (Self::AtLeast, Number(left), Number(right)) => left >= right,
            (Self::MultipleOf, Number(left), Number(right)) => {
                left.unsigned_abs().is_multiple_of(right.unsigned_abs())
            }
            (Self::Compatible, Numbers(left), Numbers(right)) => shapes_compatible(left, right),
            (Self::Compatible, Quantity::None, Quantity::None) => true,
            (Self::ImpliedBy, Numbers(stated), Numbers(known)) => {
                let follows = |(&stated, &known): (&i64, &i64)| stated == DYNAMIC || stated == known;
                stated.len() == known.len() && stated.iter().zip(known).all(follows)
            }
            (Self::Dimensions, Numbers(list), &Number(rank)) => are_dimensions(list, rank),
            (Self::Permutation, Numbers(list), &Number(rank)) => {
                list.len() as i128 == rank && are_dimensions(list, rank)
            }
            (Self::Distinct, Numbers(list), _) => repeated(list).is_none(),
            (Self::Increasing, Numbers(list), _) => list.is_sorted_by(|first, next| first < next),
            _ => false,
        }
    }
}

fn are_dimensions(list: &[i64], rank: i128) -> bool {
    list.iter().all(|&dimension| (0..rank).contains(&dimension.into())) && repeated(list).is_none()
}

/// The least number that is there twice.
fn repeated(list: &[i64]) -> Option<i64> {
    let mut sorted: List<i64> = list.into();
    sorted.sort_unstable();
    sorted.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0])
}

/// Checks a rule that relates two sides.
pub fn relate<O: Owner>(
    owner: O,
    cx: &O::Context,
    relation: Relation,
    mut sides: [Quantity; 2],
    message: &str,
) -> Verified {
    if relation.holds(&sides[0], &sides[1]) {
        return Ok(());
    }
    // A long list would hide the number that is at fault.
    if let (Relation::Distinct, Quantity::Numbers(list)) = (relation, &sides[0]) {
        sides[1] = repeated(list).quantity();
    }
    Err(owner.complain(cx, message, &sides))
}

/// Checks a rule that is true or false.
pub fn check<O: Owner>(owner: O, cx: &O::Context, holds: bool, message: &str) -> Verified {
    if holds { Ok(()) } else { Err(owner.complain(cx, message, &[Quantity::None, Quantity::None])) }
}

/// As [`check`], for the item of an `each` at `position`.
pub fn check_item<O: Owner>(
    owner: O,
    cx: &O::Context,
    holds: bool,
    position: usize,
    message: &str,
) -> Verified {
    if holds { Ok(()) } else { Err(owner.complain(cx, message, &[position.quantity(), Quantity::None])) }
}

/// Checks the types that each block of a region field hands back to the op.
pub fn yields(op: Op, ir: &Ir, field: usize, needed: impl Comparable<Types>, message: &str) -> Verified {
    check_yields(op, ir, field, needed.quantity(), message)
}

fn check_yields(op: Op, ir: &Ir, field: usize, needed: Quantity, message: &str) -> Verified {
    let regions = access::regions(op, ir, field);
    let terminators =
        regions.iter().flat_map(|region| region.blocks(ir)).filter_map(|block| block.terminator(ir));
    for exit in terminators.filter(|terminator| terminator.successors(ir).len() == 0) {
        let yielded = Quantity::Types(exit.operand_types(ir).collect());
        if yielded != needed {
            return Err(op.complain(ir, message, &[yielded, needed]).note(exit.location(ir), "yielded here"));
        }
    }
    Ok(())
}

/// Checks that a mixed list has an operand for each of its gaps.
pub fn gaps(op: Op, ir: &Ir, values: usize, numbers: &[i64]) -> Verified {
    let gaps = numbers.iter().filter(|&&number| number == DYNAMIC).count();
    let given = access::uses(op, ir, values).len();
    ensure!(
        gaps == given,
        "needs {gaps} operands for `{}`, one for each `?` of {}, but has {given}",
        op.definition(ir).operands[values].name,
        Quantity::Numbers(numbers.into()).describe(ir)
    );
    Ok(())
}

/// The numbers of a mixed list that no operand gives.
pub fn static_items(numbers: List<i64>) -> impl Iterator<Item = i64> {
    numbers.into_iter().filter(|&number| number != DYNAMIC)
}
