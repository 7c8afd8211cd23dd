//! The header of a `.npy` file: a magic string, a version, a length, and a Python dictionary such as
//! `{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }`.
//!
//! The libraries for this format parse the dictionary as any Python literal, in time that is exponential in its
//! nesting, and refuse spellings that NumPy accepts. An array of numbers has no nesting, so this reads it in one
//! scan, and allocates nothing on the file's word.

pub const MAGIC: &[u8] = b"\x93NUMPY";

/// NumPy's own limit.
const MOST_DIMENSIONS: usize = 64;

pub struct Header<'a> {
    /// The element type as the file spells it, for messages.
    pub description: &'a str,
    /// `None` unless the elements are booleans or numbers.
    pub element: Option<Element>,
    pub is_column_major: bool,
    pub shape: Vec<i64>,
}

#[derive(Clone, Copy)]
pub struct Element {
    pub kind: Kind,
    pub bytes: usize,
    pub is_big_endian: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Bool,
    /// Signed or unsigned: the IR's integers take either.
    Integer,
    Float,
    Complex,
}

/// Each element type with its size, and the ways to spell it: by kind and size, by letter, and by name.
const ELEMENTS: [(Kind, usize, &[&str]); 10] = [
    (Kind::Bool, 1, &["b1", "?", "bool"]),
    (Kind::Integer, 1, &["i1", "u1", "b", "B", "int8", "uint8"]),
    (Kind::Integer, 2, &["i2", "u2", "h", "H", "int16", "uint16"]),
    (Kind::Integer, 4, &["i4", "u4", "i", "I", "int32", "uint32"]),
    (Kind::Integer, 8, &["i8", "u8", "q", "Q", "int64", "uint64"]),
    (Kind::Float, 2, &["f2", "e", "float16"]),
    (Kind::Float, 4, &["f4", "f", "float32"]),
    (Kind::Float, 8, &["f8", "d", "float64"]),
    (Kind::Complex, 8, &["c8", "F", "complex64"]),
    (Kind::Complex, 16, &["c16", "D", "complex128"]),
];

/// The header of a file, and the data after it; or what is wrong with it.
pub fn split(file: &[u8]) -> Result<(Header<'_>, &[u8]), String> {
    const TRUNCATED: &str = "it ends inside its header";
    if file.starts_with(b"PK") {
        return Err("it is a .npz archive; save each array with `numpy.save`".into());
    }
    let (length, rest) = match file.strip_prefix(MAGIC).ok_or("it is not a .npy file")? {
        [1, 0, a, b, rest @ ..] => (u32::from_le_bytes([*a, *b, 0, 0]), rest),
        [2 | 3, 0, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
        [] | [_] | [1..=3, 0, ..] => return Err(TRUNCATED.into()),
        [major, minor, ..] => return Err(format!("version {major}.{minor} of the format is unknown")),
    };
    let (dictionary, data) = rest.split_at_checked(length as usize).ok_or(TRUNCATED)?;
    let rest = str::from_utf8(dictionary).map_err(|_| "its header is not text")?;
    Ok((Reader { rest }.dictionary()?, data))
}

impl Element {
    fn from_description(description: &str) -> Option<Self> {
        let name = description.strip_prefix(['<', '>', '=', '|']).unwrap_or(description);
        let &(kind, bytes, _) = ELEMENTS.iter().find(|(_, _, names)| names.contains(&name))?;
        let is_big_endian = match description.as_bytes()[0] {
            b'<' => false,
            b'>' => true,
            _ => cfg!(target_endian = "big"),
        };
        Some(Self { kind, bytes, is_big_endian })
    }
}

struct Reader<'a> {
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn dictionary(mut self) -> Result<Header<'a>, String> {
        let mut description = None;
        let mut is_column_major = None;
        let mut shape = None;
        self.expect("{")?;
        while !self.eat("}") {
            let key = self.string()?;
            self.expect(":")?;
            match key {
                "descr" if self.at("[") => return Err("it holds records, not numbers".into()),
                "descr" => description = Some(self.string()?),
                "fortran_order" => is_column_major = Some(self.boolean()?),
                "shape" => shape = Some(self.shape()?),
                _ => return Err(format!("its header has the unknown key `{key:.40}`")),
            }
            if !self.at("}") {
                self.expect(",")?;
            }
        }
        let description = description.ok_or("its header has no 'descr'")?;
        Ok(Header {
            description,
            element: Element::from_description(description),
            is_column_major: is_column_major.ok_or("its header has no 'fortran_order'")?,
            shape: shape.ok_or("its header has no 'shape'")?,
        })
    }

    fn shape(&mut self) -> Result<Vec<i64>, String> {
        let mut shape = Vec::new();
        self.expect("(")?;
        while !self.eat(")") {
            if shape.len() == MOST_DIMENSIONS {
                return Err(format!("it has more than {MOST_DIMENSIONS} dimensions"));
            }
            shape.push(self.size()?);
            if !self.at(")") {
                self.expect(",")?;
            }
        }
        Ok(shape)
    }

    fn size(&mut self) -> Result<i64, String> {
        self.rest = self.rest.trim_start();
        let length = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        let (digits, rest) = self.rest.split_at(length);
        let size = digits.parse().map_err(|_| self.expected("a size"))?;
        // Python 2 wrote a long integer as `2L`.
        self.rest = rest.strip_prefix('L').unwrap_or(rest);
        Ok(size)
    }

    fn boolean(&mut self) -> Result<bool, String> {
        if self.eat("True") {
            Ok(true)
        } else if self.eat("False") {
            Ok(false)
        } else {
            Err(self.expected("`True` or `False`"))
        }
    }

    fn string(&mut self) -> Result<&'a str, String> {
        // Python 2 wrote a Unicode string as `u'...'`.
        self.eat("u");
        let quote = if self.at("\"") { "\"" } else { "'" };
        self.expect(quote)?;
        let (string, rest) = self.rest.split_once(quote).ok_or("a string in its header has no end")?;
        self.rest = rest;
        Ok(string)
    }

    fn at(&self, token: &str) -> bool {
        self.rest.trim_start().starts_with(token)
    }

    fn eat(&mut self, token: &str) -> bool {
        let is_there = self.at(token);
        if is_there {
            self.rest = &self.rest.trim_start()[token.len()..];
        }
        is_there
    }

    fn expect(&mut self, token: &str) -> Result<(), String> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    fn expected(&self, what: &str) -> String {
        let found: String = self.rest.trim().chars().take(20).collect();
        format!("expected {what} in its header, found {found:?}")
    }
}
