//! Ops that compute whole tensors, also nested in one another.

use super::{Generator, Matrix, Shape, listed};

const PARALLEL: &str = r#"iterator_types = ["parallel", "parallel"]"#;

fn maps(results: &[&str]) -> String {
    format!("indexing_maps = [{}]", listed(results.iter().map(|it| format!("affine_map<(i, j) -> ({it})>"))))
}

impl Generator {
    pub(super) fn elementwise(&mut self, input: &Matrix) -> String {
        let shape = input.shape;
        let other = self.tensor(shape);
        let accumulates = self.random.bool();
        let destination = if accumulates { self.tensor(shape).name } else { self.destination(shape) };
        let first = if shape.0 == shape.1 && self.one_in(3) { "j, i" } else { "i, j" };
        let maps = maps(&[first, "i, j", "i, j"]);
        let [name, left, right, old] = [(); 4].map(|()| self.name());
        emit!(
            self,
            "{name} = linalg.generic {{{maps}, {PARALLEL}}} ins({input}, {other} : {shape}, {shape}) outs({destination} : {shape}) {{"
        );
        emit!(self, "^bb0({left}: i32, {right}: i32, {old}: i32):");
        let product = value!(self, "arith.muli {left}, {right} : i32");
        let added = match self.random.u8(..4) {
            _ if accumulates => old,
            0 => self.scalar(),
            _ => left,
        };
        emit!(
            self,
            "linalg.yield {} : i32\n}} -> {shape}",
            value!(self, "arith.addi {product}, {added} : i32")
        );
        name
    }

    pub(super) fn arithmetic(&mut self, left: &Matrix) -> String {
        let shape = left.shape;
        let right = self.tensor(shape);
        match self.random.u8(..3) {
            0 => value!(self, "arith.subi {left}, {right} : {shape}"),
            1 => {
                let is_less = value!(self, "arith.cmpi slt, {left}, {right} : {shape}");
                let conditions = format!("tensor<{}x{}xi1>", shape.0, shape.1);
                value!(self, "arith.select {is_less}, {left}, {right} : {conditions}, {shape}")
            }
            _ => {
                let destination = self.destination(shape);
                value!(
                    self,
                    "linalg.add ins({left}, {right} : {shape}, {shape}) outs({destination} : {shape}) -> {shape}"
                )
            }
        }
    }

    pub(super) fn matmul(&mut self, left: &Matrix) -> String {
        let shape = left.shape;
        let square = Shape(shape.1, shape.1);
        let sum = self.tensor(shape);
        let right = self.tensor(square);
        value!(
            self,
            "linalg.matmul ins({left}, {right} : {shape}, {square}) outs({sum} : {shape}) -> {shape}"
        )
    }

    /// The same value, by one of the ops that are defined to copy.
    pub(super) fn copy(&mut self, source: &Matrix) -> String {
        let shape = source.shape;
        match self.random.u8(..5) {
            0 => value!(self, "bufferization.alloc_tensor() copy({source}) : {shape}"),
            1 => {
                let empty = value!(self, "tensor.empty() : {shape}");
                value!(
                    self,
                    "tensor.insert_slice {source} into {empty}[0, 0] [{}, {}] [1, 1] : {shape} into {shape}",
                    shape.0,
                    shape.1
                )
            }
            _ => value!(
                self,
                "linalg.copy ins({source} : {shape}) outs({} : {shape}) -> {shape}",
                self.destination(shape)
            ),
        }
    }

    pub(super) fn transpose(&mut self, source: &Matrix) -> Matrix {
        let shape = source.shape.transposed();
        let destination = self.destination(shape);
        let name = value!(
            self,
            "linalg.transpose ins({source} : {}) outs({destination} : {shape}) permutation = [1, 0]",
            source.shape
        );
        Matrix { name, shape }
    }

    /// Broadcasts a row of `tensor`, or the sums of its columns.
    pub(super) fn reduce_and_broadcast(&mut self, tensor: &Matrix) -> String {
        let shape = tensor.shape;
        let line = format!("tensor<{}xi32>", shape.1);
        let mut row = value!(
            self,
            "tensor.extract_slice {tensor}[{}, 0] [1, {}] [1, 1] : {shape} to {line}",
            self.index(),
            shape.1
        );
        if self.random.bool() {
            let summed = self.tensor(shape);
            row = value!(
                self,
                "linalg.reduce {{ arith.addi }} ins({summed} : {shape}) outs({row} : {line}) dimensions = [0]"
            );
        }
        value!(
            self,
            "linalg.broadcast ins({row} : {line}) outs({} : {shape}) dimensions = [0]",
            self.destination(shape)
        )
    }

    /// Overwrites `destination` with a number that tells each position from the others.
    pub(super) fn numbered(&mut self, destination: &str, ty: &str) -> String {
        let name = self.name();
        emit!(
            self,
            "{name} = linalg.generic {{{}, {PARALLEL}}} outs({destination} : {ty}) {{",
            maps(&["i, j"])
        );
        emit!(self, "^bb0({}: i32):", self.name());
        let row = value!(self, "linalg.index 0 : index");
        let column = value!(self, "linalg.index 1 : index");
        let start = value!(self, "arith.muli {row}, %c4 : index");
        let position = value!(self, "arith.addi {start}, {column} : index");
        emit!(
            self,
            "linalg.yield {} : i32\n}} -> {ty}",
            value!(self, "arith.index_cast {position} : index to i32")
        );
        name
    }

    /// A tensor whose body reads `source` and other values, or computes a whole tensor for each element.
    pub(super) fn generate(&mut self, source: &Matrix) -> String {
        let shape = source.shape;
        let [name, row, column] = [(); 3].map(|()| self.name());
        let is_generic = self.random.bool();
        if is_generic {
            let destination = self.destination(shape);
            emit!(
                self,
                "{name} = linalg.generic {{{}, {PARALLEL}}} outs({destination} : {shape}) {{",
                maps(&["i, j"])
            );
            emit!(
                self,
                "^bb0({}: i32):\n{row} = linalg.index 0 : index\n{column} = linalg.index 1 : index",
                self.name()
            );
        } else {
            emit!(self, "{name} = tensor.generate {{\n^bb0({row}: index, {column}: index):");
        }
        let element = self.nested(|this| {
            this.scope.is_parallel = true;
            let parity = value!(this, "arith.andi {row}, %c1 : index");
            this.scope.indices.push(parity);
            let inner = match this.random.u8(..4) {
                0 => this.same_shape(source).name,
                1 => {
                    let empty = value!(this, "tensor.empty() : {shape}");
                    this.numbered(&empty, &shape.to_string())
                }
                _ => source.name.clone(),
            };
            let mirrored = value!(this, "arith.xori {column}, %c1 : index");
            let own = value!(this, "tensor.extract {inner}[{row}, {mirrored}] : {shape}");
            value!(this, "arith.addi {own}, {} : i32", this.scalar())
        });
        if is_generic {
            emit!(self, "linalg.yield {element} : i32\n}} -> {shape}");
        } else {
            emit!(self, "tensor.yield {element} : i32\n}} : {shape}");
        }
        name
    }
}
