//! Choosing among readings that a file does not spell out.

use std::cmp::Reverse;

use super::content::Content;
use super::gate::score::SampleScore;
use super::options::Options;
use crate::record::{Fault, FieldNames};

/// How many pieces of a sample are weighed for each candidate.
pub const MOST_PIECES: usize = 64;

/// What rivals the plain reading of a file leaves room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    /// It found boards that make no sense. The same cells may be meant in another order, but another field
    /// must not hide them.
    Rearrange,
    Open,
}

pub struct Candidate<R> {
    /// The key, the column or the word that the pieces come under. It may be empty.
    pub name: String,
    /// `None` for JSON with a `board` key of its own.
    pub content: Option<Content>,
    pub weight: SampleScore,
    pub reading: R,
}

pub struct Candidates<R> {
    pub found: Vec<Candidate<R>>,
    /// All the fields that the file has.
    pub fields: Vec<String>,
    /// Whether the one that the options name is among them.
    pub has_field: bool,
}

impl<R> Default for Candidates<R> {
    fn default() -> Self {
        Self { found: Vec::new(), fields: Vec::new(), has_field: false }
    }
}

impl<R> Candidate<R> {
    /// How plainly the name says what the content is: 2 for a board, 1 for moves, and else 0.
    fn naming(&self) -> u8 {
        const BOARD: [&str; 6] = ["board", "grid", "position", "state", "cells", "observation"];
        const MOVES: [&str; 7] = ["move", "action", "history", "seq", "played", "column", "col"];
        let name = self.name.to_lowercase();
        let has = |words: &[&str]| {
            name.split(|c: char| !c.is_alphabetic()).any(|word| {
                words.contains(&word.trim_end_matches('s'))
                    || words.iter().any(|known| known.len() > 3 && word.contains(known))
            })
        };
        match self.content {
            Some(Content::Moves(_)) => u8::from(
                has(&MOVES)
                    && !["legal", "valid", "best", "possible", "available", "count", "num"]
                        .iter()
                        .any(|word| name.contains(word)),
            ),
            _ => 2 * u8::from(has(&BOARD)),
        }
    }

    /// A name that is as plain as can be is taken at its word. Another helps, but the boards must make sense.
    fn has_earned(&self) -> bool {
        let key = self.name.rsplit('.').next().unwrap_or_default().to_lowercase();
        match self.content {
            Some(Content::Moves(_)) if key == "moves" => self.weight.boards >= self.weight.errors,
            None => true,
            Some(Content::Cells(..) | Content::Drawing)
                if (key == "board" || key == "cells")
                    && self.weight.usual >= self.weight.errors.max(1) =>
            {
                true
            }
            _ => {
                self.weight.is_significant()
                    || (self.naming() > 0 && self.weight.makes_sense() && self.weight.discs() > 0)
            }
        }
    }
}

impl<R> Candidates<R> {
    pub fn map<T>(self, wrap: impl Fn(R) -> T) -> Candidates<T> {
        let wrap = |Candidate { name, content, weight, reading }| Candidate {
            name,
            content,
            weight,
            reading: wrap(reading),
        };
        Candidates {
            found: self.found.into_iter().map(wrap).collect(),
            fields: self.fields,
            has_field: self.has_field,
        }
    }

    pub fn extend(&mut self, other: Self) {
        self.found.extend(other.found);
        self.fields.extend(other.fields);
        self.has_field |= other.has_field;
    }

    /// The reading that has earned its place and clearly beats the others, if there is one.
    pub fn winner(mut self, stance: Stance, options: &Options) -> Result<Option<R>, Fault> {
        self.found.sort_by_key(|candidate| {
            Reverse((
                candidate.has_earned(),
                candidate.naming(),
                candidate.weight.rank(),
                candidate.weight.discs(),
            ))
        });
        let mut found = self.found.into_iter();
        if let Some(field) = &options.field {
            let fault = if self.has_field { Fault::NoBoardInField } else { Fault::NoSuchField };
            return found
                .next()
                .map(|best| Some(best.reading))
                .ok_or_else(|| fault(field.clone(), FieldNames(self.fields)));
        }
        let is_good = |candidate: &Candidate<R>| match stance {
            Stance::Rearrange => candidate.weight.is_significant(),
            Stance::Open => candidate.has_earned(),
        };
        let Some(best) = found.find(is_good) else { return Ok(None) };
        let is_rival = |other: &Candidate<R>| {
            is_good(other)
                && other.naming() == best.naming()
                && ![&best.name, &other.name].iter().any(|name| name.is_empty())
                && other.name != best.name
                && 2 * other.weight.sensible > best.weight.sensible
        };
        let rivals: Vec<_> = found.filter(is_rival).map(|other| other.name).collect();
        if rivals.is_empty() {
            return Ok(Some(best.reading));
        }
        Err(Fault::UnclearField(FieldNames([vec![best.name], rivals].concat())))
    }
}
