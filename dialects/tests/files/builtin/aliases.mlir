!pair = tuple<i32, f32>
!nested = tuple<!pair, !pair>
#swap = affine_map<(i, j) -> (j, i)>
#positive = affine_set<(i) : (i - 1 >= 0)>
#both = [#swap, #positive]
%0 = "other.op"() {all = #both, again = affine_map<(a, b) -> (b, a)>, shifted = affine_map<(i) -> (i + 1)>} : () -> !nested

// -----

// An alias belongs to the part of the file that defines it.
// expected-error @below {{swap}}
"other.op"() {map = #swap} : () -> ()

// -----

!twice = i1
// expected-error @below {{twice}}
!twice = i8

// -----

// expected-error @below {{itself}}
!itself = tuple<!itself>
