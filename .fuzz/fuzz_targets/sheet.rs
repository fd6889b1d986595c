//! A workbook: a whole xls file, or the XML of a sheet in an xlsx or an ods. `seeds/sheet` has one of each XML.

#![no_main]

use fourscan_fuzz::{read, zipped};

const ROOT_LINKS: &[u8] = br#"<Relationships><Relationship Id="w" Target="xl/workbook.xml"
    Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>"#;
const WORKBOOK: &[u8] =
    br#"<workbook><sheets><sheet name="a" sheetId="1" r:id="a"/></sheets></workbook>"#;
const LINKS: &[u8] = br#"<Relationships><Relationship Id="a" Target="worksheets/a.xml"
    Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/></Relationships>"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let workbook = match bytes {
        [0xd0, 0xcf, 0x11, 0xe0, ..] => bytes.to_vec(),
        [b'<', b'w', ..] => zipped(&[
            ("_rels/.rels", ROOT_LINKS),
            ("xl/workbook.xml", WORKBOOK),
            ("xl/_rels/workbook.xml.rels", LINKS),
            ("xl/worksheets/a.xml", bytes),
        ]),
        [b'<', b'o', ..] => zipped(&[
            ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
            ("META-INF/manifest.xml", b"<manifest:manifest/>"),
            ("content.xml", bytes),
        ]),
        _ => return,
    };
    read(&workbook, None);
});
