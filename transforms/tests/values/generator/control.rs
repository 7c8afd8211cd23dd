//! Conditionals and loops, with regions and with branches.

use super::{Generator, Matrix, Shape, listed};

impl Generator {
    pub(super) fn control_flow(&mut self) {
        let initial: Vec<Matrix> = (0..self.random.usize(1..3)).map(|_| self.any_tensor()).collect();
        match self.random.u8(..8) {
            0..3 => self.conditional(&initial),
            3 => self.while_loop(&initial[0]),
            4 => self.forall(&initial[0]),
            _ => self.for_loop(&initial),
        }
    }

    fn some_steps(&mut self) {
        for _ in 0..self.random.usize(..4) {
            self.step();
        }
    }

    /// A new name for a tensor of this shape, which the ops that follow may use.
    fn argument(&mut self, shape: Shape) -> Matrix {
        let argument = Matrix { name: self.name(), shape };
        self.scope.tensors.push(argument.clone());
        argument
    }

    fn conditional(&mut self, like: &[Matrix]) {
        let shapes: Vec<Shape> = like.iter().map(|tensor| tensor.shape).collect();
        let condition = self.condition();
        let name = self.name();
        emit!(self, "{name}:{} = scf.if {condition} -> ({}) {{", shapes.len(), listed(&shapes));
        for end in ["} else {", "}"] {
            self.nested(|this| {
                this.some_steps();
                this.terminator("scf.yield", &shapes);
            });
            emit!(self, "{end}");
        }
        self.define_results(&name, &shapes);
    }

    fn for_loop(&mut self, initial: &[Matrix]) {
        let shapes: Vec<Shape> = initial.iter().map(|tensor| tensor.shape).collect();
        let name = self.name();
        let start = if self.one_in(4) { self.index() } else { "%c0".into() };
        let end = if self.one_in(4) { self.index() } else { "%c2".into() };
        self.nested(|this| {
            let index = this.name();
            let carried = listed(initial.iter().map(|first| format!("{} = {first}", this.argument(first.shape))));
            let types = listed(&shapes);
            emit!(this, "{name}:{} = scf.for {index} = {start} to {end} step %c1 iter_args({carried}) -> ({types}) {{", shapes.len());
            this.scope.indices.push(index);
            this.some_steps();
            this.terminator("scf.yield", &shapes);
        });
        emit!(self, "}}");
        self.define_results(&name, &shapes);
    }

    /// A loop whose every iteration makes something of the one tensor that it carries.
    pub(super) fn carried_through_loop(&mut self, tensor: &Matrix) -> String {
        let shape = tensor.shape;
        let name = self.name();
        let end = self.random.usize(1..3);
        self.nested(|this| {
            let index = this.name();
            let own = this.argument(shape);
            emit!(
                this,
                "{name} = scf.for {index} = %c0 to %c{end} step %c1 iter_args({own} = {tensor}) -> {shape} {{"
            );
            this.scope.indices.push(index);
            emit!(this, "scf.yield {} : {shape}\n}}", this.same_shape(&own));
        });
        name
    }

    fn while_loop(&mut self, initial: &Matrix) {
        let shape = initial.shape;
        let name = self.name();
        self.nested(|this| {
            let count = this.name();
            let own = this.argument(shape);
            emit!(this, "{name}:2 = scf.while ({own} = {initial}, {count} = %c0) : ({shape}, index) -> ({shape}, index) {{");
            let passed = if this.one_in(3) { this.same_shape(&own) } else { own };
            let goes_on = value!(this, "arith.cmpi ult, {count}, %c2 : index");
            emit!(this, "scf.condition({goes_on}) {passed}, {count} : {shape}, index\n}} do {{");
        });
        self.nested(|this| {
            let count = this.name();
            emit!(this, "^bb0({}: {shape}, {count}: index):", this.argument(shape));
            this.scope.indices.push(count.clone());
            this.some_steps();
            let next = value!(this, "arith.addi {count}, %c1 : index");
            emit!(this, "scf.yield {}, {next} : {shape}, index\n}}", this.tensor(shape));
        });
        self.define_results(&name, &[shape]);
    }

    /// Each run makes something of its own two rows.
    fn forall(&mut self, output: &Matrix) {
        let shape = output.shape;
        let band = Shape(2, shape.1);
        let name = self.name();
        self.nested(|this| {
            let index = this.name();
            let shared = this.name();
            emit!(
                this,
                "{name} = scf.forall ({index}) in ({}) shared_outs({shared} = {output}) -> {shape} {{",
                shape.0 / 2
            );
            let row = value!(this, "arith.muli {index}, %c2 : index");
            let slice = format!("[{row}, 0] [2, {}] [1, 1]", shape.1);
            let taken = value!(this, "tensor.extract_slice {shared}{slice} : {shape} to {band}");
            this.scope.is_parallel = true;
            this.scope.indices.push(index);
            let part = this.same_shape(&Matrix { name: taken, shape: band });
            emit!(this, "scf.forall.in_parallel {{");
            emit!(
                this,
                "tensor.parallel_insert_slice {part} into {shared}{slice} : {band} into {shape}\n}}\n}}"
            );
        });
        self.scope.tensors.push(Matrix { name, shape });
    }

    pub(super) fn diamond(&mut self) {
        let condition = self.condition();
        let passed = self.any_tensor();
        let shape = passed.shape;
        let label = self.name().replace('%', "");
        emit!(
            self,
            "cf.cond_br {condition}, ^then_{label}, ^join_{label}({passed} : {shape})\n^then_{label}:"
        );
        self.nested(|this| {
            this.step();
            emit!(this, "cf.br ^join_{label}({} : {shape})", this.tensor(shape));
        });
        emit!(self, "^join_{label}({}: {shape}):", self.argument(shape));
    }

    pub(super) fn loop_of_branches(&mut self) {
        let initial = self.any_tensor();
        let shape = initial.shape;
        let count = self.name();
        let label = count.replace('%', "");
        emit!(self, "cf.br ^head_{label}(%c0, {initial} : index, {shape})");
        emit!(self, "^head_{label}({count}: index, {}: {shape}):", self.argument(shape));
        let goes_on = value!(self, "arith.cmpi ult, {count}, %c2 : index");
        emit!(self, "cf.cond_br {goes_on}, ^body_{label}, ^done_{label}\n^body_{label}:");
        self.nested(|this| {
            this.scope.indices.push(count.clone());
            this.some_steps();
            let next = value!(this, "arith.addi {count}, %c1 : index");
            emit!(this, "cf.br ^head_{label}({next}, {} : index, {shape})", this.tensor(shape));
        });
        emit!(self, "^done_{label}:");
    }
}
