//! Counts the formats in which the files of a run were read, for the summary. Its memory does not grow with the number
//! of files.

use crate::format::ReadAs;
use crate::record::{Format, Role};

/// Only this many distinct [`ReadMethod`]s are listed. Files that are read in any further way are just counted.
const MAX_METHODS: usize = 16;

/// Only this many names are kept in each list of fields.
const MAX_FIELDS: usize = 100;

#[derive(Clone, Debug, Default)]
pub struct Formats {
    /// How many files were text grids. They have a plain counter because this common case must be fast.
    pub grids: u64,
    /// The ways in which the other files were read, in the order of first appearance.
    pub methods: Vec<ReadMethod>,
    /// How many files were read in a way that `methods` had no room for.
    pub others: u64,
    /// How many files have moves that do not show whether columns count from 0 or 1.
    pub open_numberings: u64,
    /// The fields that have no role and are not kept.
    pub unused_fields: Vec<String>,
    /// The fields that the user asked to keep and that some file had.
    pub kept_fields: Vec<String>,
}

/// One way to read a file: its kind and the roles of its fields, with the number of files that were read so.
#[derive(Clone, Debug)]
pub struct ReadMethod {
    pub kind: &'static str,
    pub roles: Vec<(Role, String)>,
    pub files: u64,
}

impl Formats {
    #[inline]
    pub fn count(&mut self, read_as: &ReadAs) {
        if read_as.format == Format::Grid {
            self.grids += 1;
        } else {
            self.add_method(read_as.kind, &read_as.roles, 1);
            self.open_numberings += u64::from(read_as.is_numbering_open);
            add_new(&mut self.unused_fields, &read_as.unused_fields);
            add_new(&mut self.kept_fields, &read_as.kept_fields);
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.grids += other.grids;
        self.others += other.others;
        self.open_numberings += other.open_numberings;
        other
            .methods
            .iter()
            .for_each(|method| self.add_method(method.kind, &method.roles, method.files));
        add_new(&mut self.unused_fields, &other.unused_fields);
        add_new(&mut self.kept_fields, &other.kept_fields);
    }

    fn add_method(&mut self, kind: &'static str, roles: &[(Role, String)], files: u64) {
        match self.methods.iter().position(|method| method.kind == kind && method.roles == roles) {
            Some(index) => self.methods[index].files += files,
            None if self.methods.len() < MAX_METHODS => {
                self.methods.push(ReadMethod { kind, roles: roles.to_vec(), files })
            }
            None => self.others += files,
        }
    }
}

/// Appends the names in `more` that `fields` lacks, up to [`MAX_FIELDS`].
fn add_new(fields: &mut Vec<String>, more: &[String]) {
    for field in more {
        if fields.len() < MAX_FIELDS && !fields.contains(field) {
            fields.push(field.clone());
        }
    }
}
