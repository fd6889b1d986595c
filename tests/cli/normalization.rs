//! A key matches a file's name whether either is in NFC or NFD.

use crate::archives::{stored, zip};
use crate::support::{Folder, RED_WINS};

const NFC: &str = "Jos\u{e9}";
const NFD: &str = "Jose\u{301}";

#[test]
fn a_key_in_one_form_grades_files_in_the_other() {
    for (file, key) in [(NFC, NFD), (NFD, NFC)] {
        let folder = Folder::with(&[(&format!("x/d/{file}/a"), RED_WINS), ("empty/.keep", "")]);
        folder.write("x/z.zip", zip(&[stored(format!("{file}/a"), RED_WINS)]));
        for (audited, path) in [
            ("x/d", format!("{key}/a")),
            ("x/d", format!("d/{key}/a")),
            ("x/d", format!("{}/A", key.to_uppercase())),
            ("x/d", format!("{key}/*")),
            ("empty x/d", format!("{key}/a")),
            (&format!("x/d/{file}"), format!("{key}/a")),
            ("x/z.zip", format!("{key}/a")),
            ("x/z.zip", format!("x/z.zip/{key}/a")),
            ("x/z.zip", format!("**/{key}/?")),
        ] {
            folder.write("key.csv", format!("path,winner\n{path},G\n"));
            let run = folder.run(&format!("audit {audited} --expect key.csv"));
            assert_eq!(run.pick("expected problems"), ["G mismatch"], "{audited:?} {path:?}");
        }
    }
}

#[test]
#[cfg(not(target_os = "macos"))]
fn two_files_that_differ_only_in_form_keep_their_own_answers() {
    let folder = Folder::with(&[(NFC, RED_WINS), (NFD, RED_WINS)]);
    folder.write("key.csv", format!("path,winner\n{NFC},R\n{NFD},G\n"));
    let run = folder.run(&format!("audit {NFC} {NFD} --expect key.csv"));
    assert_eq!(run.pick("expected"), ["R", "G"]);
}
