//! What front ends need that learn an op's kind only at run time, and must not panic on a user's mistake.

use super::draft::{Draft, infer_by_hook};
use crate::context::{Diagnostic, DiagnosticKind};
use crate::definition::segments::Segments;
use crate::rewrite::{OpState, Rewriter};
use crate::storage::Op;

impl Rewriter<'_> {
    /// As [`Self::create`], with the result types that the op's declaration implies in place of the state's.
    pub fn create_inferred(&mut self, state: &OpState) -> Result<Op, Diagnostic> {
        let definition = state.definition;
        let failure = |problem: String| {
            Diagnostic::error(format!("'{}' op {problem}", definition.name))
                .with_kind(DiagnosticKind::InvalidIr)
        };
        let fields = definition.operands;
        let layout = definition.operand_layout;
        let total = state.operands.len();
        let segments = Segments { cx: self, fields, layout, properties: &state.properties, total };
        segments.check("operand").map_err(failure)?;
        let mut draft = Draft::new(definition);
        for (known, (_, range)) in draft.operands.iter_mut().zip(segments.ranges()) {
            known.count = range.len();
            known.types = Some(state.operands[range].iter().map(|value| value.ty(self)).collect());
        }
        draft.properties.copy_from_slice(&state.properties);
        draft.complete(self).map_err(failure)?;
        let completed = OpState { properties: draft.properties[..].into(), ..state.clone() };
        let mut error = None;
        let op = self.create_typed_by(&completed, |op, ir| {
            if let Some(types) = draft.result_types() {
                return types;
            }
            // The hook needs the op to exist. If it fails, the op gets no results, and is erased below.
            infer_by_hook(op, ir).unwrap_or_else(|cause| {
                error = Some(cause);
                Default::default()
            })
        });
        let Some(error) = error else { return Ok(op) };
        self.erase_op(op);
        Err(error)
    }
}
