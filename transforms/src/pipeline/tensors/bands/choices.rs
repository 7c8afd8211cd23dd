//! Chooses which of a block's chains are cut. They are listed by their last step, and the chosen ones do not overlap.

use super::division::Division;

/// A chain that could be cut, and what would come of it.
pub(super) struct Choice {
    pub first: usize,
    pub dimension: usize,
    pub division: Division,
    pub length: usize,
    pub peak: i64,
    /// The peak if one band has to take everything. Even bands never do.
    pub undivided_peak: Option<i64>,
}

/// The lowest peaks that chains allow whose steps do not overlap.
pub(super) struct LowestPeaks {
    /// For each step, that of the steps before it.
    pub before: Vec<i64>,
}

impl LowestPeaks {
    pub fn new() -> Self {
        Self { before: vec![0] }
    }

    /// Returns the lowest peak so far.
    pub fn add_step<'a>(&mut self, live: i64, ending_here: impl IntoIterator<Item = &'a Choice>) -> i64 {
        let whole = live.max(self.before[self.before.len() - 1]);
        let cut = ending_here.into_iter().map(|choice| choice.peak.max(self.before[choice.first]));
        let lowest = cut.fold(whole, i64::min);
        self.before.push(lowest);
        lowest
    }
}

/// The lowest peak of a block that some of its `choices` allow.
pub(super) fn lowest_peak(
    live: &[i64],
    choices: &[Vec<Choice>],
    is_allowed: impl Fn(&Choice) -> bool,
) -> i64 {
    let mut peaks = LowestPeaks::new();
    let mut lowest = 0;
    for (&live, ending_here) in live.iter().zip(choices) {
        lowest = peaks.add_step(live, ending_here.iter().filter(|choice| is_allowed(choice)));
    }
    lowest
}

/// Bands with a rest save nothing if the size turns out to be 1, and their chain's inputs still live longer. Drops those
/// that would then raise the peak by more than half, or by a greater factor than they lower it for usual sizes.
pub(super) fn drop_costly_rests(live: &[i64], choices: &mut [Vec<Choice>]) {
    let without_rests = lowest_peak(live, choices, |choice| !choice.division.has_rest) as f64;
    let gain = without_rests / lowest_peak(live, choices, |_| true) as f64;
    let tolerated = without_rests * gain.min(1.5);
    for ending_here in choices {
        ending_here.retain(|choice| choice.undivided_peak.is_none_or(|peak| peak as f64 <= tolerated));
    }
}

/// The chains, each with its last step, that keep the peak within `limit` with the fewest ops.
pub(super) fn cheapest_below<'a>(
    limit: i64,
    live: &[i64],
    choices: &'a [Vec<Choice>],
) -> Vec<(usize, &'a Choice)> {
    // For the steps before each, the fewest ops and the chain that ends them, unless the limit cannot be kept.
    let mut best: Vec<Option<(usize, Option<&Choice>)>> = vec![Some((0, None))];
    for (step, choices) in choices.iter().enumerate() {
        let whole = best[step].filter(|_| live[step] <= limit).map(|(ops, _)| (ops, None));
        let allowed = choices.iter().filter(|choice| choice.peak <= limit);
        let cut = allowed
            .filter_map(|it| Some((best[it.first]?.0 + it.length * it.division.count as usize, Some(it))));
        best.push(whole.into_iter().chain(cut).min_by_key(|&(ops, _)| ops));
    }
    let mut chosen = Vec::new();
    let mut end = live.len();
    while end > 0 {
        let choice = best[end].and_then(|(_, choice)| choice);
        chosen.extend(choice.map(|choice| (end - 1, choice)));
        end = choice.map_or(end - 1, |choice| choice.first);
    }
    chosen
}
