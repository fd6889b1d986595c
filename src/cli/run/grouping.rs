//! `--totals`: what its value groups the rows by.

use std::collections::BTreeSet;

use anyhow::ensure;

use crate::audit::{Config, Grouping};
use crate::input::escape;
use crate::input::walk::subfolders;

/// The grouping that `name` stands for. Folders are listed now, so that an empty one also gets a row. A field of the
/// records is added to those that `config` keeps.
pub fn grouping(name: &str, config: &mut Config) -> anyhow::Result<Grouping> {
    match name {
        "player" => {
            ensure!(config.options.games, "--totals player needs --games");
            Ok(Grouping::Player)
        }
        _ if config.from_path.as_ref().is_some_and(|pattern| pattern.has(name)) => {
            Ok(Grouping::Path(name.to_owned()))
        }
        "folder" => {
            let mut folders = BTreeSet::new();
            for root in &config.selection.paths {
                let found = subfolders(root, &config.selection)?;
                folders.extend(found.iter().map(|folder| escape::path(folder).into()));
            }
            Ok(Grouping::Folder(folders))
        }
        _ => {
            config.options.keep.push(name.to_owned());
            Ok(Grouping::Field(name.to_owned(), config.options.keep.len() - 1))
        }
    }
}
