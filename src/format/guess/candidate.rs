//! A candidate: the best way found to read one place in a file, such as a column or a JSON path.
//!
//! [`Candidate::of`] reads the start of the file with each thing that the place might hold (cells, a drawing, planes
//! or moves) and keeps the one that scores best. [`Candidate::is_accepted`] then says whether the evidence is enough
//! to read the file that way.
//!
//! The evidence is the field's name and its values together. A column called `board` only has to decode, so its
//! faulty boards are reported. One called `state` must also be mostly valid. One called `x7` must be too good to be
//! chance.

use std::mem::discriminant;

use super::names::Naming;
use super::numbering::NumberingEvidence;
use super::place::{Content, Place};
use super::split_sample::SplitSample;
use super::{encoding, groups};
use crate::format::encoding::board::{BoardEncoding, UCI_SYMBOLS};
use crate::format::gate::plausibility;
use crate::format::gate::score::SampleScore;
use crate::format::options::Options;
use crate::format::schema::Schema;
use crate::format::text::sample::Sample;
use crate::record::{Remedy, Role};

pub struct Candidate {
    pub place: Place,
    pub schema: Schema,
    /// The first records, already split by `schema`.
    pub split_sample: SplitSample,
    pub score: SampleScore,
    /// How strongly the name of the place says that it holds positions.
    pub naming: Naming,
}

impl Candidate {
    /// The best reading of `place`. `None` if the options rule out all that it may hold.
    pub fn of(place: &Place, sample: Sample<'_>, options: &Options) -> Option<Self> {
        let rank = |Self { score, naming, .. }: &Self| {
            (score.is_significant(), score.is_mostly_valid(), score.discs(), score.rank(), *naming)
        };
        let mut best: Option<Self> = None;
        for content in place.contents.iter().filter(|content| place.may_hold(**content, options)) {
            let candidate = Self::with_content(place, *content, sample, options);
            let (score, is_missing) =
                (candidate.score, candidate.split_sample.records().next().is_none());
            if best.as_ref().is_none_or(|best| rank(&candidate) > rank(best)) {
                best = Some(candidate);
                // Other contents cannot do better if the place has no records, or if this one is flawless.
                if is_missing || (score.is_significant() && score.valid == score.records()) {
                    break;
                }
            }
        }
        best
    }

    /// Guesses the rest of the schema for `place` if it holds `content`, and scores the result.
    fn with_content(
        place: &Place,
        content: Content,
        sample: Sample<'_>,
        options: &Options,
    ) -> Self {
        let mut schema = place.schema(content, options);
        let mut naming = place.naming.unwrap_or_else(|| Naming::of(&place.title, content.role()));
        if schema.request.shape.is_partial() && options.field_with(Role::Move).is_none() {
            groups::add_roles(&mut schema, sample, options);
        }
        let split_sample = SplitSample::of(&schema, sample, options);
        if place.numbering.is_none() {
            let mut evidence = NumberingEvidence::default();
            split_sample.records().for_each(|fields| evidence.add_fields(fields, options));
            schema.numbering = evidence.conclude(options).unwrap_or_default();
        }
        let score = if content.role() == Role::Board && place.encoding.is_none() {
            encoding::choose(
                &mut schema,
                content,
                options.order().or(place.order),
                &split_sample,
                naming.is_sure(),
                options,
            )
        } else {
            let results = split_sample.read(&schema, options);
            let is_plausible = place.naming.is_some()
                || naming.is_sure()
                || plausibility::check_games(&results).is_ok();
            SampleScore::of(results.iter().filter(|_| is_plausible))
        };

        // Two forms are as clear as the name `board`: the UCI data set's letters at the start of a row, and a field
        // that holds JSON with a `board` key of its own.
        let is_uci =
            matches!(schema.encoding, BoardEncoding::Cells { symbols: Some(UCI_SYMBOLS), .. });
        let has_json = split_sample.records().any(|fields| fields.is_embedded);
        if content == Content::Cells
            && score.boards > 0
            && ((is_uci && place.starts_record) || has_json)
        {
            naming = naming.max(Naming::SureBoard);
        }
        Self { place: place.clone(), schema, split_sample, score, naming }
    }

    /// Whether there is enough evidence to read the file this way. The clearer the name of the place, the less its
    /// positions have to prove. Boards at the start of their records need less too.
    pub fn is_accepted(&self, options: &Options) -> bool {
        let score = self.score;
        let starts_record = self.starts_record()
            && (options.format.is_some()
                || (score.filled > 0 && 2 * score.valid >= score.records()));
        let by_name = match self.naming {
            Naming::Given | Naming::GivenMove => true,
            Naming::SureBoard => score.of_usual_size >= score.errors.max(1),
            Naming::SureMoves => score.boards >= score.errors.max(1),
            Naming::HintedBoard | Naming::HintedMoves => {
                score.is_mostly_valid() && score.discs() > 0
            }
            Naming::Unnamed => false,
        };
        !self.place.is_only_suggested && (by_name || starts_record || score.is_significant())
    }

    /// Whether it has boards, and they come first in their records.
    pub fn starts_record(&self) -> bool {
        self.place.starts_record && self.schema.request.main == Role::Board && self.score.boards > 0
    }

    /// A key for choosing among the accepted candidates. Larger is better, and the name counts before the score.
    pub fn rank(&self) -> impl Ord + use<> {
        (
            self.naming,
            self.starts_record() && self.score.is_mostly_valid(),
            self.score.rank(),
            self.score.discs(),
        )
    }

    /// Whether this is another named field that is about as good as `best`, as `state` and `next_state` are. The
    /// choice is then left to the caller.
    pub fn is_tied_with(&self, best: &Self) -> bool {
        let [title, best_title] = [self, best].map(|candidate| &candidate.place.title);
        self.naming == best.naming
            && discriminant(&self.schema.container) == discriminant(&best.schema.container)
            && !title.is_empty()
            && !best_title.is_empty()
            && title != best_title
            && 2 * self.score.valid > best.score.valid
    }

    /// The settings that select this candidate's place.
    pub fn remedy(&self, options: &Options) -> Remedy {
        self.schema.settings(options).into_iter().next().unwrap_or_default()
    }
}
