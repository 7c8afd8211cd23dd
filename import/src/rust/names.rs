//! Rust names for what the input names in any way it likes.

use std::collections::HashSet;

use heck::{ToSnakeCase, ToUpperCamelCase};

/// The names that the written module takes from the preludes, which an item of its own must not hide.
const IMPORTED: &str = "
    AffineMap AffineScope AllocationScope And AnyAttr AnyCount AnyFloat AnyInteger AnyMemRef AnyRankedMemRef
    AnyRankedTensor AnyShaped AnyTensor AnyType AnyVector Arguments ArrayAttr AtLeast AtMost AtMostOneBlock AttrCalled
    AttrSpelled Attribute BF16 Bounded Box Clone Commutative ComplexOf ComplexType Context Copy Count Debug Default
    DenseArray DenseArrayAttr DenseElementsAttr DictionaryAttr DimensionSize Effect EffectKind ElementCount ElementOf
    ElementsAttr Elementwise EndsWith Err F16 F32 F64 Fields Flag FlatSymbolRef FloatAttr FloatType FunctionType
    GraphRegions HasParent I1 I16 I32 I64 I8 ImplicitTerminator Index IndexValue IntegerAttr IntegerSet IntegerType Ir
    IsolatedFromAbove Like List LocationAttr MemRefType MemoryEffects NoArguments NoEffects NoTerminator NonNegative None
    Not NotEmpty OfElement Ok OneElementType OneOperandElementType OneOperandShape OneOperandType OneRank OneShape
    OneType Op Operand Operands Option Or Positive Prefixed Prop Pure RangeOf Rank RankedMemRefOf RankedTensorOf
    RankedTensorType RecursiveEffects Region Res Result ScalableVector Self ShapedOf SignedInteger SignlessInteger
    SingleBlock Some Spelling StaticShape StridedLayoutAttr StridedMemRef String StringAttr Successor Symbol SymbolName
    SymbolRefAttr SymbolTable TensorOf Terminator TupleType Type TypeAttr TypeAttrOf TypeCalled TypeRange TypeSpelled
    TypedAttr TypedAttrOf UnitAttr UnitOrFalse UnrankedMemRefType UnrankedTensorType UnsignedInteger Value ValueOf Vec VectorOf
    VectorType Verbatim Width WithElement WithLength ZeroOrOne";

/// Rust's keywords, and the names that the macros give a meaning.
const NO_FIELD: &str = "
    abstract as async await become box break const continue crate do dyn else enum extern false final fn for gen if impl
    in let loop macro match mod move mut override priv pub ref return self static struct super trait true try typeof
    unsafe unsized use virtual where while yield
    build build_as builder canonicalize fold infer_result_types name_arguments name_results parse print spec verify
    verify_regions";

fn words(name: &str) -> String {
    name.chars().map(|it| if it.is_ascii_alphanumeric() { it } else { '_' }).collect()
}

fn starts_with_letter(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic())
}

/// `name`, or that with the first number that makes it free.
fn unused(name: &str, is_free: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{name}{number}"));
    [name.to_owned()]
        .into_iter()
        .chain(numbered)
        .find(|name| is_free(name))
        .expect("there are numbers enough")
}

/// The names of the items of a module, or of the variants of an enum.
#[derive(Debug)]
pub struct Names {
    prefix: String,
    taken: HashSet<String>,
}

impl Names {
    /// The names of a module. One that cannot stand by itself gets the dialect's name before it.
    pub fn new(dialect: &str) -> Self {
        let prefix = Some(words(dialect).to_upper_camel_case()).filter(|prefix| starts_with_letter(prefix));
        Self {
            prefix: prefix.unwrap_or("Own".into()),
            taken: IMPORTED.split_whitespace().map(String::from).collect(),
        }
    }

    pub fn of_cases() -> Self {
        Self { prefix: "Case".into(), taken: ["Self".to_owned()].into() }
    }

    /// A name in upper camel case that is not taken, also with the suffixes that the macros add.
    pub fn item(&mut self, name: &str) -> String {
        let derived = |name: &str| ["", "Of", "Builder"].map(|suffix| format!("{name}{suffix}"));
        let is_free = |name: &str| derived(name).iter().all(|name| !self.taken.contains(name));
        // A second round settles names such as `a_b`, so that the macros derive other names from it as we do.
        let settled = words(name).to_upper_camel_case().to_snake_case().to_upper_camel_case();
        let is_fit = name.starts_with(|it: char| it.is_ascii_uppercase())
            && name.contains(|it: char| it.is_ascii_lowercase())
            && name.chars().all(|it| it.is_ascii_alphanumeric());
        let mut name = if is_fit { name.to_owned() } else { settled };
        let is_like_a_variable =
            self.prefix != "Case" && name.trim_end_matches(|it: char| it.is_ascii_digit()).len() < 2;
        if !starts_with_letter(&name) || is_like_a_variable || !is_free(&name) {
            name = format!("{}{name}", self.prefix);
        }
        let name = unused(&name, is_free);
        self.taken.extend(derived(&name));
        name
    }
}

/// The names of the fields of one struct.
#[derive(Default)]
pub struct FieldNames(HashSet<String>);

impl FieldNames {
    /// A name in snake case that is no keyword, and is not taken. `noun` says what the field is.
    pub fn field(&mut self, name: &str, noun: &str) -> String {
        let name = match words(name).to_snake_case() {
            name if name.is_empty() => noun.to_owned(),
            name if name == "type" => "ty".to_owned(),
            name if !starts_with_letter(&name) => format!("{noun}_{name}"),
            name if NO_FIELD.split_whitespace().any(|word| word == name) => format!("{name}_{noun}"),
            name => name,
        };
        let name = unused(&name, |name| !self.0.contains(name));
        self.0.insert(name.clone());
        name
    }
}
