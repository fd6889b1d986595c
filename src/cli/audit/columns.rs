//! `--columns`: which columns a report has.

use anyhow::bail;
use clap::builder::{PossibleValue, TypedValueParser};

use crate::audit::Config;
use crate::cli::values::one_of;
use crate::output::Column;
use crate::solve::Precision;

/// One name in `--columns`.
#[derive(Clone, Copy)]
pub struct ColumnRequest {
    pub column: Column,
    /// Whether it was written as `+name`, which adds it to the usual columns.
    is_added: bool,
}

pub fn parser() -> impl TypedValueParser<Value = ColumnRequest> {
    one_of(Column::ALL.iter().flat_map(|&column| {
        [
            (PossibleValue::new(column.to_string()), ColumnRequest { column, is_added: false }),
            (
                PossibleValue::new(format!("+{column}")).hide(true),
                ColumnRequest { column, is_added: true },
            ),
        ]
    }))
}

/// The report's columns. If every name has a plus, they follow the usual columns; otherwise they are the only ones.
pub fn resolve(requests: &[ColumnRequest], config: &Config) -> anyhow::Result<Vec<Column>> {
    let is_usual = |column: &Column| match column {
        Column::Cells | Column::Best | Column::Step | Column::Reason => false,
        Column::Claimed => config.options.games || config.answer.is_some(),
        _ => missing_flag(*column, config).is_none(),
    };
    let mut columns = Vec::new();
    if requests.iter().all(|request| request.is_added) {
        columns.extend(Column::ALL.iter().copied().filter(is_usual));
    }
    for &ColumnRequest { column, is_added } in requests {
        if let Some(flag) = missing_flag(column, config) {
            bail!("the column {column} needs {flag}");
        } else if !(is_added && columns.contains(&column)) {
            columns.push(column);
        }
    }
    Ok(columns)
}

/// The flag that `column` needs, if that flag was not given.
fn missing_flag(column: Column, config: &Config) -> Option<&'static str> {
    let (games, legal) = (config.options.games, config.criteria.legal);
    let precision = config.solvers.as_ref().map(|solvers| solvers.request.precision);
    match column {
        Column::Legal if !legal => Some("--legal"),
        Column::Moves if !legal && !games => Some("--legal or --games"),
        Column::ToMove | Column::Value | Column::Best if precision.is_none() => Some("--solve"),
        Column::Score if precision != Some(Precision::Exact) => Some("--solve=exact"),
        Column::Expected if config.key.is_none() => Some("--expect"),
        Column::Player1
        | Column::Player2
        | Column::Result
        | Column::Ending
        | Column::Step
        | Column::Reason
            if !games =>
        {
            Some("--games")
        }
        _ => None,
    }
}
