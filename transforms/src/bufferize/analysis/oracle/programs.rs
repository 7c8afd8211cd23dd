//! Seeded random functions that mix updates, slices, selects, conditionals, loops and branches.

use fastrand::Rng;

const T: &str = "tensor<8xf32>";
const PART: &str = "tensor<4xf32>";

struct Generator {
    rng: Rng,
    text: String,
    names: usize,
    /// The tensors that can be used here.
    visible: Vec<String>,
}

pub fn function(seed: u64) -> String {
    let text = format!("func.func @f(%a: {T}, %b: {T}, %i: index, %x: f32, %c: i1) -> {T} {{\n");
    let mut generator =
        Generator { rng: Rng::with_seed(seed), text, names: 0, visible: vec!["%a".into(), "%b".into()] };
    generator.statements(8, 2);
    let blocks = generator.rng.usize(0..6);
    let shared = generator.visible.len();
    for block in 0..blocks {
        let next = generator.pick();
        let other = generator.pick();
        let target = generator.rng.usize(0..blocks);
        generator.text += &format!(
            "cf.cond_br %c, ^b{block}({next} : {T}), ^b{target}({other} : {T})\n^b{block}(%p{block}: {T}):\n"
        );
        generator.visible.truncate(shared);
        generator.visible.push(format!("%p{block}"));
        generator.statements(4, 1);
    }
    let result = generator.pick();
    generator.text + &format!("return {result} : {T}\n}}\n")
}

impl Generator {
    fn pick(&mut self) -> String {
        let among = if self.rng.bool() { self.visible.len() } else { 2 };
        self.visible[self.visible.len() - 1 - self.rng.usize(0..among)].clone()
    }

    fn statements(&mut self, most: usize, depth: usize) {
        for _ in 0..self.rng.usize(1..=most) {
            self.statement(depth);
        }
    }

    /// A region's body, which sees `arguments` and ends with what `end` makes of one of its tensors.
    fn body(&mut self, arguments: &[String], depth: usize, end: impl Fn(&str) -> String) {
        let outer = self.visible.len();
        self.visible.extend_from_slice(arguments);
        self.statements(4, depth - 1);
        let last = self.pick();
        self.text += &end(&last);
        self.visible.truncate(outer);
    }

    fn statement(&mut self, depth: usize) {
        self.names += 1;
        let v = format!("%v{}", self.names);
        let t = self.pick();
        let u = self.pick();
        let w = self.pick();
        let from = self.rng.usize(0..2) * 4;
        let to = self.rng.usize(0..2) * 4;
        let yields = |value: &str| format!("scf.yield {value} : {T}\n}}\n");
        let kind = self.rng.usize(0..if depth > 0 { 13 } else { 10 });
        self.text += &match kind {
            0 => format!("{v} = tensor.empty() : {T}\n"),
            1 => format!("{v} = linalg.fill ins(%x : f32) outs({t} : {T}) -> {T}\n"),
            2 => format!("{v} = tensor.insert %x into {t}[%i] : {T}\n"),
            3 | 4 => format!("{v} = linalg.add ins({t}, {u} : {T}, {T}) outs({w} : {T}) -> {T}\n"),
            5 => format!("{v} = arith.select %c, {t}, {u} : {T}\n"),
            6 | 7 => format!(
                "{v}s = tensor.extract_slice {t}[{from}] [4] [1] : {T} to {PART}\n{v}n = tensor.insert %x into {v}s[%i] : {PART}\n\
                 {v} = tensor.insert_slice {v}n into {}[{to}] [4] [1] : {PART} into {T}\n",
                if kind == 6 { &t } else { &u }
            ),
            8 => return self.text += &format!("{v} = tensor.extract {t}[%i] : {T}\n"),
            9 => format!(
                "{v}l = tensor.extract_slice {t}[{from}] [4] [1] : {T} to {PART}\n\
                 {v}r = tensor.extract_slice {t}[{to}] [4] [1] : {T} to {PART}\n\
                 {v}m = tensor.insert %x into {v}l[%i] : {PART}\n\
                 {v}n = linalg.add ins({v}m, {v}r : {PART}, {PART}) outs({v}r : {PART}) -> {PART}\n\
                 {v}h = tensor.insert_slice {v}m into {t}[{from}] [4] [1] : {PART} into {T}\n\
                 {v} = tensor.insert_slice {v}n into {v}h[{to}] [4] [1] : {PART} into {T}\n"
            ),
            10 => format!("{v} = scf.if %c -> {T} {{\n"),
            11 => format!("{v} = scf.for {v}i = %i to %i step %i iter_args({v}a = {t}) -> {T} {{\n"),
            _ => format!("{v} = scf.forall ({v}i) in (%i) shared_outs({v}a = {t}) -> {T} {{\n"),
        };
        let argument = [format!("{v}a")];
        match kind {
            10 => {
                self.body(&[], depth, |value| yields(value) + "else {\n");
                self.body(&[], depth, yields);
            }
            11 => self.body(&argument, depth, yields),
            12 => self.body(&argument, depth, |value| {
                format!("scf.forall.in_parallel {{ tensor.parallel_insert_slice {value} into {v}a[0] [8] [1] : {T} into {T} }}\n}}\n")
            }),
            _ => {}
        }
        self.visible.push(v);
    }
}
