//! `Debug` for the public types that cannot derive it, or whose insides would tell a reader nothing.

/// Shows the type's name, and the fields that are listed after it.
macro_rules! brief_debug {
    ($name:ident $(<$lifetime:lifetime>)? $({ $($field:ident),* })?) => {
        impl std::fmt::Debug for $name $(<$lifetime>)? {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter
                    .debug_struct(stringify!($name))
                    $($(.field(stringify!($field), &self.$field))*)?
                    .finish_non_exhaustive()
            }
        }
    };
}
pub(crate) use brief_debug;
