//! The bundled dialects, each a module behind a cargo feature of its name.
//!
//! An op is a struct named `XxxOp`: a checked view with an accessor for each field, and a builder.
//!
//! ```
//! use irdl_dialects::arith::{AddIOp, ConstantOp};
//! use irdl_ir::prelude::*;
//!
//! let mut context = Context::new();
//! irdl_dialects::add_dialects(&mut context);
//! let mut ir = Ir::new(context);
//! let module = ir.parse("%one = arith.constant 1 : i32")?;
//! let constant = module.walk::<ConstantOp>(&ir).next().unwrap();
//! let one = constant.result(&ir);
//!
//! let mut rewriter = Rewriter::new(&mut ir);
//! rewriter.position_after(constant);
//! let sum = AddIOp::builder(one, one).build(&mut rewriter);
//! assert_eq!(sum.result(&ir).ty(&ir), Type::I32);
//! # Ok::<(), Diagnostic>(())
//! ```

#[cfg(feature = "affine")]
pub mod affine;
#[cfg(feature = "arith")]
pub mod arith;
#[cfg(feature = "bufferization")]
pub mod bufferization;
pub mod bytecode;
#[cfg(feature = "cf")]
pub mod cf;
#[cfg(feature = "complex")]
pub mod complex;
#[cfg(feature = "func")]
pub mod func;
#[cfg(feature = "index")]
pub mod index;
#[cfg(feature = "irdl")]
pub mod irdl;
#[cfg(feature = "linalg")]
pub mod linalg;
#[cfg(feature = "llvm")]
pub mod llvm;
#[cfg(feature = "math")]
pub mod math;
#[cfg(feature = "memref")]
pub mod memref;
#[cfg(feature = "memref_stream")]
pub mod memref_stream;
#[cfg(feature = "ml_program")]
pub mod ml_program;
#[cfg(feature = "scf")]
pub mod scf;
#[cfg(feature = "stencil")]
pub mod stencil;
#[cfg(feature = "tensor")]
pub mod tensor;
#[cfg(feature = "transform")]
pub mod transform;
#[cfg(feature = "ub")]
pub mod ub;
#[cfg(feature = "vector")]
pub mod vector;

#[cfg(any(feature = "memref", feature = "tensor"))]
mod bounds;
#[cfg(any(feature = "cf", feature = "llvm"))]
mod cases;
#[cfg(any(feature = "affine", feature = "scf"))]
#[cfg_attr(not(feature = "scf"), allow(dead_code, reason = "some of it serves only `scf`"))]
mod control_flow;
#[cfg(feature = "memref")]
mod dim_range;
#[cfg(any(feature = "linalg", feature = "vector"))]
mod dimensions;
#[cfg(feature = "execute")]
#[allow(unused, reason = "every dialect may be off")]
mod execution;
pub mod mixed;
#[cfg(any(feature = "memref", feature = "tensor"))]
mod reassociation;
#[cfg(any(feature = "memref", feature = "tensor"))]
mod shape;
#[cfg(any(feature = "memref", feature = "tensor"))]
pub mod sizes;
#[cfg(any(feature = "memref", feature = "tensor"))]
pub mod slice;
#[cfg_attr(not(feature = "all"), allow(dead_code, reason = "the dialects that use it may be off"))]
mod support;
#[cfg_attr(not(feature = "all"), allow(dead_code, reason = "the dialects that use it may be off"))]
mod syntax;

use irdl_ir::Context;

/// Adds every dialect whose feature is on.
#[allow(unused_variables, reason = "every feature may be off")]
pub fn add_dialects(context: &mut Context) {
    bytecode::add_encodings(context);
    #[cfg(feature = "affine")]
    context.add_dialect(affine::AffineDialect);
    #[cfg(all(feature = "affine", feature = "execute"))]
    context.add_meanings(affine::MEANINGS);
    #[cfg(feature = "arith")]
    context.add_dialect(arith::ArithDialect);
    #[cfg(all(feature = "arith", feature = "execute"))]
    context.add_meanings(arith::MEANINGS);
    #[cfg(feature = "bufferization")]
    context.add_dialect(bufferization::BufferizationDialect);
    #[cfg(all(feature = "bufferization", feature = "execute"))]
    context.add_meanings(bufferization::MEANINGS);
    #[cfg(feature = "cf")]
    context.add_dialect(cf::ControlFlowDialect);
    #[cfg(all(feature = "cf", feature = "execute"))]
    context.add_meanings(cf::MEANINGS);
    #[cfg(feature = "complex")]
    context.add_dialect(complex::ComplexDialect);
    #[cfg(all(feature = "complex", feature = "execute"))]
    context.add_meanings(complex::MEANINGS);
    #[cfg(feature = "func")]
    context.add_dialect(func::FuncDialect);
    #[cfg(all(feature = "func", feature = "cf"))]
    context.attach(<func::FuncOp as irdl_ir::HoldsBranches<cf::ControlFlowDialect>>::MODEL);
    #[cfg(feature = "index")]
    context.add_dialect(index::IndexDialect);
    #[cfg(all(feature = "index", feature = "execute"))]
    context.add_meanings(index::MEANINGS);
    #[cfg(feature = "irdl")]
    context.add_dialect(irdl::IrdlDialect);
    #[cfg(feature = "linalg")]
    context.add_dialect(linalg::LinalgDialect);
    #[cfg(all(feature = "linalg", feature = "execute"))]
    context.add_meanings(linalg::MEANINGS);
    #[cfg(feature = "llvm")]
    context.add_dialect(llvm::LlvmDialect);
    #[cfg(all(feature = "llvm", feature = "execute"))]
    context.add_meanings(llvm::MEANINGS);
    #[cfg(feature = "math")]
    context.add_dialect(math::MathDialect);
    #[cfg(all(feature = "math", feature = "execute"))]
    context.add_meanings(math::MEANINGS);
    #[cfg(feature = "memref")]
    context.add_dialect(memref::MemRefDialect);
    #[cfg(all(feature = "memref", feature = "execute"))]
    context.add_meanings(memref::MEANINGS);
    #[cfg(feature = "memref_stream")]
    context.add_dialect(memref_stream::MemRefStreamDialect);
    #[cfg(all(feature = "memref_stream", feature = "execute"))]
    context.add_meanings(memref_stream::MEANINGS);
    #[cfg(feature = "ml_program")]
    context.add_dialect(ml_program::MlProgramDialect);
    #[cfg(all(feature = "ml_program", feature = "execute"))]
    context.add_meanings(ml_program::MEANINGS);
    #[cfg(feature = "scf")]
    context.add_dialect(scf::ScfDialect);
    #[cfg(all(feature = "scf", feature = "execute"))]
    context.add_meanings(scf::MEANINGS);
    #[cfg(feature = "stencil")]
    context.add_dialect(stencil::StencilDialect);
    #[cfg(all(feature = "stencil", feature = "execute"))]
    context.add_meanings(stencil::MEANINGS).add_representation(stencil::representation);
    #[cfg(feature = "tensor")]
    context.add_dialect(tensor::TensorDialect);
    #[cfg(all(feature = "tensor", feature = "execute"))]
    context.add_meanings(tensor::MEANINGS);
    #[cfg(feature = "transform")]
    context.add_dialect(transform::TransformDialect);
    #[cfg(feature = "ub")]
    context.add_dialect(ub::UbDialect);
    #[cfg(all(feature = "ub", feature = "execute"))]
    context.add_meanings(ub::MEANINGS);
    #[cfg(feature = "vector")]
    context.add_dialect(vector::VectorDialect);
    #[cfg(all(feature = "vector", feature = "execute"))]
    context.add_meanings(vector::MEANINGS);
}
