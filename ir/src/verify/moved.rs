//! Tells whether ops are still valid after a move.
//!
//! An op's verifier may look at where the op stands, and at where its operands are defined. An `affine.load` takes an
//! index that is defined directly in the function, but not the same index once it is defined in a loop. A rewrite
//! that knows no dialect cannot foresee that. So it makes its change, asks the verifiers, and takes the change back
//! if one objects.

use foldhash::HashSet;

use super::{verify_on_entry, verify_on_exit};
use crate::storage::{Ir, Op};

/// How many ops one question follows beyond those that it is given, and how many operands any op may have.
const SEARCH_LIMIT: usize = 64;

/// Whether the traits, the interfaces and the hand-written verifiers of `op` accept it where it stands.
pub(crate) fn is_valid_in_place(op: Op, ir: &Ir) -> bool {
    verify_on_entry(op, ir, false).is_ok() && verify_on_exit(op, ir, false).is_ok()
}

/// Whether `users` are valid, and so are the users of the indices that they compute. It is `None` if those are too
/// many to tell.
pub(crate) fn are_valid_with_users(users: impl Iterator<Item = Op>, ir: &Ir) -> Option<bool> {
    let mut seen = HashSet::default();
    let mut pending: Vec<Op> = users.filter(|&user| seen.insert(user)).collect();
    let mut remaining = SEARCH_LIMIT;
    while let Some(op) = pending.pop() {
        if op.operand_count(ir) > SEARCH_LIMIT {
            return None;
        }
        if !is_valid_in_place(op, ir) {
            return Some(false);
        }
        let indices = op.result_values(ir).filter(|result| result.ty(ir).is_index());
        for user in indices.flat_map(|index| index.users(ir)) {
            remaining = remaining.checked_sub(1)?;
            if seen.insert(user) {
                pending.push(user);
            }
        }
    }
    Some(true)
}
