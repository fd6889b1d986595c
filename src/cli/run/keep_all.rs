//! `--keep '*'`: finds the names of all the fields, which the report's header needs before any file is audited.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::ensure;

use crate::format::Options;
use crate::input::walk::{self, STDIN, Selection};
use crate::input::{FromPath, MapPolicy, ReadBuffer, Records, decode};

/// The most fields that `*` may stand for.
const MAX_FIELDS: usize = 4096;

/// Replaces a `*` among the kept fields by those that the start of any file has, in the order in which they first appear.
pub fn expand(
    options: &mut Options,
    selection: &mut Selection,
    from_path: Option<&FromPath>,
) -> anyhow::Result<()> {
    let Some(star) = options.keep.iter().position(|name| name == "*") else { return Ok(()) };
    options.keep.retain(|name| name != "*");
    let is_pipe = |path: &Path| {
        path == Path::new(STDIN) || (path.exists() && !path.is_file() && !path.is_dir())
    };
    ensure!(
        !selection.paths.iter().any(|path| is_pipe(path)),
        "--keep '*' cannot read a pipe twice; name the fields"
    );
    selection.hold_list()?;
    let (mut names, mut buffer) = (Vec::new(), ReadBuffer::default());
    let mut known: HashSet<_> = options.keep.iter().map(|name| name.to_lowercase()).collect();
    walk::walk(selection, walk::FEW_OPEN_FOLDERS, |found| {
        // A file that cannot be read gets its error row later.
        let _ = found.read(MapPolicy::Never, &mut buffer, |source| {
            let mut records = Records::new(decode(source.bytes(), options, None), options);
            records.next();
            let fields = records.read_as().into_iter().flat_map(|read_as| &read_as.fields);
            names.extend(fields.filter(|name| known.insert(name.to_lowercase())).cloned());
        });
        if names.len() > MAX_FIELDS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    ensure!(
        names.len() <= MAX_FIELDS,
        "--keep '*' stands for too many fields: the limit is {MAX_FIELDS}"
    );
    let groups = from_path.into_iter().flat_map(FromPath::names);
    names.extend(groups.filter(|name| known.insert(name.to_lowercase())).map(str::to_owned));
    options.keep.splice(star..star, names);
    Ok(())
}
