//! Gathers the rows that the HTML page holds. A row is drawn as a [`Card`] on the thread that judged it, so that its
//! board need not be kept. If there are too many, those with something to see go before the others.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

const MAX_CARDS: usize = 20_000;

/// Enough for 10,000 reviewed games that each fill the board.
const MAX_BYTES: usize = 12 << 20;

/// One row as the page holds it.
pub struct Card {
    /// The row's number from 1: in its buffer at first, and in the whole run once it is gathered.
    pub number: u64,
    pub interest: Interest,
    pub json: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Interest {
    /// The row is flagged, or its game was forfeited or has a bad move.
    Notable,
    Plain,
}

/// Tells the workers which cards are still worth drawing.
pub struct PageRoom {
    /// Indexed by [`Interest`].
    is_full: [AtomicBool; 2],
}

impl PageRoom {
    pub fn new(only_notable: bool) -> Self {
        Self { is_full: [false.into(), only_notable.into()] }
    }

    pub fn takes(&self, interest: Interest) -> bool {
        !self.is_full[interest as usize].load(Relaxed)
    }
}

/// The first cards of each [`Interest`], as many as would fill a page.
#[derive(Default)]
pub struct Cards([Pile; 2]);

#[derive(Default)]
struct Pile {
    cards: Vec<Card>,
    bytes: usize,
}

impl Pile {
    /// Adds `card`, or returns `false` if the page would be too large with it.
    fn add(&mut self, card: Card) -> bool {
        let fits = self.cards.len() < MAX_CARDS && self.bytes + card.json.len() <= MAX_BYTES;
        if fits {
            self.bytes += card.json.len();
            self.cards.push(card);
        }
        fits
    }
}

impl Cards {
    /// Adds the `cards` of a buffer that comes after `rows_before` rows.
    pub fn add(&mut self, cards: Vec<Card>, rows_before: u64, room: &PageRoom) {
        for card in cards.into_iter().filter(|card| room.takes(card.interest)) {
            let pile = card.interest as usize;
            if !self.0[pile].add(Card { number: rows_before + card.number, ..card }) {
                room.is_full[pile].store(true, Relaxed);
            }
        }
    }

    /// The notable cards and as many others as fit, in the order of the report.
    pub fn finish(self) -> Vec<Card> {
        let [mut page, plain] = self.0;
        for card in plain.cards {
            if !page.add(card) {
                break;
            }
        }
        page.cards.sort_by_key(|card| card.number);
        page.cards
    }
}
