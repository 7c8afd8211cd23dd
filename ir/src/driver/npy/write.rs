//! Writes an array in version 1 of the format.

use super::header::MAGIC;
use crate::context::{ComplexType, Context, Diagnostic, IntegerType, Signedness, Type};
use crate::interpreter::Array;

/// NumPy starts the data at a multiple of this.
const ALIGNMENT: usize = 64;

/// How NumPy spells `element`, if it has that type.
fn description(cx: &Context, element: Type) -> Option<String> {
    let complex = element.cast::<ComplexType>(cx).map(|complex| complex.element_type(cx));
    let spelled = match (element, complex) {
        (Type::I1, _) => "|b1",
        (Type::INDEX, _) => "<i8",
        (Type::F16, _) => "<f2",
        (Type::F32, _) => "<f4",
        (Type::F64, _) => "<f8",
        (_, Some(Type::F32)) => "<c8",
        (_, Some(Type::F64)) => "<c16",
        _ => {
            let integer =
                element.cast::<IntegerType>(cx).filter(|it| matches!(it.width(cx), 8 | 16 | 32 | 64))?;
            let kind = if integer.signedness(cx) == Signedness::Unsigned { 'u' } else { 'i' };
            return Some(format!("<{kind}{}", integer.width(cx) / 8));
        }
    };
    Some(spelled.into())
}

/// The file that holds `array`.
pub fn to_file(cx: &Context, array: &Array) -> Result<Vec<u8>, Diagnostic> {
    let element = array.element_type();
    let Some(description) = description(cx, element) else {
        return Err(Diagnostic::error(format!("gives {}, which NumPy does not have", element.display(cx)))
            .help("convert it to another type before it is returned, or give `_` in place of its file"));
    };
    let shape: String = array.shape().iter().map(|size| format!("{size}, ")).collect();
    let mut header = format!("{{'descr': '{description}', 'fortran_order': False, 'shape': ({shape}), }}");
    let length = MAGIC.len() + 4 + header.len() + 1;
    header += &" ".repeat(length.next_multiple_of(ALIGNMENT) - length);
    header += "\n";
    let length = u16::try_from(header.len())
        .map_err(|_| Diagnostic::error("gives more dimensions than NumPy allows"))?;
    Ok([MAGIC, &[1, 0], &length.to_le_bytes(), header.as_bytes(), array.bytes()].concat())
}
