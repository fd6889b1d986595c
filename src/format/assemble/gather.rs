//! Gathering records that each hold one move or one cell into groups that hold a game or a board.

use std::borrow::Cow;

use crate::format::container::json::Nesting;
use crate::format::container::piece::{FieldShape, Fields, Request};
use crate::format::text::window::TextPosition;
use crate::record::{Excerpt, Fault, ReadError, Role, limits};

/// A place from which a file can be read on, with nothing of what came before.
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

#[derive(Default)]
pub struct Group {
    pub items: Vec<GroupItem>,
    /// The line on which it starts, and for each other field the last value that was not blank.
    pub fields: Fields<'static>,
    /// The first error among its records. It is reported in place of the game.
    pub damage: Option<ReadError>,
    /// Where it starts, if reading may stop there.
    checkpoint: Option<ResumePoint>,
}

pub struct Gatherer<'a> {
    request: &'a Request,
    open: Option<Group>,
    /// The group before `open`, while `open` has one record. If the next has this group's id again, that one had a typo.
    previous: Option<Group>,
    /// Where the next record's line or JSON value starts, if reading may stop there.
    offered: Option<ResumePoint>,
    /// The error of the last record, if it could not be split. Its id is unknown, so it may belong to the next game.
    last_damage: Option<ReadError>,
}

type Done<'d> = &'d mut dyn FnMut(Group);

impl<'a> Gatherer<'a> {
    pub fn new(request: &'a Request) -> Self {
        Self { request, open: None, previous: None, offered: None, last_damage: None }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.open.is_none()
    }

    /// Lets reading stop at `next` if a group starts there. Gives the earliest place where it may yet stop.
    pub fn offer(&mut self, next: ResumePoint) -> ResumePoint {
        self.offered = Some(next);
        self.open.as_ref().and_then(|open| open.checkpoint).unwrap_or(next)
    }

    /// Where the open group starts, if reading may stop there and all before it has been passed on.
    #[inline]
    pub fn checkpoint(&self) -> Option<ResumePoint> {
        self.open.as_ref().filter(|_| self.previous.is_none())?.checkpoint
    }

    pub fn add(&mut self, fields: &Fields<'_>, done: Done<'_>) {
        self.finish_if_full(fields, done);
        let (id, value) = (fields.value(Role::Game), &fields.texts[self.request.main]);
        let may_belong_to = |group: &Group| {
            group.fields.value(Role::Game).is_none_or(|own| id.is_none_or(|id| id == own))
        };
        // A match that has a game but no move, as of `(?<game>New game)|(?<move>\d)`, always starts one.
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
            // An id that the caller has named is believed.
            if self.request.is_guessed(Role::Game) {
                self.previous = Some(ended)
            } else {
                done(ended)
            }
        }
        let (main, last_damage) =
            (self.request.main, self.last_damage.take().filter(|_| id.is_some()));
        self.offered.take_if(|_| last_damage.is_some());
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

    /// Cells that have neither an id nor a list to end them make a board once there are enough.
    fn finish_if_full(&mut self, fields: &Fields<'_>, done: Done<'_>) {
        if let (FieldShape::OneCell(cells), Some(open)) = (self.request.shape, &self.open)
            && open.items.len() >= cells
            && fields.list_line.is_none()
            && fields.value(Role::Game).is_none()
        {
            self.finish(done);
        }
    }

    /// Takes a record that could not be read.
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

    /// Ends the open group, unless it is its id that says where it ends.
    pub fn take_break(&mut self, done: Done<'_>) {
        self.offered = None;
        if self.request.fields[Role::Game].is_none() {
            self.finish(done);
        }
    }

    pub fn finish(&mut self, done: Done<'_>) {
        [self.previous.take(), self.open.take()].into_iter().flatten().for_each(done);
    }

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
