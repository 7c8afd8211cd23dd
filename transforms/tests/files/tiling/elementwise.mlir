// ARGS: --linalg-generalize-named-ops --linalg-fuse-elementwise-ops --mlir-print-local-scope

// A diamond becomes one op, although its top has two users.
!t = tensor<?xf32>
func.func @diamond(%x: !t, %out: !t) -> !t {
  %top = linalg.exp ins(%x : !t) outs(%out : !t) -> !t
  %left = linalg.negf ins(%top : !t) outs(%out : !t) -> !t
  %right = linalg.mul ins(%top, %top : !t, !t) outs(%top : !t) -> !t
  %bottom = linalg.add ins(%left, %right : !t, !t) outs(%out : !t) -> !t
  return %bottom : !t
}

// -----

// A result that is also returned stays, and constants and fills become scalars.
!t = tensor<4xf32>
func.func @shared(%x: !t, %out: !t) -> (!t, !t) {
  %twos = arith.constant dense<2.0> : !t
  %scaled = linalg.mul ins(%x, %twos : !t, !t) outs(%out : !t) -> !t
  %negated = linalg.negf ins(%scaled : !t) outs(%out : !t) -> !t
  return %scaled, %negated : !t, !t
}

// -----

// The producer's index follows the transposition. A reduction takes producers in, but is none itself.
func.func @indices(%sums: tensor<4xindex>) -> tensor<4xindex> {
  %empty = tensor.empty() : tensor<8x4xindex>
  %rows = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%empty : tensor<8x4xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  } -> tensor<8x4xindex>
  %weights = arith.constant dense<[1, 2, 3, 4, 5, 6, 7, 8]> : tensor<8xindex>
  %total = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (k, i)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%rows, %weights : tensor<8x4xindex>, tensor<8xindex>) outs(%sums : tensor<4xindex>) {
  ^bb0(%row: index, %weight: index, %sum: index):
    %term = arith.muli %row, %weight : index
    %next = arith.addi %sum, %term : index
    linalg.yield %next : index
  } -> tensor<4xindex>
  %doubled = linalg.map { arith.addi } ins(%total, %total : tensor<4xindex>, tensor<4xindex>) outs(%sums : tensor<4xindex>)
  return %doubled : tensor<4xindex>
}
