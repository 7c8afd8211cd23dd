//! All that decides what an op computes, as a flat list that can be hashed and compared.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::HashMap;
use foldhash::fast::FixedState;
use irdl_ir::prelude::*;

/// Two ops have equal signatures if they differ only in locations, and in the order of operands that commute.
#[derive(Default, PartialEq, Eq)]
pub struct Signature(Vec<Item>);

#[derive(PartialEq, Eq, Hash)]
enum Item {
    Op(*const OpDefinition, DictionaryAttr),
    Property(Option<Attribute>),
    Result(Type),
    /// An operand that is defined outside the op.
    Outer(Value),
    /// An operand that is defined inside the op, by its number.
    Inner(usize),
    /// The op around the root that this op's results depend on.
    Enclosing(Op),
    Successor(Option<usize>),
    Region,
    /// A block, with the number of ops in it.
    Block(usize),
    Argument(Type),
}

impl Signature {
    /// Becomes the signature of `root`, reusing its memory.
    pub fn describe(&mut self, root: Op, ir: &Ir) {
        self.0.clear();
        if root.regions(ir).is_empty() {
            return self.push_op(root, root, ir, |_| None, |_| None);
        }
        let mut values = HashMap::default();
        let mut blocks = HashMap::default();
        for block in root.walk::<Op>(ir).flat_map(|op| op.regions(ir)).flat_map(|region| region.blocks(ir)) {
            blocks.insert(block, blocks.len());
            for value in block.arguments(ir).chain(block.ops(ir).flat_map(|op| op.result_values(ir))) {
                values.insert(value, values.len());
            }
        }
        for op in root.walk::<Op>(ir) {
            self.push_op(
                op,
                root,
                ir,
                |value| values.get(&value).copied(),
                |block| blocks.get(&block).copied(),
            );
        }
    }

    /// As [`Self::describe`], but of a large op only the start, and says whether that is so. Otherwise each level
    /// of a deep nest would go through all that is below it.
    pub fn outline(&mut self, root: Op, ir: &Ir) -> bool {
        const LARGE: usize = 256;
        if root.regions(ir).is_empty() || root.walk::<Op>(ir).nth(LARGE).is_none() {
            self.describe(root, ir);
            return false;
        }
        self.0.clear();
        self.push_op(root, root, ir, |_| None, |_| None);
        for op in root.walk::<Op>(ir).take(LARGE) {
            self.0.push(Item::Op(op.definition(ir), op.attributes(ir)));
            self.0.extend(op.properties(ir).iter().copied().map(Item::Property));
        }
        true
    }

    /// A hash that is equal for ops without regions whose signatures are. It is quicker than describing them.
    pub fn digest_of_leaf(op: Op, ir: &Ir) -> u64 {
        let state = FixedState::default();
        let mut hasher = state.build_hasher();
        std::ptr::hash(op.definition(ir), &mut hasher);
        op.attributes(ir).hash(&mut hasher);
        op.properties(ir).iter().flatten().for_each(|value| value.hash(&mut hasher));
        op.result_types(ir).for_each(|ty| ty.hash(&mut hasher));
        op.enclosing_dependency(ir).hash(&mut hasher);
        if op.has_trait::<Commutative>(ir) {
            hasher.write_u64(op.operands(ir).map(|value| state.hash_one(value)).fold(0, u64::wrapping_add));
        } else {
            op.operands(ir).for_each(|value| value.hash(&mut hasher));
        }
        hasher.finish()
    }

    pub fn digest(&self) -> u64 {
        FixedState::default().hash_one(&self.0)
    }

    fn push_op(
        &mut self,
        op: Op,
        root: Op,
        ir: &Ir,
        value_number: impl Fn(Value) -> Option<usize>,
        block_number: impl Fn(Block) -> Option<usize>,
    ) {
        let items = &mut self.0;
        items.push(Item::Op(op.definition(ir), op.attributes(ir)));
        items.extend(op.properties(ir).iter().copied().map(Item::Property));
        items.extend(op.result_types(ir).map(Item::Result));
        let first_operand = items.len();
        items
            .extend(op.operands(ir).map(|value| value_number(value).map_or(Item::Outer(value), Item::Inner)));
        if op.has_trait::<Commutative>(ir) {
            // Values have no order of their own, and any fixed one will do.
            items[first_operand..].sort_unstable_by_key(|item| FixedState::default().hash_one(item));
        }
        if let Some(enclosing) = op.enclosing_dependency(ir)
            && !root.contains(ir, enclosing)
        {
            items.push(Item::Enclosing(enclosing));
        }
        items.extend(op.successors(ir).map(block_number).map(Item::Successor));
        for region in op.regions(ir) {
            items.push(Item::Region);
            for block in region.blocks(ir) {
                items.push(Item::Block(block.ops(ir).count()));
                items.extend(block.arguments(ir).map(|argument| Item::Argument(argument.ty(ir))));
            }
        }
    }
}
