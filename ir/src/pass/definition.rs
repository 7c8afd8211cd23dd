//! What a pass does, and the description that `#[irdl_pass]` gives it.

use super::options::{is_same_name, settings};
use crate::context::{Diagnostic, DiagnosticKind};
use crate::pass::{PassRegistry, PassState};
use crate::rewrite::Rewriter;
use crate::storage::Op;
use crate::support::brief_debug;

/// A transformation of one op and all that it holds.
///
/// ```
/// use irdl_ir::prelude::*;
///
/// /// Tags the op that it runs on.
/// #[irdl_pass(name = "tag")]
/// pub struct Tag {
///     /// The name of the attribute.
///     #[irdl(default = "demo.seen")]
///     pub attribute_name: String,
/// }
///
/// impl Pass for Tag {
///     fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
///         let value = StringAttr::new(rewriter, "yes");
///         rewriter.set_attribute(op, &self.attribute_name, value);
///         Ok(())
///     }
/// }
///
/// assert_eq!(Tag::from_options("attribute-name=demo.done").unwrap().attribute_name, "demo.done");
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not say what the pass does",
    note = "write `impl Pass for {Self}` with a `run` method"
)]
pub trait Pass: Send + Sync {
    /// Transforms `op`, which is valid, and must leave it in its place.
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, state: &mut PassState) -> Result<(), Diagnostic>;

    /// Whether the pass treats each function by itself: a run on one keeps to what [`Rewriter::for_each_isolated`]
    /// allows, and a run on a module does no more than one on each of its [`Op::independent_parts`]. Such passes
    /// run on several functions at once.
    fn is_local(&self) -> bool {
        false
    }

    /// Whether the pass may fit a private function to the calls that it has, so that it gives other results for other
    /// arguments. `--check-passes` then judges such a function only by what its callers do.
    fn specializes_functions(&self) -> bool {
        false
    }

    /// Called on a pass that was made from text, with the registry that it was found in. A pass whose options name
    /// other passes keeps that.
    fn use_registry(&mut self, _registry: &PassRegistry) {}
}

/// A pass that `#[irdl_pass]` declared.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a pass", note = "declare it with `#[irdl_pass]`")]
pub trait PassDeclaration: Default + 'static {
    /// The pass's name and options.
    const DEFINITION: &'static PassDefinition;

    /// Sets the option at `index` from the text after its `=`, unless that is no value of its type.
    #[doc(hidden)]
    fn set_option(&mut self, index: usize, text: Option<&str>, is_repeated: bool) -> Option<()>;

    /// The text of each option's value, in the order of [`PassDefinition::options`].
    #[doc(hidden)]
    fn option_spellings(&self) -> Vec<String>;

    /// The pass with options as the command line writes them: `size=64 verbose names=a,b`.
    fn from_options(options: &str) -> Result<Self, Diagnostic> {
        let mut pass = Self::default();
        Self::DEFINITION.read_options(options, &mut |index, text, is_repeated| {
            pass.set_option(index, text, is_repeated)
        })?;
        Ok(pass)
    }
}

/// A pass together with its declaration, as a trait object.
pub(super) trait DeclaredPass: Pass {
    fn definition(&self) -> &'static PassDefinition;

    fn spellings(&self) -> Vec<String>;
}

impl<P: Pass + PassDeclaration> DeclaredPass for P {
    fn definition(&self) -> &'static PassDefinition {
        P::DEFINITION
    }

    fn spellings(&self) -> Vec<String> {
        self.option_spellings()
    }
}

/// [`PassDeclaration::set_option`] of some pass.
type Setter<'a> = &'a mut dyn FnMut(usize, Option<&str>, bool) -> Option<()>;

/// A pass's name and options. `#[irdl_pass]` emits it as static data.
pub struct PassDefinition {
    /// The name on the command line, without dashes.
    pub name: &'static str,
    /// Other names that select the pass.
    pub aliases: &'static [&'static str],
    /// The name in IR dumps and timings.
    pub title: &'static str,
    /// The pass's doc comment.
    pub documentation: &'static str,
    /// The options.
    pub options: &'static [PassOption],
    /// Only the macros make one, so it may gain fields.
    #[doc(hidden)]
    pub __non_exhaustive: (),
}

brief_debug!(PassDefinition { name, options });

/// One option of a pass.
pub struct PassOption {
    /// The name on the command line.
    pub name: &'static str,
    /// The field's doc comment.
    pub documentation: &'static str,
    /// The values that it takes.
    pub expected: fn() -> String,
    /// The text of its default value.
    pub default: fn() -> String,
    /// Only the macros make one, so it may gain fields.
    #[doc(hidden)]
    pub __non_exhaustive: (),
}

brief_debug!(PassOption { name });

impl PassDefinition {
    /// Whether `name` selects this pass.
    pub fn is_called(&self, name: &str) -> bool {
        self.name == name || self.aliases.contains(&name)
    }

    fn read_options(&self, options: &str, set: Setter<'_>) -> Result<(), Diagnostic> {
        let mut is_given = vec![false; self.options.len()];
        for (name, text) in settings(options)? {
            let Some(index) = self.options.iter().position(|option| is_same_name(option.name, name)) else {
                return Err(self.unknown_option(name));
            };
            if set(index, text, is_given[index]).is_none() {
                return Err(self.wrong_value(&self.options[index], name, text));
            }
            is_given[index] = true;
        }
        Ok(())
    }

    fn unknown_option(&self, name: &str) -> Diagnostic {
        let pass = self.name;
        Diagnostic::error(format!("the pass `{pass}` has no option `{name}`"))
            .with_kind(DiagnosticKind::BadOption)
            .help(format!("`--describe {pass}` lists its options"))
            .suggest(&name.replace('_', "-"), self.options.iter().map(|option| option.name))
    }

    fn wrong_value(&self, option: &PassOption, name: &str, text: Option<&str>) -> Diagnostic {
        let pass = self.name;
        let expected = (option.expected)();
        let found = text.map_or("no value".into(), |text| format!("`{text}`"));
        let error =
            Diagnostic::error(format!("the option `{name}` of `{pass}` takes <{expected}>, but has {found}"))
                .with_kind(DiagnosticKind::BadOption);
        let is_choice = expected.contains('|');
        if is_choice { error.suggest(text.unwrap_or_default(), expected.split('|')) } else { error }
    }
}
