//! Reads a `.luaurc`, which is JSON that may have `//` comments and trailing commas.

/// Those become spaces, so that an error has the file's own line and column.
pub fn parse(bytes: &[u8]) -> serde_json::Result<serde_json::Value> {
    let mut json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).to_vec();
    // The last byte before `at` that is no space, if it is a comma after a value.
    let (mut at, mut comma, mut follows_value) = (0, None, false);
    while let Some(&byte) = json.get(at) {
        if json[at..].starts_with(b"//") {
            json[at..].iter_mut().take_while(|it| !matches!(it, b'\n' | b'\r')).for_each(|it| *it = b' ');
        } else if !byte.is_ascii_whitespace() {
            if let (Some(comma), b'}' | b']') = (comma, byte) {
                json[comma] = b' ';
            }
            comma = (byte == b',' && follows_value).then_some(at);
            follows_value = !b"{[,:".contains(&byte);
            if byte == b'"' {
                at += 1;
                while let Some(&inner) = json.get(at).filter(|&&it| it != b'"') {
                    at += if inner == b'\\' { 2 } else { 1 };
                }
            }
        }
        at += 1;
    }
    serde_json::from_slice(&json)
}
