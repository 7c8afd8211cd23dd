//! From ODS's predicates to constraints.
//!
//! A predicate is a tree of "and", "or", "not" and substitutions, with C++ at its leaves. A leaf that is not understood
//! is taken to accept everything. That only widens an "and" or an "or". It would narrow a "not", so a "not" with such a
//! leaf in it accepts everything too.

use super::classes::Kind;
use super::records::Record;
use super::{Importer, cpp, simplify};
use crate::rust::{Helper, Ty, docs};

/// A named constraint that is longer than this gets an alias.
const LONGEST_INLINE: usize = 40;

/// How many operators one leaf may have.
const MOST_OPERATORS: usize = 64;

impl<'a> Importer<'a> {
    pub(super) fn predicate(&mut self, kind: Kind, predicate: Record<'a>) -> Ty {
        let Some(&named) = self.named_predicates.get(predicate.name).filter(|_| kind == Kind::Type) else {
            return self.combined(kind, predicate);
        };
        if let Some((ty, unknown)) = self.aliases.get(predicate.name) {
            self.unknown.extend_from_slice(unknown);
            return ty.clone();
        }
        let start = self.unknown.len();
        let mut ty = self.combined(kind, predicate);
        if ty.to_string().len() > LONGEST_INLINE {
            let name = self.module.names.item(named.name);
            let summary = Some(named.text("summary"))
                .filter(|summary| !summary.trim().is_empty() && summary.len() < 200);
            let docs = docs::join(summary.unwrap_or(&format!("`{}`", named.name)), "");
            self.module.helpers.insert(name.clone(), Helper::Alias { docs, ty });
            ty = Ty::named(&name);
        }
        self.aliases.insert(predicate.name, (ty.clone(), self.unknown[start..].to_vec()));
        ty
    }

    pub(super) fn not_understood(&mut self, kind: Kind, code: &str) -> Ty {
        self.unknown.push(docs::one_line(code).replace("::mlir::", "").replace("::llvm::", ""));
        Ty::named(kind.any())
    }

    fn children(&mut self, kind: Kind, predicate: Record<'a>) -> Vec<Ty> {
        predicate.records("children").map(|child| self.predicate(kind, child)).collect()
    }

    fn negated(&mut self, kind: Kind, map: impl FnOnce(&mut Self) -> Ty) -> Ty {
        let before = self.unknown.len();
        let inner = map(self);
        if self.unknown.len() > before { Ty::named(kind.any()) } else { inner.within("Not") }
    }

    fn combined(&mut self, kind: Kind, predicate: Record<'a>) -> Ty {
        let inner = |importer: &mut Self, kind| simplify::all_of(kind, importer.children(kind, predicate));
        match predicate.record("kind").map_or("", |combiner| combiner.name) {
            "PredCombinerAnd" => inner(self, kind),
            "PredCombinerOr" => simplify::any_of(kind, self.children(kind, predicate)),
            "PredCombinerNot" => self.negated(kind, |importer| inner(importer, kind)),
            "PredCombinerConcat" => {
                let around =
                    cpp::normalize(&format!("{}_{}", predicate.text("prefix"), predicate.text("suffix")));
                if let Some([part]) = cpp::matches(&around, "[](TypeelementType){return_;}(@)") {
                    self.part(kind, part, predicate)
                } else if around.starts_with("all_of(cast<ArrayAttr>($_self),") && kind == Kind::Attribute {
                    inner(self, kind).within("Vec")
                } else {
                    self.not_understood(kind, &code_of(predicate))
                }
            }
            "PredCombinerSubstLeaves" if predicate.text("pattern") == "$_self" => {
                match &*cpp::normalize(predicate.text("replacement")) {
                    // These name the argument of the lambda around them.
                    "elementType" | "attr" | "$_self" => inner(self, kind),
                    part => self.part(kind, part, predicate),
                }
            }
            _ if predicate.is("CPred") => self.leaf(kind, predicate.text("predExpr"), 0),
            _ => self.not_understood(kind, &code_of(predicate)),
        }
    }

    /// The constraint under which the type that the expression `part` gives satisfies the predicate's children.
    fn part(&mut self, kind: Kind, part: &str, predicate: Record<'a>) -> Ty {
        let before = self.unknown.len();
        let inner = simplify::all_of(Kind::Type, self.children(Kind::Type, predicate));
        let mapped = match (kind, cpp::matches(part, "cast<@>($_self).get@()")) {
            (Kind::Attribute, Some(["TypeAttr", "Value"])) => Some(inner.within("TypeAttrOf")),
            (Kind::Attribute, _) => None,
            (_, Some(["ComplexType", "ElementType"])) => Some(inner.within("ComplexOf")),
            (_, Some([class, "ElementType"])) if cpp::builtin_type(class).is_some() => {
                Some(inner.within("ShapedOf"))
            }
            (_, Some([class, getter])) => self.with_parameter(class, getter, inner),
            (_, None) => (part == "getElementTypeOrSelf($_self)").then(|| inner.within("OfElement")),
        };
        mapped.unwrap_or_else(|| {
            self.unknown.truncate(before);
            self.not_understood(kind, &code_of(predicate))
        })
    }

    fn leaf(&mut self, kind: Kind, written: &str, depth: usize) -> Ty {
        let code = cpp::normalize(written);
        if depth < MOST_OPERATORS {
            if let Some(sides) = cpp::matches::<2>(&code, "@||@") {
                return simplify::any_of(kind, sides.map(|side| self.leaf(kind, side, depth + 1)).into());
            }
            if let Some(sides) = cpp::matches::<2>(&code, "@&&@") {
                return simplify::all_of(kind, sides.map(|side| self.leaf(kind, side, depth + 1)).into());
            }
        }
        let mapped = match cpp::matches(&code, "isa<@>($_self)") {
            _ if code == "true" => Some(Ty::named(kind.any())),
            Some([classes]) => {
                let classes: Option<_> = classes.split(',').map(|class| self.class(kind, class)).collect();
                classes.map(|classes| simplify::any_of(kind, classes))
            }
            None if kind == Kind::Type => self.type_leaf(&code),
            None => self.attribute_leaf(&code),
        };
        mapped.unwrap_or_else(|| self.not_understood(kind, written))
    }

    fn type_leaf(&mut self, code: &str) -> Option<Ty> {
        if let Some([method, width]) = cpp::matches(code, "$_self.is@(@)") {
            return self.scalar_test(method, width);
        }
        let [_, call] = cpp::matches(code, "cast<@>($_self).@")?;
        if let Some(count) = call.strip_prefix("getRank()") {
            return Some(comparison(count)?.within("Rank"));
        }
        if let Some(count) = call.strip_prefix("getNumElements()") {
            return Some(comparison(count)?.within("ElementCount"));
        }
        if let Some([sizes]) = cpp::matches(call, "getShape()==ArrayRef<int64_t>({@})") {
            let sizes: Vec<usize> = sizes.split(',').map(|size| size.parse().ok()).collect::<Option<_>>()?;
            let rank = Ty::number(sizes.len()).within("Rank");
            let dimension = |(position, size)| Ty::new("DimensionSize", [position, size].map(Ty::number));
            return Some(Ty::all_of(
                "AnyType",
                [rank].into_iter().chain(sizes.into_iter().enumerate().map(dimension)),
            ));
        }
        Some(match call {
            "hasRank()" => Ty::named("AnyCount").within("Rank"),
            "hasStaticShape()" => Ty::named("StaticShape"),
            "isScalable()" => Ty::named("ScalableVector"),
            "isStrided()" => Ty::named("StridedMemRef"),
            _ => return None,
        })
    }

    /// The constraint for a call such as `isSignlessInteger(8)` or `isF32()`.
    fn scalar_test(&mut self, method: &str, width: &str) -> Option<Ty> {
        if let Some(text) = cpp::lone_type(&format!("{method}Type")) {
            return Some(self.module.exact_type(&text));
        }
        let classes: &[&str] = match method {
            "Integer" => &["AnyInteger"],
            "Float" => &["AnyFloat"],
            "SignlessInteger" | "SignedInteger" | "UnsignedInteger" => &[method],
            "SignlessIntOrIndex" => &["SignlessInteger", "Index"],
            "SignlessIntOrFloat" => &["SignlessInteger", "AnyFloat"],
            "SignlessIntOrIndexOrFloat" => &["SignlessInteger", "Index", "AnyFloat"],
            "IntOrIndex" => &["AnyInteger", "Index"],
            "IntOrFloat" => &["AnyInteger", "AnyFloat"],
            "IntOrIndexOrFloat" => &["AnyInteger", "Index", "AnyFloat"],
            _ => return None,
        };
        let class = Ty::any_of("AnyType", classes.iter().map(|class| Ty::named(class)).collect());
        if width.is_empty() {
            return Some(class);
        }
        let width: usize = width.parse().ok()?;
        if method == "SignlessInteger" && [1, 8, 16, 32, 64].contains(&width) {
            return Some(self.module.exact_type(&format!("i{width}")));
        }
        Some(Ty::new("And", [class, Ty::number(width).within("Width")]))
    }

    fn attribute_leaf(&mut self, code: &str) -> Option<Ty> {
        if let Some([class]) = cpp::matches(code, "isa<@>(cast<TypeAttr>($_self).getValue())") {
            return Some(self.class(Kind::Type, class)?.within("TypeAttrOf"));
        }
        if let Some([class, _]) = cpp::matches(code, "isa<@>(cast<@>($_self).getType())") {
            return Some(self.class(Kind::Type, class)?.within("TypedAttrOf"));
        }
        if let Some([numbers]) = cpp::matches(code, "is_contained({@},cast<IntegerAttr>($_self).getInt())") {
            let numbers: Option<_> =
                numbers.split(',').map(|number| comparison(&format!("=={number}"))).collect();
            return Some(Ty::any_of("AnyCount", numbers?).within(simplify::VALUE));
        }
        if code == "!cast<IntegerAttr>($_self).getValue().isNegative()" {
            return Some(comparison(">=0")?.within(simplify::VALUE));
        }
        let [_, call] = cpp::matches(code, "cast<@>($_self).@").filter(|[class, _]| !class.contains('('))?;
        if let Some(test) = call.strip_prefix("getType().getElementType().") {
            return Some(self.type_leaf(&format!("$_self.{test}"))?.within("ShapedOf").within("TypedAttrOf"));
        }
        if let Some(test) = call.strip_prefix("getType().") {
            return Some(self.type_leaf(&format!("$_self.{test}"))?.within("TypedAttrOf"));
        }
        if let Some(count) = call.strip_prefix("size()") {
            return Some(comparison(count)?.within(simplify::LENGTH));
        }
        let bound =
            if call == "getValue().isStrictlyPositive()" { ">0" } else { call.strip_prefix("getInt()")? };
        Some(comparison(bound)?.within(simplify::VALUE))
    }
}

/// The constraint on a count for the end of a comparison, such as `>=2`.
fn comparison(code: &str) -> Option<Ty> {
    let digits = code.trim_start_matches(['<', '>', '=']);
    let number: usize = digits.parse::<u32>().ok()? as usize;
    Some(match &code[..code.len() - digits.len()] {
        "==" => Ty::number(number),
        ">=" => Ty::number(number).within("AtLeast"),
        ">" => Ty::number(number + 1).within("AtLeast"),
        "<=" => Ty::number(number).within("AtMost"),
        "<" => Ty::number(number.checked_sub(1)?).within("AtMost"),
        _ => return None,
    })
}

/// The C++ of a whole predicate, to be quoted.
pub fn code_of(predicate: Record<'_>) -> String {
    let children: Vec<_> = predicate.records("children").map(code_of).collect();
    match predicate.record("kind").map_or("", |combiner| combiner.name) {
        "PredCombinerAnd" => children.join(" && "),
        "PredCombinerOr" => format!("({})", children.join(" || ")),
        "PredCombinerNot" => format!("!({})", children.concat()),
        "PredCombinerConcat" => {
            [predicate.text("prefix"), &children.concat(), predicate.text("suffix")].concat()
        }
        "PredCombinerSubstLeaves" => {
            format!(
                "({} where {} is {})",
                children.concat(),
                predicate.text("pattern"),
                predicate.text("replacement")
            )
        }
        _ => predicate.text("predExpr").into(),
    }
}
