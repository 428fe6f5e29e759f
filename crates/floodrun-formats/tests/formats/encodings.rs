use std::io::Write;

use crate::{check, options};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn names_survive_every_encoding() {
    let text = "from,to\r\nZürich,Genève\r\n";
    let marked = format!("\u{feff}{text}");
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let files: [Vec<u8>; 9] = [
        marked.clone().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
        marked.chars().flat_map(|symbol| u32::from(symbol).to_le_bytes()).collect(),
        text.chars().map(|symbol| symbol as u8).collect(),
        gzip(text.as_bytes()),
        [gzip(b"from,to\n"), gzip("Zürich,Genève".as_bytes())].concat(),
    ];
    check(&options(), &files.map(|file| (file, "Genève-Zürich")));
    check(&options(), &[(b"from,to\n\xbc\xad\xbf\xef,\xba\xce\xbb\xea", "부산-서울")]);
}

#[test]
fn damaged_bytes_are_refused() {
    let zipped = gzip(b"S..D\n");
    let cases: [(&[u8], &str); 5] = [
        (&zipped[..zipped.len() - 3], "!gzip data is truncated"),
        (b"\xff\xfeS\0.\0D", "!UTF-16 text is truncated"),
        (b"\x01\x02\x03\x04", "!neither text nor"),
        (b"PK\x03\x04rest", "!save the sheet as CSV"),
        (b"\xc3\xa9 \xc3\xa8\n\xe9 a", "!f:2:1: the text is UTF-8 up to this line"),
    ];
    check(&options(), &cases);
}

#[test]
fn gigabytes_of_empty_lines_are_refused_before_they_are_unpacked() {
    for line in ["\n", " \r\n"] {
        let mebibyte = gzip(line.repeat((1 << 20) / line.len()).as_bytes());
        check(&options(), &[([gzip(b"S.D\n"), mebibyte.repeat(4096)].concat(), "!of empty lines")]);
    }
}
