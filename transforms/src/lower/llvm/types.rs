//! What each type becomes.
//!
//! | type | becomes |
//! |---|---|
//! | `index`, `si8`, `f8E5M2` | an integer of that width |
//! | `complex<f32>` | `struct<(f32, f32)>` |
//! | `vector<2x3x4xf32>` | `array<2 x array<3 x vector<4xf32>>>`, whose vectors are its *rows* |
//! | `memref<?x?xf32>` | `struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>`, its *descriptor* |
//! | `memref<*xf32>` | `struct<(i64, ptr)>`: the rank, and the address of a descriptor |
//! | a function | `ptr` |

use irdl_dialects::llvm::{ArrayType, PointerType, StructType};
use irdl_ir::prelude::*;

use super::LlvmOptions;

/// The most lanes in a vector. Ops on vectors are unrolled, so their code grows with this.
const MOST_LANES: u64 = 1 << 20;

/// A type that [`lower_to_llvm`](super::lower_to_llvm) can lower.
#[irdl_interface(on = Type)]
pub trait LowerTypeToLlvm {
    /// The type that holds its values: a builtin one, or one of `llvm`.
    fn lowered_type(self, cx: &Context) -> Type;
}

impl LlvmOptions {
    pub(super) fn index_type(&self, cx: &Context) -> Type {
        *IntegerType::new(cx, self.index_width)
    }

    /// What `ty` becomes, or why it cannot be lowered.
    pub(crate) fn convert_type(&self, cx: &Context, ty: Type) -> Result<Type, Diagnostic> {
        if ty.is_index() {
            Ok(self.index_type(cx))
        } else if let Some(integer) = ty.cast::<IntegerType>(cx).filter(|integer| integer.width(cx) > 0) {
            Ok(*IntegerType::new(cx, integer.width(cx)))
        } else if let Some(kind) = small_float(cx, ty) {
            Ok(*IntegerType::new(cx, kind.width()))
        } else if ty.is_float(cx) && ty.bit_width(cx).is_some_and(|width| width % 16 == 0) {
            Ok(ty)
        } else if let Some(memref) = ty.cast::<BaseMemRefType>(cx) {
            self.convert_memref(cx, memref)
        } else if let Some(vector) = ty.cast::<VectorType>(cx) {
            self.convert_vector(cx, vector)
        } else if let Some(complex) = ty.cast::<ComplexType>(cx) {
            Ok(*StructType::of(cx, &[self.convert_type(cx, complex.element_type(cx))?; 2]))
        } else if ty.is::<FunctionType>(cx) {
            Ok(*PointerType::new(cx, 0))
        } else if ty.is::<PointerType>(cx) || ty.is::<StructType>(cx) || ty.is::<ArrayType>(cx) {
            Ok(ty)
        } else if let Some(own) = ty.cast::<AnyLowerTypeToLlvm>(cx) {
            self.convert_type(cx, own.lowered_type(cx))
        } else if ty.is::<TensorType>(cx) {
            Err(refusal(cx, ty, "which is a tensor").help("run `--bufferize-pipeline` first"))
        } else {
            Err(refusal(cx, ty, "for which LLVM has no type")
                .help("a type of your own gets one from the interface `LowerTypeToLlvm`"))
        }
    }

    fn convert_vector(&self, cx: &Context, vector: VectorType) -> Result<Type, Diagnostic> {
        if vector.is_scalable(cx) {
            return Err(refusal(cx, *vector, "which is scalable").help("give the vector a fixed size"));
        }
        if vector.element_count(cx).is_none_or(|lanes| lanes > MOST_LANES) {
            return Err(refusal(cx, *vector, &format!("which has more than {MOST_LANES} lanes"))
                .with_kind(DiagnosticKind::Limit)
                .help("use a loop over smaller vectors"));
        }
        let element = self.convert_type(cx, vector.element_type(cx))?;
        let (&length, leading) = vector.shape(cx).split_last().unwrap_or((&1, &[]));
        Ok(nested_arrays(cx, leading, *VectorType::new(cx, &[length], element)))
    }

    fn convert_memref(&self, cx: &Context, memref: BaseMemRefType) -> Result<Type, Diagnostic> {
        self.convert_type(cx, memref.element_type(cx))?;
        let pointer = pointer_into(cx, memref)?;
        let Some(ranked) = memref.cast::<MemRefType>(cx) else {
            return Ok(*StructType::of(cx, &[self.index_type(cx), *PointerType::new(cx, 0)]));
        };
        if ranked.strides_and_offset(cx).is_none() {
            return Err(
                refusal(cx, *memref, "whose layout has no strides").help("give the memref a strided layout")
            );
        }
        Ok(self.descriptor_type(cx, pointer, ranked.rank(cx)))
    }

    pub(super) fn descriptor_type(&self, cx: &Context, pointer: Type, rank: usize) -> Type {
        let index = self.index_type(cx);
        if rank == 0 {
            return *StructType::of(cx, &[pointer, pointer, index]);
        }
        let list = *ArrayType::new(cx, rank as i64, index);
        *StructType::of(cx, &[pointer, pointer, index, list, list])
    }
}

/// The type of an address in `memref`.
pub(super) fn pointer_into(cx: &Context, memref: BaseMemRefType) -> Result<Type, Diagnostic> {
    let Some(space) = memref.memory_space(cx) else { return Ok(*PointerType::new(cx, 0)) };
    match space.cast::<IntegerAttr>(cx).and_then(|space| space.as_i64(cx)) {
        Some(space @ 0..0x100_0000) => Ok(*PointerType::new(cx, space)),
        _ => {
            Err(refusal(cx, *memref, "whose memory space is none of LLVM's")
                .help("use a small number for it"))
        }
    }
}

pub(super) fn nested_arrays(cx: &Context, shape: &[i64], element: Type) -> Type {
    shape.iter().rev().fold(element, |inner, &length| *ArrayType::new(cx, length, inner))
}

/// The format of `ty`, if it is a float of 8 bits or fewer. LLVM has none of those.
pub(super) fn small_float(cx: &Context, ty: Type) -> Option<FloatKind> {
    Some(ty.cast::<FloatType>(cx)?.kind(cx)).filter(|kind| kind.width() <= 8)
}

fn refusal(cx: &Context, ty: Type, reason: &str) -> Diagnostic {
    Diagnostic::error(format!("cannot be lowered to LLVM: it uses {}, {reason}", ty.display(cx)))
        .with_kind(DiagnosticKind::IllegalOp)
}
