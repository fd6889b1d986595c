//! Parsing the values of flags.

use std::convert::Infallible;
use std::fmt::Display;

use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use encoding_rs::Encoding;

use crate::format::{Pattern, names_in_range};
use crate::record::{Role, Setting, Symbol, limits};
use crate::solve::Precision;

pub fn precision() -> impl TypedValueParser<Value = Precision> {
    one_of([("value", Precision::Value), ("exact", Precision::Exact)])
}

/// A parser for one of `values`, which lets the types of the library stay free of clap.
pub fn one_of<T: Clone + Send + Sync + 'static>(
    values: impl IntoIterator<Item = (impl Into<PossibleValue>, T)>,
) -> impl TypedValueParser<Value = T> {
    let values: Vec<(PossibleValue, T)> =
        values.into_iter().map(|(name, value)| (name.into(), value)).collect();
    PossibleValuesParser::new(values.iter().map(|(name, _)| name.clone())).try_map(move |text| {
        let chosen = values.iter().find(|(name, _)| name.matches(&text, true));
        chosen.map(|(_, value)| value.clone()).ok_or("it is not among the possible values")
    })
}

/// One name in `--columns`.
#[derive(Clone, Copy)]
pub struct ColumnRequest<C> {
    pub column: C,
    /// Whether it was written as `+name`, which adds it to the usual columns.
    is_added: bool,
}

pub fn column_request<C: Copy + Display + Send + Sync>(
    all: &'static [C],
) -> impl TypedValueParser<Value = ColumnRequest<C>> {
    one_of(all.iter().flat_map(|&column| {
        [
            (PossibleValue::new(column.to_string()), ColumnRequest { column, is_added: false }),
            (
                PossibleValue::new(format!("+{column}")).hide(true),
                ColumnRequest { column, is_added: true },
            ),
        ]
    }))
}

impl<C: Copy + PartialEq> ColumnRequest<C> {
    /// The columns that `requests` ask for. If every name has a plus, they follow the `usual` ones.
    pub fn resolve(requests: &[Self], usual: impl Iterator<Item = C>) -> Vec<C> {
        let has_usual = requests.iter().all(|request| request.is_added);
        let mut columns: Vec<_> = usual.filter(|_| has_usual).collect();
        for &Self { column, is_added } in requests {
            if !(is_added && columns.contains(&column)) {
                columns.push(column);
            }
        }
        columns
    }
}

/// A regular expression whose first group is what is wanted.
pub fn with_group(pattern: &str) -> Result<Pattern, String> {
    let pattern = Pattern::new(pattern).map_err(|error| error.to_string())?;
    let has_group = pattern.regex().captures_len() > 1;
    has_group.then_some(pattern).ok_or_else(|| {
        r"the pattern has no group; put brackets around the column, as in '(\d)'".to_owned()
    })
}

/// Reads `ROLE=NAME`, or a plain `NAME`, which may have an `=` of its own.
pub fn field(text: &str) -> Result<Setting, Infallible> {
    let with_role = text
        .split_once('=')
        .and_then(|(role, name)| Some(Setting::Role(Role::from_name(role)?, name.to_owned())));
    Ok(with_role.unwrap_or_else(|| Setting::Field(text.to_owned())))
}

pub fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("give a WHATWG label, such as utf-8, latin1, gbk or shift_jis")
}

/// The fields that one name in `--keep` stands for.
pub fn kept_names(name: &str) -> Result<Vec<String>, &'static str> {
    if !name.contains("..") {
        return Ok(vec![name.to_owned()]);
    }
    names_in_range(name).ok_or("a range must count up, as c0..c41, a1..g6 and 2..43 do")
}

pub fn side() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=limits::SIDE as u64)
}

pub fn symbols(text: &str) -> Result<[Symbol; 3], String> {
    let three = Vec::from_iter(text.split(',')).try_into();
    Symbol::parse_three(three.or(Err("give three symbols, with commas between"))?)
}
