//! Arguments and results in NumPy's `.npy` files.

mod header;
mod write;

use std::path::Path;

use header::Kind;
pub use write::to_file;

use crate::context::{ComplexType, Context, Diagnostic, Type, bail};
use crate::interpreter::{Array, Executed, Machine, View};

/// The array in a file, for an argument of type `ty`. Nothing is converted: the element types must agree.
pub fn read(machine: &mut Machine<'_>, path: &Path, ty: Type) -> Executed<Array> {
    let ir = machine.ir();
    let name = path.display();
    let unreadable = |reason: String| Diagnostic::error(format!("cannot read {name}: {reason}"));
    let file = std::fs::read(path).map_err(|error| Diagnostic::io(&format!("cannot read {name}"), error))?;
    let (header, data) = header::split(&file).map_err(unreadable)?;
    let element = ir.representation(ty).element_type_or_self(ir);
    let Some(stored) = header.element.filter(|&stored| agrees(ir, element, stored)) else {
        bail!("takes {}, but {name} holds '{:.40}'", element.display(ir), header.description);
    };
    let bytes = normalized(data, stored);
    let mut shape = header.shape;
    if !header.is_column_major {
        return machine.array_from_bytes(element, &shape, bytes);
    }
    // Column-major data is the row-major data of the transposed array.
    shape.reverse();
    let transposed = View::from(machine.array_from_bytes(element, &shape, bytes)?);
    let layout = transposed.layout().select((0..shape.len()).rev());
    machine.snapshot(&transposed.with_layout(layout)?)
}

/// The data as the interpreter stores it: little-endian, with each boolean 0 or 1.
fn normalized(data: &[u8], stored: header::Element) -> Vec<u8> {
    if stored.kind == Kind::Bool {
        return data.iter().map(|&byte| u8::from(byte != 0)).collect();
    }
    let mut bytes = data.to_vec();
    if stored.is_big_endian {
        let number_size = if stored.kind == Kind::Complex { stored.bytes / 2 } else { stored.bytes };
        bytes.chunks_mut(number_size).for_each(<[u8]>::reverse);
    }
    bytes
}

fn agrees(cx: &Context, element: Type, stored: header::Element) -> bool {
    let float_of_size = |bytes| match bytes {
        2 => Type::F16,
        4 => Type::F32,
        _ => Type::F64,
    };
    match stored.kind {
        Kind::Bool => element == Type::I1,
        Kind::Integer => element.integer_format(cx).is_some_and(|it| it.width as usize == stored.bytes * 8),
        Kind::Float => element == float_of_size(stored.bytes),
        Kind::Complex => element == ComplexType::new(cx, float_of_size(stored.bytes / 2)).into(),
    }
}
