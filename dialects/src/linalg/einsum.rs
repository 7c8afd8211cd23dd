//! The notation in which a named op states its loops and indexing maps.

use irdl_ir::prelude::*;

use super::IteratorType;

/// A line such as `nwfWC: n[wW]C, WCf -> nwf`.
///
/// Before the colon each letter is a loop: a parallel one if it is small, and a reduction if it is a capital.
/// After it come the indices of each input, and of the output; a scalar has `()`. The n-th window `[wW]` is
/// the index `w * strides[n] + W * dilations[n]`.
#[derive(Clone, Copy, Debug)]
pub struct Einsum(pub(super) &'static str);

impl Einsum {
    fn loops(self) -> &'static [u8] {
        self.0.split_once(':').map_or(self.0, |(loops, _)| loops).as_bytes()
    }

    fn count(self, mark: u8) -> usize {
        self.0.bytes().filter(|&byte| byte == mark).count()
    }

    pub(super) fn input_count(self) -> usize {
        self.count(b',') + 1
    }

    pub(super) fn window_count(self) -> usize {
        self.count(b'[')
    }

    pub(super) fn iterator_types(self) -> List<IteratorType> {
        let kind = |letter: &u8| {
            if letter.is_ascii_uppercase() { IteratorType::Reduction } else { IteratorType::Parallel }
        };
        self.loops().iter().map(kind).collect()
    }

    /// The indexing maps. Strides and dilations that are left out are 1.
    pub(super) fn maps(self, cx: &Context, strides: &[i64], dilations: &[i64]) -> List<AffineMap> {
        let loops = self.loops();
        let dims: List<AffineExpr> = (0..loops.len()).map(|position| AffineExpr::dim(cx, position)).collect();
        let scaled = |index: AffineExpr, factor: Option<&i64>| match factor {
            None | Some(1) => index,
            Some(&factor) => index.mul(cx, AffineExpr::constant(cx, factor)),
        };
        let mut strides = strides.iter();
        let mut dilations = dilations.iter();
        let mut maps = List::new();
        let mut indices = List::new();
        for mark in self.0.bytes().skip(loops.len()).chain([b',']) {
            match mark {
                b',' | b'>' => maps.push(AffineMap::new(cx, loops.len(), 0, &std::mem::take(&mut indices))),
                b']' => {
                    let (offset, start) = indices.pop().zip(indices.pop()).expect("a window has two loops");
                    indices.push(scaled(start, strides.next()).add(cx, scaled(offset, dilations.next())));
                }
                _ => indices.extend(loops.iter().position(|&letter| letter == mark).map(|at| dims[at])),
            }
        }
        maps
    }
}
