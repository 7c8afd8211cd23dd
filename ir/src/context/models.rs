//! Finds the model with which an op, a type or an attribute implements an interface.
//!
//! The first of these counts:
//!
//! 1. a model that was attached for its kind, the latest first;
//! 2. one that its declaration lists;
//! 3. a blanket model whose base it implements: those attached, the latest first, and then those that its interfaces imply.
//!
//! A blanket model is stored once, and never for each kind. So attaching one costs nothing, and it also holds for the
//! dialects that are added later. No search takes longer for there being more kinds of op.

use std::any::TypeId;
use std::hash::BuildHasher;
use std::sync::OnceLock;

use foldhash::HashMap;
use foldhash::fast::FixedState;

use crate::context::{Attribute, Context, Type};
use crate::definition::interface::{Found, MOST_BLANKETS, Target, Verifier};
use crate::definition::{InterfaceModel, OpDefinition, Verified};
use crate::support::interner::filled_with;

/// The models that were added from outside the declarations.
#[derive(Clone, Default)]
pub(crate) struct AttachedModels {
    for_ops: Vec<InterfaceModel>,
    /// Those by the address of the op's definition, the latest first. A run without passes never needs it.
    by_kind: OnceLock<HashMap<usize, Vec<InterfaceModel>>>,
    /// The few interfaces that occur in `for_ops`.
    op_interfaces: Vec<TypeId>,
    /// Those for types and attributes, the latest first.
    for_views: Vec<InterfaceModel>,
    /// In the order in which they are tried.
    blankets: Vec<InterfaceModel>,
    has_verifiers: bool,
    /// What searches for ops have found. A question whose slots are all taken is searched each time.
    answers: OnceLock<Box<[OnceLock<Answer>; 1024]>>,
}

/// In how many neighbouring slots an answer may be kept.
const SLOTS_PER_QUESTION: usize = 4;

#[derive(Clone)]
struct Answer {
    /// The address of the op's definition, and the interface.
    question: (usize, TypeId),
    found: Option<Found>,
}

/// Searches what `own` gives for an interface, and then the `blankets`.
#[inline]
pub(crate) fn search<'a>(
    own: impl Fn(TypeId) -> Option<&'a InterfaceModel>,
    blankets: impl Iterator<Item = &'a InterfaceModel> + Clone,
    interface: TypeId,
) -> Option<Found> {
    if let Some(model) = own(interface) {
        return Some(Found::directly(model));
    }
    if !blankets.clone().any(|blanket| blanket.interface == interface) {
        return None;
    }
    search_blankets(&own, &blankets, interface, MOST_BLANKETS)
}

fn search_blankets<'a>(
    own: &impl Fn(TypeId) -> Option<&'a InterfaceModel>,
    blankets: &(impl Iterator<Item = &'a InterfaceModel> + Clone),
    interface: TypeId,
    steps_left: usize,
) -> Option<Found> {
    if steps_left == 0 {
        return None;
    }
    blankets.clone().filter(|blanket| blanket.interface == interface).find_map(|blanket| {
        let base = blanket.base()?;
        let found = match own(base) {
            Some(model) => Found::directly(model),
            None => search_blankets(own, blankets, base, steps_left - 1)?,
        };
        Some(found.under(blanket))
    })
}

#[inline]
fn among(models: &[InterfaceModel], interface: TypeId) -> Option<&InterfaceModel> {
    models.iter().find(|model| model.interface == interface)
}

fn declared_for_type(ty: Type, cx: &Context) -> &'static [InterfaceModel] {
    ty.definition(cx).map_or(&[], |definition| definition.interfaces)
}

fn declared_for_attribute(attribute: Attribute, cx: &Context) -> &'static [InterfaceModel] {
    attribute.definition(cx).map_or(&[], |definition| definition.interfaces)
}

impl AttachedModels {
    fn add(&mut self, model: InterfaceModel) {
        self.answers.take();
        self.has_verifiers |= model.verify.is_some();
        match model.target {
            Target::Ops(_) => {
                if !self.op_interfaces.contains(&model.interface) {
                    self.op_interfaces.push(model.interface);
                }
                self.for_ops.push(model);
                self.by_kind.take();
            }
            Target::Types(_) | Target::Attributes(_) => self.for_views.insert(0, model),
            Target::Implementors(_) => self.blankets.insert(0, model),
        }
        for &implied in model.implied {
            let is_same = |known: &InterfaceModel| {
                known.interface == implied.interface && known.base() == implied.base()
            };
            if !self.blankets.iter().any(is_same) {
                self.has_verifiers |= implied.verify.is_some();
                self.blankets.push(implied);
            }
        }
    }

    /// The blanket models that may apply to what has the `declared` ones.
    #[inline]
    pub fn blankets(
        &self,
        declared: &'static [InterfaceModel],
    ) -> impl Iterator<Item = &InterfaceModel> + Clone {
        self.blankets.iter().chain(declared.iter().flat_map(|model| model.implied))
    }

    /// The model that names this kind of op.
    #[inline]
    pub fn own_of_op(&self, definition: &'static OpDefinition, interface: TypeId) -> Option<&InterfaceModel> {
        if self.op_interfaces.contains(&interface)
            && let Some(model) = among(self.attached_to(definition), interface)
        {
            return Some(model);
        }
        among(definition.interfaces, interface)
    }

    #[inline]
    pub fn of_op(&self, definition: &'static OpDefinition, interface: TypeId) -> Option<Found> {
        let question = (std::ptr::from_ref(definition).addr(), interface);
        let answers = self.answers.get_or_init(|| filled_with(OnceLock::new));
        let first = FixedState::default().hash_one(question) as usize % answers.len();
        match answers[first].get() {
            Some(answer) if answer.question == question => answer.found,
            _ => self.search_for_op(definition, interface, &answers[first..]),
        }
    }

    #[inline(never)]
    fn search_for_op(
        &self,
        definition: &'static OpDefinition,
        interface: TypeId,
        slots: &[OnceLock<Answer>],
    ) -> Option<Found> {
        let question = (std::ptr::from_ref(definition).addr(), interface);
        let own = |wanted| self.own_of_op(definition, wanted);
        let find = || search(own, self.blankets(definition.interfaces), interface);
        for slot in slots.iter().take(SLOTS_PER_QUESTION) {
            let answer = slot.get_or_init(|| Answer { question, found: find() });
            if answer.question == question {
                return answer.found;
            }
        }
        find()
    }

    #[inline]
    pub fn of_type(&self, ty: Type, cx: &Context, interface: TypeId) -> Option<Found> {
        let fits = |target| matches!(target, Target::Types(admits) if admits(ty, cx));
        self.of_view(declared_for_type(ty, cx), fits, interface)
    }

    #[inline]
    pub fn of_attribute(&self, attribute: Attribute, cx: &Context, interface: TypeId) -> Option<Found> {
        let fits = |target| matches!(target, Target::Attributes(admits) if admits(attribute, cx));
        self.of_view(declared_for_attribute(attribute, cx), fits, interface)
    }

    #[inline]
    fn of_view(
        &self,
        declared: &'static [InterfaceModel],
        fits: impl Fn(Target) -> bool,
        interface: TypeId,
    ) -> Option<Found> {
        if declared.is_empty() && self.for_views.is_empty() {
            return None;
        }
        let own = |wanted| {
            let attached =
                self.for_views.iter().find(|model| model.interface == wanted && fits(model.target));
            attached.or_else(|| among(declared, wanted))
        };
        search(own, self.blankets(declared), interface)
    }

    /// The attached models whose checks may concern a kind of op.
    #[inline]
    pub fn to_verify(&self, definition: &'static OpDefinition) -> [&[InterfaceModel]; 2] {
        if self.has_verifiers { [self.attached_to(definition), &self.blankets] } else { [&[], &[]] }
    }

    fn view_verifiers(&self, declared: &'static [InterfaceModel]) -> impl Iterator<Item = Verifier> {
        self.for_views.iter().chain(declared).chain(self.blankets(declared)).filter_map(|model| model.verify)
    }

    /// Runs the checks of the interfaces that a type implements.
    pub fn verify_type(&self, ty: Type, cx: &Context) -> Verified {
        for verifier in self.view_verifiers(declared_for_type(ty, cx)) {
            if let Verifier::Type(verify) = verifier {
                verify(ty, cx)?;
            }
        }
        Ok(())
    }

    /// Runs the checks of the interfaces that an attribute implements.
    pub fn verify_attribute(&self, attribute: Attribute, cx: &Context) -> Verified {
        for verifier in self.view_verifiers(declared_for_attribute(attribute, cx)) {
            if let Verifier::Attribute(verify) = verifier {
                verify(attribute, cx)?;
            }
        }
        Ok(())
    }

    fn attached_to(&self, definition: &'static OpDefinition) -> &[InterfaceModel] {
        let by_kind = self.by_kind.get_or_init(|| {
            let mut by_kind = HashMap::<usize, Vec<_>>::default();
            for &model in self.for_ops.iter().rev() {
                for definition in model.definitions() {
                    by_kind.entry(std::ptr::from_ref(definition).addr()).or_default().push(model);
                }
            }
            by_kind
        });
        by_kind.get(&std::ptr::from_ref(definition).addr()).map_or(&[], Vec::as_slice)
    }
}

impl Context {
    /// Gives an op, a type or an attribute an implementation of an interface, in place of any that it has:
    /// `cx.attach(<MyOp as MyInterface<MyMarker>>::MODEL)`.
    ///
    /// An implementation for a handle such as `AnyCallLike` holds for all that implement that interface and have no
    /// implementation of their own.
    pub fn attach(&mut self, model: InterfaceModel) -> &mut Self {
        self.registry.models.add(model);
        self
    }

    /// The interfaces of a kind of op: those attached, those that its declaration lists, and those that follow from these.
    pub fn interfaces(&self, definition: &'static OpDefinition) -> impl Iterator<Item = &InterfaceModel> {
        let models = &self.registry.models;
        let applies = move |blanket: &&InterfaceModel| {
            models.of_op(definition, blanket.interface).is_some_and(|found| found.is(blanket))
        };
        let following = models.blankets(definition.interfaces).filter(applies);
        models.attached_to(definition).iter().chain(definition.interfaces).chain(following)
    }
}
