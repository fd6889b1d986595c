//! `--columns`: which columns a report has.

use anyhow::bail;

use crate::audit::Config;
use crate::cli::values::ColumnRequest;
use crate::output::Column;
use crate::solve::Precision;

/// The report's columns.
pub fn resolve(requests: &[ColumnRequest<Column>], config: &Config) -> anyhow::Result<Vec<Column>> {
    let is_usual = |column: &Column| match column {
        Column::Cells | Column::Best | Column::Step | Column::Reason | Column::MoverValue => false,
        Column::Claimed => config.options.games || config.answer.is_some(),
        _ => missing_flag(*column, config).is_none(),
    };
    for ColumnRequest { column, .. } in requests {
        if let Some(flag) = missing_flag(*column, config) {
            bail!("the column {column} needs {flag}");
        }
    }
    Ok(ColumnRequest::resolve(requests, Column::ALL.iter().copied().filter(is_usual)))
}

/// The flag that `column` needs, if that flag was not given.
fn missing_flag(column: Column, config: &Config) -> Option<&'static str> {
    let (games, legal) = (config.options.games, config.criteria.legal);
    let precision = config.solvers.as_ref().map(|solvers| solvers.request.precision);
    match column {
        Column::Legal if !legal => Some("--legal"),
        Column::Moves if !legal && !games => Some("--legal or --games"),
        Column::ToMove | Column::Value | Column::MoverValue | Column::Best
            if precision.is_none() =>
        {
            Some("--solve")
        }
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
