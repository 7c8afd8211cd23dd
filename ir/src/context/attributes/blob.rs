//! The bytes of large constants, which are shared and never copied.
//!
//! A model's weights stand in its text as hexadecimal digits, and most passes never look at them. So a large blob
//! only points into that text. It is decoded when something reads it, and printed by copying the digits. Its hash
//! is that of the bytes, taken in the same pieces, so a blob equals another whichever form each is in.
//!
//! A large blob from bytecode points into the bytes of its file in the same way, and needs no decoding.

use std::hash::{BuildHasher, Hash, Hasher};
use std::io;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// Work on a blob goes piece by piece, so that it stays in the cache.
const PIECE: usize = 32 << 10;

/// Shared bytes that are hashed once. Large ones from a text stay there, as digits, until something reads them.
#[derive(Clone)]
pub(crate) struct Blob(Arc<Contents>);

#[derive(Default)]
struct Contents {
    /// Taken when it is first needed, which for a resource is never.
    hash: OnceLock<u64>,
    bytes: OnceLock<Vec<u8>>,
    spelling: Option<Spelling>,
    /// The file and the range that hold the bytes, in place of `bytes`.
    in_file: Option<(Arc<Vec<u8>>, Range<usize>)>,
}

struct Spelling {
    text: Arc<String>,
    range: Range<usize>,
    is_uppercase: bool,
}

impl Spelling {
    fn digits(&self) -> &[u8] {
        &self.text.as_bytes()[self.range.clone()]
    }
}

fn add_to_hash(hash: u64, piece: &[u8]) -> u64 {
    foldhash::fast::FixedState::with_seed(hash).hash_one(piece)
}

/// Decodes exactly two digits for each byte. The library alone would also skip a `0x`.
fn decode(digits: &[u8], bytes: &mut [u8]) -> Option<()> {
    if digits.len() != 2 * bytes.len() {
        return None;
    }
    const_hex::decode_to_slice(digits, bytes).ok()
}

impl Blob {
    pub fn new(mut bytes: Vec<u8>) -> Self {
        bytes.shrink_to_fit();
        Self(Arc::new(Contents { bytes: bytes.into(), ..Contents::default() }))
    }

    /// A stretch of `file`. A small one is copied, so that it does not keep the whole file in memory.
    pub fn within(file: &Arc<Vec<u8>>, range: Range<usize>) -> Self {
        if range.len() <= PIECE {
            return Self::new(file[range].to_vec());
        }
        Self(Arc::new(Contents { in_file: Some((Arc::clone(file), range)), ..Contents::default() }))
    }

    fn content_hash(&self) -> u64 {
        *self.0.hash.get_or_init(|| self.bytes().chunks(PIECE).fold(0, add_to_hash))
    }

    /// The bytes that a stretch of `text` spells, if it is all pairs of hexadecimal digits.
    pub fn from_hexadecimal(text: &Arc<String>, range: Range<usize>) -> Option<Self> {
        let digits = &text.as_bytes()[range.clone()];
        let mut bytes = vec![0; PIECE.min(digits.len() / 2)];
        if digits.len() <= 2 * PIECE {
            decode(digits, &mut bytes)?;
            return Some(Self::new(bytes));
        }
        let mut hash = 0;
        let mut is_uppercase = true;
        for digits in digits.chunks(2 * PIECE) {
            let piece = &mut bytes[..digits.len() / 2];
            decode(digits, piece)?;
            hash = add_to_hash(hash, piece);
            // A maximum is vectorised, while a search that stops early is not.
            is_uppercase &= digits.iter().fold(0, |greatest, &digit| digit.max(greatest)) < b'a';
        }
        let spelling = Some(Spelling { text: Arc::clone(text), range, is_uppercase });
        Some(Self(Arc::new(Contents { hash: hash.into(), spelling, ..Contents::default() })))
    }

    pub fn len(&self) -> usize {
        self.0.spelling.as_ref().map_or_else(|| self.bytes().len(), |spelling| spelling.range.len() / 2)
    }

    pub fn is_large(&self) -> bool {
        self.len() > PIECE
    }

    pub fn bytes(&self) -> &[u8] {
        if let Some((file, range)) = &self.0.in_file {
            return &file[range.clone()];
        }
        self.0.bytes.get_or_init(|| {
            let digits = self.0.spelling.as_ref().map_or(&[][..], Spelling::digits);
            const_hex::decode(digits).expect("the digits were checked when the blob was made")
        })
    }

    /// Whether it is one element of `size` bytes, once or over and over.
    pub fn repeats(&self, size: usize) -> bool {
        if self.len() < size {
            return false;
        }
        // It repeats if it equals itself shifted by one element.
        match &self.0.spelling {
            Some(spelling) => {
                let digits = spelling.digits();
                digits[2 * size..].eq_ignore_ascii_case(&digits[..digits.len() - 2 * size])
            }
            None => self.bytes()[size..] == self.bytes()[..self.len() - size],
        }
    }

    /// The first `size` bytes.
    pub fn start(&self, size: usize) -> Self {
        let spelled = self.0.spelling.as_ref().and_then(|Spelling { text, range, .. }| {
            Self::from_hexadecimal(text, range.start..range.start + 2 * size)
        });
        spelled.unwrap_or_else(|| Self::new(self.bytes()[..size].to_vec()))
    }

    /// Writes two uppercase digits for each byte.
    pub fn write_hexadecimal(&self, output: &mut dyn io::Write) -> io::Result<()> {
        match &self.0.spelling {
            Some(spelling) if spelling.is_uppercase => output.write_all(spelling.digits()),
            Some(spelling) => spelling
                .digits()
                .chunks(4 * PIECE)
                .try_for_each(|digits| output.write_all(&digits.to_ascii_uppercase())),
            None => self
                .bytes()
                .chunks(2 * PIECE)
                .try_for_each(|piece| output.write_all(const_hex::encode_upper(piece).as_bytes())),
        }
    }
}

impl PartialEq for Blob {
    fn eq(&self, other: &Self) -> bool {
        let has_same_bytes = || match (&self.0.spelling, &other.0.spelling) {
            (Some(own), Some(other)) => own.digits().eq_ignore_ascii_case(other.digits()),
            _ => self.bytes() == other.bytes(),
        };
        Arc::ptr_eq(&self.0, &other.0) || (self.content_hash() == other.content_hash() && has_same_bytes())
    }
}

impl Eq for Blob {}

impl Hash for Blob {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.content_hash());
    }
}
