//! Collecting records that each hold one move or one cell into groups, each of which is a game or a board.
//!
//! ```text
//! game,move
//! g1,4
//! g1,4
//! g2,1      the id changes, so the group for g1 ends
//! ```
//!
//! With no id field, a group ends at a break (a blank line or a title), at the end of a JSON list, or once it has a
//! board's worth of cells.
//!
//! A reader pauses when its batch is full or its chunk of the file ends. It may do so only between groups,
//! but it learns that a group has ended only by reading the first record of
//! the next. So a reader that wants to pause offers each position as a [`ResumePoint`], and goes back to the one at
//! which a new group turned out to start.

use std::borrow::Cow;

use crate::format::container::fields::{FieldShape, Fields, Request};
use crate::format::state::Nesting;
use crate::format::text::window::TextPosition;
use crate::record::{Excerpt, Fault, ReadError, Role, limits};

/// A place from which reading can go on with an empty [`Gatherer`].
#[derive(Clone, Copy, Debug)]
pub struct ResumePoint {
    pub position: TextPosition,
    pub nesting: Nesting,
}

/// One record of a group.
#[derive(Default)]
pub struct GroupItem {
    pub line: u64,
    /// The move or the cell.
    pub value: String,
    pub row: String,
    pub player: String,
}

/// The records of one game or one board.
#[derive(Default)]
pub struct Group {
    pub items: Vec<GroupItem>,
    /// The fields of the group as a whole: its first line, and for each other field the last value that was not
    /// blank.
    pub fields: Fields<'static>,
    /// The first error among its records. It is reported in place of the game.
    pub damage: Option<ReadError>,
    /// Where the group starts, if the reader offered to pause there.
    checkpoint: Option<ResumePoint>,
}

pub struct Gatherer<'a> {
    request: &'a Request,
    /// The group that records are being added to.
    open: Option<Group>,
    /// The group before `open`, held back while `open` has only one record. If the next record has this group's id
    /// again, as in `g1, g7, g1`, the id between was a typo and did not start a game.
    previous: Option<Group>,
    /// Where the next record's line or JSON value starts, if the reader has offered to pause there.
    offered: Option<ResumePoint>,
    /// The error of the last record, if it could not be split. Its id is unknown, so if the next record starts a new
    /// game, the error is given to that game too.
    last_damage: Option<ReadError>,
}

/// The callback that takes each finished group.
type GroupSink<'d> = &'d mut dyn FnMut(Group);

impl<'a> Gatherer<'a> {
    pub fn new(request: &'a Request) -> Self {
        Self { request, open: None, previous: None, offered: None, last_damage: None }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.open.is_none()
    }

    /// Tells the gatherer that the reader wants to pause, and that the next record starts at `next`. Returns the
    /// earliest place that the reader may have to go back to, whose text it must keep.
    pub fn offer_pause(&mut self, next: ResumePoint) -> ResumePoint {
        self.offered = Some(next);
        self.open.as_ref().and_then(|open| open.checkpoint).unwrap_or(next)
    }

    /// The place at which the reader can pause, if there is one: the start of the open group, once it has been
    /// offered and every earlier group has been passed on.
    #[inline]
    pub fn checkpoint(&self) -> Option<ResumePoint> {
        self.open.as_ref().filter(|_| self.previous.is_none())?.checkpoint
    }

    /// Adds one record, and passes any group that this ends to `done`.
    pub fn add(&mut self, fields: &Fields<'_>, done: GroupSink<'_>) {
        self.finish_if_full(fields, done);
        let (id, value) = (fields.value(Role::Game), &fields.texts[self.request.main]);
        let may_belong_to = |group: &Group| {
            group.fields.value(Role::Game).is_none_or(|own| id.is_none_or(|id| id == own))
        };
        // A record with an id but no move is a heading, and always starts a game. The pattern
        // `(?<game>New game)|(?<move>\d)` gives such records.
        let is_heading = id.is_some() && value.is_none();
        if let Some(mut previous) = self.previous.take() {
            match self.open.take_if(|stray| may_belong_to(&previous) && !may_belong_to(stray)) {
                Some(stray) => {
                    let id = Excerpt::of(stray.fields.value(Role::Game).unwrap_or_default());
                    previous.damage.get_or_insert(
                        Fault::NotA(id, "name of the game around it").at(stray.fields.line),
                    );
                    self.open = Some(previous);
                }
                None => done(previous),
            }
        }
        if let Some(ended) = self.open.take_if(|open| is_heading || !may_belong_to(open)) {
            // Only a guessed id field is checked for typos. One that the caller has named is trusted.
            if self.request.is_guessed(Role::Game) {
                self.previous = Some(ended)
            } else {
                done(ended)
            }
        }
        let (main, last_damage) =
            (self.request.main, self.last_damage.take().filter(|_| id.is_some()));
        if last_damage.is_some() {
            // A reader that resumed here would not know of the damage.
            self.offered = None;
        }
        // With no id, a group is a JSON list, and starts on the line where that opens.
        let group = self.open_at(fields.list_line.filter(|_| id.is_none()).unwrap_or(fields.line));
        group.update(fields, main);
        group.damage = group.damage.take().or(last_damage);
        let text = |role| fields.value(role).unwrap_or_default().to_owned();
        if group.items.len() == limits::GAME_RECORDS {
            group.damage.get_or_insert(Fault::LongGame.at(fields.line));
        } else if value.is_some() {
            group.items.push(GroupItem {
                line: fields.line,
                value: text(main),
                row: text(Role::Row),
                player: text(Role::Player),
            });
        }
        self.finish_if_full(fields, done);
    }

    /// Ends a group of cells once it fills a board, if there is neither an id nor a JSON list to end it.
    fn finish_if_full(&mut self, fields: &Fields<'_>, done: GroupSink<'_>) {
        if let (FieldShape::OneCell(cells), Some(open)) = (self.request.shape, &self.open)
            && open.items.len() >= cells
            && fields.list_line.is_none()
            && fields.value(Role::Game).is_none()
        {
            self.finish(done);
        }
    }

    /// Adds a record that could not be read, which makes its whole group an error.
    pub fn add_damage(&mut self, error: ReadError) {
        let line = error.line().unwrap_or(1);
        self.last_damage = Some(error.clone());
        let group = self.open_at(line);
        group.damage.get_or_insert(error);
        // It still takes the place of a cell, so that the boards after it are not shifted.
        if group.items.len() < limits::GAME_RECORDS {
            group.items.push(GroupItem { line, ..GroupItem::default() });
        }
    }

    /// Handles a blank line, a title or the end of a list. It ends the open group, unless the records have an id field.
    pub fn add_break(&mut self, done: GroupSink<'_>) {
        self.offered = None;
        if self.request.fields[Role::Game].is_none() {
            self.finish(done);
        }
    }

    /// Passes on all the groups that are still held.
    pub fn finish(&mut self, done: GroupSink<'_>) {
        [self.previous.take(), self.open.take()].into_iter().flatten().for_each(done);
    }

    /// The open group. If there is none, one is started on `line`.
    fn open_at(&mut self, line: u64) -> &mut Group {
        let checkpoint = self.offered.take();
        self.open.get_or_insert_with(|| Group {
            fields: Fields { line, ..Fields::default() },
            checkpoint,
            ..Group::default()
        })
    }
}

impl Group {
    /// Copies from `fields` the values that describe the whole group, such as its id or its winner.
    fn update(&mut self, fields: &Fields<'_>, main: Role) {
        let is_of_group = |role: &Role| ![main, Role::Row, Role::Player].contains(role);
        for role in Role::ALL.into_iter().filter(is_of_group) {
            if let Some(value) =
                fields.value(role).filter(|value| self.fields.value(role) != Some(value))
            {
                self.fields.texts[role] = Some(Cow::Owned(value.to_owned()));
            }
        }
        self.fields.kept.resize(fields.kept.len(), Cow::from(""));
        for (kept, new) in self
            .fields
            .kept
            .iter_mut()
            .zip(&fields.kept)
            .filter(|(kept, new)| !new.is_empty() && kept != new)
        {
            *kept = Cow::Owned(new.to_string());
        }
        self.fields.context = fields.context;
    }
}
