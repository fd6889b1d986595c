//! Fields that the caller gives for a whole file, such as those in its path. They are added to each record once it has
//! been read, so they work for every format, and take the place of the record's own.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::labels::LabelReader;
use super::turn::set_mover;
use crate::format::options::Options;
use crate::record::{
    Details, Excerpt, Fault, Forfeit, ReadError, Reading, Record, Role, RoleMap, limits,
};

pub struct GivenFields {
    roles: RoleMap<String>,
    labels: LabelReader,
    /// For each field that the options keep, its value if it is given.
    kept: Vec<Option<String>>,
    /// What a record with no details of its own gets.
    details: Arc<Details>,
}

impl GivenFields {
    /// The roles that only a file's own fields can have, since they make its boards.
    pub const BOARD_ROLES: [Role; 4] = [Role::Board, Role::Moves, Role::Move, Role::Row];

    /// `value_of` gives a field by its name. `None` if no field has a role or is kept.
    pub fn new<'v>(value_of: impl Fn(&str) -> Option<&'v str>, options: &Options) -> Option<Self> {
        let value = |name: &str| value_of(name).map(str::to_owned);
        let roles: RoleMap<_> =
            Role::ALL.into_iter().filter_map(|role| Some((role, value(role.name())?))).collect();
        let kept: Vec<_> = options.keep.iter().map(|name| value(name)).collect();
        if roles.iter().next().is_none() && kept.iter().all(Option::is_none) {
            return None;
        }
        let labels = LabelReader::of_given(&roles, options);
        let mut given = Self { roles, labels, kept, details: Arc::default() };
        given.details = Arc::new(given.added_to(Details::default()));
        Some(given)
    }

    /// `options` with the rules among the fields, unless they state their own.
    pub fn rules<'o>(&self, options: &'o Options) -> Result<Cow<'o, Options>, ReadError> {
        let mut options = Cow::Borrowed(options);
        for role in Role::RULES {
            let Some(text) = &self.roles[role] else { continue };
            let number = text.parse().ok().filter(|number| (1..=limits::SIDE).contains(number));
            let number = number.ok_or_else(|| Fault::NotA(Excerpt::of(text), "size").of_file())?;
            let Options { rows, cols, connect, .. } = options.to_mut();
            match role {
                Role::Rows => rows.get_or_insert(number),
                Role::Cols => cols.get_or_insert(number),
                _ => connect.get_or_insert(number),
            };
        }
        Ok(options)
    }

    /// The players' names and the kept fields, for a row that has no record.
    pub fn details(&self) -> &Arc<Details> {
        &self.details
    }

    pub fn add_to(&self, reading: &mut Reading, options: &Options) {
        let add_details = |details: &mut Option<Arc<Details>>| {
            *details = Some(match details.take() {
                Some(own) => Arc::new(self.added_to(Arc::unwrap_or_clone(own))),
                None => Arc::clone(&self.details),
            });
        };
        match reading {
            Reading::Error(error) => add_details(&mut error.details),
            Reading::Record(record) => {
                add_details(&mut record.details);
                if let Err(error) = self.add_roles(record, options) {
                    *reading =
                        Reading::Error(ReadError { details: record.details.take(), ..error });
                }
            }
            Reading::Scanned(_) => {}
        }
    }

    fn added_to(&self, mut details: Details) -> Details {
        details.kept.resize(self.kept.len(), String::new());
        for (kept, given) in details.kept.iter_mut().zip(&self.kept) {
            given.iter().for_each(|given| kept.clone_from(given));
        }
        let [own_first, own_second] =
            details.players.clone().map_or([None, None], |names| names.map(Some));
        let first = self.roles[Role::Player1].clone().or(own_first);
        let second = self.roles[Role::Player2].clone().or(own_second);
        Details { players: first.zip(second).map(Into::into), ..details }
    }

    fn add_roles(&self, record: &mut Record, options: &Options) -> Result<(), ReadError> {
        let value = |role| self.roles[role].as_deref();
        record.game = value(Role::Game).map(|id| FxBuildHasher.hash_one(id)).or(record.game);
        self.labels.add_fields(record, value, None);
        if let Some(reason) = value(Role::Reason).filter(|_| options.games) {
            record.forfeit = Forfeit::by_reason(record, reason).map(Box::new);
        }
        value(Role::Player).map_or(Ok(()), |player| set_mover(record, player, false, options))
    }
}
