//! Memrefs, globals, and the ops between them and tensors.

use super::{Frees, Generator, Matrix, SMALL, Shape};

impl Generator {
    pub(super) fn declare_memory(&mut self) {
        let memref = SMALL.memref();
        emit!(self, "memref.global \"private\" @level : {memref} = dense<[[1, 2], [3, 4]]>");
        emit!(self, "ml_program.global private mutable @state(dense<[[5, 6], [7, 8]]> : {SMALL}) : {SMALL}");
        emit!(self, "ml_program.global private mutable @kept : {memref}");
        emit!(
            self,
            "func.func private @snapshot(%t: {SMALL}) -> {SMALL} {{\n%empty = tensor.empty() : {SMALL}"
        );
        emit!(
            self,
            "%copy = linalg.copy ins(%t : {SMALL}) outs(%empty : {SMALL}) -> {SMALL}\nreturn %copy : {SMALL}\n}}"
        );
        if self.frees == Frees::ByHand {
            emit!(
                self,
                "func.func private @release(%m: {memref}) {{\nmemref.dealloc %m : {memref}\nreturn\n}}"
            );
        }
    }

    fn any_memref(&mut self) -> Matrix {
        if self.scope.memrefs.is_empty() || self.one_in(5) {
            return Matrix {
                name: value!(self, "memref.get_global @level : {}", SMALL.memref()),
                shape: SMALL,
            };
        }
        self.random.choice(&self.scope.memrefs).unwrap().clone()
    }

    pub(super) fn load(&mut self) -> String {
        let memref = self.any_memref();
        value!(self, "memref.load {memref}[{}, {}] : {}", self.index(), self.index(), memref.shape.memref())
    }

    fn store(&mut self, memref: &Matrix) {
        let scalar = self.scalar();
        emit!(
            self,
            "memref.store {scalar}, {memref}[{}, {}] : {}",
            self.index(),
            self.index(),
            memref.shape.memref()
        );
    }

    fn print(&mut self, memref: &Matrix) {
        let ty = memref.shape.memref();
        let zero = value!(self, "arith.constant 0 : i32");
        let corner = value!(self, "vector.transfer_read {memref}[%c0, %c0], {zero} : {ty}, vector<2x2xi32>");
        emit!(self, "vector.print {corner} : vector<2x2xi32>");
    }

    pub(super) fn print_memory(&mut self) {
        for memref in self.scope.memrefs.clone() {
            self.print(&memref);
        }
    }

    /// Gives a new memref the contents of some tensor.
    fn initialized(&mut self, name: String, shape: Shape) -> Matrix {
        let tensor = self.tensor(shape);
        emit!(
            self,
            "bufferization.materialize_in_destination {tensor} in writable {name} : ({shape}, {}) -> ()",
            shape.memref()
        );
        Matrix { name, shape }
    }

    fn allocate(&mut self, shape: Shape) -> Matrix {
        let name = value!(self, "memref.alloc() : {}", shape.memref());
        self.initialized(name, shape)
    }

    pub(super) fn memory_step(&mut self) {
        match self.random.u8(..12) {
            0 | 1 => {
                let memref = self.new_memref();
                self.scope.memrefs.push(memref);
            }
            2 => {
                let memref = self.any_memref();
                self.store(&memref);
            }
            3 | 4 => self.read_before_store(),
            5 => self.write_after_load(),
            6 => self.use_scratch_tensor(),
            7 => self.use_global_tensor(),
            8 => self.choose_memref(),
            9 | 10 if self.frees == Frees::ByHand => self.free_by_hand(),
            _ => emit!(self, "vector.print {} : i32", self.scalar()),
        }
    }

    fn new_memref(&mut self) -> Matrix {
        let shape = self.shape();
        let ty = shape.memref();
        match self.random.u8(..4) {
            0 => {
                let pool = value!(self, "memref.alloc() : memref<128xi8>");
                let shift = value!(self, "arith.constant {} : index", 64 * self.random.u8(..2));
                let view = value!(self, "memref.view {pool}[{shift}][] : memref<128xi8> to {ty}");
                self.initialized(view, shape)
            }
            1 => {
                let original = self.any_memref();
                let ty = original.shape.memref();
                Matrix {
                    name: value!(self, "bufferization.clone {original} : {ty} to {ty}"),
                    shape: original.shape,
                }
            }
            _ => self.allocate(shape),
        }
    }

    /// One of two memrefs, which only the run knows.
    fn choose_memref(&mut self) {
        let first = self.any_memref();
        let shape = first.shape;
        let ty = shape.memref();
        let condition = self.condition();
        let name = if self.random.bool() {
            let second = self.allocate(shape);
            value!(self, "arith.select {condition}, {first}, {second} : {ty}")
        } else {
            let name = self.name();
            emit!(self, "{name} = scf.if {condition} -> {ty} {{\nscf.yield {first} : {ty}\n}} else {{");
            self.nested(|this| emit!(this, "scf.yield {} : {ty}\n}}", this.allocate(shape)));
            name
        };
        self.scope.memrefs.push(Matrix { name, shape });
    }

    /// A tensor shows a memref only until something is computed from it. Then the memref changes.
    fn read_before_store(&mut self) {
        let memref = self.allocate(SMALL);
        let shown = value!(self, "bufferization.to_tensor {memref} restrict : {} to {SMALL}", SMALL.memref());
        let shown = Matrix { name: shown, shape: SMALL };
        let name = match self.random.u8(..7) {
            0 => value!(self, "func.call @snapshot({shown}) : ({SMALL}) -> {SMALL}"),
            1 => self.transpose(&shown).name,
            2 => self.elementwise(&shown),
            3 if self.scope.depth > 0 => self.generate(&shown),
            4 => self.reduce_and_broadcast(&shown),
            5 => {
                let joined = self.concat(&shown);
                self.slice_of_rows(&joined)
            }
            _ => self.copy(&shown),
        };
        self.store(&memref);
        self.scope.tensors.push(Matrix { name, shape: SMALL });
        self.scope.memrefs.push(memref);
    }

    fn slice_of_rows(&mut self, tall: &Matrix) -> String {
        value!(
            self,
            "tensor.extract_slice {tall}[{}, 0] [2, 2] [1, 1] : {} to {SMALL}",
            self.index(),
            tall.shape
        )
    }

    /// A tensor is computed, and reaches a memref only after that has been read.
    fn write_after_load(&mut self) {
        let memref = self.allocate(SMALL);
        let source = self.tensor(SMALL);
        let computed = Matrix { name: self.elementwise(&source), shape: SMALL };
        if self.random.bool() {
            self.print(&memref);
        }
        emit!(
            self,
            "bufferization.materialize_in_destination {computed} in restrict writable {memref} : ({SMALL}, {}) -> ()",
            SMALL.memref()
        );
        if self.random.bool() {
            self.store(&memref);
            self.scope.tensors.push(computed);
        }
        self.print(&memref);
    }

    /// A tensor is freed once another has been computed from it.
    fn use_scratch_tensor(&mut self) {
        if self.frees != Frees::ByHand {
            return;
        }
        let source = self.any_tensor();
        let shape = source.shape;
        let scratch = value!(self, "bufferization.alloc_tensor() : {shape}");
        let sum = value!(
            self,
            "linalg.add ins({source}, {source} : {shape}, {shape}) outs({scratch} : {shape}) -> {shape}"
        );
        let sum = Matrix { name: sum, shape };
        let name = match self.random.u8(..3) {
            0 => self.copy(&sum),
            1 => self.arithmetic(&sum),
            _ => self.elementwise(&sum),
        };
        emit!(self, "bufferization.dealloc_tensor {sum} : {shape}");
        self.scope.tensors.push(Matrix { name, shape });
    }

    fn use_global_tensor(&mut self) {
        if self.random.bool() {
            let name = value!(self, "ml_program.global_load @state : {SMALL}");
            self.scope.tensors.push(Matrix { name, shape: SMALL });
        } else {
            emit!(self, "ml_program.global_store @state = {} : {SMALL}", self.tensor(SMALL));
        }
    }

    /// A buffer lives on in a clone or in a global after its last plain use, and is freed here or in a call.
    fn free_by_hand(&mut self) {
        let ty = SMALL.memref();
        let original = self.allocate(SMALL);
        let is_cloned = self.random.bool();
        let name = if is_cloned {
            value!(self, "bufferization.clone {original} : {ty} to {ty}")
        } else {
            emit!(self, "ml_program.global_store @kept = {original} : {ty}");
            value!(self, "ml_program.global_load @kept : {ty}")
        };
        let other = Matrix { name, shape: SMALL };
        if !is_cloned {
            self.print(&other);
        }
        if self.random.bool() {
            emit!(self, "func.call @release({original}) : ({ty}) -> ()");
        } else {
            emit!(self, "memref.dealloc {original} : {ty}");
        }
        if is_cloned {
            self.print(&other);
            emit!(self, "memref.dealloc {other} : {ty}");
        }
    }
}
