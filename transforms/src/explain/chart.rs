//! Draws the buffers of one function as bars: as long as each is held, and as high as it is large.
//!
//! Horizontal positions are percentages, so the chart can be stretched without stretching its text.

use std::ops::RangeInclusive;

use irdl_ir::prelude::*;
use maud::{Markup, html};

use super::page::{Section, described};
use super::{Buffer, Size, Storage};
use crate::pipeline::{Item, pack};

/// The heights of the chart's parts, in pixels.
const HEADROOM: f64 = 26.0;
const BARS: f64 = 300.0;
const LANE: f64 = 12.0;
const MOST_LANES: f64 = 160.0;
const STRIP: f64 = 20.0;

/// An outline with more levels than this would hide the bars.
const MOST_LEVELS: usize = 120;
/// A buffer counts as no larger than this, so that no sum of sizes overflows.
const MOST_BYTES: u64 = 1 << 42;

/// Stacks buffers so that none overlap, and returns the offset of each and the height of all.
fn stack(buffers: &[Buffer], height: impl Fn(&Buffer) -> Option<u64>) -> (Vec<u64>, u64) {
    let count = buffers.len();
    let item = |(index, buffer): (usize, &Buffer)| {
        // Within a step, every start gets a moment of its own, and then every end.
        let life = 2 * buffer.held.start() * count + index..(2 * buffer.held.end() + 1) * count + index;
        Some((index, Item { life, bytes: height(buffer)? }))
    };
    let (indices, items): (Vec<usize>, Vec<Item>) = buffers.iter().enumerate().filter_map(item).unzip();
    let packing = pack(&items);
    let mut offsets = vec![0; count];
    indices.into_iter().zip(packing.offsets).for_each(|(index, offset)| offsets[index] = offset);
    (offsets, packing.bytes)
}

struct Chart<'a> {
    section: &'a Section<'a>,
    /// In bytes for a buffer of static size, and otherwise in lanes.
    offsets: Vec<u64>,
    lanes: Vec<u64>,
    most_bytes: u64,
    /// Where the bars of static size stand, and how high a lane of the others is.
    floor: f64,
    lane: f64,
}

pub(super) fn chart(cx: &Context, section: &Section<'_>) -> Markup {
    let memory = section.memory;
    let bytes =
        |it: &Buffer| (it.is_allocation() && it.size.bytes > 0).then(|| it.size.bytes.min(MOST_BYTES));
    let (offsets, most_bytes) = stack(&memory.buffers, bytes);
    let (lanes, lane_count) = stack(&memory.buffers, |it| (!it.size.is_static()).then_some(1));
    let floor = HEADROOM + if most_bytes > 0 { BARS } else { 0.0 };
    let lane = LANE.min(MOST_LANES / lane_count as f64);
    let chart = Chart { section, offsets, lanes, most_bytes, floor, lane };
    let strip = floor + if lane_count > 0 { 8.0 + lane * lane_count as f64 } else { 0.0 };
    let height = strip + 2.0 * STRIP + 4.0;
    let peak = &section.peak;
    let peak_x = chart.x(peak.step as f64 + 0.5);
    let is_peak_left = peak.step < memory.steps.len() / 2;
    let ticks = (most_bytes / 6 + 1).next_power_of_two();
    let ticks = || (1..=most_bytes / ticks).map(|tick| tick * ticks);
    let marks = (memory.steps.len() / 10).max(1);
    let marks = [1, 2, 5, 10].map(|it| it * 10usize.pow(marks.ilog10())).into_iter().find(|&it| it >= marks);
    html! {
        .chart {
            svg .axis height=(height) aria-hidden="true" {
                @for tick in ticks() { text x="96%" y=(pixels(chart.y(tick) + 4.0)) { (Size::from(tick)) } }
                @if lane_count > 0 { text x="96%" y=(floor + 17.0) { "dynamic" } }
                text x="96%" y=(strip + 15.0) { "copies" }
                text x="96%" y=(strip + STRIP + 15.0) { "step" }
            }
            .scroll {
                svg .plot height=(height) role="img" aria-label="The buffers over program order" {
                    @for steps in memory.loops.iter().take(super::page::MOST_ROWS) {
                        rect .loop x=(chart.start(steps)) width=(chart.width(steps)) y=(HEADROOM) height=(strip - HEADROOM) {}
                    }
                    @for y in ticks().chain([0]).map(|tick| pixels(chart.y(tick))) {
                        line .grid x1="0" x2="100%" y1=(y) y2=(y) {}
                    }
                    @for &index in &section.shown { (chart.bar(cx, index)) }
                    (chart.outline())
                    @if !memory.buffers.is_empty() {
                        line .peak x1=(peak_x) x2=(peak_x) y1="6" y2=(strip) {}
                        text .peak x=(peak_x) dx=(if is_peak_left { 6 } else { -6 }) y="16"
                            text-anchor=(if is_peak_left { "start" } else { "end" }) {
                            "peak: " (peak.filled) @if peak.filled != peak.size { " in use" }
                        }
                    }
                    @for &index in &section.shown_copies {
                        @let (step, copy) = &memory.copies[index];
                        a href={ "#" (section.id) "c" (index) } {
                            circle .copy cx=(chart.x(*step as f64 + 0.5)) cy=(strip + 11.0) r="3.5" {
                                title { (copy.size) ": " (copy.explanation()) }
                            }
                        }
                    }
                    @for step in (0..memory.steps.len()).step_by(marks.unwrap_or(1)) {
                        text x=(chart.x(step as f64 + 0.5)) y=(strip + STRIP + 15.0)
                            text-anchor=(if step == 0 { "start" } else { "middle" }) { (step) }
                    }
                }
            }
        }
    }
}

fn pixels(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}

impl Chart<'_> {
    fn x(&self, step: f64) -> String {
        self.section.percentage(step)
    }

    fn start(&self, steps: &RangeInclusive<usize>) -> String {
        self.x(*steps.start() as f64)
    }

    fn width(&self, steps: &RangeInclusive<usize>) -> String {
        self.x(steps.clone().count() as f64)
    }

    fn y(&self, bytes: u64) -> f64 {
        self.floor - (self.floor - HEADROOM) * (bytes as f64 / self.most_bytes.max(1) as f64).min(1.0)
    }

    fn bar(&self, cx: &Context, index: usize) -> Markup {
        let buffer = &self.section.memory.buffers[index];
        let offset = match buffer.storage {
            Storage::InArena { arena, offset } => self.offsets[arena].saturating_add(offset),
            _ => self.offsets[index],
        };
        let (top, bottom) = match self.floor + 8.0 + self.lane * self.lanes[index] as f64 {
            top if !buffer.size.is_static() => (top, top + self.lane * 0.85),
            _ => (self.y(offset.saturating_add(buffer.size.bytes)), self.y(offset)),
        };
        // Even the smallest buffer leaves a trace.
        let height = pixels((bottom - top).max(0.6));
        let part = |steps, class| {
            html! { rect class=[class] x=(self.start(steps)) width=(self.width(steps)) y=(pixels(bottom - height)) height=(height) {} }
        };
        html! {
            a class=(self.section.class_of(index)) href={ "#" (self.section.id) "b" (index) } {
                title { (described(cx, self.section.memory, buffer)) }
                @if buffer.held != buffer.used { (part(&buffer.held, Some("idle"))) }
                (part(&buffer.used, None))
            }
        }
    }

    /// The sum of the sizes at each step, or the greatest of a few steps if there are many. Gaps
    /// between the bars can make their stack higher.
    fn outline(&self) -> Markup {
        let profile = self.section.memory.profile(|buffer| buffer.storage != Storage::Arena);
        let level = |steps: &[Size]| {
            format!("V{}h{}", pixels(self.y(steps.iter().max().map_or(0, |size| size.bytes))), steps.len())
        };
        let path: String = profile.chunks(profile.len() / MOST_LEVELS + 1).map(level).collect();
        html! {
            svg height=(self.floor) viewBox={ "0 0 " (profile.len()) " " (self.floor) } preserveAspectRatio="none" {
                path .total d={ "M0 " (self.floor) (path) } {}
            }
        }
    }
}
