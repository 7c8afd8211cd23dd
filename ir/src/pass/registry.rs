//! Finding passes by name.

use super::definition::DeclaredPass;
use crate::context::{Diagnostic, DiagnosticKind};
use crate::pass::{DialectFormat, ExtensionDefinition, OutputFormat, Pass, PassDeclaration, PassDefinition};
use crate::support::brief_debug;

type Constructor = fn(&str) -> Result<Box<dyn DeclaredPass>, Diagnostic>;

/// The passes that a pipeline's text can name.
#[derive(Clone, Default)]
pub struct PassRegistry {
    passes: Vec<(&'static PassDefinition, Constructor)>,
    /// Other tools, each with the names of its passes.
    elsewhere: Vec<(&'static str, &'static str)>,
    extensions: Vec<ExtensionDefinition>,
    output_formats: Vec<OutputFormat>,
    dialect_format: Option<DialectFormat>,
}

brief_debug!(PassRegistry);

impl PassRegistry {
    /// A registry with no pass.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a pass. It takes the place of one with the same name.
    pub fn add<P: Pass + PassDeclaration>(&mut self) -> &mut Self {
        self.passes.retain(|(known, _)| known.name != P::DEFINITION.name);
        self.passes.push((P::DEFINITION, |options| Ok(Box::new(P::from_options(options)?))));
        self
    }

    /// Sends whoever asks for one of `names`, and finds it missing, to another tool. The names are separated
    /// by white space, and one that ends in `*` is a prefix.
    pub fn refer_to(&mut self, tool: &'static str, names: &'static str) -> &mut Self {
        self.elsewhere.push((tool, names));
        self
    }

    /// Gives every tool with these passes more flags, whose names must differ from those that it has.
    pub fn add_extension(&mut self, extension: ExtensionDefinition) -> &mut Self {
        self.extensions.push(extension);
        self
    }

    /// The extensions, in the order in which they were added.
    pub fn extensions(&self) -> &[ExtensionDefinition] {
        &self.extensions
    }

    /// Gives every tool with these passes a value for `--emit`.
    pub fn add_output_format(&mut self, format: OutputFormat) -> &mut Self {
        self.output_formats.push(format);
        self
    }

    /// The values of `--emit`.
    pub fn output_formats(&self) -> &[OutputFormat] {
        &self.output_formats
    }

    /// Gives every tool with these passes `--irdl-file` and `--export-irdl`.
    pub fn set_dialect_format(&mut self, format: DialectFormat) -> &mut Self {
        self.dialect_format = Some(format);
        self
    }

    /// How dialects are read and written, if that is set.
    pub fn dialect_format(&self) -> Option<DialectFormat> {
        self.dialect_format
    }

    /// The passes, in the order in which they were added.
    pub fn definitions(&self) -> impl Iterator<Item = &'static PassDefinition> {
        self.passes.iter().map(|&(definition, _)| definition)
    }

    /// The pass of this name, or an error that says what may have been meant.
    pub fn definition(&self, name: &str) -> Result<&'static PassDefinition, Diagnostic> {
        self.entry(name).map(|(definition, _)| definition)
    }

    pub(super) fn entry(&self, name: &str) -> Result<(&'static PassDefinition, Constructor), Diagnostic> {
        if let Some(&entry) = self.passes.iter().find(|(definition, _)| definition.is_called(name)) {
            return Ok(entry);
        }
        Err(self.referral(name).unwrap_or_else(|| {
            Diagnostic::error(format!("there is no pass called `{name}`"))
                .with_kind(DiagnosticKind::UnknownPass)
                .help("`--list-passes` lists the passes")
                .suggest(name, self.definitions().map(|definition| definition.name))
        }))
    }

    /// The error for a pass that only another tool has.
    pub(crate) fn referral(&self, name: &str) -> Option<Diagnostic> {
        let matches =
            |listed: &str| listed.strip_suffix('*').map_or(listed == name, |prefix| name.starts_with(prefix));
        let (tool, _) = self.elsewhere.iter().find(|(_, names)| names.split_whitespace().any(matches))?;
        Some(
            Diagnostic::error(format!("`{name}` is a pass that only {tool} has"))
                .with_kind(DiagnosticKind::UnknownPass)
                .help(format!("pipe the output into it: `... | {tool} --{name}`")),
        )
    }
}
