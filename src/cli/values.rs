//! Parsing the values of flags.

use std::convert::Infallible;

use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use encoding_rs::Encoding;

use crate::format::names_in_range;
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

fn symbol(text: &str) -> Result<Symbol, String> {
    Symbol::parse(text)
        .ok_or_else(|| format!("{text:?} is not one character, a whole number or a colour's name"))
}

pub fn disc(text: &str) -> Result<Symbol, String> {
    Some(symbol(text)?)
        .filter(|symbol| symbol.could_be_disc())
        .ok_or_else(|| "a disc must be visible".to_owned())
}

pub fn symbols(text: &str) -> Result<[Symbol; 3], String> {
    let [empty, a, b] = text.split(',').collect::<Vec<_>>()[..] else {
        return Err("give three symbols, with commas between".to_owned());
    };
    match [symbol(empty)?, disc(a)?, disc(b)?] {
        [empty, a, b] if empty == a || empty == b || a == b => {
            Err("the three symbols must differ, by more than letter case".to_owned())
        }
        symbols => Ok(symbols),
    }
}
