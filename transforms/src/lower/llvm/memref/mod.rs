//! Lowers `memref`. Views that compute their layout are left to `expand_strided_metadata`.

mod access;
mod allocation;
mod atomic;
mod copy;
mod descriptor;
mod global;
mod unranked;
mod views;

pub(super) use atomic::expand_atomic_regions;
pub(super) use copy::expand_strided_copies;
pub(super) use descriptor::{Descriptor, field_positions};
pub(super) use global::convert_global;
pub(super) use views::{add_cast_to_pointer, is_cast_to_pointer};

use super::convert::Lowerings;

pub(super) fn add(lowerings: &mut Lowerings<'_>) {
    access::add(lowerings);
    allocation::add(lowerings);
    atomic::add(lowerings);
    copy::add(lowerings);
    global::add(lowerings);
    views::add(lowerings);
}
