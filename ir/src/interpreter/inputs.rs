//! Seeded values, for arguments and for the weights that a file leaves out.

use std::ops::Range;

use fastrand::Rng;

use super::data::{Array, Datum, Element, Scalar, element_count};
use super::{Executed, Machine, Placement};
use crate::context::attributes::{ScalarFormat, encode_float};
use crate::context::{
    BaseMemRefType, Context, DYNAMIC, ElementFormat, ShapedType, Type, bail, ensure, shapes_compatible,
};
use crate::support::List;

/// How the dynamic sizes and the integers of a function's arguments are chosen.
#[derive(Clone, Copy)]
pub(super) struct InputProfile {
    /// Every dynamic size, so that the shapes of operands agree.
    size: i64,
    /// Every scalar integer wider than a bit. Without it, they are indices like the elements of arrays.
    integer: Option<i64>,
    /// What the elements of arrays of integers stay below.
    bound: i64,
    /// Makes the random numbers differ from those of the other profiles.
    variant: u64,
    /// A bit for each argument whose integers come from a wide range instead.
    wide_arguments: u64,
}

impl InputProfile {
    /// What is tried in turn: integers as indices, as sizes, and then ever more harmless.
    pub const SMALL: [Self; 5] = [
        Self { size: 4, integer: None, bound: 4, variant: 0, wide_arguments: 0 },
        Self { size: 5, integer: Some(5), bound: 5, variant: 1, wide_arguments: 0 },
        Self { size: 8, integer: Some(2), bound: 2, variant: 2, wide_arguments: 0 },
        Self { size: 16, integer: Some(1), bound: 2, variant: 3, wide_arguments: 0 },
        Self { size: 3, integer: Some(0), bound: 1, variant: 4, wide_arguments: 0 },
    ];

    /// The same, with integers from a wide range in the arguments at these positions too.
    pub fn widened(mut self, positions: &[usize]) -> Self {
        for &position in positions {
            self.wide_arguments |= Self::bit(position);
        }
        self
    }

    /// The arguments from the 64th on share a bit.
    fn bit(position: usize) -> u64 {
        1 << position.min(63)
    }
}

/// The wide range of an integer.
const WIDE_INTEGERS: Range<i64> = -128..128;
/// That of an `index`, which is likely to be a size or a trip count.
const WIDE_INDICES: Range<i64> = 4..24;

/// The type of the numbers in an argument of type `ty`, which may be a tensor of vectors.
fn number_type(cx: &Context, ty: Type) -> Type {
    cx.representation(ty).element_type_or_self(cx).element_type_or_self(cx)
}

/// Whether an argument of type `ty` holds integers of more than one bit.
pub(super) fn holds_integers(cx: &Context, ty: Type) -> bool {
    number_type(cx, ty).integer_format(cx).is_some_and(|format| format.width > 1)
}

/// A float is one of this many, evenly spaced. Few bits keep short sums exact in any order.
const FLOAT_STEPS: usize = 256;

impl Machine<'_> {
    /// An argument made from the seed, for the position `position` and the type `ty`. Dynamic sizes are 4,
    /// integers are indices below 4, and floats lie between -1 and 1.
    pub fn seeded_argument(&mut self, position: usize, ty: Type) -> Executed<Datum> {
        let array = self.seeded_input(position, ty, InputProfile::SMALL[0])?;
        self.argument(ty, array)
    }

    /// `array` as an argument of type `ty`: a tensor, a vector, a buffer of the caller's, or its one element.
    pub fn argument(&mut self, ty: Type, array: Array) -> Executed<Datum> {
        let ir = self.ir;
        let ty = self.ir.representation(ty);
        let shape = ty.cast::<ShapedType>(ir).map_or(Some(&[][..]), |shaped| shaped.shape(ir));
        ensure!(
            ty.element_type_or_self(ir) == array.element_type()
                && shape.is_none_or(|shape| shapes_compatible(shape, array.shape())),
            "takes an argument of type {}, which cannot hold {} in the shape {:?}",
            ty.display(ir),
            array.element_type().display(ir),
            array.shape()
        );
        Ok(if ty.is::<BaseMemRefType>(ir) {
            self.allocate_with(ty, array, Placement::Borrowed)?.into()
        } else if ty.is::<ShapedType>(ir) {
            array.into()
        } else {
            array.at(0).into()
        })
    }

    pub(super) fn seeded_input(
        &mut self,
        position: usize,
        ty: Type,
        profile: InputProfile,
    ) -> Executed<Array> {
        let ir = self.ir;
        let ty = self.ir.representation(ty);
        let element = ty.element_type_or_self(ir);
        let stated = ty.cast::<ShapedType>(ir).map(|shaped| shaped.shape(ir).unwrap_or(&[DYNAMIC]));
        let size = |&size: &i64| if size == DYNAMIC { profile.size } else { size };
        let shape: List<i64> = stated.unwrap_or_default().iter().map(size).collect();
        let is_wide = profile.wide_arguments & InputProfile::bit(position) != 0 && holds_integers(ir, ty);
        let integers = match (stated, profile.integer) {
            _ if is_wide && number_type(ir, ty).is_index() => WIDE_INDICES,
            _ if is_wide => WIDE_INTEGERS,
            // Two runs see both values of a condition.
            (None, _) if ty == Type::I1 => {
                let bit = (self.options.seed ^ profile.variant ^ position as u64 ^ 1) as i64 & 1;
                bit..bit + 1
            }
            (None, Some(integer)) => integer..integer + 1,
            _ => 0..profile.bound,
        };
        let random = self.random([position as u64, profile.variant].into_iter());
        self.seeded_array(random, element, &shape, integers, (-1.0, 1.0))
    }

    /// Values that keep a network's activations near 1. A row is positive, since it may be a variance.
    pub(super) fn seeded_weights(&mut self, name: &str, element: Type, shape: &[i64]) -> Executed<Array> {
        let floats = match shape {
            [] | [_] => (0.5, 1.0),
            [_, inputs @ ..] => {
                let reach = (3.0 / element_count(inputs).max(1) as f64).sqrt();
                (-reach, reach)
            }
        };
        let random = self.random(name.bytes().map(u64::from).chain([element_count(shape)]));
        self.seeded_array(random, element, shape, 0..2, floats)
    }

    /// A generator of its own for these keys, so that one input does not depend on which were made before it.
    fn random(&self, keys: impl Iterator<Item = u64>) -> Rng {
        let mut random = Rng::with_seed(self.options.seed);
        for key in keys {
            random = Rng::with_seed(random.u64(..) ^ key);
        }
        random
    }

    fn seeded_array(
        &mut self,
        mut random: Rng,
        element: Type,
        shape: &[i64],
        integers: Range<i64>,
        (low, high): (f64, f64),
    ) -> Executed<Array> {
        let ir = self.ir;
        let packed = Element::new(ir, element);
        let number = match ElementFormat::of(ir, element.element_type_or_self(ir)) {
            Some(format) if !packed.is_handle() => format.scalar,
            _ => bail!("takes {}, for which there are no seeded values", element.display(ir)),
        };
        // Each number is drawn from a table of encoded ones, which is cheaper than encoding it.
        let mut choices = Vec::new();
        match number {
            ScalarFormat::Float(kind) => {
                for step in 0..FLOAT_STEPS {
                    let value = low + (high - low) * (step as f64 + 0.5) / FLOAT_STEPS as f64;
                    encode_float(kind, kind.round_f64(value), &mut choices);
                }
            }
            ScalarFormat::Integer(_) => {
                for integer in integers {
                    let scalar = Scalar::from_integer(number.width(), integer);
                    choices.extend_from_slice(&scalar.bytes(number.byte_count()));
                }
            }
        }
        let (mut bytes, size) = self.reserve(packed.size(), shape)?;
        if number.byte_count() == 4 {
            // Weights come in tens of millions, and a copy of fixed size is no call.
            let (choices, _) = choices.as_chunks::<4>();
            for _ in 0..size / 4 {
                bytes.extend_from_slice(&choices[random.u32(..choices.len() as u32) as usize]);
            }
        } else {
            let choices: Vec<&[u8]> = choices.chunks(number.byte_count()).collect();
            while bytes.len() < size {
                bytes.extend_from_slice(choices[random.u32(..choices.len() as u32) as usize]);
            }
        }
        self.array_from_bytes(element, shape, bytes)
    }
}
