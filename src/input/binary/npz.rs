//! Makes parts of the arrays in an `.npz`. Each array of boards is a part, and the other arrays of the same length are
//! the fields of its records.

use super::allowance::Allowance;
use super::array::{Array, check_fortran_size};
use super::package::{Entry, Package};
use super::records::{BOARD_FIELD, Column, Content, Cut, json_lines};
use crate::format::{Options, Text};
use crate::input::part::{LaterParts, Part};
use crate::record::{BinaryKind, Fault, Limit, PartName, ReadError, Role, limits};

/// An array whose header has been read.
#[derive(Clone)]
struct Member {
    entry: Entry,
    name: String,
    cut: Cut,
    /// The cut with a record for each value of the first index.
    stacked: Cut,
    is_scalar: bool,
    is_textual: bool,
}

/// The arrays of one part.
struct Plan {
    name: PartName,
    records: usize,
    members: Vec<Member>,
}

pub fn parts<'a>(
    package: Package,
    options: &Options,
    allowance: Allowance<'a>,
) -> Result<LaterParts<'a>, ReadError> {
    if !package.entries.iter().all(|entry| entry.name.ends_with(".npy")) {
        return Err(Fault::PACKED.of_file());
    } else if package.entries.len() > limits::NPZ_ARRAYS {
        return Err(BinaryKind::Npz.past(Limit::Count(limits::NPZ_ARRAYS, "arrays")));
    }
    let (mut members, mut failures) = (Vec::new(), Vec::new());
    for entry in package.entries {
        let name = entry.name.trim_end_matches(".npy").to_owned();
        match Member::open(entry, &name, options) {
            Ok(member) => members.extend(member),
            Err(error) => failures.push(Part::failed(error).named(PartName::new("array", &name))),
        }
    }
    align(&mut members);
    // Each part is opened only when it is reached, so that one at a time holds memory.
    let parts = plans(&members, options).into_iter().map(move |plan| {
        let name = plan.name.clone();
        plan.open(allowance).map_or_else(Part::failed, Part::whole_file).named(name)
    });
    Ok(Box::new(parts.chain(failures)))
}

impl Member {
    /// `None` if the array has no values.
    fn open(entry: Entry, name: &str, options: &Options) -> Result<Option<Self>, ReadError> {
        let mut array = Array::open(Text::stream(entry.open()))?;
        if array.bytes_in(&array.shape) as u64 > entry.size {
            return Err(BinaryKind::Array.damaged("it is cut off"));
        }
        Ok((!array.shape.contains(&0)).then(|| Self {
            entry,
            name: name.to_owned(),
            cut: Cut::of(&mut array, options),
            stacked: Cut::stacked(&array, options.assumed_size()),
            is_scalar: array.shape.is_empty(),
            is_textual: array.is_textual(),
        }))
    }
}

/// Cuts arrays of the same length alike. Beside 20 boards, an array of 20 by 7 has a row for each, and is not a board.
fn align(members: &mut [Member]) {
    let is_stack = |member: &&Member| {
        let length = member.stacked.records;
        let is_label =
            |other: &Member| other.stacked.records == length && other.cut.content == Content::Other;
        (member.cut.records == length && length > 1)
            || (member.stacked.content > Content::Other && members.iter().any(is_label))
    };
    let lengths: Vec<_> =
        members.iter().filter(is_stack).map(|member| member.stacked.records).collect();
    for member in members.iter_mut().filter(|member| lengths.contains(&member.stacked.records)) {
        member.cut = member.stacked.clone();
    }
}

fn plans(members: &[Member], options: &Options) -> Vec<Plan> {
    let named = [&options.roles[Role::Board], &options.roles[Role::Moves], &options.field];
    let is_named = |member: &Member| named.iter().any(|name| name.as_ref() == Some(&member.name));
    let has_named = members.iter().any(is_named);
    let has_boards = members.iter().any(|member| member.cut.content > Content::Other);
    let mut lengths: Vec<usize> = Vec::new();
    for member in members {
        if !lengths.contains(&member.cut.records) {
            lengths.push(member.cut.records);
        }
    }

    let mut plans = Vec::new();
    for records in lengths {
        let peers: Vec<_> = members.iter().filter(|member| member.cut.records == records).collect();
        let scalars = members.iter().filter(|member| member.is_scalar && records > 1);
        let best = peers.iter().map(|peer| peer.cut.content).max().unwrap_or(Content::Other);
        if has_named || best == Content::Other {
            // A few stray numbers beside boards, such as their size, would pass for a game.
            let may_lead = |peer: &&&Member| {
                if has_named { is_named(peer) } else { peer.is_textual || !has_boards }
            };
            let all = peers.iter().copied().chain(scalars).cloned().collect();
            plans.extend(peers.iter().find(may_lead).map(|leader| Plan::new(leader, all)));
            continue;
        }
        let (boards, fields): (Vec<_>, Vec<_>) =
            peers.into_iter().chain(scalars).partition(|member| member.cut.content == best);
        for leader in boards {
            let mut all: Vec<_> = [leader].iter().chain(&fields).copied().cloned().collect();
            // Under a name such as `arr_0`, boards that break the rules would be taken for something else.
            if all.iter().all(|member| member.name != BOARD_FIELD) {
                all[0].name = BOARD_FIELD.to_owned();
            }
            plans.push(Plan::new(leader, all));
        }
    }
    plans
}

impl Plan {
    fn new(leader: &Member, members: Vec<Member>) -> Self {
        Self { name: PartName::new("array", &leader.name), records: leader.cut.records, members }
    }

    fn open(self, mut allowance: Allowance<'_>) -> Result<Text<'static>, ReadError> {
        /// What a decompressor and its buffers take.
        const STREAM_BYTES: usize = 192 << 10;
        allowance.hold(self.members.len() * STREAM_BYTES)?;
        let column = |member: Member| {
            let array = Array::open(Text::stream(member.entry.open()))?;
            Ok(Column { name: Some(member.name), array, cut: member.cut })
        };
        let columns: Vec<_> = self.members.into_iter().map(column).collect::<Result<_, _>>()?;
        let held = columns.iter().map(|column| column.array.bytes_to_hold());
        check_fortran_size(held.fold(0, usize::saturating_add))?;
        json_lines(columns, self.records, &mut allowance)
    }
}
