//! `--transform-interpreter`.

use irdl_dialects::transform::NamedSequenceOp;
use irdl_ir::prelude::*;

use super::Interpreter;

/// Runs a named sequence of the `transform` dialect on the program that holds it.
#[irdl_pass(name = "transform-interpreter")]
#[non_exhaustive]
pub struct TransformInterpreterPass {
    /// For each further argument of the entry point, the name of the ops that it stands for.
    pub debug_bind_trailing_args: Vec<String>,
    /// Work on the op whose `transform.target_tag` is this string, rather than on the whole program.
    pub debug_payload_root_tag: String,
    /// Do not look for other handles to the ops that a transform consumes.
    pub disable_expensive_checks: bool,
    /// The name of the sequence to run.
    #[irdl(default = "__transform_main")]
    pub entry_point: String,
}

impl TransformInterpreterPass {
    fn payload_root(&self, ir: &Ir, root: Op) -> Result<Op, Diagnostic> {
        let tag = &self.debug_payload_root_tag;
        if tag.is_empty() {
            return Ok(root);
        }
        let wanted = Some(StringAttr::new(ir, tag).into());
        let tagged = root.walk::<Op>(ir).filter(|op| op.attribute(ir, "transform.target_tag") == wanted);
        match *tagged.take(2).collect::<List<_>>() {
            [only] => Ok(only),
            [first, second] => Err(second
                .error(ir, format!("repeats the tag \"{tag}\""))
                .note(first.location(ir), "its first use")),
            _ => Err(root.error(ir, format!("holds no op with `transform.target_tag = \"{tag}\"`"))),
        }
    }
}

impl Pass for TransformInterpreterPass {
    fn run(&self, root: Op, rewriter: &mut Rewriter<'_>, state: &mut PassState) -> Result<(), Diagnostic> {
        let ir: &Ir = rewriter;
        let is_entry = |sequence: &NamedSequenceOp| sequence.sym_name(ir).as_str(ir) == self.entry_point;
        let Some(entry) = root.walk(ir).find(is_entry) else {
            return Err(root.error(ir, format!("holds no `transform.named_sequence @{}`", self.entry_point)));
        };
        let payload = self.payload_root(ir, root)?;
        let named =
            |name: &String| payload.walk_post_order::<Op>(ir).filter(|op| op.name(ir) == name).collect();
        let further = self.debug_bind_trailing_args.iter().map(named).collect();
        let mut interpreter = Interpreter::new(payload);
        let outcome = interpreter.track_aliases(!self.disable_expensive_checks).run(rewriter, entry, further);
        interpreter.take_warnings().into_iter().for_each(|warning| state.report(warning));
        outcome.map(drop)
    }
}
