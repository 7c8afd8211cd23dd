//! Reads the header, and finds the sections.

use super::cursor::Cursor;
use crate::bytecode::format::{MAGIC, VERSION, is_bytecode, section};
use crate::text::ParseResult;

pub(super) struct Sections<'a> {
    pub version: u64,
    contents: [Option<Cursor<'a>>; section::NAMES.len()],
    end: Cursor<'a>,
}

impl<'a> Sections<'a> {
    pub fn split(file: &'a [u8]) -> ParseResult<Self> {
        let mut cursor = Cursor::new(file);
        if !is_bytecode(file) {
            return Err(cursor.error("this is not MLIR bytecode"));
        }
        cursor.take(MAGIC.len() as u64)?;
        let at_version = cursor;
        let version = cursor.number()?;
        if version > VERSION {
            let message =
                format!("the bytecode has version {version}, and the newest that can be read is {VERSION}");
            return Err(at_version
                .error(message)
                .help(format!("write it with `--emit-bytecode-version={VERSION}`")));
        }
        let _producer = cursor.terminated()?;
        let mut contents = [None; section::NAMES.len()];
        while !cursor.is_empty() {
            let start = cursor;
            let (id, section) = cursor.section()?;
            let id = start.position(id.into(), contents.len(), "kind of section")?;
            if contents[id].replace(section).is_some() {
                return Err(start.error(format!("there is a second section of {}", section::NAMES[id])));
            }
        }
        Ok(Self { version, contents, end: cursor })
    }

    pub fn optional(&self, id: u8) -> Option<Cursor<'a>> {
        self.contents[usize::from(id)]
    }

    pub fn required(&self, id: u8) -> ParseResult<Cursor<'a>> {
        let name = section::NAMES[usize::from(id)];
        self.optional(id)
            .ok_or_else(|| self.end.error(format!("the bytecode ends without its section of {name}")))
    }
}
