//! Ops that take, move or put back parts of a tensor.

use super::{Generator, Matrix, SMALL, Shape};

/// Which strides a slice may have.
#[derive(Clone, Copy, PartialEq)]
enum Strides {
    /// Those that pick no element twice.
    Distinct,
    Any,
}

impl Generator {
    fn part_shape(&mut self, whole: Shape) -> Shape {
        let part = self.shape();
        if part.0 <= whole.0 && part.1 <= whole.1 { part } else { SMALL }
    }

    /// The offset and the stride of `part` elements among `whole`.
    fn place(&mut self, whole: usize, part: usize, strides: Strides) -> (String, String) {
        let (offset, stride) = match self.random.u8(..12) {
            0..4 if whole > part => return (self.index(), "1".into()),
            4 | 5 if whole >= 2 * part => (self.random.usize(..2), 2),
            6 => (self.random.usize(part - 1..whole), -1),
            7 if strides == Strides::Any => (self.random.usize(..whole), 0),
            _ => (self.random.usize(..=whole - part), 1),
        };
        let stride = if self.one_in(12) { self.hidden_number(stride) } else { stride.to_string() };
        (offset.to_string(), stride)
    }

    /// The offsets, sizes and strides of a part, which lies within `whole`.
    fn slice(&mut self, whole: Shape, part: Shape, strides: Strides) -> String {
        let (row, row_stride) = self.place(whole.0, part.0, strides);
        let (column, column_stride) = self.place(whole.1, part.1, strides);
        format!("[{row}, {column}] [{}, {}] [{row_stride}, {column_stride}]", part.0, part.1)
    }

    pub(super) fn slice_of(&mut self, tensor: &Matrix) -> Matrix {
        let shape = self.part_shape(tensor.shape);
        let slice = self.slice(tensor.shape, shape, Strides::Any);
        Matrix {
            name: value!(self, "tensor.extract_slice {tensor}{slice} : {} to {shape}", tensor.shape),
            shape,
        }
    }

    pub(super) fn reversed(&mut self, tensor: &Matrix) -> String {
        let shape = tensor.shape;
        let Shape(rows, columns) = shape;
        value!(
            self,
            "tensor.extract_slice {tensor}[0, {}] [{rows}, {columns}] [1, -1] : {shape} to {shape}",
            columns - 1
        )
    }

    pub(super) fn insert_slice(&mut self, tensor: &Matrix) -> String {
        let part = self.part_shape(tensor.shape);
        let source = self.tensor(part);
        let slice = self.slice(tensor.shape, part, Strides::Distinct);
        value!(self, "tensor.insert_slice {source} into {tensor}{slice} : {part} into {}", tensor.shape)
    }

    /// Takes a tile, makes something of it, and puts that back where the tile came from.
    pub(super) fn update_tile(&mut self, tensor: &Matrix) -> String {
        let whole = tensor.shape;
        let shape = self.part_shape(whole);
        let slice = self.slice(whole, shape, Strides::Distinct);
        let mut tile =
            Matrix { name: value!(self, "tensor.extract_slice {tensor}{slice} : {whole} to {shape}"), shape };
        self.scope.depth -= 1;
        for _ in 0..self.random.usize(1..3) {
            if self.one_in(4) {
                self.scope.tensors.push(tile.clone());
            }
            tile = self.same_shape(&tile);
        }
        self.scope.depth += 1;
        value!(self, "tensor.insert_slice {tile} into {tensor}{slice} : {shape} into {whole}")
    }

    /// Moves or fills a part whose size only the run knows, and which may be empty.
    pub(super) fn dynamic_part(&mut self, tensor: &Matrix) -> String {
        let shape = tensor.shape;
        let size = self.index();
        let slice = format!("[0, 0] [{size}, 2] [1, 1]");
        let part = "tensor<?x2xi32>";
        let mut taken = value!(self, "tensor.extract_slice {tensor}{slice} : {shape} to {part}");
        if self.one_in(3) {
            taken = value!(self, "tensor.empty({size}) : {part}");
            taken = value!(self, "linalg.fill ins({} : i32) outs({taken} : {part}) -> {part}", self.scalar());
        } else if self.random.bool() {
            taken = value!(self, "arith.addi {taken}, {taken} : {part}");
        }
        value!(self, "tensor.insert_slice {taken} into {}{slice} : {part} into {shape}", self.tensor(shape))
    }

    /// The same elements in the transposed shape.
    pub(super) fn reshape(&mut self, tensor: &Matrix) -> Matrix {
        let from = tensor.shape;
        let shape = from.transposed();
        let flat = format!("tensor<{}xi32>", from.0 * from.1);
        let row = value!(self, "tensor.collapse_shape {tensor} [[0, 1]] : {from} into {flat}");
        let rows = if self.one_in(3) { self.hidden_number(shape.0 as i64) } else { shape.0.to_string() };
        let name = value!(
            self,
            "tensor.expand_shape {row} [[0, 1]] output_shape [{rows}, {}] : {flat} into {shape}",
            shape.1
        );
        Matrix { name, shape }
    }

    /// Computes in one shape and inserts in another, where no type tells either.
    pub(super) fn dynamic_reshape(&mut self, tensor: &Matrix) -> String {
        let shape = tensor.shape;
        let open = "tensor<?x?xi32>";
        let one = self.hidden_number(1);
        let two = self.hidden_number(2);
        let empty = value!(self, "tensor.empty({one}, {two}) : {open}");
        let numbered = self.numbered(&empty, open);
        let sizes = value!(self, "tensor.from_elements {two}, {one} : tensor<2xindex>");
        let column = value!(self, "tensor.reshape {numbered}({sizes}) : ({open}, tensor<2xindex>) -> {open}");
        value!(
            self,
            "tensor.insert_slice {column} into {tensor}[0, {}] [{two}, {one}] [1, 1] : {open} into {shape}",
            self.index()
        )
    }

    fn pad_rows(&mut self, tensor: &str, from: Shape, low: usize, high: usize) -> String {
        let padded = Shape(from.0 + low + high, from.1);
        let uniform = self.scalar();
        let name = self.name();
        let row = self.name();
        let column = self.name();
        emit!(
            self,
            "{name} = tensor.pad {tensor} low[{low}, 0] high[{high}, 0] {{\n^bb0({row}: index, {column}: index):"
        );
        let element = match self.random.u8(..6) {
            0 => value!(self, "arith.index_cast {column} : index to i32"),
            1 => self.scalar(),
            // It is in bounds only on the border.
            2 if low == 0 && high <= from.0 => {
                let wrapped = value!(self, "arith.subi {row}, %c{} : index", from.0);
                value!(self, "tensor.extract {tensor}[{wrapped}, {column}] : {from}")
            }
            _ => uniform,
        };
        emit!(self, "tensor.yield {element} : i32\n}} : {from} to {padded}");
        name
    }

    pub(super) fn pad(&mut self, tensor: &Matrix) -> Matrix {
        let low = self.random.usize(..3);
        Matrix {
            name: self.pad_rows(&tensor.name, tensor.shape, low, 2 - low),
            shape: Shape(4, tensor.shape.1),
        }
    }

    /// Keeps some of the rows, perhaps none, and pads them to the old shape.
    pub(super) fn shifted_by_pad(&mut self, tensor: &Matrix) -> String {
        let shape = tensor.shape;
        let kept = Shape(self.random.usize(..=shape.0), shape.1);
        let part = value!(
            self,
            "tensor.extract_slice {tensor}[0, 0] [{}, {}] [1, 1] : {shape} to {kept}",
            kept.0,
            kept.1
        );
        let low = self.random.usize(..=shape.0 - kept.0);
        self.pad_rows(&part, kept, low, shape.0 - kept.0 - low)
    }

    pub(super) fn concat(&mut self, tensor: &Matrix) -> Matrix {
        let part = tensor.shape;
        let shape = Shape(4, part.1);
        let other = self.tensor(part);
        let name = if self.one_in(4) {
            let nothing = Shape(0, part.1);
            let empty = value!(self, "tensor.empty() : {nothing}");
            value!(
                self,
                "tensor.concat dim(0) {tensor}, {other}, {empty} : ({part}, {part}, {nothing}) -> {shape}"
            )
        } else {
            value!(self, "tensor.concat dim(0) {tensor}, {other} : ({part}, {part}) -> {shape}")
        };
        Matrix { name, shape }
    }

    /// Packs into tiles, and unpacks them with each tile transposed or not.
    pub(super) fn pack_and_unpack(&mut self, tensor: &Matrix) -> String {
        let shape = tensor.shape;
        let tiled = format!("tensor<{}x{}x2x2xi32>", shape.0 / 2, shape.1 / 2);
        let empty = value!(self, "tensor.empty() : {tiled}");
        let packed = value!(
            self,
            "linalg.pack {tensor} inner_dims_pos = [0, 1] inner_tiles = [2, 2] into {empty} : {shape} -> {tiled}"
        );
        let order = if self.random.bool() { "0, 1" } else { "1, 0" };
        let destination = self.destination(shape);
        value!(
            self,
            "linalg.unpack {packed} inner_dims_pos = [{order}] inner_tiles = [2, 2] into {destination} : {tiled} -> {shape}"
        )
    }

    pub(super) fn masked_write(&mut self, tensor: &Matrix) -> String {
        let shape = tensor.shape;
        let lanes = "vector<2x2xi32>";
        let source = self.any_tensor();
        let padding = self.scalar();
        let read = value!(
            self,
            "vector.transfer_read {source}[{}, %c0], {padding} : {}, {lanes}",
            self.index(),
            source.shape
        );
        let mask = value!(self, "vector.create_mask %c2, {} : vector<2x2xi1>", self.index());
        match self.random.u8(..3) {
            0 => value!(
                self,
                "vector.transfer_write {read}, {tensor}[%c0, {}] : {lanes}, {shape}",
                self.index()
            ),
            1 => value!(self, "vector.transfer_write {read}, {tensor}[%c0, %c0], {mask} : {lanes}, {shape}"),
            _ => value!(
                self,
                "vector.mask {mask} {{ vector.transfer_write {read}, {tensor}[%c0, %c0] : {lanes}, {shape} }} : vector<2x2xi1> -> {shape}"
            ),
        }
    }

    pub(super) fn gather_and_scatter(&mut self, tensor: &Matrix) -> String {
        let shape = tensor.shape;
        let source = self.any_tensor();
        let types = "vector<2xindex>, vector<2xi1>, vector<2xi32>";
        let places = value!(self, "arith.constant dense<[3, {}]> : vector<2xindex>", self.random.u8(..3));
        let mask = value!(self, "arith.constant dense<true> : vector<2xi1>");
        let unused = value!(self, "arith.constant dense<0> : vector<2xi32>");
        let lanes = value!(
            self,
            "vector.gather {source}[%c0, %c0] [{places}], {mask}, {unused} : {}, {types} into vector<2xi32>",
            source.shape
        );
        value!(
            self,
            "vector.scatter {tensor}[%c0, %c0] [{places}], {mask}, {lanes} : {shape}, {types} -> {shape}"
        )
    }
}
