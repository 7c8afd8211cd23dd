// ARGS: --lower-tuples=materialize

!token = !tuples.token
!pair = tuple<i32, tuple<f32, !token>>

func.func private @attributes_follow_their_values(!token {other.a}, !pair {other.b}, i1 {other.c})
  -> (!pair {other.d}, i1 {other.e})

func.func @seams(%token: !token, %pair: !pair) -> (!pair, tuple<i32>) {
  %made:2 = "other.use"(%token, %pair) : (!token, !pair) -> (!pair, tuple<i32>)
  return %made#0, %made#1 : !pair, tuple<i32>
}

func.func @a_reduction_keeps_whole_values(%n: index, %pair: !pair) -> !pair {
  %last = scf.parallel (%i) = (%n) to (%n) step (%n) init (%pair) -> !pair {
    scf.reduce(%pair : !pair) {
    ^bb0(%total: !pair, %next: !pair):
      scf.reduce.return %next : !pair
    }
  }
  return %last : !pair
}
