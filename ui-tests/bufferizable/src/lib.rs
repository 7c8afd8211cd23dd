//! An outside dialect whose ops and type take part in One-Shot Bufferize.

use irdl_dialects::linalg::{IteratorType, Structured};
use irdl_dialects::memref;
use irdl_ir::prelude::*;
use irdl_transforms::bufferize::*;

/// Ops on images.
#[irdl_dialect(name = "image", ops(BlurOp, SnapshotOp, CropOp, ShadeOp), types(PictureType, FrameType))]
pub struct ImageDialect;

/// Blurs an image into a destination. Being destination-style, it needs no method of [`Bufferizable`].
#[irdl_op(name = "image.blur", implements(DestinationStyle, Bufferizable))]
pub struct BlurOp {
    source: Operand<AnyShaped>,
    destination: Operand<AnyShaped>,
    result: Option<Res<AnyTensor>>,
}

impl DestinationStyle for BlurOp {
    fn destinations(self, ir: &Ir) -> Uses {
        self.destination_use(ir).into()
    }
}

impl Bufferizable for BlurOp {}

/// Gives a tensor with the same contents, in a buffer of its own.
#[irdl_op(name = "image.snapshot", implements(Bufferizable))]
pub struct SnapshotOp<T: AnyRankedTensor> {
    source: Operand<T>,
    result: Res<T>,
}

impl Bufferizable for SnapshotOp {
    fn access(self, _: &Ir, _: Use, _: &Questions<'_>) -> Access {
        Access::read()
    }

    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Result<(), Diagnostic> {
        let source = rw.buffer(self.source(rw))?;
        let ty = rw.buffer_type(self.result(rw))?;
        let copy = rw.copy_to_new(source, ty)?;
        rw.replace(self, &[copy]);
        Ok(())
    }
}

/// Computes each pixel from the one at the same place. Being structured, it is bufferized and run with no more said.
#[irdl_op(name = "image.shade", implements(Structured))]
pub struct ShadeOp {
    source: Operand<AnyShaped>,
    #[irdl(destination)]
    destination: Operand<AnyShaped>,
    result: Option<Res<AnyTensor>>,
    shader: Region<SingleBlock>,
}

impl Structured for ShadeOp {
    fn indexing_maps(self, ir: &Ir) -> List<AffineMap> {
        [AffineMap::identity(ir, 2); 2].into()
    }

    fn iterator_types(self, _: &Ir) -> List<IteratorType> {
        [IteratorType::Parallel; 2].into()
    }

    fn payload(self, ir: &Ir) -> Block {
        self.shader(ir).entry(ir).expect("the region has one block")
    }
}

/// An image as a value.
#[irdl_type(name = "image.picture", implements(TensorLike))]
pub struct PictureType;

/// An image in memory.
#[irdl_type(name = "image.frame")]
pub struct FrameType;

impl TensorLike for PictureType {
    fn buffer_type(self, cx: &Context) -> Type {
        FrameType::new(cx).into()
    }
}

/// Shows the middle of a picture or of a frame.
#[irdl_op(name = "image.crop", implements(Bufferizable))]
pub struct CropOp<T: Or<PictureType, FrameType>> {
    source: Operand<T>,
    result: Res<T>,
}

impl Bufferizable for CropOp {
    fn access(self, ir: &Ir, _: Use, _: &Questions<'_>) -> Access {
        Access::view(self.result(ir), Relation::Unknown)
    }
}

/// Marks this crate's own model of an op that has one already.
pub struct OnTheStack;

impl Bufferizable<OnTheStack> for irdl_dialects::tensor::EmptyOp {
    fn origin(self, _: &Ir, _: Value, _: &Questions<'_>) -> Origin {
        Origin::Undefined
    }

    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Result<(), Diagnostic> {
        let ty = rw.buffer_type(self.result(rw))?;
        let buffer = memref::AllocaOp::builder(&self.dynamic_sizes(rw), &[]).build_as(rw, ty).memref(rw);
        rw.replace(self, &[buffer]);
        Ok(())
    }
}
