//! Whether an op may run where the program would not have run it.
//!
//! ```text
//! scf.for %i = %c0 to %n step %c1 {
//!   %share = arith.divui %total, %n   // touches no memory, but traps before a loop that has %n = 0
//! }
//! ```

use irdl_macros::irdl_interface;

use crate::definition::EffectKind;
use crate::definition::traits::Pure;
use crate::interfaces::Effect;
use crate::storage::{Ir, Op};

/// What can go wrong when an op runs, from the most harmless up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
pub enum Risk {
    /// It gives its results for all operands, though they may be poison.
    #[default]
    None,
    /// It traps or is undefined for some operands, as a division is.
    MayFail,
    /// Even in a correct program, control may never get past it: it may loop forever, or stop the program.
    MayNotEnd,
}

impl Risk {
    /// [`Risk::MayFail`], unless the op is known to be safe.
    pub fn fails_unless(is_safe: bool) -> Self {
        if is_safe { Self::None } else { Self::MayFail }
    }
}

/// An op that is not [`Pure`], but can tell from its types and operands when it is as safe.
#[irdl_interface]
pub trait Speculatable {
    /// The risk of the op itself, without the ops in its regions.
    fn risk(self, ir: &Ir) -> Risk;
}

impl Op {
    /// What can go wrong in the op itself, without the ops in its regions.
    pub fn own_risk(self, ir: &Ir) -> Risk {
        if let Some(op) = self.cast::<AnySpeculatable>(ir) {
            return op.risk(ir);
        }
        // A branch may close a loop.
        if self.successors(ir).len() > 0 {
            return Risk::MayNotEnd;
        }
        if self.has_trait::<Pure>(ir) {
            return Risk::None;
        }
        // An assertion states that it writes anywhere.
        let may_stop =
            self.own_effects(ir).is_none_or(|effects| effects.contains(&Effect::anywhere(EffectKind::Write)));
        if may_stop || !self.regions(ir).is_empty() { Risk::MayNotEnd } else { Risk::MayFail }
    }

    /// Whether running the op does no harm: neither it nor an op in it touches memory or can fail.
    pub fn is_speculatable(self, ir: &Ir) -> bool {
        self.has_no_effects(ir) && self.walk::<Op>(ir).all(|op| op.own_risk(ir) == Risk::None)
    }
}
