//! An error as the command's user reads it, with the flags that bear on it.

use crate::record::{Demand, Fault, ReadError};

pub fn wording(error: &ReadError) -> String {
    let prefix = error.prefix();
    let advice = match &error.fault {
        Fault::Unwanted(size, Demand::Rows(rows)) => {
            return format!("{prefix}the board has {} rows, but --rows is {rows}", size.rows);
        }
        Fault::Unwanted(size, Demand::Cols(cols)) => {
            return format!("{prefix}the board has {} columns, but --cols is {cols}", size.cols);
        }
        Fault::Unwanted(size, Demand::Square) => {
            return format!("{prefix}the board is {size}, which is not square (--square)");
        }
        Fault::UnknownStarter(symbol) => {
            return format!(
                "{prefix}--first is {}, which is not one of this board's discs",
                symbol.quoted()
            );
        }
        Fault::NoLineOfCells(_) | Fault::UnknownSize(..) => "give the size with --rows and --cols",
        Fault::NumbersPastColumns(_) => "give --cols, or --format moves",
        Fault::DoubtfulGrid => "give --rows if they are a board",
        Fault::ForeignMark(_) => "if it is a cell, give --symbols",
        Fault::Stray(_) | Fault::MaybeEmpty(_) => "say which is which with --symbols EMPTY,A,B",
        Fault::HeaderDiffers(..) => "if it is not a size, give --rows and --cols",
        Fault::RulerDiffers { .. } => "give --rows and --cols if they are whole",
        Fault::LostRows { .. } => "give --rows if it is whole",
        Fault::LoneDisc => "give --rows if it is the player",
        Fault::UnclearGap => "give --rows if it is new",
        Fault::UnclearSpacing => "give --rows if they are one",
        Fault::UnclearZero => "give --moves-from 0 or 1",
        Fault::TableOrGrid => "give --format table or --format grid",
        Fault::MoveOffBoard { .. } => "see --moves-from and --cols",
        Fault::MoveInFullColumn { .. } => "see --rows",
        Fault::LateRules => "give --rows, --cols and --connect",
        _ => return error.to_string(),
    };
    format!("{error}; {advice}")
}
