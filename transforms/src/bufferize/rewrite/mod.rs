//! Replaces ops on tensors with ops on buffers, one at a time.
//!
//! A rewritten op's results stand behind `to_tensor`s, and an operand that is not rewritten yet is reached
//! through a `to_buffer`, so the order of the ops does not matter. At the end those pairs cancel.

mod buffers;
mod driver;
mod globals;
mod regions;
mod types;

use std::ops::{Deref, DerefMut};

pub use buffers::{cast_or_reallocate, fold_to_buffer};
use foldhash::HashSet;
use irdl_dialects::bufferization::{ToBufferOp, ToTensorOp};
use irdl_dialects::memref;
use irdl_ir::builtin::UnrealizedConversionCastOp;
use irdl_ir::prelude::*;
pub use regions::remove_bufferization_attributes;
pub use types::BufferTypes;
pub(crate) use types::WRITABLE;

use super::Statistics;

use super::options::Options;

/// The [`Rewriter`] that a model gets, which also knows the buffer of each tensor.
pub struct BufferRewriter<'r, 'a> {
    rewriter: &'r mut Rewriter<'a>,
    options: &'r Options,
    types: BufferTypes<'r>,
    globals: globals::Globals,
    /// The functions whose signature a rewritten call relies on.
    called: HashSet<Op>,
    /// The casts that stand for `to_tensor` and `to_buffer` on a dialect's own types.
    bridges: HashSet<Op>,
    statistics: Statistics,
}

impl<'a> Deref for BufferRewriter<'_, 'a> {
    type Target = Rewriter<'a>;

    fn deref(&self) -> &Rewriter<'a> {
        self.rewriter
    }
}

impl DerefMut for BufferRewriter<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.rewriter
    }
}

/// Rewrites `root` and all that it holds. Every operand is taken to be in place, so conflicts must have been
/// resolved by [`insert_tensor_copies`](super::insert_tensor_copies).
pub fn bufferize(
    rewriter: &mut Rewriter<'_>,
    root: impl Into<Op>,
    options: &Options,
) -> Result<Statistics, Diagnostic> {
    let root = root.into();
    Lookups::default().lend(rewriter, options, |rewriter| {
        match options.bufferize_function_boundaries && root.has_trait::<SymbolTable>(rewriter) {
            true => rewriter.table(root),
            false => rewriter.tree(&[root]),
        }
    })
}

/// The indices of a module that would cost too much to build for each function.
#[derive(Default)]
pub(super) struct Lookups {
    symbols: Symbols,
    globals: globals::Globals,
}

impl Lookups {
    /// Runs `work` with a rewriter that uses and extends these.
    pub fn lend<'a>(
        &mut self,
        rewriter: &mut Rewriter<'a>,
        options: &Options,
        work: impl FnOnce(&mut BufferRewriter<'_, 'a>) -> Verified,
    ) -> Result<Statistics, Diagnostic> {
        let Self { symbols, globals } = std::mem::take(self);
        let mut types = BufferTypes::new(options);
        *types.symbols.get_mut() = symbols;
        let mut rewriter = BufferRewriter {
            rewriter,
            options,
            types,
            globals,
            called: HashSet::default(),
            bridges: HashSet::default(),
            statistics: Statistics::default(),
        };
        let verdict = work(&mut rewriter);
        *self = Self { symbols: rewriter.types.symbols.into_inner(), globals: rewriter.globals };
        verdict.map(|()| rewriter.statistics)
    }
}

impl<'r> BufferRewriter<'r, '_> {
    /// The options of this run.
    pub fn options(&self) -> &'r Options {
        self.options
    }

    /// The type that the buffer of a tensor has or will have.
    pub fn buffer_type(&self, tensor: Value) -> Result<Type, Diagnostic> {
        self.types.of(self, tensor)
    }

    /// The buffer of a tensor. Any other value is its own.
    pub fn buffer(&mut self, value: Value) -> Result<Value, Diagnostic> {
        if !self.options.is_tensor(self, value.ty(self)) {
            return Ok(value);
        }
        if let Some(to_tensor) = value.defined_by::<ToTensorOp>(self) {
            return Ok(to_tensor.memref(self));
        }
        let ty = self.buffer_type(value)?;
        let point = InsertionPoint::after_value(self, value);
        let bridge = self.at(point, |rewriter| {
            match ty.is::<BaseMemRefType>(rewriter) && value.ty(rewriter).is::<TensorType>(rewriter) {
                true => *ToBufferOp::builder(value).build_as(rewriter, ty),
                false => *UnrealizedConversionCastOp::builder(&[value]).build_as(rewriter, &[ty]),
            }
        });
        Ok(self.note_bridge(bridge))
    }

    fn note_bridge(&mut self, bridge: Op) -> Value {
        if bridge.is::<UnrealizedConversionCastOp>(self) {
            self.bridges.insert(bridge);
        }
        bridge.result_at(self, 0)
    }

    /// A value of type `ty` that stands for `buffer` until its users are rewritten.
    pub fn as_tensor(&mut self, buffer: Value, ty: Type) -> Value {
        let bridge = match ty.cast::<TensorType>(self) {
            Some(tensor) => {
                let same_shape = buffer
                    .ty(self)
                    .cast::<ShapedType>(self)
                    .is_some_and(|it| it.shape(self) == tensor.shape(self));
                let fitting = if same_shape {
                    buffer.ty(self)
                } else {
                    super::layout::recast(self, buffer.ty(self), tensor)
                };
                let buffer = memref::CastOp::if_needed(self, buffer, fitting);
                *ToTensorOp::builder(buffer).build_as(self, ty)
            }
            None => *UnrealizedConversionCastOp::builder(&[buffer]).build_as(self, &[ty]),
        };
        self.note_bridge(bridge)
    }

    /// Erases `op`, with a buffer in the place of each tensor result and a value in that of each other one.
    pub fn replace(&mut self, op: impl Into<Op>, values: &[Value]) {
        let op = op.into();
        self.position_before(op);
        let types: List<Type> = op.result_types(self).collect();
        let stand_in = |(&value, ty): (&Value, Type)| {
            if value.ty(self) == ty { value } else { self.as_tensor(value, ty) }
        };
        // MLIR's order of the bridges is that of the results, reversed.
        let mut values: List<Value> = values.iter().zip(types).rev().map(stand_in).collect();
        values.reverse();
        self.replace_op(op, &values);
    }

    /// Replaces an op with the same op on buffers. A result that is tied to a destination goes, and that
    /// destination's buffer takes its place; another tensor result becomes one of its buffer's type.
    pub fn rebuild_on_buffers(&mut self, op: Op) -> Result<Op, Diagnostic> {
        let mut state = OpState::like(self, op);
        for operand in state.operands.iter_mut() {
            *operand = self.buffer(*operand)?;
        }
        let destination_style = op.cast::<AnyDestinationStyle>(self);
        let tied = |result| Some(state.operands[destination_style?.tied_destination(self, result)?.index()]);
        let tied: List<(Value, Option<Value>)> =
            op.result_values(self).map(|result| (result, tied(result))).collect();
        let kept = tied.iter().filter(|(_, destination)| destination.is_none());
        state.result_types = kept.map(|&(result, _)| self.buffer_type(result)).collect::<Result<_, _>>()?;

        let rebuilt = self.rebuild(op, &state);
        let mut own_results = rebuilt.result_values(self).collect::<List<_>>().into_iter();
        let values: List<Value> = tied
            .into_iter()
            .filter_map(|(_, destination)| destination.or_else(|| own_results.next()))
            .collect();
        self.replace(op, &values);
        Ok(rebuilt)
    }

    /// Finds a function for a call that is being rewritten, and keeps that function's signature as it is.
    pub fn callee(&mut self, call: AnyCallLike) -> Option<AnyFunctionLike> {
        let function = self.types.callee(self.rewriter, call)?;
        self.called.insert(*function);
        Some(function)
    }
}
