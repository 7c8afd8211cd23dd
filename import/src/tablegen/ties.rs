//! Turns the traits that relate the types of fields into variables.
//!
//! Fields that must have one type get one variable, whose base is the constraint of a field that is always there. Where
//! one type is a part of another, the variable for the part stands in the base of the variable for the whole, so it is
//! bound wherever that one is. A trait that cannot be said in this way stays in the list, and is noted as left to port.

use super::classes::Kind;
use super::format::{Count, Role};
use super::ops::OpField;
use super::records::Record;
use super::{Importer, cpp, simplify, traits};
use crate::rust::{Item, Ty};

/// How many calls the `transformer` of a `TypesMatchWith` may nest.
const MOST_CALLS: usize = 8;

struct Ties<'a, 'r> {
    importer: &'a mut Importer<'r>,
    fields: &'a mut [OpField],
    item: &'a mut Item,
    /// The variable that is the type of each field.
    variables: Vec<Option<String>>,
}

/// Applies the traits that can be applied, and takes them out of the list.
pub fn tie<'r>(
    importer: &mut Importer<'r>,
    traits: &mut Vec<Record<'r>>,
    fields: &mut [OpField],
    item: &mut Item,
) {
    let mut ties = Ties { importer, variables: vec![None; fields.len()], fields, item };
    let mut groups: Vec<Vec<usize>> = Vec::new();
    traits.retain(|&record| {
        let Some(mut group) = ties.equal_fields(record) else { return true };
        for overlapping in
            groups.extract_if(.., |other| other.iter().any(|field| group.contains(field))).collect::<Vec<_>>()
        {
            group.extend(overlapping);
        }
        group.sort_unstable();
        group.dedup();
        groups.push(group);
        false
    });
    for group in groups {
        ties.make_equal(&group);
    }
    traits.retain(|&record| ties.derive(record).or_else(|| ties.share_part(record)).is_none());
}

impl Ties<'_, '_> {
    /// A field that has a type: an operand, a result, or a typed attribute.
    fn position(&self, name: &str) -> Option<usize> {
        let has_type = |role: Role| role.is_value() || role == Role::Property;
        self.fields.iter().position(|field| field.slot.name == name && has_type(field.slot.role))
    }

    fn is_one_value(&self, index: usize) -> bool {
        self.fields[index].slot.role.is_value() && self.fields[index].slot.count == Count::One
    }

    /// The fields that the trait gives one type, if one of them can bind a variable.
    fn equal_fields(&self, record: Record<'_>) -> Option<Vec<usize>> {
        let of_role = |test: fn(Role) -> bool| {
            (0..self.fields.len()).filter(|&it| test(self.fields[it].slot.role)).collect()
        };
        let group: Vec<usize> = match traits::name(record) {
            "SameOperandsAndResultType" => of_role(Role::is_value),
            "SameTypeOperands" => of_role(|role| role == Role::Operand),
            _ if record.is("AllTypesMatch") => {
                record.texts("values").map(|name| self.position(name)).collect::<Option<_>>()?
            }
            _ if record.is("TypesMatchWith") && record.text("transformer").trim() == "$_self" => {
                vec![self.position(record.text("lhs"))?, self.position(record.text("rhs"))?]
            }
            _ => return None,
        };
        group.iter().any(|&index| self.is_one_value(index)).then_some(group)
    }

    /// Adds `constraint` on the type of a field.
    fn constrain(&mut self, index: usize, constraint: Ty) {
        let field = &mut self.fields[index];
        let own = field.constraint.clone();
        field.constraint = match field.slot.role {
            Role::Property if own.head == "TypeAttrOf" => {
                simplify::all_of(Kind::Attribute, vec![own, constraint.within("TypeAttrOf")])
            }
            Role::Property => Ty::all_of("AnyAttr", [own, constraint.within("TypedAttrOf")]),
            _ => Ty::all_of("AnyType", [own, constraint]),
        };
    }

    fn make_equal(&mut self, group: &[usize]) {
        let Some(&binder) = group.iter().find(|&&index| self.is_one_value(index)) else { return };
        let base = self.fields[binder].constraint.clone();
        let is_one_type = self.item.variables.infers(&base, &Default::default());
        if group.len() == 1
            || (is_one_type && group.iter().all(|&index| self.fields[index].constraint == base))
        {
            return;
        }
        let Some(variable) = self.variable_of(binder) else {
            return self
                .item
                .note("some fields must have one type, but there is no room for another variable");
        };
        for &index in group.iter().filter(|&&index| index != binder) {
            if self.fields[index].constraint == base {
                self.fields[index].constraint = Ty::named("AnyType");
            }
            self.constrain(index, variable.clone());
            self.variables[index] = Some(variable.head.clone());
        }
    }

    /// The variable for the type of a field, which takes over the field's constraint.
    fn variable_of(&mut self, index: usize) -> Option<Ty> {
        if self.variables[index].is_none() {
            let name = self.item.variables.fresh_name('T').filter(|_| self.is_one_value(index))?;
            let base = std::mem::replace(&mut self.fields[index].constraint, Ty::named(&name));
            self.item.variables.0.push((name.clone(), base));
            self.variables[index] = Some(name);
        }
        self.variables[index].as_deref().map(Ty::named)
    }

    /// A new variable for a part of `whole`, which `place` puts into a constraint on that.
    fn part_of(
        &mut self,
        whole: &Ty,
        base: &str,
        place: impl FnOnce(&mut Self, Ty) -> Option<Ty>,
    ) -> Option<Ty> {
        let position = self.item.variables.0.iter().position(|(name, _)| *name == whole.head)?;
        let name = self.item.variables.fresh_name(if base == "TypeRange" { 'R' } else { 'E' })?;
        let constraint = place(self, Ty::named(&name))?;
        let variables = &mut self.item.variables.0;
        variables[position].1 = simplify::all_of(Kind::Type, vec![variables[position].1.clone(), constraint]);
        variables.insert(0, (name.clone(), Ty::named(base)));
        Some(Ty::named(&name))
    }

    /// Applies a `TypesMatchWith`.
    fn derive(&mut self, record: Record<'_>) -> Option<()> {
        let source = self.position(record.text("lhs")).filter(|_| record.is("TypesMatchWith"))?;
        let target = self.position(record.text("rhs")).filter(|&target| target != source)?;
        let is_range = record.is("RangedTypesMatchWith");
        let target_slot = &self.fields[target].slot;
        if is_range && (target_slot.role, target_slot.count) != (Role::Operand, Count::Variadic)
            || self.fields[target].is_range
        {
            return None;
        }
        let before =
            (self.item.variables.clone(), self.fields[source].constraint.clone(), self.variables.clone());
        let code = cpp::normalize(record.text("transformer"));
        let Some(derived) = self.evaluate(&code, source, if is_range { "TypeRange" } else { "AnyType" }, 0)
        else {
            (self.item.variables, self.fields[source].constraint, self.variables) = before;
            return None;
        };
        if is_range {
            let field = &mut self.fields[target];
            let each = field.constraint.clone();
            field.constraint =
                if each.is_any() { derived } else { Ty::new("And", [derived, each.within("RangeOf")]) };
            field.is_range = true;
        } else {
            self.constrain(target, derived);
        }
        Some(())
    }

    /// The constraint that accepts just what the C++ gives, where `$_self` is the type of the field `source`.
    fn evaluate(&mut self, code: &str, source: usize, base: &str, depth: usize) -> Option<Ty> {
        let inner = |ties: &mut Self, code: &str| ties.evaluate(code, source, "AnyType", depth + 1);
        let as_booleans = |shape: Ty| Ty::new("WithElement", [shape, Ty::exact("I1")]);
        if depth > MOST_CALLS {
            return None;
        }
        if let Some([class, whole, getter]) = cpp::matches(code, "cast<@>(@).get@()") {
            let whole = inner(self, whole)?;
            if getter == "ElementType"
                && cpp::builtin_type(class).is_some()
                && class != "ComplexType"
                && base == "AnyType"
            {
                return Some(whole.within("ElementOf"));
            }
            return self
                .part_of(&whole, base, |ties, part| ties.importer.with_parameter(class, getter, part));
        }
        if base != "AnyType" {
            return None;
        }
        if code == "$_self" {
            return self.variable_of(source);
        }
        if let Some([shape]) = cpp::matches(code, "getI1SameShape(@)") {
            return inner(self, shape).map(as_booleans);
        }
        if let Some([_, shape]) =
            cpp::matches(code, "cast<@>(@).clone(IntegerType::get($_self.getContext(),1))")
        {
            return inner(self, shape).map(as_booleans);
        }
        if let Some([_, shape]) = cpp::matches(code, "cast<@>(@).cloneWith({},IntegerType::get($_ctxt,1))") {
            return inner(self, shape).map(as_booleans);
        }
        if let Some([whole]) = cpp::matches(code, "getElementTypeOrSelf(@)") {
            return Some(inner(self, whole)?.within("ElementOf"));
        }
        if let Some([_, cast]) = cpp::matches(code, "cast<@>(@)") {
            return inner(self, cast);
        }
        let [class, argument] = cpp::matches(code, "@::get(@)")?;
        let own = self.importer.declared.get(self.importer.definition_of(Kind::Type, class)?.name)?;
        let name = own
            .parameters
            .as_ref()
            .filter(|parameters| parameters.len() == 1)
            .map(|_| own.rust_name.clone())?;
        Some(Ty::parameters_of(&name, vec![inner(self, argument)?]))
    }

    /// Applies a trait by which fields have one element type, rank or number of elements.
    fn share_part(&mut self, record: Record<'_>) -> Option<()> {
        let kinds = [
            ("AllElementTypesMatch", 'E', "AnyType", "OfElement"),
            ("AllRanksMatch", 'N', "AnyCount", "Rank"),
            ("AllElementCountsMatch", 'N', "AnyCount", "ElementCount"),
        ];
        let (_, letter, base, wrapper) = kinds.into_iter().find(|kind| record.is(kind.0))?;
        let group: Vec<usize> =
            record.texts("values").map(|name| self.position(name)).collect::<Option<_>>()?;
        let can_bind = group.iter().any(|&it| self.is_one_value(it))
            && group.iter().all(|&it| !self.fields[it].is_range);
        let name = self.item.variables.fresh_name(letter).filter(|_| can_bind)?;
        self.item.variables.0.insert(0, (name.clone(), Ty::named(base)));
        group.into_iter().for_each(|index| self.constrain(index, Ty::named(&name).within(wrapper)));
        Some(())
    }
}
