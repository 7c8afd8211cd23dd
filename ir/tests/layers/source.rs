//! Reads from a source file the paths that it names, and the functions that it defines and calls.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

/// One use of an item of the crate.
#[derive(Clone)]
pub struct Reference {
    pub file: String,
    /// The folder of the file.
    pub from: String,
    /// What follows `crate::` in the item's path.
    pub to: String,
    pub name: String,
}

#[derive(Default)]
pub struct File {
    /// From `src` on.
    pub path: String,
    pub folder: String,
    pub paths: Vec<Reference>,
    pub functions: BTreeSet<String>,
    /// The methods that the file adds to types of other folders.
    pub added_methods: BTreeSet<String>,
    /// The names of the methods that the file calls.
    pub calls: BTreeSet<String>,
}

/// All files but the root and the prelude, whose job is to name every layer.
pub fn crate_files() -> Vec<File> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut files = Vec::new();
    let mut pending = vec![root.clone()];
    while let Some(path) = pending.pop() {
        let relative = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if relative.ends_with(".rs") && relative != "lib.rs" && relative != "prelude.rs" {
            files.push(File::read(&relative, &fs::read_to_string(&path).unwrap()));
        }
    }
    files
}

impl File {
    pub fn read(path: &str, text: &str) -> Self {
        let folder = path.split(['/', '.']).next().unwrap().to_owned();
        let mut file = Self { path: path.to_owned(), folder, ..Self::default() };
        let tokens = Vec::from_iter(text.parse::<TokenStream>().unwrap());
        file.scan(&tokens, path.trim_end_matches("/mod.rs").split('/').count());
        file.find_added_methods(&tokens);
        file
    }

    pub fn reference(&self, to: &str, name: &str) -> Reference {
        Reference {
            file: self.path.clone(),
            from: self.folder.clone(),
            to: to.to_owned(),
            name: name.to_owned(),
        }
    }

    /// Reads tokens of a module that is `depth` steps of `super` from the root.
    fn scan(&mut self, tokens: &[TokenTree], depth: usize) {
        let spellings: Vec<String> = tokens.iter().map(spelling).collect();
        let words: Vec<&str> = spellings.iter().map(String::as_str).collect();
        let to_root = ["super", ":", ":"].repeat(depth);
        for (index, token) in tokens.iter().enumerate() {
            let (before, rest) = words.split_at(index);
            if let TokenTree::Group(group) = token {
                let is_module = matches!(before, [.., "mod", _]);
                self.scan(&inside(group), depth + usize::from(is_module));
            }
            match rest {
                // An exported macro expands in other crates, which can reach only the root.
                _ if before.ends_with(&["$"]) => {}
                ["crate" | "irdl_ir", ":", ":", ..] => self.add_paths(&tokens[index + 3..]),
                ["fn", name, ..] => _ = self.functions.insert(name.to_string()),
                [".", name, "(", ..] | [".", name, ":", ":", ..] => _ = self.calls.insert(name.to_string()),
                _ if rest.starts_with(&to_root) => self.add_paths(&tokens[index + to_root.len()..]),
                _ => {}
            }
        }
    }

    fn add_paths(&mut self, after_root: &[TokenTree]) {
        for path in paths(after_root) {
            // What follows a type's name, as in `Op::name`, is part of that type.
            let ty = path.iter().find(|segment| segment.starts_with(char::is_uppercase));
            let name = ty.or(path.last()).unwrap();
            self.paths.push(self.reference(&path[0], name));
        }
    }

    fn find_added_methods(&mut self, tokens: &[TokenTree]) {
        for (index, token) in tokens.iter().enumerate() {
            if spelling(token) != "impl" {
                continue;
            }
            let header: Vec<String> =
                tokens[index..].iter().map(spelling).take_while(|word| word != "{").collect();
            let Some(TokenTree::Group(body)) = tokens.get(index + header.len()) else { continue };
            let ty = header.iter().find(|word| word.starts_with(char::is_uppercase));
            let is_foreign = self.paths.iter().any(|path| Some(&path.name) == ty && path.to != self.folder);
            if is_foreign && !header.iter().any(|word| word == "for") {
                let words: Vec<String> = inside(body).iter().map(spelling).collect();
                let methods = words.windows(2).filter(|pair| pair[0] == "fn");
                self.added_methods.extend(methods.map(|pair| pair[1].clone()));
            }
        }
    }
}

/// The paths that the tokens start with. `a::{b, c::*}` has two.
fn paths(tokens: &[TokenTree]) -> Vec<Vec<String>> {
    match tokens {
        [TokenTree::Group(list), ..] => {
            inside(list).split(|token| spelling(token) == ",").flat_map(paths).collect()
        }
        [first, colon, _, rest @ ..] if spelling(colon) == ":" => {
            paths(rest).into_iter().map(|tail| [vec![spelling(first)], tail].concat()).collect()
        }
        [last, ..] => vec![vec![spelling(last)]],
        [] => Vec::new(),
    }
}

fn inside(group: &Group) -> Vec<TokenTree> {
    group.stream().into_iter().collect()
}

/// A token's text, or a group's opening bracket.
fn spelling(token: &TokenTree) -> String {
    match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => "{".into(),
        TokenTree::Group(group) if group.delimiter() == Delimiter::Parenthesis => "(".into(),
        TokenTree::Group(_) => "[".into(),
        _ => token.to_string(),
    }
}
