module @outer attributes {test.flag} {
  module @inner {
  }
  %0 = "test.source"() : () -> i32
  %1:2 = unrealized_conversion_cast %0 : i32 to i16, i16
}

// -----

// expected-error @below {{names start with a dialect}}
module attributes {flag} {}
