//! `--verify-diagnostics`: comments such as `// expected-error @below {{part of the message}}`.

use std::ops::Range;

use foldhash::HashMap;
use regex_lite::Regex;

use super::flags::Strictness;
use crate::context::{Context, Diagnostic, Location, SourceId};

const KINDS: [&str; 4] = ["error", "warning", "remark", "note"];

/// A diagnostic that a comment announces.
struct Expectation<'a> {
    kind: &'static str,
    target: Target,
    text: &'a str,
    pattern: Option<Regex>,
    comment: Location,
    is_met: bool,
}

/// The line that a comment speaks of.
#[derive(Clone, Copy)]
enum Target {
    Offset(i64),
    /// The nearest line above, or below, that has no expectation.
    Above,
    Below,
    Unknown,
}

impl Target {
    fn read(place: &str) -> Option<Self> {
        match place {
            "" => Some(Self::Offset(0)),
            "@above" => Some(Self::Above),
            "@below" => Some(Self::Below),
            "@unknown" => Some(Self::Unknown),
            _ if place.starts_with("@+") || place.starts_with("@-") => {
                place[1..].parse().ok().map(Self::Offset)
            }
            _ => None,
        }
    }
}

/// Compares what a part of a source gave with what its comments announce, and returns an error for each
/// difference. A note needs no comment.
pub fn compare(
    cx: &Context,
    source: SourceId,
    range: Range<usize>,
    diagnostics: &[Diagnostic],
    strictness: Strictness,
) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    let mut by_line = expectations(cx, source, range, &mut errors);
    for diagnostic in diagnostics {
        let mut meets = |kind: &str, location: Location, message: &str| {
            let position = location.position(cx);
            if position.is_some_and(|position| position.file != cx.source_name(source)) {
                return false;
            }
            let line = position.map(|position| i64::from(position.line));
            by_line.get_mut(&line).is_some_and(|candidates| meet(candidates, kind, message))
        };
        let kind = diagnostic.severity().to_string();
        if !meets(&kind, diagnostic.location(), diagnostic.message()) && strictness == Strictness::All {
            errors.push(
                Diagnostic::error(format!("unexpected {kind}: {diagnostic}")).at(diagnostic.location()),
            );
        }
        for (location, note) in diagnostic.notes() {
            meets("note", *location, note);
        }
    }
    let mut unmet: Vec<_> = by_line.into_values().flatten().filter(|expected| !expected.is_met).collect();
    unmet.sort_by_key(|expected| expected.comment.source_offset().map(|(_, offset)| offset));
    errors.extend(unmet.into_iter().map(|Expectation { kind, text, comment, .. }| {
        Diagnostic::error(format!("expected {kind} \"{text}\" was not produced")).at(comment)
    }));
    errors
}

/// Marks one of `candidates` as met by a message. Returns whether any announces it.
fn meet(candidates: &mut [Expectation<'_>], kind: &str, message: &str) -> bool {
    let fitting = candidates.iter_mut().filter(|expected| expected.kind == kind && expected.fits(message));
    // One that is not met yet comes first, so that two equal comments take two equal messages.
    let Some(expected) = fitting.min_by_key(|expected| expected.is_met) else { return false };
    expected.is_met = true;
    true
}

/// The expectations by their line, which is `None` for an unknown location.
fn expectations<'a>(
    cx: &'a Context,
    source: SourceId,
    range: Range<usize>,
    errors: &mut Vec<Diagnostic>,
) -> HashMap<Option<i64>, Vec<Expectation<'a>>> {
    let text = &cx.source_text(source)[range.clone()];
    let mut found = Vec::new();
    for (at, _) in text.match_indices("expected-") {
        let comment = Location::in_source(source, range.start + at);
        let rest = text[at..].split(['\n', '\r']).next().unwrap_or_default();
        match Expectation::read(rest, comment) {
            Some(Ok(expected)) => {
                found.push((comment.position(cx).map_or(0, |at| i64::from(at.line)), expected))
            }
            Some(Err(error)) => errors.push(error.at(comment)),
            None => {}
        }
    }
    let lines: Vec<i64> = found.iter().map(|&(line, _)| line).collect();
    // Comments on neighbouring lines all speak of the line above the first, or below the last.
    let mut around = Vec::new();
    for run in lines.chunk_by(|above, below| below - above <= 1) {
        let above = run[0] - 1;
        let below = run[run.len() - 1] + 1;
        around.extend(std::iter::repeat_n((above, below), run.len()));
    }
    let mut by_line: HashMap<_, Vec<_>> = HashMap::default();
    for ((line, expected), (above, below)) in found.into_iter().zip(around) {
        let line = match expected.target {
            Target::Offset(offset) => Some(line.saturating_add(offset)),
            Target::Above => Some(above),
            Target::Below => Some(below),
            Target::Unknown => None,
        };
        by_line.entry(line).or_default().push(expected);
    }
    by_line
}

impl<'a> Expectation<'a> {
    /// Reads the rest of a line from its `expected-`, unless that is only prose.
    fn read(line: &'a str, comment: Location) -> Option<Result<Self, Diagnostic>> {
        let rest = line.strip_prefix("expected-")?;
        let (kind, rest) = KINDS.into_iter().find_map(|kind| Some((kind, rest.strip_prefix(kind)?)))?;
        let (before, rest) = rest.split_once("{{")?;
        let is_pattern = before.starts_with("-re");
        let place = before.strip_prefix("-re").unwrap_or(before).trim();
        if !place.is_empty() && !place.starts_with('@') {
            return None;
        }
        Some(Self::new(kind, place, is_pattern, rest, comment))
    }

    /// `rest` is what follows the `{{`.
    fn new(
        kind: &'static str,
        place: &str,
        is_pattern: bool,
        rest: &'a str,
        comment: Location,
    ) -> Result<Self, Diagnostic> {
        let target = Target::read(place).ok_or_else(|| {
            Diagnostic::error(format!("`{place}` is none of @above, @below, @unknown, @+N and @-N"))
        })?;
        let (text, _) = rest.rsplit_once("}}").ok_or_else(|| Diagnostic::error("the `{{` has no `}}`"))?;
        let pattern = if is_pattern { Some(pattern(text)?) } else { None };
        Ok(Self { kind, target, text, pattern, comment, is_met: false })
    }

    fn fits(&self, message: &str) -> bool {
        self.pattern.as_ref().map_or_else(|| message.contains(self.text), |pattern| pattern.is_match(message))
    }
}

/// Plain text with regular expressions in `{{...}}`.
fn pattern(mut text: &str) -> Result<Regex, Diagnostic> {
    let mut whole = String::new();
    while let Some((plain, rest)) = text.split_once("{{") {
        let (expression, rest) =
            rest.split_once("}}").ok_or_else(|| Diagnostic::error("a `{{` has no `}}`"))?;
        whole += &format!("{}({expression})", regex_lite::escape(plain));
        text = rest;
    }
    Regex::new(&(whole + &regex_lite::escape(text)))
        .map_err(|error| Diagnostic::error(format!("the regular expression is invalid: {error}")))
}
