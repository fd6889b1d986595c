//! How the records of a file are written: their container, the roles of their fields, and the encoding.

use super::container::piece::{Context, Request};
use super::container::splitter::Container;
use super::container::template::RecordTemplate;
use super::encoding::board::BoardEncoding;
use super::encoding::moves::Numbering;
use super::encoding::template::CellTemplate;
use super::options::Options;
use crate::record::{Format, Role, Setting, Symbol};

/// It is the same whether the caller spelt it out or it was guessed.
#[derive(Clone, Debug)]
pub struct Schema {
    pub container: Container,
    pub request: Request,
    /// Of the board field.
    pub encoding: BoardEncoding,
    /// Of the fields with moves.
    pub numbering: Numbering,
    pub template: Option<SchemaTemplate>,
    /// Whether most of the sample's winners are named in other terms than the discs, such as seat numbers.
    pub has_unmatched_winners: bool,
}

/// A quick way to read records that are written as those of the sample are.
#[derive(Clone, Debug)]
pub struct SchemaTemplate {
    pub cells: CellTemplate,
    /// The empty cell, then players A and B.
    pub symbols: [Symbol; 3],
    /// `cells` holds only for records with the size and the order of this context.
    pub context: Context,
    /// `None` if the text around the board differs too much from record to record.
    pub record: Option<RecordTemplate>,
}

impl Schema {
    pub fn format(&self) -> Format {
        match (&self.container, self.request.main) {
            (Container::Json(_), _) => Format::Json,
            (_, Role::Board) => Format::Table,
            _ => Format::Moves,
        }
    }

    /// Each role whose field the file has, with the name of that field.
    pub fn roles(&self) -> impl Iterator<Item = (Role, &str)> {
        let fields = self.request.fields.iter().map(|(role, field)| (role, field.name.as_str()));
        fields.filter(|(role, name)| !name.is_empty() && self.has_field(*role, name))
    }

    fn has_field(&self, role: Role, name: &str) -> bool {
        match &self.container {
            Container::Lines(layout) => layout.is_some_and(|layout| layout.is_first_word),
            Container::Json(json) if json.is_episode && self.request.is_guessed(role) => false,
            Container::Json(json)
                if json.finds_board_keys && (role == Role::Board || role == Role::Winner) =>
            {
                json.paths.iter().any(|path| has_key(path, name))
            }
            container => container.find(name).is_some(),
        }
    }

    /// What a caller could say to get this reading, besides its format. The settings in each group work only
    /// together.
    pub fn settings(&self, options: &Options) -> Vec<Vec<Setting>> {
        let role = |(role, name): (Role, &str)| Setting::Role(role, name.to_owned());
        let (main, mut groups) = (self.request.main, Vec::new());
        match &self.container {
            Container::Matches(pattern) if options.pattern.is_none() => {
                groups.push(vec![Setting::Match(pattern.regex().as_str().to_owned())]);
            }
            Container::Matches(_) => {}
            _ => {
                let is_needed = |(role, _): &(Role, &str)| {
                    *role == main
                        || matches!(
                            role,
                            Role::Game | Role::Row | Role::Score | Role::Player1 | Role::Player2
                        )
                };
                groups.push(self.roles().filter(is_needed).map(role).collect());
                groups.extend(
                    self.roles().filter(|field| !is_needed(field)).map(|field| vec![role(field)]),
                );
            }
        }
        groups.push(match main {
            Role::Board => self.encoding.order(Context::default(), options).settings(),
            _ => self.numbering.setting().into_iter().collect(),
        });
        groups.retain(|group| !group.is_empty());
        groups
    }

    /// The fields that have no role and are not kept.
    pub fn unused_fields(&self) -> Vec<String> {
        let requested = self.request.fields.iter().map(|(_, field)| &field.name);
        let used: Vec<_> = requested.chain(&self.request.keep).collect();
        match &self.container {
            Container::Lines(_) => Vec::new(),
            Container::Table(table) => {
                let used: Vec<_> =
                    used.iter().filter_map(|name| table.columns(name)).flatten().collect();
                let unused = (0..table.width).filter(|column| !used.contains(column));
                unused.map(|column| table.name_of(column)).collect()
            }
            Container::Json(json) => json.unused_paths(&used),
            Container::Matches(pattern) => {
                let is_unused =
                    |group: &&str| !used.iter().any(|name| name.eq_ignore_ascii_case(group));
                pattern.group_names().filter(is_unused).map(str::to_owned).collect()
            }
        }
    }
}

fn has_key(path: &str, key: &str) -> bool {
    path.rsplit('.').next().is_some_and(|last| last.eq_ignore_ascii_case(key))
}
