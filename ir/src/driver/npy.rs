//! Arguments from NumPy's `.npy` files.

use std::path::Path;

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use crate::interpreter::{Array, Executed, Machine, View};
use crate::*;

/// The array in a file, for an argument of type `ty`. Nothing is converted: the element types must agree.
pub fn read(machine: &mut Machine<'_>, path: &Path, ty: Type) -> Executed<Array> {
    let ir = machine.ir();
    let name = path.display();
    let unreadable = |error: std::io::Error| Diagnostic::error(format!("cannot read {name}: {error}"));
    let file = std::fs::read(path).map_err(unreadable)?;
    let mut data = &file[..];
    let header = NpyHeader::from_reader(&mut data).map_err(unreadable)?;
    let element = ir.representation(ty).element_type_or_self(ir);
    let stored = match header.dtype() {
        DType::Plain(stored) if holds(ir, element, stored.type_char(), stored.size_field()) => stored,
        other => {
            let message = format!("takes {}, but {name} holds {}", element.display(ir), other.descr());
            return Err(Diagnostic::error(message));
        }
    };
    let mut bytes = data.to_vec();
    if stored.endianness() == Endianness::Big {
        let part_size = stored.size_field() >> u8::from(stored.type_char() == TypeChar::Complex);
        bytes.chunks_mut(part_size as usize).for_each(<[u8]>::reverse);
    }
    let mut shape: Vec<i64> = header.shape().iter().map(|&size| size as i64).collect();
    if header.order() == Order::C {
        return machine.array_from_bytes(element, &shape, bytes);
    }
    shape.reverse();
    let reversed = View::from(machine.array_from_bytes(element, &shape, bytes)?);
    machine.snapshot(&reversed.with_layout(reversed.layout().select((0..shape.len()).rev()))?)
}

fn holds(cx: &Context, element: Type, kind: TypeChar, size: u64) -> bool {
    let float =
        |size| [(2, Type::F16), (4, Type::F32), (8, Type::F64)].into_iter().find(|known| known.0 == size);
    match kind {
        TypeChar::Bool => element == Type::I1,
        TypeChar::Int | TypeChar::Uint => {
            element.integer_format(cx).is_some_and(|format| u64::from(format.width) == size * 8)
        }
        TypeChar::Float => float(size).is_some_and(|(_, float)| float == element),
        TypeChar::Complex => {
            float(size / 2).is_some_and(|(_, part)| element == ComplexType::new(cx, part).into())
        }
        _ => false,
    }
}
