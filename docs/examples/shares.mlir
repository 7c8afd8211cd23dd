func.func @share(%price: index, %count: index, %shares: memref<?xindex>) {
  affine.for %i = 0 to %count {
    %total = arith.addi %price, %price : index
    %share = arith.divui %total, %count : index
    affine.store %share, %shares[%i] : memref<?xindex>
  }
  return
}
