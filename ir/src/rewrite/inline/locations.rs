//! Gives a copied op the location `callsite(own at call)`, so that a message about it can show the calls that led there.

use foldhash::HashMap;

use crate::context::{Context, Location, LocationAttr, LocationKind};
use crate::support::limits::CALL_SITE_DEPTH;

/// Makes call sites that nest no deeper than the limit.
#[derive(Default)]
pub(super) struct CallSites {
    depths: HashMap<LocationAttr, usize>,
}

impl CallSites {
    /// The location of an op at `own` that is inlined at `call`.
    ///
    /// Where that would nest too deep, the calls in the middle are left out: it names only the op and the outermost call.
    pub fn join(&mut self, cx: &Context, own: Location, call: Location) -> Location {
        if call == Location::UNKNOWN {
            return own;
        }
        if let Some(joined) = Location::plain_call_site(cx, own, call, CALL_SITE_DEPTH) {
            return joined;
        }
        let callee = self.shortened(cx, own.to_attribute(cx), |callee, _| callee);
        let caller = self.shortened(cx, call.to_attribute(cx), |_, caller| caller);
        match callee.zip(caller) {
            Some((callee, caller)) => LocationAttr::call_site(cx, callee, caller).into(),
            None => own,
        }
    }

    /// `location` if one more level fits around it, and else the frame at the end that `pick` leads to.
    fn shortened(
        &mut self,
        cx: &Context,
        mut location: LocationAttr,
        pick: fn(LocationAttr, LocationAttr) -> LocationAttr,
    ) -> Option<LocationAttr> {
        if self.depth(cx, location, CALL_SITE_DEPTH) < CALL_SITE_DEPTH {
            return Some(location);
        }
        while let LocationKind::CallSite { callee, caller } = *location.kind(cx) {
            location = pick(callee, caller);
        }
        if self.depth(cx, location, CALL_SITE_DEPTH) < CALL_SITE_DEPTH { Some(location) } else { None }
    }

    /// How many levels `location` has, or `limit` if it has more.
    fn depth(&mut self, cx: &Context, location: LocationAttr, limit: usize) -> usize {
        let parts: &[LocationAttr] = match location.kind(cx) {
            _ if limit == 0 => return 0,
            LocationKind::Unknown | LocationKind::File { .. } => return 1,
            LocationKind::Name { child, .. } => &[*child],
            LocationKind::CallSite { callee, caller } => &[*callee, *caller],
            LocationKind::Fused { parts, .. } => parts,
        };
        if let Some(&depth) = self.depths.get(&location) {
            return depth.min(limit);
        }
        let mut depth = 1;
        for &part in parts {
            depth = depth.max(1 + self.depth(cx, part, limit - 1));
            if depth == limit {
                return limit;
            }
        }
        self.depths.insert(location, depth);
        depth
    }
}
