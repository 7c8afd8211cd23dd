//! Writes a dialect of ops with random fields and formats, keeping those that the macro accepts.
//!
//! `ui-tests` compiles it, and checks that what each op prints is read back the same. To try other ops, change the seed,
//! and run this test with `UPDATE_EXPECT=1`.

use fastrand::Rng;

const SEED: u64 = 1;
const OP_COUNT: usize = 60;

const OPERANDS: [&str; 6] = [
    "Operand<AnyType>",
    "Operand<I32>",
    "Option<Operand<AnyType>>",
    "Vec<Operand<AnyType>>",
    "Vec<Operand<I32>>",
    "Vec<Vec<Operand<AnyType>>>",
];
const RESULTS: [&str; 4] = ["Res<AnyType>", "Res<I32>", "Option<Res<AnyType>>", "Vec<Res<AnyType>>"];
/// No two of these open with the same token. The macro does not know how a property opens, so it could not refuse that.
const PROPERTIES: [&[&str]; 4] = [
    &["Prop<i64>", "Option<Prop<i64>>"],
    &["Prop<String>", "Option<Prop<String>>"],
    &["Prop<bool>", "Option<Prop<FlatSymbolRef>>"],
    &["Flag"],
];
const REGIONS: [&str; 3] = ["Region", "Option<Region>", "Vec<Region>"];
const SUCCESSORS: [&str; 3] = ["Successor", "Option<Successor>", "Vec<Successor>"];
const PUNCTUATION: [&str; 6] = [",", ":", "->", "=", "*", "|"];
const BRACKETS: [(&str, &str); 3] = [("(", ")"), ("[", "]"), ("<", ">")];

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn fields(rng: &mut Rng) -> Vec<&'static str> {
    let mut fields = Vec::new();
    for (kinds, most) in [(&OPERANDS[..], 3), (&RESULTS[..], 2)] {
        for _ in 0..rng.usize(..=most) {
            fields.push(pick(rng, kinds));
        }
    }
    for kinds in PROPERTIES.into_iter().chain([&REGIONS[..], &SUCCESSORS[..]]) {
        if rng.usize(..4) == 0 {
            fields.push(pick(rng, kinds));
        }
    }
    fields
}

/// The elements that spell one field, and whether they may stand in an optional part.
struct Piece {
    first: String,
    rest: String,
    is_optional: bool,
}

fn pieces(rng: &mut Rng, fields: &[&str]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for (index, field) in fields.iter().enumerate() {
        let is_optional = field.starts_with("Option") || field.starts_with("Vec") || *field == "Flag";
        let mut add = |first: &str, rest: &str| {
            pieces.push(Piece { first: first.into(), rest: rest.into(), is_optional })
        };
        let items = format!("$f{index}");
        let types = format!("type($f{index})");
        let needs_types = field.contains("AnyType");
        if field.contains("Res<") {
            if needs_types || rng.bool() {
                add(&types, "");
            }
        } else if needs_types && rng.bool() {
            add(&items, &format!(r#" ":" {types}"#));
        } else if needs_types {
            add(&items, "");
            add(&types, "");
        } else if !field.contains("Prop") || rng.usize(..4) > 0 {
            add(&items, "");
        }
    }
    rng.shuffle(&mut pieces);
    pieces
}

fn format(rng: &mut Rng, fields: &[&str]) -> String {
    let mut pieces = pieces(rng, fields);
    let mut parts = Vec::new();
    while let Some(Piece { first, rest, is_optional }) = pieces.pop() {
        let keyword = format!(r#""k{}""#, pieces.len());
        let (open, close) = pick(rng, &BRACKETS);
        let shape = rng.usize(..if is_optional { 11 } else { 4 });
        let partner = pieces.pop_if(|next| next.is_optional && shape >= 8);
        let partner =
            partner.map(|Piece { first, rest, .. }| format!(r#""other{}" {first}{rest}"#, pieces.len()));
        parts.push(match (shape, partner) {
            (0, _) => format!("{first}{rest}"),
            (1, _) => format!("{keyword} {first}{rest}"),
            (2, _) => format!(r#""{open}" {first}{rest} "{close}""#),
            (3, _) => format!(r#""{}" {first}{rest}"#, pick(rng, &PUNCTUATION)),
            (4, _) => format!("({first}^{rest})?"),
            (5, _) => format!(r#"("{open}" {first}^{rest} "{close}")?"#),
            (6, _) => format!(r#"({keyword} {first}^{rest}):("absent")?"#),
            (8, Some(partner)) => format!("({keyword} {first}^{rest} {partner})?"),
            (9, Some(partner)) => format!("({keyword} {first}^{rest}):({partner})?"),
            (_, Some(partner)) => format!("oilist({keyword} {first}{rest} | {partner})"),
            _ => format!("({keyword} {first}^{rest})?"),
        });
    }
    let dictionary = pick(rng, &["attr-dict", "attr-dict-with-keyword", "prop-dict attr-dict"]);
    parts.insert(rng.usize(..=parts.len()), dictionary.into());
    parts.join(" ")
}

/// The declaration of a random op, if the macro accepts it.
fn declaration(rng: &mut Rng, number: usize) -> Option<String> {
    let fields = fields(rng);
    let traits =
        if fields.iter().any(|field| field.contains("Successor")) { " traits(Terminator)," } else { "" };
    let options = format!(r#"name = "random.op{number}",{traits} format({})"#, format(rng, &fields));
    let fields: Vec<String> =
        fields.iter().enumerate().map(|(index, field)| format!("f{index}: {field}")).collect();
    let item = format!("struct Op{number} {{ {} }}", fields.join(", "));
    let code = crate::op::expand(options.parse().unwrap(), item.parse().unwrap());
    if code.to_string().contains("compile_error") {
        None
    } else {
        Some(format!("#[irdl_op({options})]\n{item}\n\n"))
    }
}

#[test]
fn the_random_dialect_is_up_to_date() {
    let mut rng = Rng::with_seed(SEED);
    let mut text =
        String::from("//! Generated by `irdl-macros/src/random_ops.rs`.\n\nuse irdl_ir::prelude::*;\n\n");
    for number in 0..OP_COUNT {
        text += &std::iter::repeat_with(|| declaration(&mut rng, number)).flatten().next().unwrap();
    }
    let ops: Vec<String> = (0..OP_COUNT).map(|number| format!("Op{number}")).collect();
    text +=
        &format!("#[irdl_dialect(name = \"random\", ops({}))]\npub struct RandomDialect;\n", ops.join(", "));
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../ui-tests/tests/random_formats/dialect.rs");
    expect_test::expect_file![path].assert_eq(&text);
}
