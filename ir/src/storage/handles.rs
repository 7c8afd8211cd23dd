//! The opaque handles of ops, values, blocks and regions.

use std::fmt;
use std::num::{NonZeroU8, NonZeroU64};

/// Which unit of storage something lives in.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct UnitId(u32);

impl UnitId {
    pub(crate) const TOP: Self = Self(0);
    pub(super) const LIMIT: usize = 1 << 24;

    pub(super) fn new(index: usize) -> Self {
        assert!(index < Self::LIMIT, "one `Ir` holds at most {} isolated ops", Self::LIMIT);
        Self(index as u32)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A unit, a slot in one of its arenas, and the generation that the slot had when the handle was issued.
///
/// They share one number. The processor stalls when it reads as a whole what was just written in parts, and handles are
/// copied all the time.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Id(NonZeroU64);

impl Id {
    #[inline]
    pub(super) fn new(unit: UnitId, slot: u32, generation: NonZeroU8) -> Self {
        Self(NonZeroU64::from(generation) | u64::from(slot) << 8 | u64::from(unit.0) << 40)
    }

    #[inline]
    pub(crate) fn unit(self) -> UnitId {
        UnitId((self.0.get() >> 40) as u32)
    }

    /// Its place in the arena, which is dense enough to index a vector.
    #[inline]
    pub(crate) fn slot(self) -> u32 {
        (self.0.get() >> 8) as u32
    }

    #[inline]
    pub(super) fn generation(self) -> u8 {
        self.0.get() as u8
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}v{}", self.unit().0, self.slot(), self.generation())
    }
}

/// An [`Op`], a [`Value`], a [`Block`] or a [`Region`]. The trait is sealed: no other type can implement it.
pub trait Handle: Copy {
    #[doc(hidden)]
    fn id(self) -> Id;

    /// Whether the two are stored together, as an op must be with its block, operands and successors. The
    /// inside of each op that is isolated from above is stored apart.
    fn shares_storage(self, other: impl Handle) -> bool {
        self.id().unit() == other.id().unit()
    }
}

macro_rules! handles {
    ($($(#[$documentation:meta])* $name:ident;)*) => {$(
        $(#[$documentation])*
        ///
        /// Reading through a handle after its target is erased panics; it never reaches something else.
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        pub struct $name(pub(crate) Id);

        impl Handle for $name {
            #[inline]
            fn id(self) -> Id {
                self.0
            }
        }
    )*};
}

handles! {
    /// An operation of any kind. [`Op::cast`] gives its typed handle.
    ///
    /// ```
    /// use irdl_ir::prelude::*;
    ///
    /// let mut ir = Ir::new(Context::new());
    /// let module = ir.parse(r#"%x = "demo.source"() : () -> i32  "demo.sink"(%x) : (i32) -> ()"#)?;
    /// let names: Vec<&str> = module.walk::<Op>(&ir).map(|op| op.name(&ir)).collect();
    /// assert_eq!(names, ["builtin.module", "demo.source", "demo.sink"]);
    /// # Ok::<(), Diagnostic>(())
    /// ```
    Op;
    /// An SSA value: an op's result or a block's argument.
    ///
    /// ```
    /// use irdl_ir::prelude::*;
    ///
    /// let mut ir = Ir::new(Context::new());
    /// let module = ir.parse(r#"%x = "demo.source"() : () -> i32  "demo.sink"(%x) : (i32) -> ()"#)?;
    /// let x: Value = module.body(&ir).ops(&ir).next().unwrap().result_at(&ir, 0);
    /// assert_eq!(x.ty(&ir), Type::I32);
    /// assert!(x.users(&ir).all(|user| user.name(&ir) == "demo.sink"));
    /// # Ok::<(), Diagnostic>(())
    /// ```
    Value;
    /// A list of ops, with arguments.
    ///
    /// ```
    /// use irdl_ir::prelude::*;
    ///
    /// let mut ir = Ir::new(Context::new());
    /// let module = ir.parse(r#"%x = "demo.source"() : () -> i32  "demo.sink"(%x) : (i32) -> ()"#)?;
    /// let block: Block = module.body(&ir).entry(&ir).unwrap();
    /// assert_eq!((block.argument_count(&ir), block.ops(&ir).count()), (0, 2));
    /// # Ok::<(), Diagnostic>(())
    /// ```
    Block;
    /// A list of blocks inside an op.
    Region;
}
