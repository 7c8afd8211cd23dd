//! The ops that only move elements: `tensor.pad`, `linalg.pack` and `linalg.unpack`.

use std::fmt::Write;

use super::{Generator, Tensor, listed};

impl Generator {
    fn static_operand(&mut self, shape: &[usize], depth: usize) -> Tensor {
        let source = self.operand(shape, depth);
        let cast = self.tensor(shape, false);
        if cast.ty == source.ty {
            return source;
        }
        writeln!(self.body, "{} = tensor.cast {} : {} to {}", cast.name, source.name, source.ty, cast.ty)
            .unwrap();
        cast
    }

    pub(super) fn pad(&mut self, shape: &[usize], depth: usize, mark: &str) -> Tensor {
        let inner: Vec<usize> = shape.iter().map(|&size| self.random.usize(1..=size)).collect();
        let lows: Vec<usize> =
            shape.iter().zip(&inner).map(|(all, inner)| self.random.usize(..=all - inner)).collect();
        let highs = listed(0..shape.len(), |at| (shape[at] - inner[at] - lows[at]).to_string());
        let Tensor { name: source, ty: source_type, .. } = self.operand(&inner, depth);
        let result = self.tensor(shape, false);
        let element = self.recipe.element;
        let number = match self.is_float() {
            true => {
                format!("%w = arith.index_cast %i0 : index to i32\n%n = arith.sitofp %w : i32 to {element}")
            }
            false => format!("%n = arith.index_cast %i0 : index to {element}"),
        };
        let indices = listed(0..shape.len(), |at| format!("%i{at}: index"));
        writeln!(
            self.body,
            "{} = tensor.pad {source} low{lows:?} high[{highs}] {{\n^bb0({indices}):\n{number}\n\
             tensor.yield %n : {element}\n}} {{{mark}}} : {source_type} to {}",
            result.name, result.ty
        )
        .unwrap();
        self.last_loops = vec![true; shape.len()];
        result
    }

    pub(super) fn pack(&mut self, shape: &[usize], depth: usize, mark: &str) -> Tensor {
        let (&block, outer) = shape.split_last().unwrap();
        let mut unpacked: Vec<usize> = outer.iter().rev().copied().collect();
        unpacked[0] = unpacked[0] * block - self.random.usize(..block);
        let Tensor { name: source, ty: source_type, .. } = self.operand(&unpacked, depth);
        let output = self.empty(shape);
        let [name, padding] = [(); 2].map(|()| self.name());
        let element = self.recipe.element;
        let order: Vec<usize> = (0..outer.len()).rev().collect();
        writeln!(
            self.body,
            "{padding} = arith.constant 3{} : {element}\n{name} = linalg.pack {source} padding_value({padding} : {element}) \
             outer_dims_perm = {order:?} inner_dims_pos = [0] inner_tiles = [{block}] into {} {{{mark}}} : {source_type} -> {}",
            if self.is_float() { ".0" } else { "" }, output.name, output.ty
        )
        .unwrap();
        self.last_loops = vec![true; outer.len()];
        Tensor { name, ..output }
    }

    pub(super) fn unpack(&mut self, shape: &[usize], depth: usize, mark: &str) -> Tensor {
        let block = self.random.usize(2..4);
        let mut packed = shape.to_vec();
        packed[0] = packed[0].div_ceil(block);
        packed.reverse();
        packed.push(block);
        let Tensor { name: source, ty: source_type, .. } = self.static_operand(&packed, depth);
        let output = self.empty(shape);
        let name = self.name();
        let order: Vec<usize> = (0..shape.len()).rev().collect();
        writeln!(
            self.body,
            "{name} = linalg.unpack {source} outer_dims_perm = {order:?} inner_dims_pos = [0] inner_tiles = [{block}] \
             into {} {{{mark}}} : {source_type} -> {}",
            output.name, output.ty
        )
        .unwrap();
        self.last_loops = vec![true; shape.len()];
        Tensor { name, ..output }
    }
}
