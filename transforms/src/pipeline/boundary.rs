//! What the pipeline promises to the callers that it cannot see.

use irdl_ir::prelude::*;

use crate::bufferize::WRITABLE;

/// Marks the tensor arguments of public functions as read-only, except those that say otherwise.
pub(super) fn protect_public_arguments(rewriter: &mut Rewriter<'_>, root: Op) {
    for function in root.walk::<AnyFunctionLike>(rewriter).collect::<Vec<_>>() {
        if function.visibility(rewriter) != Visibility::Public {
            continue;
        }
        let stated = function.argument_attributes(rewriter);
        let protect = |(index, ty): (usize, &Type)| {
            let attributes = stated.get(index).copied().unwrap_or(DictionaryAttr::EMPTY);
            let is_open = ty.is::<TensorType>(rewriter) && attributes.get(rewriter, WRITABLE).is_none();
            if is_open { attributes.with(rewriter, WRITABLE, Attribute::FALSE) } else { attributes }
        };
        let inputs = function.signature(rewriter).inputs(rewriter);
        let protected: Vec<DictionaryAttr> = inputs.iter().enumerate().map(protect).collect();
        function.set_argument_attributes(rewriter, &protected);
    }
}
