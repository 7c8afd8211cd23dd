//! [`Bufferizable`] for the ops of the bundled dialects.

mod arith;
mod bufferization;
mod calls;
mod globals;
mod linalg;
mod scf;
mod tensor_contents;
mod tensor_views;
mod vector;

use irdl_dialects as dialects;
use irdl_ir::Context;

use super::interface::Bufferizable;

/// Marks the implementations that [`attach_models`] attaches.
pub struct Bundled;

macro_rules! attach {
    ($context:ident, $($dialect:ident: [$($op:ident),*]),* $(,)?) => {
        $($($context.attach(<dialects::$dialect::$op as Bufferizable<Bundled>>::MODEL);)*)*
    };
}

/// Makes the bundled dialects' ops bufferizable. A model that is attached later takes the place of one of these.
pub fn attach_models(context: &mut Context) {
    attach!(
        context,
        affine: [ForOp, IfOp, YieldOp],
        arith: [ConstantOp, IndexCastOp, SelectOp],
        bufferization: [AllocTensorOp, DeallocTensorOp, MaterializeInDestinationOp, ToBufferOp, ToTensorOp],
        cf: [BranchOp, CondBranchOp, SwitchOp],
        func: [CallOp, FuncOp, ReturnOp],
        linalg: [AnyStructured, SoftmaxOp],
        memref: [AllocaScopeOp, AllocaScopeReturnOp],
        ml_program: [GlobalLoadConstOp, GlobalLoadOp, GlobalOp, GlobalStoreOp],
        scf: [ConditionOp, ExecuteRegionOp, ForOp, ForallOp, IfOp, InParallelOp, IndexSwitchOp, WhileOp, YieldOp],
        tensor: [
            CastOp, CollapseShapeOp, ConcatOp, DimOp, EmptyOp, ExpandShapeOp, ExtractOp, ExtractSliceOp, FromElementsOp, GenerateOp,
            InsertOp, InsertSliceOp, PadOp, ParallelInsertSliceOp, RankOp, ReshapeOp, SplatOp
        ],
        vector: [GatherOp, MaskOp, ScatterOp, TransferReadOp, TransferWriteOp, YieldOp],
    );
    context.attach(<dialects::linalg::AnyStructured as dialects::sizes::ResultSizes<Bundled>>::MODEL);
}

/// What every model needs.
mod prelude {
    pub(super) use irdl_ir::prelude::*;

    pub(super) use super::Bundled;
    pub(super) use crate::bufferize::layout::{memory_space, ranked, recast};
    pub(super) use crate::bufferize::{
        Access, BufferRewriter, BufferTypes, Bufferizable, OneShotAnalysis, Origin, Questions, Relation,
        Schedule, Subset,
    };
}
