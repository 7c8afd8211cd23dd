//! `Debug` for the public types that cannot derive it, or whose insides would tell a reader nothing.

use std::fmt::{Debug, Formatter, Result};

use crate::constraints::{Bindings, Rule};
use crate::*;

/// Shows each type's name, and the fields that are listed after it.
macro_rules! debug {
    ($($name:ident $(<$lifetime:lifetime>)? $({ $($field:ident),* })?),* $(,)?) => {$(
        impl Debug for $name $(<$lifetime>)? {
            fn fmt(&self, formatter: &mut Formatter<'_>) -> Result {
                formatter
                    .debug_struct(stringify!($name))
                    $($(.field(stringify!($field), &self.$field))*)?
                    .finish_non_exhaustive()
            }
        }
    )*};
}

debug! {
    Context, Ir, Walk<'_>, Dominance, Symbols, Bindings<'_>, Rule { kind },
    Parser<'_>, Printer<'_>, OpParser<'_>, OpPrinter<'_>, Namer, ValueNames, Argument<'_> { ty },
    Rewriter<'_>, Mapping, PatternSet<'_>, OpState { operands, result_types, attributes, successors, region_count },
    Converter<'_>, DialectConversion<'_>, ConversionTarget<'_>, TypeConverter<'_>,
    PassManager, PassRegistry, PassState, PassDefinition { name, options }, PassOption { name },
    DialectDefinition { name }, OpDefinition { name }, InterfaceModel { name },
    ValueField { name, multiplicity }, PropertyField { name, presence },
    RegionField { name, multiplicity }, SuccessorField { name, multiplicity },
}

#[cfg(feature = "driver")]
mod driver {
    use super::{Debug, Formatter, Result};
    use crate::driver::Driver;

    debug!(Driver);
}

#[cfg(feature = "interpreter")]
mod interpreter {
    use super::{Debug, Formatter, Result};
    use crate::interpreter::{Array, Kernel, LoopNest, Machine, PassChecker, View};

    debug!(Machine<'_>, PassChecker, Kernel, Array, View, LoopNest { sizes, input_count, payload });
}

impl<K, T> Debug for SideTable<K, T> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> Result {
        formatter.debug_struct("SideTable").finish_non_exhaustive()
    }
}
