// ARGS: --mlir-elide-elementsattrs-if-larger=2 --mlir-elide-resource-strings-if-larger=16

"other.op"() {
  large = dense<[1, 2, 3]> : tensor<3xi32>,
  large_resource = dense_resource<large> : tensor<2xi64>,
  small = dense<[1, 2]> : tensor<2xi32>,
  small_resource = dense_resource<small> : tensor<1xi8>,
  splat = dense<1> : tensor<100xi32>
} : () -> ()
{-# dialect_resources: { builtin: { large: "0x0800000001000000000000000200000000000000", small: "0x0100000007" } } #-}
