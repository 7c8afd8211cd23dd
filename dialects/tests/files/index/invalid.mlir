func.func @bad(%a: index) {
  // expected-error @below {{between index and an integer}}
  %0 = index.casts %a : index to index
  return
}
