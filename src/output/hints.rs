//! The hints at the end of a summary. Each names a flag that the run's counts suggest it wanted.

use super::counted::counted;
use crate::audit::{Audited, Config};
use crate::record::Problem;

/// Values are unknown for want of the turn on at least one board in this many, before that gets a hint.
const BOARDS_PER_OPEN_TURN: u64 = 10;

/// With fewer wrong labels than this, they may all fall on one player's turn by chance.
const FEWEST_ONE_SIDED_LABELS: u64 = 10;

/// Wrong labels are one player's if that one has this many times those of the other.
const ONE_SIDED_RATIO: u64 = 20;

pub fn hints(audited: &Audited, config: &Config) -> impl Iterator<Item = String> {
    let tally = &audited.tally;
    let has_students = audited.totals.as_ref().is_some_and(|totals| !totals.groups.is_empty());
    let is_any_missing = audited.score().is_some_and(|score| score.missing > 0);
    let [even, odd] = tally.wrong_by_turn;
    let is_one_sided =
        even.max(odd) >= FEWEST_ONE_SIDED_LABELS.max(ONE_SIDED_RATIO * even.min(odd));
    let hints = [
        (
            2 * tally.with(Problem::Floating) > tally.boards,
            "most boards have floating discs. Add --no-gravity if discs need not fall, or --bottom-first if the bottom \
             row is written first."
                .to_owned(),
        ),
        (
            tally.boardless_files > 0 && !config.choice.skips_boardless_files,
            format!("{} had no board. Add --skip-other to leave such files out.", counted(tally.boardless_files, "file")),
        ),
        (
            tally.formats.open_numberings > 0,
            format!(
                "columns were counted from 1 in {} whose moves reach neither edge. Add --moves-from 0 if they count from 0.",
                counted(tally.formats.open_numberings, "file")
            ),
        ),
        (
            is_any_missing && has_students && !config.choice.only_totals,
            "add --totals folder to see whose tests are missing.".to_owned(),
        ),
        (
            tally.moves.unread > 0 && config.options.reply.is_none(),
            r"some moves are not bare columns. Pick the column out with --answer, as in --answer '(\d)'.".to_owned(),
        ),
        (
            BOARDS_PER_OPEN_TURN * tally.open_turns > tally.boards,
            format!(
                "the value of {} depends on whose turn it is. Say who began with --first, or name a field that has the mover's disc \
                 with --field player=NAME.",
                counted(tally.open_turns, "board")
            ),
        ),
        (
            is_one_sided,
            format!(
                "nearly all wrong labels are on the {} player's turn. Add --relative if boards are seen from the mover's \
                 side. A value must be for the player to move; for how a game ended, use --field outcome=NAME.",
                if even > odd { "first" } else { "second" }
            ),
        ),
    ];
    hints.into_iter().filter_map(|(applies, hint)| applies.then_some(hint))
}
