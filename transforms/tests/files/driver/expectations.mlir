// Every way to announce a diagnostic.

"test.use"(%missing) : (i32) -> () // expected-error {{%missing}}

// -----

// expected-error @+2 {{%missing}}

"test.use"(%missing) : (i32) -> ()

// -----

"test.use"(%missing) : (i32) -> ()
// expected-error-re @-1 {{%m{{[is]+}}ng}}

// -----

func.func private @twice()
// expected-note @above {{the first definition}}
// expected-error @below {{@twice is defined twice}}
func.func private @twice()

// -----

// expected-error @unknown {{must stand directly in}}
func.return loc(unknown)
