"other.op"() {weights = dense_resource<weights> : tensor<2xi32>, absent = dense_resource<absent> : tensor<1xi8>} : () -> ()
{-#
  dialect_resources: { builtin: { weights: "0x040000000100000002000000", unused: "0x0100000007" } },
  external_resources: { tool: { flag: true, note: "kept" } }
#-}

// -----

// The same name again, with other data, and none of the first part's external resources.
"other.op"() {weights = dense_resource<weights> : tensor<1xi8>} : () -> ()
{-# dialect_resources: { builtin: { weights: "0x0100000009" } } #-}

// -----

// expected-error @below {{hex}}
{-# dialect_resources: { builtin: { weights: "0x01000000ZZ" } } #-}
