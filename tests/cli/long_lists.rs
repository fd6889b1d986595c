//! Lists of files and keys are looked up through indexes, which must find what a plain search would.

use crate::archives::{stored, zip};
use crate::support::{Folder, GREEN_WINS, RED_WINS};

#[test]
fn a_list_names_entries_and_folders_of_several_archives_in_any_order() {
    let folder = Folder::new();
    let names = ["b/2", "a.txt", "a/1", "ab/1", "a/2/x"];
    folder.write("r.zip", zip(&names.map(|name| stored(name, RED_WINS))));
    folder.write("g.zip", zip(&names.map(|name| stored(name, GREEN_WINS))));
    let run =
        folder.feed("audit --files-from -", "r.zip/b/2\ng.zip/b/2\nr.zip/a\ng.zip/aa\nr.zip/b/2\n");
    let rows: Vec<_> = run.pick("path winner").iter().map(|row| row.replace('\\', "/")).collect();
    assert_eq!(
        rows,
        ["r.zip/b/2 R", "g.zip/b/2 G", "r.zip/a/1 R", "r.zip/a/2/x R", "g.zip/aa", "r.zip/b/2 R"]
    );
}

#[test]
fn a_pattern_is_missing_once_from_each_folder_that_it_could_match_in() {
    let key = "path,winner\n*/a.txt,R\n**/ann/b.txt,R\n**/c.txt,R\n[ab]nn/d*.txt,R\n";
    let folder =
        Folder::with(&[("class/ann/a.txt", RED_WINS), ("class/bob/c.txt", RED_WINS), ("key", key)]);
    assert_eq!(folder.run("audit class --expect key --totals folder").pick("missing"), ["3", "2"]);
}
