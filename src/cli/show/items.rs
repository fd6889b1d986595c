//! Turns a file's records into the items that `show` draws: single boards or, with `--games`, whole games.

use crate::input::Records;
use crate::record::games::{self, GameRun};
use crate::record::{Format, PartName, ReadError, Reading, Record};

/// The most boards of one game that are kept to step through.
pub const MAX_STEPS: usize = 1000;

/// A board or a game, with its number and the boards that led to it.
pub struct Item {
    pub result: Result<Record, ReadError>,
    pub number: u64,
    pub earlier: Vec<Record>,
    pub source: Source,
}

/// Where a board was read, and how. The sheets of one workbook may differ in format.
#[derive(Clone)]
pub struct Source {
    pub part: Option<PartName>,
    pub format: Format,
}

impl Source {
    /// For the record that `records` gave last.
    fn of(records: &Records<'_>) -> Self {
        Self {
            part: records.part_name().cloned(),
            format: records.format().unwrap_or(Format::Grid),
        }
    }
}

pub fn items(mut records: Records<'_>, as_games: bool) -> impl Iterator<Item = Item> {
    let (mut number, mut open, mut kept) = (0, None, Vec::new());
    let mut latest = Source::of(&records);
    std::iter::from_fn(move || {
        let mut ended = None;
        let mut earlier = Vec::new();
        let mut source = latest.clone();
        while ended.is_none() {
            // A game ends with the board before the one that is read now.
            source = latest.clone();
            let Some(result) = records.next() else {
                (ended, earlier) = (Some(open.take()?), std::mem::take(&mut kept));
                break;
            };
            (number, latest) = (number + 1, Source::of(&records));
            if !as_games {
                return Some(Item { result, number, earlier, source: latest.clone() });
            }
            let step = result.as_ref().ok().cloned();
            games::append(&mut open, GameRun::of(result.into(), number), |run| ended = Some(run));
            if ended.is_some() {
                earlier = std::mem::take(&mut kept);
            }
            kept.extend(step.filter(|_| kept.len() < MAX_STEPS));
        }
        earlier.pop();
        let (reading, number) = ended?.finish();
        Some(Item { result: Reading::into_record(reading)?, number, earlier, source })
    })
}
