//! Reading the pieces of a file, one by one.

use super::source::{Part, Pieces, Source};
use crate::format::batch::Batch;
use crate::format::content::Content;
use crate::format::json::{Boards, Pick};
use crate::format::state::ParserState;
use crate::format::text::comments::is_blank_or_comment;
use crate::format::text::window::Text;
use crate::record::{Excerpt, Fault, Format, Setting};

#[derive(Clone, Debug)]
pub enum Inner {
    Content(Content),
    /// `None` to look for `board` keys.
    Json(Option<Pick>),
}

#[derive(Clone, Debug)]
pub struct Dialect {
    pub source: Source,
    pub inner: Inner,
    /// The field's name, if it has one.
    pub field: Option<String>,
}

impl Dialect {
    pub fn format(&self) -> Format {
        match self.inner {
            Inner::Content(Content::Moves(_)) => Format::Moves,
            Inner::Content(_) => Format::Table,
            Inner::Json(_) => Format::Json,
        }
    }

    pub fn settings(&self) -> Vec<Setting> {
        let content = match &self.inner {
            Inner::Content(content) => Some(*content),
            Inner::Json(pick) => pick.as_ref().and_then(|pick| pick.content),
        };
        self.field
            .clone()
            .map(Setting::Field)
            .into_iter()
            .chain(content.into_iter().flat_map(Content::settings))
            .collect()
    }

    /// Gives `false` at the end of the text.
    pub fn read(
        &self,
        text: &mut Text<'_>,
        state: &mut ParserState,
        batch: &mut Batch<'_>,
    ) -> bool {
        let (mut pieces, options) = (Pieces::new(&self.source), batch.options);
        while !batch.is_full(text.position()) {
            let piece = match pieces.next(text) {
                None => return false,
                Some(None) => continue,
                Some(Some(Ok(piece))) => piece,
                Some(Some(Err(error))) => {
                    batch.push(Err(error));
                    continue;
                }
            };
            let before = batch.readings.len();
            match &self.inner {
                Inner::Content(content) => content
                    .read(&piece.text, piece.line, &piece.notes, options, state)
                    .into_iter()
                    .for_each(|result| batch.push(result)),
                Inner::Json(pick) => Boards {
                    pick: pick.as_ref(),
                    options,
                    state,
                    found: &mut |result| batch.push(result),
                }
                .in_text(&piece.text, piece.line, &piece.notes),
            }
            // In a log, words are only words. In a table, they stand where a board should.
            if batch.readings.len() == before
                && matches!(self.source.part, Part::Fields(..))
                && (piece.text.is_empty() || !is_blank_or_comment(&piece.text))
            {
                batch.push(Err(
                    Fault::NotA(Excerpt::of(&piece.text), "board or a game").at(piece.line)
                ));
            }
        }
        true
    }
}
