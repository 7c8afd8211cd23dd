//! The utility functions of mlir-runner, which a program declares and calls.

use std::time::{SystemTime, UNIX_EPOCH};

use super::data::{Datum, Scalar, View};
use super::text::{Punctuation, general_float, name_of, nested, number};
use super::{Executed, Machine};
use crate::context::{Diagnostic, FloatType, Type};
use crate::interfaces::AnyFunctionLike;
use crate::support::{FloatKind, List};

impl Machine<'_> {
    pub(super) fn call_external(
        &mut self,
        function: AnyFunctionLike,
        arguments: &[Datum],
    ) -> Executed<List<Datum>> {
        let ir = self.ir;
        let name = name_of(ir, *function);
        self.call_utility(&name, arguments, function.signature(ir).results(ir))?.ok_or_else(|| {
            self.inconclusive(format!("needs @{name}, which has no body"))
                .note(function.location(ir), "it is declared here")
                .help("only mlir-runner's utility functions, with their usual signatures, can be external")
        })
    }

    /// Calls the utility function of mlir-runner that has this `name` and these `results`, if there is one.
    pub fn call_utility(
        &mut self,
        name: &str,
        arguments: &[Datum],
        results: &[Type],
    ) -> Executed<Option<List<Datum>>> {
        let name = name.strip_prefix("_mlir_ciface_").unwrap_or(name);
        let single = |scalar: &Scalar| f64::from(f32::from_bits(scalar.word() as u32));
        let half = |kind: FloatKind, scalar: &Scalar| kind.to_f64((scalar.word() & 0xFFFF).into());
        if let [Datum::Scalar(scalar)] = arguments
            && name.starts_with("print")
        {
            self.check_scalar(scalar, "prints")?;
        }
        let text = match (name, arguments, results) {
            ("printNewline", [], []) => "\n".into(),
            ("printOpen", [], []) => "( ".into(),
            ("printClose", [], []) => " )".into(),
            ("printComma", [], []) => ", ".into(),
            ("printI64", [Datum::Scalar(scalar)], []) => scalar.signed(64).to_string(),
            ("printU64", [Datum::Scalar(scalar)], []) => scalar.word().to_string(),
            ("printF16", [Datum::Scalar(scalar)], []) => general_float(half(FloatKind::F16, scalar)),
            ("printBF16", [Datum::Scalar(scalar)], []) => general_float(half(FloatKind::BF16, scalar)),
            ("printF32", [Datum::Scalar(scalar)], []) => general_float(single(scalar)),
            ("printF64", [Datum::Scalar(scalar)], []) => general_float(f64::from_bits(scalar.word())),
            ("printFlops", [Datum::Scalar(scalar)], []) => {
                format!("{:.6} GFLOPS\n", f64::from_bits(scalar.word()) / 1e9)
            }
            ("rtclock", [], &[Type::F64]) => {
                return Ok(Some(
                    [Scalar::from_word((self.nanoseconds() as f64 / 1e9).to_bits()).into()].into(),
                ));
            }
            ("nanoTime", [], &[Type::I64]) => return Ok(Some([self.nanoseconds().into()].into())),
            (_, [left, right], &[Type::I64]) if name.starts_with("verifyMemRef") => {
                return Ok(Some([self.count_mismatches(left, right)?.into()].into()));
            }
            (_, [datum], []) if name.starts_with("printMemref") => self.memref_text(name, datum)?,
            _ => return Ok(None),
        };
        self.print(&text)?;
        Ok(Some(List::new()))
    }

    fn nanoseconds(&self) -> i64 {
        if self.is_reproducible {
            return 0;
        }
        SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |now| now.as_nanos() as i64)
    }

    /// How many elements differ, floats by more than a millionth. It is -1 if the shapes do.
    fn count_mismatches(&mut self, left: &Datum, right: &Datum) -> Executed<i64> {
        self.check_defined(left, "compares")?;
        self.check_defined(right, "compares")?;
        let left = self.snapshot(&as_view(left)?)?;
        let right = self.snapshot(&as_view(right)?)?;
        let kind = left.element_type().cast::<FloatType>(self.ir).map(|float| float.kind(self.ir));
        let differs = |(left, right): &(Scalar, Scalar)| match kind {
            Some(kind) => {
                let [left, right] = [left, right].map(|scalar| kind.to_f64(scalar.word().into()));
                !(left.is_finite() && right.is_finite())
                    || (left - right).abs() > 1e-6 * left.abs().max(right.abs())
            }
            None => left != right,
        };
        let count = left.elements().zip(right.elements()).filter(differs).count();
        Ok(if left.shape() == right.shape() { count as i64 } else { -1 })
    }

    /// A tensor is accepted too, so that a program prints the same before it is bufferized.
    fn memref_text(&mut self, function: &str, datum: &Datum) -> Executed<String> {
        let ir = self.ir;
        let view = as_view(datum)?;
        let layout = view.layout();
        let rank = view.shape().len();
        let variant = function.trim_start_matches("printMemref");
        // As in `printMemref1dF32` and `printMemrefVector4x4xf32`.
        let is_ranked = variant.starts_with(|first: char| first.is_ascii_digit() || first == 'V');
        let mut text = format!("{}Memref ", if is_ranked { "" } else { "Unranked " });
        text += &if self.is_reproducible {
            format!("sizes = {:?}", layout.sizes)
        } else {
            let address = view.address();
            let super::Layout { offset, sizes, strides } = layout;
            format!(
                "base@ = {address:#x} rank = {rank} offset = {offset} sizes = {sizes:?} strides = {strides:?}"
            )
        };
        if variant.starts_with("Shape") {
            return Ok(text + "\n");
        }
        let array = self.snapshot(&view)?;
        self.check_defined(&array.clone().into(), "prints")?;
        let separator = |depth: usize| {
            if depth + 1 == rank {
                format!(", {}", " ".repeat(rank))
            } else {
                format!(", \n{}", " ".repeat(depth + 1))
            }
        };
        let element = |scalar: &Scalar| match array.element_type() {
            Type::I8 => char::from(scalar.word() as u8).to_string(),
            ty => number(ir, ty, scalar, |_, value| general_float(value)),
        };
        let data = nested(&array, &Punctuation { brackets: ["[", "]"], separator: &separator }, &element);
        Ok(format!("{text} data = \n{data}\n"))
    }
}

fn as_view(datum: &Datum) -> Executed<View> {
    match datum {
        Datum::View(view) | Datum::SharedTensor(view) => Ok(view.clone()),
        Datum::Array(array) => Ok(array.clone().into()),
        _ => Err(Diagnostic::error("must pass a memref or a tensor")),
    }
}
