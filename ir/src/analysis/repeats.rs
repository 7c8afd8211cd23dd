//! Telling that an op says no more than an earlier one did.

use crate::storage::{Form, Ir, Op};

/// What is known of some of the ops that were seen, by their [`Form`]. Programs repeat those so often that looking one
/// up costs far less than going through it again.
pub(crate) struct Repeats<T = ()> {
    /// By hash, where a later form takes the place of an earlier one. It grows with the number of forms that were
    /// noted, so that a small program pays little.
    seen: Vec<Option<(Form, T)>>,
    noted_count: usize,
}

impl<T> Default for Repeats<T> {
    fn default() -> Self {
        Self { seen: Vec::new(), noted_count: 0 }
    }
}

impl<T> Repeats<T> {
    const LARGEST: usize = 1 << 11;

    /// What was noted for an op of the form of `op`, unless that is forgotten.
    pub fn get(&mut self, ir: &Ir, op: Op) -> Option<&mut T> {
        let (wanted, hash) = Form::of(op, ir)?;
        let slot = self.slot(hash);
        let (form, fact) = self.seen.get_mut(slot)?.as_mut()?;
        if *form == wanted { Some(fact) } else { None }
    }

    pub fn note(&mut self, ir: &Ir, op: Op, fact: T) {
        let Some((form, hash)) = Form::of(op, ir) else { return };
        self.noted_count += 1;
        if self.noted_count * 4 > self.seen.len() && self.seen.len() < Self::LARGEST {
            self.seen = std::iter::repeat_with(|| None).take((self.seen.len() * 8).max(32)).collect();
        }
        let slot = self.slot(hash);
        self.seen[slot] = Some((form, fact));
    }

    #[inline]
    fn slot(&self, hash: u32) -> usize {
        hash as usize & self.seen.len().wrapping_sub(1)
    }
}
