//! How the files of a run were read, in a space that does not grow with their number.

use crate::format::ReadAs;
use crate::record::{Format, Role};

/// Files that are read in yet other ways are only counted, and yet other fields are not listed.
const MOST_WAYS: usize = 16;
const MOST_FIELDS: usize = 100;

#[derive(Clone, Debug, Default)]
pub struct Formats {
    /// Files of text grids. They are counted apart, since that must cost next to nothing.
    pub grids: u64,
    /// In the order in which they were first met.
    pub ways: Vec<Way>,
    /// Files that were read in none of those ways.
    pub others: u64,
    /// The fields that have no role and are not kept.
    pub unused_fields: Vec<String>,
    /// The fields to keep that some file has had.
    pub kept_fields: Vec<String>,
}

/// A kind of file with the roles of its fields, and how many files have it.
#[derive(Clone, Debug)]
pub struct Way {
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
            self.add_way(read_as.kind, &read_as.roles, 1);
            add_new(&mut self.unused_fields, &read_as.unused_fields);
            add_new(&mut self.kept_fields, &read_as.kept_fields);
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.grids += other.grids;
        self.others += other.others;
        other.ways.iter().for_each(|way| self.add_way(way.kind, &way.roles, way.files));
        add_new(&mut self.unused_fields, &other.unused_fields);
        add_new(&mut self.kept_fields, &other.kept_fields);
    }

    fn add_way(&mut self, kind: &'static str, roles: &[(Role, String)], files: u64) {
        match self.ways.iter().position(|way| way.kind == kind && way.roles == roles) {
            Some(index) => self.ways[index].files += files,
            None if self.ways.len() < MOST_WAYS => {
                self.ways.push(Way { kind, roles: roles.to_vec(), files })
            }
            None => self.others += files,
        }
    }
}

fn add_new(fields: &mut Vec<String>, more: &[String]) {
    for field in more {
        if fields.len() < MOST_FIELDS && !fields.contains(field) {
            fields.push(field.clone());
        }
    }
}
