//! The text of pipelines: MLIR's `builtin.module(func.func(a),b{option=1})` and xDSL's `a,b{option=1}`.

use super::definition::DeclaredPass;
use super::manager::Step;
use super::options::{group_length, quoted, split};
use crate::builtin::ModuleOp;
use crate::context::{Diagnostic, DiagnosticKind};
use crate::definition::OpDeclaration;
use crate::pass::{PassManager, PassRegistry};
use crate::support::limits;

/// One member of a pipeline's list.
enum Element<'a> {
    Pass { name: &'a str, options: &'a str },
    Nested { op_name: &'a str, pipeline: &'a str },
}

impl PassManager {
    /// Reads a pipeline for a module. The outermost `builtin.module(...)` may be left out.
    pub fn parse(registry: &PassRegistry, text: &str) -> Result<Self, Diagnostic> {
        let (_, passes) = Self::split_anchor(text, false)?;
        let mut manager = Self::new();
        manager.add_text(registry, passes)?;
        Ok(manager)
    }

    /// Splits `anchor(passes)` into the name of the op that the whole pipeline runs on, and the passes.
    ///
    /// Unless `root_may_be_any_op`, the pipeline runs on a module, so `func.func(cse)` has no anchor: it is a
    /// list of one nested pipeline.
    pub(crate) fn split_anchor(
        text: &str,
        root_may_be_any_op: bool,
    ) -> Result<(Option<&str>, &str), Diagnostic> {
        if let [Element::Nested { op_name, pipeline }] = elements(text)?[..]
            && (root_may_be_any_op || op_name == Self::ANY || ModuleOp::NAMES.contains(&op_name))
        {
            return Ok((Some(op_name), pipeline));
        }
        Ok((None, text))
    }

    /// Appends a list of passes and nested pipelines.
    pub(crate) fn add_text(&mut self, registry: &PassRegistry, text: &str) -> Result<(), Diagnostic> {
        self.add_elements(registry, text, 0)
    }

    fn add_elements(&mut self, registry: &PassRegistry, text: &str, depth: usize) -> Result<(), Diagnostic> {
        if depth >= limits::NESTING {
            let message = format!("the pipeline nests more than {} deep", limits::NESTING);
            return Err(Diagnostic::error(message).with_kind(DiagnosticKind::Limit));
        }
        for element in elements(text)? {
            match element {
                Element::Pass { name, options } => {
                    self.add_named(registry, name, options)?;
                }
                Element::Nested { op_name, pipeline } => {
                    self.nest(op_name).add_elements(registry, pipeline, depth + 1)?;
                }
            }
        }
        Ok(())
    }

    /// The text of the pipeline for an op called `op_name`, with one pass to a line, and all its options.
    pub fn to_text(&self, op_name: &str) -> String {
        self.indented_text(op_name, "")
    }

    fn indented_text(&self, op_name: &str, indentation: &str) -> String {
        let deeper = format!("{indentation}  ");
        let line = |step: &Step| match step {
            Step::Pass(pass) => format!("{deeper}{}", pass_text(&**pass)),
            Step::Nested(name, nested) => nested.indented_text(name, &deeper),
        };
        let lines: Vec<String> = self.steps.iter().map(line).collect();
        format!("{indentation}{op_name}(\n{}\n{indentation})", lines.join(",\n"))
    }
}

/// `name{option=value ...}`, with the options in the order of their names, as in mlir-opt.
fn pass_text(pass: &dyn DeclaredPass) -> String {
    let definition = pass.definition();
    let mut options: Vec<_> = definition.options.iter().zip(pass.spellings()).collect();
    options.retain(|(option, value)| !value.is_empty() || !(option.default)().is_empty());
    options.sort_by_key(|(option, _)| option.name);
    if options.is_empty() {
        return definition.name.to_owned();
    }
    let settings: Vec<String> =
        options.iter().map(|(option, value)| format!("{}={}", option.name, quoted(value))).collect();
    format!("{}{{{}}}", definition.name, settings.join(" "))
}

fn elements(text: &str) -> Result<Vec<Element<'_>>, Diagnostic> {
    split(text, |character| character == ',')?.into_iter().map(element).collect()
}

fn element(text: &str) -> Result<Element<'_>, Diagnostic> {
    let is_in_name = |character: char| character.is_alphanumeric() || "-_.$".contains(character);
    let (name, rest) = text.split_at(text.find(|character| !is_in_name(character)).unwrap_or(text.len()));
    let rest = rest.trim_start();
    let is_one_group = !name.is_empty() && group_length(rest) == Some(rest.len());
    match rest.chars().next() {
        None => Ok(Element::Pass { name, options: "" }),
        Some('{') if is_one_group => Ok(Element::Pass { name, options: rest }),
        Some('(') if is_one_group => {
            Ok(Element::Nested { op_name: name, pipeline: &rest[1..rest.len() - 1] })
        }
        Some(_) => Err(Diagnostic::error(format!("cannot read `{text}` in the pipeline"))
            .with_kind(DiagnosticKind::BadOption)
            .help("write `pass`, `pass{option=value}` or `op.name(passes)`, with commas between them")),
    }
}
