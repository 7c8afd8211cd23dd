//! The matrices of Winograd's algorithm. Each transform multiplies a tile by one of them, from both sides.
//!
//! They are scaled as MLIR's are, so that a filter which it has transformed can be used here.

use super::WinogradConv2DFmr;

/// A matrix of fractions with one denominator.
#[derive(Clone, Copy, Debug)]
pub struct WinogradMatrix {
    /// The numerators.
    pub rows: &'static [&'static [i8]],
    /// What each is divided by.
    pub denominator: f64,
}

impl WinogradMatrix {
    /// The matrix for an axis that is not transformed.
    pub const ONE: Self = matrix(&[&[1]], 1.0);
}

const fn matrix(rows: &'static [&'static [i8]], denominator: f64) -> WinogradMatrix {
    WinogradMatrix { rows, denominator }
}

/// The matrix of each transform.
#[derive(Clone, Copy, Debug)]
pub struct WinogradMatrices {
    /// What the literature calls G.
    pub filter: WinogradMatrix,
    /// The transpose of B.
    pub input: WinogradMatrix,
    /// The transpose of A.
    pub output: WinogradMatrix,
}

impl WinogradConv2DFmr {
    /// The matrices of this variant of the algorithm.
    #[rustfmt::skip]
    pub fn matrices(self) -> WinogradMatrices {
        match self {
            Self::F2x3 => WinogradMatrices {
                filter: matrix(&[&[-2, 0, 0], &[1, -1, 1], &[1, 1, 1], &[0, 0, 2]], 2.0),
                input: matrix(&[&[-1, 0, 1, 0], &[0, -1, 1, 0], &[0, 1, 1, 0], &[0, -1, 0, 1]], 1.0),
                output: matrix(&[&[1, 1, 1, 0], &[0, -1, 1, 1]], 1.0),
            },
            Self::F4x3 => WinogradMatrices {
                filter: matrix(&[
                    &[12, 0, 0], &[-4, 4, -4], &[-4, -4, -4], &[1, -2, 4], &[1, 2, 4], &[0, 0, 12],
                ], 12.0),
                input: matrix(&[
                    &[4, 0, -5, 0, 1, 0], &[0, 4, -4, -1, 1, 0], &[0, -4, -4, 1, 1, 0],
                    &[0, 4, -2, -4, 2, 0], &[0, -4, -2, 4, 2, 0], &[0, 4, 0, -5, 0, 1],
                ], 16.0),
                output: matrix(&[
                    &[4, 8, 8, 4, 4, 0], &[0, -8, 8, -8, 8, 0], &[0, 8, 8, 16, 16, 0], &[0, -8, 8, -32, 32, 16],
                ], 1.0),
            },
            Self::F2x5 => WinogradMatrices {
                filter: matrix(&[
                    &[60, 0, 0, 0, 0], &[10, -10, 10, -10, 10], &[-10, -10, -10, -10, -10],
                    &[-16, 8, -4, 2, -1], &[1, 2, 4, 8, 16], &[0, 0, 0, 0, 60],
                ], 60.0),
                input: matrix(&[
                    &[2, 3, -4, -3, 2, 0], &[0, 2, 1, -5, 2, 0], &[0, -2, -5, -1, 2, 0],
                    &[0, 4, -2, -4, 2, 0], &[0, -2, -4, 2, 4, 0], &[0, 2, 3, -4, -3, 2],
                ], 16.0),
                output: matrix(&[&[8, 16, 16, 32, 16, 0], &[0, -16, 16, -16, 32, 8]], 1.0),
            },
        }
    }
}
