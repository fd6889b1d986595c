//! The HTML page of an audit or a review: one file that needs no network.
//!
//! The headline and the totals are plain HTML, from `overview` and `tables`. The rows are JSON, from `card` and `data`,
//! and the script in `script/` draws whichever of them is being looked at. Every sentence that quotes a file is made
//! here, and the script only ever puts it in the page as text.

mod card;
mod data;
mod figure;
mod headline;
mod overview;
mod replay;
mod tables;
mod tag;
mod text;

use maud::{DOCTYPE, PreEscaped, html};

pub use self::card::card;
pub use self::figure::test_figure;
use self::headline::Headline;
use crate::audit::{Audited, Config};

/// The script's modules, each after those that it imports.
const MODULES: [&str; 8] = [
    include_str!("script/data.js"),
    include_str!("script/dom.js"),
    include_str!("script/board.js"),
    include_str!("script/list.js"),
    include_str!("script/replay.js"),
    include_str!("script/row.js"),
    include_str!("script/student.js"),
    include_str!("script/main.js"),
];

/// Even if some text did get out of its place, it could load nothing and send nothing.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// The page's HTML. `key` is the path of the answer key, if one was used.
pub fn page(audited: &Audited, config: &Config, key: Option<&str>) -> String {
    let headline = Headline::of(audited, config);
    let command = if config.choice.reviews { "review" } else { "audit" };
    // The modules become one, so they need no imports.
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    let script = String::from_iter(lines.filter(|line| !line.starts_with("import ")));
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { "fourscan " (command) ": " (headline.answer) }
            meta http-equiv="Content-Security-Policy" content=(POLICY);
            link rel="icon" href="data:,";
            style { (PreEscaped(include_str!("style.css"))) }
            main {
                div #overview { (overview::overview(audited, config, key, &headline)) }
                article #view hidden {}
            }
            script #data type="application/json" { (PreEscaped(data::json(audited, config))) }
            script type="module" { (PreEscaped(script)) }
        }
    };
    page.into_string()
}
