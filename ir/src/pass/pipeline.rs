//! The text of pipelines: MLIR's `builtin.module(func.func(a),b{option=1})` and xDSL's `a,b{option=1}`.

use super::options::{group_length, split};
use crate::builtin::ModuleOp;
use crate::{Diagnostic, OpDeclaration, PassManager, PassRegistry, limits};

/// One member of a pipeline's list.
enum Element<'a> {
    Pass { name: &'a str, options: &'a str },
    Nested { op_name: &'a str, pipeline: &'a str },
}

impl PassManager {
    /// Reads a pipeline for a module. The outermost `builtin.module(...)` may be left out.
    pub fn parse(registry: &PassRegistry, text: &str) -> Result<Self, Diagnostic> {
        let text = match elements(text)?[..] {
            [Element::Nested { op_name, pipeline }]
                if op_name == Self::ANY || ModuleOp::NAMES.contains(&op_name) =>
            {
                pipeline
            }
            _ => text,
        };
        let mut manager = Self::new();
        manager.add_text(registry, text, 0)?;
        Ok(manager)
    }

    fn add_text(&mut self, registry: &PassRegistry, text: &str, depth: usize) -> Result<(), Diagnostic> {
        crate::ensure!(depth < limits::NESTING, "the pipeline nests more than {} deep", limits::NESTING);
        elements(text)?.into_iter().try_for_each(|element| match element {
            Element::Pass { name, options } => self.add_named(registry, name, options).map(drop),
            Element::Nested { op_name, pipeline } => {
                self.nest(op_name).add_text(registry, pipeline, depth + 1)
            }
        })
    }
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
            .help("write `pass`, `pass{option=value}` or `op.name(passes)`, with commas between them")),
    }
}
