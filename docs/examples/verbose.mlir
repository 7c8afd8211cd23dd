func.func @report(%x: f32, %is_verbose: i1) {
  %root = math.sqrt %x : f32
  scf.if %is_verbose {
    vector.print %root : f32
  }
  return
}
