//! Finding the records in one JSON value, and the requested fields of each.
//!
//! ```text
//! {"event": "cup", "games": [{"moves": "445", "winner": 1}, {"moves": "12"}]}
//! ```
//!
//! The *main* field is the one that holds the position. Its path, here `games.moves`, goes into objects by their keys
//! and into every item of a list on the way. Each value at the end of the path is a record, so this value has two. A
//! record's other fields, such as `winner` or `event`, are looked for in the objects around it, from the inside out.
//!
//! With no path, the `search` methods look for `board` keys and Kaggle episodes at any depth.

use std::borrow::Cow;

use super::context::players_in;
use super::episode::{self, BoardStep};
use super::value::{JsonValue, Object, boards_in_tuple, first_key, holds_several, is_index};
use crate::format::container::fields::{EventSink, FieldShape, Fields, Request, SplitEvent};
use crate::format::options::{Context, Options};
use crate::record::{EpisodeStep, Role};

/// The keys that are taken for boards at any depth, if no path is given.
pub const BOARD_KEYS: [&str; 2] = ["board", "boards"];

pub struct JsonWalker<'w> {
    request: &'w Request,
    options: &'w Options,
    /// The fields that each record starts with, before its own are added.
    outer: &'w Fields<'w>,
    sink: EventSink<'w>,
    /// The text that all values are slices of, if its line breaks are the file's. With `None`, every record gets the
    /// line of `outer`.
    source: Option<&'w str>,
    /// The last offset in `source` whose line was asked for, and that line. Counting goes on from there.
    counted: (usize, u64),
    /// The line on which the innermost list around the current value starts.
    list_line: Option<u64>,
    /// How many records have been passed to `sink`.
    pub records: usize,
}

/// An object that encloses the current value. Scopes form a chain from the innermost object outwards.
pub struct Scope<'s, 'a> {
    object: &'s Object<'a>,
    /// The part of the main path that led to this object, with its last dot, such as `games.`.
    prefix: &'s str,
    /// The rules that this object and those around it state.
    context: Context,
    parent: Option<&'s Scope<'s, 'a>>,
}

/// The innermost object around a value, or `None` at the top level.
type Enclosing<'s, 'a> = Option<&'s Scope<'s, 'a>>;

impl<'w> JsonWalker<'w> {
    pub fn new(
        request: &'w Request,
        options: &'w Options,
        outer: &'w Fields<'w>,
        source: Option<&'w str>,
        sink: EventSink<'w>,
    ) -> Self {
        Self {
            request,
            options,
            outer,
            sink,
            source,
            counted: (0, outer.line),
            list_line: None,
            records: 0,
        }
    }

    /// Follows what is left of the main path, `rest`, from `value` on.
    pub fn follow<'a>(&mut self, value: JsonValue<'a>, rest: &str, around: Enclosing<'_, 'a>) {
        if rest.is_empty() {
            return match holds_several(value, self.request.shape) {
                true => self.each_item(value, |walker, item| walker.follow(item, rest, around)),
                false => self.emit(value, around, |fields| {
                    fields.maybe_title = value.string();
                }),
            };
        }
        match (value.members_for(rest, is_index(self.request.main_name())), first_key(rest)) {
            (Some(object), _) => self.follow_in(&object, rest, around),
            (None, ("*", after)) => {
                self.each_item(value, |walker, item| walker.follow(item, after, around))
            }
            (None, _) => self.each_item(value, |walker, item| walker.follow(item, rest, around)),
        }
    }

    /// Like [`Self::follow`], for an object that has already been parsed.
    pub fn follow_in<'a>(&mut self, object: &Object<'a>, rest: &str, around: Enclosing<'_, 'a>) {
        let path = self.request.main_name();
        let prefix = &path[..path.len() - rest.len()];
        if let ("*", after) = first_key(rest) {
            // A plain number beside the games, such as a version, is none of them.
            let members = object.members().map(|(_, member)| member).filter(|member| {
                member.text().starts_with(['{', '[', '"']) || member.text().len() > 4
            });
            let scope = self.enter(object, prefix, around);
            self.each(members, |walker, member| walker.follow(member, after, Some(&scope)));
        } else if let Some((inner, after)) = object.step(rest) {
            let scope = self.enter(object, prefix, around);
            self.follow(inner, after, Some(&scope));
        } else if self.request.main == Role::Moves && !rest.contains('.') {
            // A result with no moves is a game all the same, which may have been forfeited.
            let scope = self.enter(object, prefix, around);
            if let Some(winner) =
                self.request.fields[Role::Winner].as_ref().and_then(|field| scope.find(&field.name))
            {
                self.emit(winner, Some(&scope), |fields| {
                    fields.texts[Role::Moves] = Some("".into())
                });
            }
        }
    }

    /// Looks for `board` keys and episodes at any depth. Text without the word `board` is not parsed at all.
    pub fn search<'a>(&mut self, value: JsonValue<'a>, around: Enclosing<'_, 'a>) {
        if !value.text().contains("oard") && !value.text().contains("OARD") {
            return;
        }
        if let Some(object) = value.object() {
            self.search_in(&object, around);
        } else if let Some(steps) = episode::bare_steps(value) {
            self.episode(&steps, around);
        } else if value.is_list() && value.text().contains('{') {
            self.each_item(value, |walker, item| walker.search(item, around));
        }
    }

    /// Like [`Self::search`], for an object that has already been parsed.
    pub fn search_in<'a>(&mut self, object: &Object<'a>, around: Enclosing<'_, 'a>) {
        let scope = self.enter(object, "", around);
        // A short number under `board`, as in `"board": 3`, is the board's id and not its cells.
        let is_board = |board: &JsonValue<'_>| board.text().len() > 9 || board.number().is_none();
        if let Some(boards) = object.get(&BOARD_KEYS).filter(is_board) {
            self.boards(boards, Some(&scope));
            let is_numbered = |key: &str| {
                key.strip_prefix("board")
                    .is_some_and(|rest| rest.trim_start_matches('_').parse::<u32>().is_ok())
            };
            let others =
                object.members().filter(|(key, other)| is_numbered(key) && is_board(other));
            others.for_each(|(_, other)| self.boards(other, Some(&scope)));
        } else if let Some(steps) = episode::steps(object) {
            self.episode(&steps, Some(&scope));
        } else {
            object.members().for_each(|(_, value)| self.search(value, Some(&scope)));
        }
    }

    /// Passes on the boards in `value`, which is a board, a list of them, or an object that may hold some.
    pub fn boards<'a>(&mut self, value: JsonValue<'a>, around: Enclosing<'_, 'a>) {
        if value.is_object() {
            self.search(value, around);
        } else if let Some(steps) = episode::bare_steps(value) {
            self.episode(&steps, around);
        } else if let Some(boards) = boards_in_tuple(value, self.options.assumed_size()) {
            boards.into_iter().for_each(|board| self.boards(board, around));
        } else if holds_several(value, self.request.shape) {
            self.each_item(value, |walker, item| walker.boards(item, around));
        } else {
            self.emit(value, around, |_| {});
        }
    }

    /// Passes on a record for each board in the steps, `values`, of a Kaggle episode. The last gets the result.
    fn episode<'a>(&mut self, values: &[JsonValue<'a>], around: Enclosing<'_, 'a>) {
        let mut steps = Vec::new();
        for value in values {
            match BoardStep::of(*value) {
                Some(step) => steps.push(step),
                None => self.search(*value, around),
            }
        }
        let Some(last) = steps.last() else { return };
        let (forfeit, checks_rewards) = (last.forfeit(), self.request.is_guessed(Role::Winner));
        let step_reward = last.rewarded().filter(|_| forfeit.is_none());
        let rewarded =
            around.and_then(|scope| last.rewarded_by(scope.object)).filter(|_| checks_rewards);
        // Game Arena shows a board again where no move was made.
        steps.dedup_by(|step, before| step.is_arena && step.board == before.board);
        for (index, step) in steps.iter().enumerate() {
            let is_last = index + 1 == steps.len();
            self.emit(step.source, around, |fields| {
                fields.texts[Role::Board] = Some(step.board.clone());
                fields.context.first = Some(step.players()[0]);
                fields.context.bottom_first |= step.is_arena;
                fields.episode = Some(if is_last {
                    fields.forfeit = forfeit.clone().map(Box::new);
                    EpisodeStep { rewarded, ..step.to_episode_step(index) }
                } else {
                    step.to_episode_step(index)
                });
                if checks_rewards {
                    fields.texts[Role::Winner] =
                        step_reward.filter(|_| is_last).map(|claim| claim.to_string().into());
                }
            });
        }
    }

    fn enter<'s, 'a>(
        &self,
        object: &'s Object<'a>,
        prefix: &'s str,
        parent: Enclosing<'s, 'a>,
    ) -> Scope<'s, 'a> {
        let context = parent.map_or(self.outer.context, |parent| parent.context);
        Scope { object, prefix, context: context.with(object, self.options), parent }
    }

    /// Calls `visit` on each item of `list`, and signals the end of the list if it had any records.
    fn each_item<'a>(&mut self, list: JsonValue<'a>, visit: impl FnMut(&mut Self, JsonValue<'a>)) {
        let (before, line) = (self.records, self.line_of(list));
        let outer_line = self.list_line.replace(line);
        self.each(list.items().into_iter().flatten(), visit);
        self.list_line = outer_line;
        // The end of a list ends a game or a board. But where each record is one cell, a short inner list is only a
        // row, and the board goes on.
        let is_row = match self.request.shape {
            FieldShape::OneCell(cells) => {
                outer_line.is_some() && 2 * (self.records - before) <= cells
            }
            _ => false,
        };
        if self.records > before && !is_row {
            (self.sink)(SplitEvent::Break);
        }
    }

    /// Calls `visit` on each of `values`. One that gives no record, among others that do, may be a board under a misspelt
    /// key. It is passed on as other text, so that it is checked.
    fn each<'a>(
        &mut self,
        values: impl Iterator<Item = JsonValue<'a>>,
        mut visit: impl FnMut(&mut Self, JsonValue<'a>),
    ) {
        let (before, mut skipped) = (self.records, Vec::new());
        for value in values {
            let records = self.records;
            visit(self, value);
            skipped.extend((self.records == records).then_some(value));
            if self.records > before {
                for value in skipped.drain(..) {
                    let line = self.line_of(value);
                    (self.sink)(SplitEvent::Other(line, value.text()));
                }
            }
        }
    }

    /// Passes on the record whose position is `main`, with the other fields that the objects `around` it have.
    /// `amend` may change the fields first.
    fn emit<'a>(
        &mut self,
        main: JsonValue<'a>,
        around: Enclosing<'_, 'a>,
        amend: impl FnOnce(&mut Fields<'a>),
    ) where
        'w: 'a,
    {
        let (request, mut fields) = (self.request, self.outer.clone());
        (fields.line, fields.list_line) = (self.line_of(main), self.list_line);
        fields.context = around.map_or(fields.context, |scope| scope.context);
        let scopes = || std::iter::successors(around, |scope| scope.parent);
        if let Some(names) = scopes().find_map(|scope| players_in(scope.object)) {
            [fields.texts[Role::Player1], fields.texts[Role::Player2]] = names.map(Some);
        }
        let find = |path: &str, reach: usize| {
            let value = scopes().take(reach).find_map(|scope| scope.find(path))?;
            Some(if value.text() == "null" { Cow::from("") } else { value.scalar() })
        };
        for (role, field) in request.fields.iter().filter(|(role, _)| *role != request.main) {
            // A board that was found by searching may lie deep inside something with a winner of its own, such as a
            // match. So a guessed field is taken only from the board's own object.
            let is_searched =
                field.is_guessed && around.is_some_and(|scope| scope.prefix.is_empty());
            if let Some(text) = find(&field.name, if is_searched { 1 } else { usize::MAX }) {
                fields.texts[role] = Some(text);
            }
        }
        fields.kept.resize(request.keep.len(), Cow::from(""));
        for (kept, name) in fields.kept.iter_mut().zip(&request.keep) {
            find(name, usize::MAX).into_iter().for_each(|text| *kept = text);
        }
        fields.texts[request.main] = Some(main.scalar());
        amend(&mut fields);
        self.records += 1;
        (self.sink)(SplitEvent::Record(&fields));
    }

    /// The line of the file on which `value` starts.
    fn line_of(&mut self, value: JsonValue<'_>) -> u64 {
        let Some(source) = self.source else { return self.outer.line };
        let offset = value.text().as_ptr().addr() - source.as_ptr().addr();
        let (counted, line) = self.counted;
        let between = &source.as_bytes()[counted.min(offset)..counted.max(offset)];
        let lines = memchr::memchr_iter(b'\n', between).count() as u64;
        self.counted = (offset, if offset < counted { line - lines } else { line + lines });
        self.counted.1
    }
}

impl<'a> Scope<'_, 'a> {
    /// The value at `path`, which may start from this object or from the whole record.
    fn find(&self, path: &str) -> Option<JsonValue<'a>> {
        let shares_prefix = path
            .get(..self.prefix.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(self.prefix));
        let (mut value, mut rest) =
            self.object.step(if shares_prefix { &path[self.prefix.len()..] } else { path })?;
        while !rest.is_empty() {
            (value, rest) = value.members_for(rest, false)?.step(rest)?;
        }
        Some(value)
    }
}
