//! Turns a file's records into the items that `show` draws: single boards or, with `--games`, whole games.

use crate::record::games::{self, GameRun};
use crate::record::{ReadError, Reading, Record};

/// The most boards of one game that are kept to step through.
pub const MAX_STEPS: usize = 1000;

/// A board or a game, with its number and the boards that led to it.
pub struct Item {
    pub result: Result<Record, ReadError>,
    pub number: u64,
    pub earlier: Vec<Record>,
}

pub fn items(
    records: impl Iterator<Item = Result<Record, ReadError>>,
    as_games: bool,
) -> impl Iterator<Item = Item> {
    let (mut records, mut open, mut kept) = (records.zip(1..), None, Vec::new());
    std::iter::from_fn(move || {
        let mut ended = None;
        let mut earlier = Vec::new();
        while ended.is_none() {
            let Some((result, number)) = records.next() else {
                (ended, earlier) = (Some(open.take()?), std::mem::take(&mut kept));
                break;
            };
            if !as_games {
                return Some(Item { result, number, earlier });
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
        Some(Item { result: Reading::into_record(reading)?, number, earlier })
    })
}
