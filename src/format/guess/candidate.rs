//! The best reading of one place, and whether it is good enough to be believed.

use std::mem::discriminant;

use super::names::Naming;
use super::numbering::NumberingSigns;
use super::pieces::Pieces;
use super::place::{Content, Place};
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
    pub pieces: Pieces,
    pub score: SampleScore,
    pub naming: Naming,
}

impl Candidate {
    /// `None` if the options rule out all that the place may hold.
    pub fn of(place: &Place, sample: Sample<'_>, options: &Options) -> Option<Self> {
        let rank = |Self { score, naming, .. }: &Self| {
            (score.is_significant(), score.makes_sense(), score.discs(), score.rank(), *naming)
        };
        let mut best: Option<Self> = None;
        for content in place.contents.iter().filter(|content| place.may_hold(**content, options)) {
            let candidate = Self::with_content(place, *content, sample, options);
            let (score, is_missing) =
                (candidate.score, candidate.pieces.records().next().is_none());
            if best.as_ref().is_none_or(|best| rank(&candidate) > rank(best)) {
                best = Some(candidate);
                if is_missing || (score.is_significant() && score.sensible == score.records()) {
                    break;
                }
            }
        }
        best
    }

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
        let pieces = Pieces::of(&schema, sample, options);
        if place.numbering.is_none() {
            let mut signs = NumberingSigns::default();
            pieces.records().for_each(|fields| signs.add_fields(fields, options));
            schema.numbering = signs.conclude(options).unwrap_or_default();
        }
        let score = if content.role() == Role::Board && place.encoding.is_none() {
            encoding::choose(
                &mut schema,
                content,
                options.order().or(place.order),
                &pieces,
                naming.is_sure(),
                options,
            )
        } else {
            let results = pieces.read(&schema, options);
            let is_plausible = place.naming.is_some()
                || naming.is_sure()
                || plausibility::check_games(&results).is_ok();
            SampleScore::of(results.iter().filter(|_| is_plausible))
        };

        // JSON with a `board` key of its own, and the UCI data set's letters, say what they are.
        let is_uci =
            matches!(schema.encoding, BoardEncoding::Cells { symbols: Some(UCI_SYMBOLS), .. });
        let has_json = pieces.records().any(|fields| fields.is_embedded);
        if content == Content::Cells
            && score.boards > 0
            && ((is_uci && place.starts_record) || has_json)
        {
            naming = naming.max(Naming::SureBoard);
        }
        Self { place: place.clone(), schema, pieces, score, naming }
    }

    /// The plainer its name, the less its positions have to prove.
    pub fn is_believed(&self, options: &Options) -> bool {
        let score = self.score;
        let starts_record = self.starts_record()
            && (options.format.is_some()
                || (score.filled > 0 && 2 * score.sensible >= score.records()));
        let by_name = match self.naming {
            Naming::Given | Naming::GivenMove => true,
            Naming::SureBoard => score.of_usual_size >= score.errors.max(1),
            Naming::SureMoves => score.boards >= score.errors.max(1),
            Naming::HintedBoard | Naming::HintedMoves => score.makes_sense() && score.discs() > 0,
            Naming::Unnamed => false,
        };
        !self.place.is_only_suggested && (by_name || starts_record || score.is_significant())
    }

    /// Whether it has boards that start their records.
    pub fn starts_record(&self) -> bool {
        self.place.starts_record && self.schema.request.main == Role::Board && self.score.boards > 0
    }

    /// Larger is better, among the candidates that are believed.
    pub fn rank(&self) -> impl Ord + use<> {
        (
            self.naming,
            self.starts_record() && self.score.makes_sense(),
            self.score.rank(),
            self.score.discs(),
        )
    }

    /// Whether it is another field that is about as good as the `best`.
    pub fn rivals(&self, best: &Self) -> bool {
        let [title, best_title] = [self, best].map(|candidate| &candidate.place.title);
        self.naming == best.naming
            && discriminant(&self.schema.container) == discriminant(&best.schema.container)
            && !title.is_empty()
            && !best_title.is_empty()
            && title != best_title
            && 2 * self.score.sensible > best.score.sensible
    }

    /// What a caller could say to get this reading.
    pub fn remedy(&self, options: &Options) -> Remedy {
        self.schema.settings(options).into_iter().next().unwrap_or_default()
    }
}
