//! Errors, warnings and remarks as values, and their rendering.

use std::error::Error;
use std::fmt::{self, Write};
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::context::{Context, DiagnosticKind, Location, Position};

/// How many bytes of a line are shown on each side of the caret.
const EXCERPT_RADIUS: usize = 100;

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum Severity {
    /// The work failed.
    Error,
    /// The work went on, but something is suspect.
    Warning,
    /// Information that was asked for.
    Remark,
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Remark => "remark",
        })
    }
}

/// A message with a location, notes and perhaps a remedy. Code tells errors apart by their [kind](Self::kind).
///
/// ```
/// use irdl_ir::prelude::*;
///
/// let mut ir = Ir::new(Context::new());
/// let module = ir.parse("module {}")?;
/// let warning = Diagnostic::warning("this is empty").at(module.location(&ir)).help("remove it");
/// assert!(warning.render(&ir).contains(":1:1: warning: this is empty"));
/// # Ok::<(), Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Contents>);

/// In a box, so that a `Result` stays small on the paths where nothing fails.
#[derive(Clone, Debug)]
struct Contents {
    severity: Severity,
    kind: DiagnosticKind,
    cause: Option<Arc<dyn Error + Send + Sync>>,
    location: Location,
    message: String,
    notes: Vec<(Location, String)>,
    remedy: Option<String>,
}

impl Diagnostic {
    /// A diagnostic at an unknown location.
    #[cold]
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Contents {
            severity,
            kind: DiagnosticKind::Other,
            cause: None,
            location: Location::UNKNOWN,
            message,
            notes: Vec::new(),
            remedy: None,
        }))
    }

    /// An error at an unknown location.
    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message)
    }

    /// An error that has the message of `cause`, and carries it for [`Self::cause`].
    pub fn from_error(cause: impl Error + Send + Sync + 'static) -> Self {
        Self::error(cause.to_string()).with_cause(cause)
    }

    /// An error of the kind [`DiagnosticKind::Io`]. `failure` says what could not be done: "cannot read a.mlir".
    pub(crate) fn io(failure: &str, cause: std::io::Error) -> Self {
        Self::error(format!("{failure}: {cause}")).with_kind(DiagnosticKind::Io).with_cause(cause)
    }

    /// A warning at an unknown location.
    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message)
    }

    /// A remark at an unknown location.
    pub fn remark(message: impl Into<String>) -> Self {
        Self::new(Severity::Remark, message)
    }

    /// Sets the kind.
    #[must_use]
    pub fn with_kind(mut self, kind: impl Into<DiagnosticKind>) -> Self {
        self.0.kind = kind.into();
        self
    }

    /// Sets the kind if there is none yet, so that the place nearest to the fault decides.
    #[must_use]
    pub fn or_kind(self, kind: impl Into<DiagnosticKind>) -> Self {
        if self.0.kind == DiagnosticKind::Other { self.with_kind(kind) } else { self }
    }

    /// Attaches an error of any type, which a caller gets back from [`Self::cause`]. It is not shown.
    #[must_use]
    pub fn with_cause(mut self, cause: impl Error + Send + Sync + 'static) -> Self {
        self.0.cause = Some(Arc::new(cause));
        self
    }

    /// Sets the location.
    #[must_use]
    pub fn at(mut self, location: Location) -> Self {
        self.0.location = location;
        self
    }

    /// Sets the location if it is unknown.
    #[must_use]
    pub fn or_at(self, location: Location) -> Self {
        if self.0.location == Location::UNKNOWN { self.at(location) } else { self }
    }

    /// Adds a note about another place.
    #[must_use]
    pub fn note(mut self, location: Location, message: impl Into<String>) -> Self {
        self.0.notes.push((location, message.into()));
        self
    }

    /// Says what the user can do.
    #[must_use]
    pub fn help(mut self, remedy: impl Into<String>) -> Self {
        self.0.remedy = Some(remedy.into());
        self
    }

    /// Offers the candidate that `name` may be a misspelling of, if there is one.
    #[must_use]
    pub fn suggest<'a>(self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(name, candidates) {
            Some(candidate) => self.help(format!("did you mean `{candidate}`?")),
            None => self,
        }
    }

    /// Puts `prefix`, as it is, before the message.
    #[must_use]
    pub fn prefixed(mut self, prefix: &str) -> Self {
        self.0.message.insert_str(0, prefix);
        self
    }

    /// How serious it is.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// What went wrong.
    pub fn kind(&self) -> DiagnosticKind {
        self.0.kind
    }

    /// The error that was attached, if it is an `E`.
    pub fn cause<E: Error + 'static>(&self) -> Option<&E> {
        self.0.cause.as_ref()?.downcast_ref()
    }

    /// What it is about.
    pub fn location(&self) -> Location {
        self.0.location
    }

    /// The message, without location or severity.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The notes, in the order they were added.
    pub fn notes(&self) -> &[(Location, String)] {
        &self.0.notes
    }

    /// What the user can do.
    pub fn remedy(&self) -> Option<&str> {
        self.0.remedy.as_deref()
    }

    /// The lines to show a user: `file:line:column: error: message`, the source, notes and help.
    pub fn render(&self, cx: &Context) -> String {
        let mut text = String::new();
        render_message(&mut text, cx, self.location(), &self.severity(), self.message());
        for (location, note) in self.notes() {
            render_message(&mut text, cx, *location, &"note", note);
        }
        if let Some(remedy) = self.remedy() {
            render_message(&mut text, cx, Location::UNKNOWN, &"help", remedy);
        }
        text
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message())
    }
}

impl Error for Diagnostic {}

fn render_message(
    text: &mut String,
    cx: &Context,
    location: Location,
    label: &dyn fmt::Display,
    message: &str,
) {
    let Some(position) = location.position(cx) else {
        let _ = writeln!(text, "{label}: {message}");
        return;
    };
    let _ = writeln!(text, "{position}: {label}: {message}");
    // A location that is an attribute has only a file's name, which may be that of a source.
    let source = match location.source_offset() {
        Some((source, _)) => Some(cx.source(source)),
        None => cx.sources.iter().map(|(_, source)| source).find(|source| source.name == position.file),
    };
    if let Some(line) = source.and_then(|source| source.line(position.line)) {
        let _ = writeln!(text, "{}", excerpt(line, position));
    }
}

/// The part of a line around a position, with a caret under it.
fn excerpt(line: &str, position: Position<'_>) -> String {
    let caret = line.floor_char_boundary(position.column.saturating_sub(1) as usize);
    let start = line.floor_char_boundary(caret.saturating_sub(EXCERPT_RADIUS));
    let end = line.floor_char_boundary(caret + EXCERPT_RADIUS);
    let before = if start > 0 { "..." } else { "" };
    let after = if end < line.len() { "..." } else { " " };
    let shown = format!("{before}{}{after}", &line[start..end]);
    let caret = before.len() + caret - start;
    let annotation = AnnotationKind::Primary.span(caret..shown.ceil_char_boundary(caret + 1));
    let snippet = Snippet::source(shown.as_str()).line_start(position.line as usize).annotation(annotation);
    Renderer::plain()
        .term_width(4 * EXCERPT_RADIUS)
        .render(&[Group::with_level(Level::ERROR).element(snippet)])
}

/// The candidate that `name` is most likely a misspelling of.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let tolerance = (name.len() / 3).max(1);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(name.len()) <= tolerance)
        .map(|candidate| (strsim::osa_distance(name, candidate), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        .min()
        .map(|(_, candidate)| candidate)
}

/// Returns an error from a verifier unless the condition holds. The message follows the op's name, so it
/// starts with a verb: `ensure!(rank > 0, "needs a source of rank 1 or more")`.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {{
        let holds: bool = $condition;
        if !holds {
            $crate::bail!($($message)+);
        }
    }};
}

/// Returns an error from a verifier. See [`ensure!`].
#[macro_export]
macro_rules! bail {
    ($($message:tt)+) => {
        return ::core::result::Result::Err($crate::Diagnostic::error(::std::format!($($message)+)))
    };
}

pub(crate) use {bail, ensure};
