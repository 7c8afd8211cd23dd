//! From the records of types, attributes and properties to constraints and defaults.

use super::classes::Kind;
use super::predicates::code_of;
use super::records::Record;
use super::{Importer, cpp, simplify};
use crate::rust::Ty;

impl<'a> Importer<'a> {
    pub(super) fn type_constraint(&mut self, constraint: Record<'a>) -> Ty {
        let is_wrapper = constraint.is("Optional") || constraint.is("Variadic");
        if let Some(inner) = constraint.record("baseType").filter(|_| is_wrapper) {
            return self.type_constraint(inner);
        }
        if let Some(built) = self.built_type(constraint.text("builderCall")) {
            return built;
        }
        match constraint.record("predicate") {
            Some(predicate) => self.predicate(Kind::Type, predicate),
            None => Ty::named("AnyType"),
        }
    }

    pub(super) fn attribute_constraint(&mut self, constraint: Record<'a>) -> Ty {
        let root = constraint.chain("baseAttr").last().unwrap_or(constraint);
        let predicate = constraint.record("predicate");
        let is_confined = predicate.map(|it| it.name) != root.record("predicate").map(|it| it.name);
        let by_class = if root.is("AttrDef") {
            Some(self.defined_by(root))
        } else if root.is("EnumInfo") {
            self.integer_enum(root)
        } else if root.name == "SymbolNameAttr" {
            Some(Ty::named("SymbolName"))
        } else {
            root.record("elementAttr")
                .filter(|_| !is_confined)
                .map(|item| self.attribute_constraint(item).within("Vec"))
        };
        let Some(predicate) = predicate else { return by_class.unwrap_or(Ty::named("AnyAttr")) };
        let ty = by_class.clone().unwrap_or_else(|| self.predicate(Kind::Attribute, predicate));
        let finished = simplify::without_loose_bounds(ty.clone());
        if finished != ty || (by_class.is_some() && is_confined) {
            self.not_understood(Kind::Attribute, &code_of(predicate));
        }
        finished
    }

    /// The constraint on the attribute that stands for a C++ property in the generic form.
    pub(super) fn property_constraint(&mut self, property: Record<'a>) -> Ty {
        let root = property.chain("baseProperty").last().unwrap_or(property);
        let stored = cpp::normalize(root.text("storageType"));
        let optional = cpp::matches(&stored, "optional<@>").filter(|_| root.is("OptionalProp"));
        let [storage] = optional.unwrap_or([&stored]);
        let signless = |ty: &str| cpp::scalar(ty.trim_start_matches('u')).or(cpp::scalar(ty)).map(Ty::named);
        let ty = if root.is("_cls_UnitProp") || root.name == "UnitProp" {
            Some(Ty::named("UnitOrFalse"))
        } else if let Some(info) = root.record("enum").filter(|_| root.is("EnumProp")) {
            self.integer_enum(info)
        } else if let Some([item]) =
            cpp::matches(storage, "SmallVector<@>").filter(|_| root.is("IntArrayProp"))
        {
            signless(item).filter(|item| item.head.starts_with('i')).map(|item| item.within("DenseArray"))
        } else {
            signless(storage)
        };
        if let Some(predicate) = property.record("predicate").map(code_of)
            && !["", "true"].contains(&&*cpp::normalize(&predicate))
            && !root.is("EnumProp")
        {
            self.not_understood(Kind::Attribute, &predicate);
        }
        let ty = ty.unwrap_or_else(|| self.not_understood(Kind::Attribute, root.text("storageType")));
        if optional.is_some() { ty.within("ZeroOrOne") } else { ty }
    }

    /// The Rust for the C++ of a default value.
    pub(super) fn default_value(&self, constraint: &Ty, written: &str) -> Option<String> {
        let code = cpp::normalize(written);
        // `BoolAttr::get($_ctxt, true)` and its like give the attribute of a plain value.
        if let Some([_, value]) = cpp::matches(&code, "@Attr::get($_ctxt,@)") {
            return self.default_value(constraint, value);
        }
        let mut base = constraint;
        while ["Bounded", "Positive", "NonNegative", "WithLength"].contains(&&*base.head) {
            base = &base.arguments[0];
        }
        let is_empty = code == "{}" || code.ends_with(">()") || code.ends_with(">{}");
        match &*base.head {
            "bool" => match &*code {
                "true" | "1" => Some("true".into()),
                "false" | "0" => Some("false".into()),
                _ => None,
            },
            "ZeroOrOne" => (code == "nullopt").then(|| "None".into()),
            "String" => {
                let text = written.trim().strip_prefix('"')?.strip_suffix('"')?;
                (!text.contains(['\\', '"'])).then(|| format!("{text:?}"))
            }
            "f32" | "f64" => {
                let number =
                    code.trim_end_matches('f').parse::<f64>().ok().filter(|it| it.abs() < f32::MAX.into())?;
                Some(format!("{number:?}_{}", base.head))
            }
            "i8" | "i16" | "i32" | "i64" | "u8" | "u16" | "u32" | "u64" | "IndexValue" => {
                let number = cpp::integer(&code)?;
                let ty = if base.head == "IndexValue" { "i64" } else { &base.head };
                let bits = ty[1..].parse::<u32>().ok()? - u32::from(ty.starts_with('i'));
                let least = if ty.starts_with('i') { -(1_i128 << bits) } else { 0 };
                let suffix = if base == constraint && ["i64", "i32"].contains(&&*base.head) {
                    String::new()
                } else {
                    format!("_{ty}")
                };
                (least..1 << bits).contains(&number.into()).then(|| format!("{number}{suffix}"))
            }
            "ArrayAttr" if is_empty => Some("|cx| ArrayAttr::new(cx, &[])".into()),
            "Vec" | "DenseArray" if is_empty && base == constraint => {
                Some(format!("<ValueOf<{}>>::new()", base.with_counts()))
            }
            _ => self.enum_value(&base.head, cpp::last_segment(&code)),
        }
    }
}
