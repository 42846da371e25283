//! Luau expressions for arguments. Sizes lie on both sides of each threshold in the patches.

use fastrand::Rng;

const SMALL: &[&str] =
    &["0", "1", "1", "2", "2", "3", "4", "5", "8", "17", "65", "-1", "-2", "-9", "1.5", "'2'"];
const NUMBERS: &[&str] = &[
    "-0",
    "0.1",
    "-2.5",
    "255",
    "256",
    "4096",
    "4097",
    "4098",
    "2^31 - 1",
    "2^31",
    "-2^31",
    "2^32 - 1",
    "2^32",
    "2^32 - 0.5",
    "2^53",
    "1e21",
    "1e-7",
    "1/0",
    "-1/0",
    "0/0",
];
const STRINGS: &[&str] = &[
    "''",
    "'a'",
    "'b'",
    "'ab'",
    "','",
    "'a,b,,c'",
    "'hello, World'",
    "'f(a(b)c)d)'",
    "'((a)'",
    r"'a\0b'",
    "'12'",
    "' 0x1F '",
    "'1e2'",
    "'-z'",
    r"'caf\u{e9} \u{20ac}\u{1f600}'",
    r"'\x80\x80a\xff'",
];
const PATTERNS: &[&str] = &[
    "'.'",
    "'a*'",
    "'^a+'",
    "'.-b'",
    "'%a+'",
    "'(%w+),?'",
    "'()b()'",
    "'%b()'",
    "'%bab'",
    "'^(.+)%1'",
    "'%f[%a]%a'",
    "'b$'",
    "'[abcdefghijklmnopqrstuvwxyz]*'",
    "'[^,]*'",
    "'%'",
    "'[a'",
    "'(a'",
    "'%2'",
    "''",
];
const REPLACEMENTS: &[&str] =
    &["'%0%0'", "'<%1>'", "'%%'", "'%2'", "'%'", "''", "{ a = 1, b = false }", "string.upper", "string.byte"];
const FORMATS: &[&str] = &[
    "'%s %s'",
    "'%d'",
    "'%5.2f|%-4s'",
    "'%q'",
    "'%*%*'",
    "'%x%c'",
    "'%g %i'",
    "'%.3s'",
    "'%%'",
    "'%y'",
    "'%s%s%s'",
];
const LAYOUTS: &[&str] =
    &["'b'", "'<i4'", "'>I2s1'", "'z'", "'!4 b Xi4 i4'", "'d'", "'c3'", "'s'", "'xB'", "'i17'", "'?'"];
const DATES: &[&str] =
    &["'!%c'", "'!*t'", "'!%Y-%m-%d %H:%M:%S'", "'!%j%%'", "'!!%y'", "'!%'", "'!%Q'", "'!'"];
const TABLES: &[&str] = &[
    "{}",
    "{ 1 }",
    "{ 3, 1, 2 }",
    "{ 'b', 'a', 'ab', '' }",
    "{ 1, nil, 3 }",
    "{ 1, 'a', 2.5, a = 1, b = 2 }",
    "{ [2] = 1, [4] = 2, ab = 3 }",
    "{ {}, {} }",
    "table.create(20)",
    "table.create(70, 'a')",
    "table.freeze({ 2, 1, a = 0 })",
    "setmetatable({ 1 }, { __index = { 5, 6, a = 7 }, __metatable = 'hidden' })",
];
const FUNCTIONS: &[&str] = &[
    "function(...) return ... end",
    "function() end",
    "function(a, b) return a > b end",
    "function() return true end",
    "function() error('no') end",
    "function() error({ 1 }) end",
    "rawequal",
    "type",
    "error",
];
const OTHERS: &[&str] = &[
    "nil",
    "true",
    "false",
    "vector.create(1, 2, 3)",
    "integer.create(2)",
    "meta(rawequal)",
    "meta(rawequal, true)",
    "meta(function() return 3 end)",
    "meta(function() error('in a metamethod') end, true)",
];

/// A value of the kind that the letter names, or now and then of any kind.
pub fn generate(kind: u8, rng: &mut Rng) -> String {
    // An upper-case letter always gets its kind.
    let is_any = kind == b'a' || kind.is_ascii_lowercase() && rng.u8(..12) == 0;
    // A large number where a count belongs would only exhaust memory.
    let kinds: &[u8] = if kind == b'a' { b"innsstfboo" } else { b"istfbo" };
    let choices = match if is_any { kinds[rng.usize(..kinds.len())] } else { kind.to_ascii_lowercase() } {
        b'i' => SMALL,
        b'n' => match rng.u8(..4) {
            0 => NUMBERS,
            1 => return (rng.i64(..) >> rng.u8(20..64)).to_string(),
            _ => SMALL,
        },
        b's' if rng.u8(..4) == 0 => return long_string(rng),
        b's' => STRINGS,
        b'b' => return format!("buffer.fromstring({})", generate(b'S', rng)),
        b'p' => PATTERNS,
        b'r' => REPLACEMENTS,
        b'm' => FORMATS,
        b'l' => LAYOUTS,
        b'd' => DATES,
        b't' => TABLES,
        b'f' => FUNCTIONS,
        b'o' => OTHERS,
        b'k' => return constructor(rng, false),
        b'w' => return format!("function() return {} end", constructor(rng, true)),
        other => panic!("no kind of value is called {}", other as char),
    };
    choices[rng.usize(..choices.len())].to_owned()
}

fn long_string(rng: &mut Rng) -> String {
    let unit = ["a", "0", "ab,"][rng.usize(..3)];
    let length = [64, 64, 64, 464, 512, 1024][rng.usize(..6)] / unit.len() + rng.usize(..5) - 2;
    format!("string.rep('{unit}', {length}) .. '{}'", ["", "b", "7"][rng.usize(..3)])
}

/// A table with list items and fields in any order, constant and computed. A wild one also has fields that are
/// `nil` or repeated, which leave its keys in another order than on stock Luau.
fn constructor(rng: &mut Rng, is_wild: bool) -> String {
    const VALUES: [&str; 8] =
        ["1", "'text'", "true", "false", "tostring(2)", "select(2, 1, 2, 3)", "nil", "select(3, 1)"];
    let (most, percent_fields) = [(4, 50), (12, 50), (45, 80), (80, 5)][rng.usize(..4)];
    let count = rng.usize(1..=most);
    let item = |at: usize| match (rng.u8(..100) < percent_fields, is_wild) {
        (true, true) => format!("k{} = {}", rng.usize(..most), VALUES[rng.usize(..8)]),
        (true, false) => format!("k{} = {}", at + 100 * rng.usize(..9), VALUES[rng.usize(..6)]),
        (false, _) => VALUES[rng.usize(..8)].to_owned(),
    };
    format!("{{ {} }}", (0..count).map(item).collect::<Vec<_>>().join(", "))
}
