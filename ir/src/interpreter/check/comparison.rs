//! Whether a run after a pass did what the first run did.

use super::trial::Observation;
use crate::context::{BaseMemRefType, Context, Type};
use crate::interpreter::text::number;
use crate::interpreter::{Array, Scalar};
use crate::support::{FloatKind, List};

/// What differs first, in words.
pub fn first_difference(
    cx: &Context,
    inputs: &[Type],
    expected: &Observation,
    found: &Observation,
) -> Option<String> {
    let in_argument = |position: usize| {
        // Once a tensor has become a memref, the function may write to it.
        if !cx.representation(inputs[position]).is::<BaseMemRefType>(cx) {
            return None;
        }
        let expected = expected.arguments[position].as_ref()?;
        let found = found.arguments[position].as_ref()?;
        Some(format!("argument {position}{}", difference(cx, expected, found)?))
    };
    output_difference(&expected.output, &found.output)
        .or_else(|| result_difference(cx, inputs.len(), expected, found))
        .or_else(|| (0..inputs.len()).find_map(in_argument))
}

fn output_difference(expected: &[u8], found: &[u8]) -> Option<String> {
    let [expected, found] = [expected, found].map(String::from_utf8_lossy);
    if expected == found {
        return None;
    }
    let mut old_lines = expected.split_inclusive('\n');
    let mut new_lines = found.split_inclusive('\n');
    let quoted = |line: Option<&str>| line.map_or("absent".into(), |line| format!("`{}`", line.trim_end()));
    let mut number = 1;
    loop {
        let old = old_lines.next();
        let new = new_lines.next();
        if old != new {
            return Some(format!(
                "line {number} of its output was {}, and is now {}",
                quoted(old),
                quoted(new)
            ));
        }
        number += 1;
    }
}

/// Passes change signatures without saying how. So each of the first results may now be the next result, the next
/// out-parameter, or else be left in an argument, and it is right if any of those holds its value.
fn result_difference(
    cx: &Context,
    input_count: usize,
    expected: &Observation,
    found: &Observation,
) -> Option<String> {
    let (arguments, out_parameters) = found.arguments.split_at(input_count);
    let mut dropped = expected.results.len() - found.results.len() - out_parameters.len();
    let mut queues = [&found.results[..], out_parameters];
    for (position, result) in expected.results.iter().enumerate() {
        let differs = |candidate: &Option<Array>| match (result, candidate) {
            (Some(result), Some(candidate)) => difference(cx, result, candidate),
            (None, None) => None,
            _ => Some(" is now of another kind".into()),
        };
        let spares = if dropped > 0 { arguments } else { &[] };
        if let Some(queue) =
            queues.iter_mut().find(|queue| queue.first().is_some_and(|next| differs(next).is_none()))
        {
            *queue = &queue[1..];
        } else if spares.iter().any(|argument| differs(argument).is_none()) {
            dropped -= 1;
        } else {
            // It is wrong. The message compares it with the candidate that looks most like it.
            let form = |array: &Option<Array>| {
                array.as_ref().map(|array| (array.element_type(), List::from(array.shape())))
            };
            let candidates = || queues.iter().filter_map(|queue| queue.first()).chain(spares);
            let likeliest =
                candidates().find(|candidate| form(candidate) == form(result)).or(candidates().next());
            return Some(format!(
                "result {position}{}",
                likeliest.and_then(differs).unwrap_or(" is gone".into())
            ));
        }
    }
    None
}

/// An element that was undefined may become anything, and one NaN is as good as another.
fn difference(cx: &Context, expected: &Array, found: &Array) -> Option<String> {
    let ty = expected.element_type();
    if expected.shape() != found.shape() {
        return Some(format!(" had the shape {:?}, and now has {:?}", expected.shape(), found.shape()));
    }
    if ty != found.element_type() {
        return Some(format!(
            " was of {}, and is now of {}",
            ty.display(cx),
            found.element_type().display(cx)
        ));
    }
    if expected.bytes() == found.bytes() && found.storage.is_defined() {
        return None;
    }
    let text = |scalar: &Scalar| {
        if scalar.is_defined() { number(cx, ty, scalar, shortest_float) } else { "undefined".into() }
    };
    let differs = |position: &usize| {
        let old = expected.at(*position);
        let new = found.at(*position);
        // NaNs are all spelled alike, also as a part of a complex number or a vector.
        let differ_only_in_nans = || text(&old).contains("NaN") && text(&old) == text(&new);
        old.is_defined() && old != new && !differ_only_in_nans()
    };
    let position = (0..expected.element_count()).find(differs)?;
    let old = expected.at(position);
    let new = found.at(position);
    let place = if expected.shape().is_empty() {
        String::new()
    } else {
        format!(" at {:?}", expected.indices(position))
    };
    Some(format!("{place} was {}, and is now {}", text(&old), text(&new)))
}

fn shortest_float(kind: FloatKind, value: f64) -> String {
    if kind.width() <= 32 { format!("{:?}", value as f32) } else { format!("{value:?}") }
}
