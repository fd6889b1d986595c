//! What an audit is to do.

use super::key::Key;
use crate::format::{Need, Options};
use crate::input::MapPolicy;
use crate::input::walk::Selection;
use crate::record::Criteria;

pub struct Config {
    pub selection: Selection,
    pub options: Options,
    pub criteria: Criteria,
    pub key: Option<Key>,
    pub threads: usize,
    pub map_policy: MapPolicy,
}

impl Config {
    pub fn need(&self) -> Need {
        if self.criteria.legal { Need::Cells } else { Need::Scan }
    }
}
