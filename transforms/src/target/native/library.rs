//! The functions of C's math library and of the compiler's that generated code calls.
//!
//! They compute as the interpreter does, in `f64` by `libm`, so that a program gives the same bits in both ways and on every
//! machine.

/// The address of the function with this name, if it is one of those.
pub fn find(name: &str) -> Option<usize> {
    /// The address of a function with C's convention, which has these parameters, this result and this body.
    macro_rules! address {
        (|$($parameter:ident: $ty:ty),+| -> $result:ty $body:block) => {{
            extern "C" fn function($($parameter: $ty),+) -> $result $body
            function as *const () as usize
        }};
    }
    /// Returns the function for `f64` or for `f32`, if it is asked for.
    macro_rules! math {
        ($($function:ident)+: $operands:tt) => { $(math!(@one $function $operands);)+ };
        (@one $function:ident ($($operand:ident),+)) => {
            match name.strip_prefix(stringify!($function)) {
                Some("") => return Some(address!(|$($operand: f64),+| -> f64 { libm::$function($($operand),+) })),
                Some("f") => return Some(address!(|$($operand: f32),+| -> f32 { libm::$function($($operand.into()),+) as f32 })),
                _ => {}
            }
        };
    }
    math!(acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 fabs floor: (x));
    math!(log log10 log1p log2 round sin sinh sqrt tan tanh trunc: (x));
    math!(atan2 fmod pow: (x, y));
    Some(match name {
        "fma" => address!(|x: f64, y: f64, z: f64| -> f64 { libm::fma(x, y, z) }),
        "fmaf" => address!(|x: f32, y: f32, z: f32| -> f32 { libm::fmaf(x, y, z) }),
        "__powidf2" => address!(|x: f64, power: i32| -> f64 { x.powi(power) }),
        "__powisf2" => address!(|x: f32, power: i32| -> f32 { x.powi(power) }),
        "__udivti3" => address!(|x: u128, y: u128| -> u128 { x.checked_div(y).unwrap_or(0) }),
        "__umodti3" => address!(|x: u128, y: u128| -> u128 { x.checked_rem(y).unwrap_or(0) }),
        "__divti3" => address!(|x: i128, y: i128| -> i128 { x.checked_div(y).unwrap_or(0) }),
        "__modti3" => address!(|x: i128, y: i128| -> i128 { x.checked_rem(y).unwrap_or(0) }),
        "__floattisf" => address!(|x: i128| -> f32 { x as f32 }),
        "__floattidf" => address!(|x: i128| -> f64 { x as f64 }),
        "__floatuntisf" => address!(|x: u128| -> f32 { x as f32 }),
        "__floatuntidf" => address!(|x: u128| -> f64 { x as f64 }),
        "__fixdfti" => address!(|x: f64| -> i128 { x as i128 }),
        "__fixunsdfti" => address!(|x: f64| -> u128 { x as u128 }),
        _ => return None,
    })
}
