use lanai_scene::{Color, TextAlign};

use super::*;

fn plain(text: &str, width: f32) -> DisplayList {
    draw(Paragraph::new(text, &TextStyle::default()), width)
}

fn cut(text: &str, max_lines: u32, width: f32) -> DisplayList {
    draw(Paragraph { max_lines, ..Paragraph::new(text, &TextStyle::default()) }, width)
}

fn glyph_ids(list: &DisplayList) -> Vec<u32> {
    let ids = list.items().iter().flat_map(|item| match item {
        Item::Glyphs(run) => list.glyphs(run),
        _ => &[],
    });
    ids.map(|glyph| glyph.id).collect()
}

#[test]
fn text_is_kerned_and_has_ligatures() {
    assert!(width("AV") < width("A") + width("V") - 0.5);
    assert_eq!(glyph_ids(&plain("office", 200.0)).len(), 4);
}

#[test]
fn lines_wrap_at_spaces_and_hyphens_and_end_at_newlines() {
    assert_eq!(texts(&plain("one two well-known\n\n-5", 70.0)), ["one two ", "well-", "known", "-5"]);
    let style = TextStyle::default();
    for newline in ["\n", "\r\n", "\u{2028}"] {
        let text = ["a", "", "b"].join(newline);
        assert_eq!(measure(Paragraph::new(&text, &style), Available::MaxContent).height, 3.0 * LINE);
    }
}

#[test]
fn whitespace_is_kept() {
    assert_close(width("  a  "), width("a") + 4.0 * width(" "));
    assert!(!glyph_ids(&plain("a\tb", 200.0)).contains(&0));
}

#[test]
fn tabs_reach_stops_that_are_eight_spaces_apart() {
    let stop = 8.0 * width(" ");
    for (before, stops) in [("\t", 1.0), ("a\t", 1.0), ("abc\t\t", 2.0), ("lengthy\t", 2.0), ("א\tb\t", 2.0)]
    {
        let (text, style) = (format!("{before}x\n"), TextStyle { rtl: Some(false), ..TextStyle::default() });
        let text = text.repeat(2);
        let paragraph = Paragraph::new(&text, &style);
        assert_close(measure(paragraph, Available::MaxContent).width, stops * stop + width("x"));
        let list = draw(paragraph, 400.0);
        assert_close(runs(&list).into_iter().rfind(|(text, _)| *text == "x").unwrap().1.x, stops * stop);
    }
}

#[test]
fn a_soft_hyphen_shows_only_where_a_line_ends_at_it() {
    let text = "hy\u{ad}phen\u{ad}ation";
    assert_close(width(text), width("hyphenation"));
    assert_eq!(texts(&plain(text, 200.0)), [text]);
    assert_eq!(texts(&plain(text, width("hyphen-") + 0.5)), ["hy\u{ad}phen\u{ad}", "-", "ation"]);
    // Here the second syllable fits, but its hyphen would not.
    assert_eq!(texts(&plain(text, width("hyphen") + 0.5))[..2], ["hy\u{ad}", "-"]);

    let style = TextStyle { align: TextAlign::End, ..TextStyle::default() };
    let list = draw(Paragraph::new(text, &style), 80.0);
    let hyphen = runs(&list)[1].1;
    assert_close(hyphen.x + hyphen.width, 80.0);
    assert_close(
        measure(Paragraph::new(text, &style), Available::MinContent).width,
        width("phen") + width("-"),
    );
}

#[test]
fn scripts_without_spaces_wrap_between_their_words() {
    for (first, second) in [("ภาษา", "ไทย"), ("ພາສາ", "ລາວ"), ("ខ្ញុំ", "ស្រលាញ់")]
    {
        let text = [first, second].concat();
        assert_eq!(texts(&plain(&text, 1.0)).concat(), text);
        assert_eq!(
            measure(Paragraph::new(&text, &TextStyle::default()), Available::MinContent).height,
            2.0 * LINE
        );
        assert_eq!(lanai_scene::text::words(&text), [0..first.len(), first.len()..text.len()]);
    }
}

#[test]
fn every_line_takes_the_direction_of_the_paragraph() {
    for (rtl, text, share) in
        [(None, "1\nאב\nab", 1.0), (None, "ab\nאב", 0.0), (Some(true), "ab", 1.0), (Some(false), "אב", 0.0)]
    {
        let list = draw(Paragraph::new(text, &TextStyle { rtl, ..TextStyle::default() }), 200.0);
        for (text, run) in runs(&list) {
            assert_close(run.x, share * (200.0 - width(text)));
        }
    }
}

#[test]
fn spans_and_the_last_line_are_found_across_line_breaks() {
    let (base, big) = (TextStyle::default(), TextStyle { size: 32.0, ..TextStyle::default() });
    let spans = [(4..8, big)];
    let paragraph = Paragraph { spans: &spans, ..Paragraph::new("a\nbbc\n\ndee\nf", &base) };
    assert_eq!(measure(paragraph, Available::MaxContent).height, 8.0 * LINE);
    let list = draw(Paragraph { max_lines: 4, ..paragraph }, 200.0);
    let sizes: Vec<_> = runs(&list).into_iter().map(|(text, run)| (text, run.size)).collect();
    assert_eq!(sizes, [("a", 16.0), ("bb", 16.0), ("c", 32.0), ("d", 32.0), ("ee…", 16.0)]);
}

#[test]
fn nowrap_keeps_a_line_whole_and_break_words_breaks_a_long_word() {
    for text in ["lengthy words", "אבגדהוז חטיכל"] {
        let nowrap = TextStyle { nowrap: true, ..TextStyle::default() };
        let size = measure(Paragraph::new(text, &nowrap), Available::MinContent);
        assert_eq!((size.width, size.height), (width(text), LINE));
        let broken = TextStyle { break_words: true, ..TextStyle::default() };
        assert!(measure(Paragraph::new(text, &broken), Available::Definite(30.0)).width <= 30.0);
        assert!(measure(Paragraph::new(text, &broken), Available::MinContent).width < 16.0);
    }
}

#[test]
fn min_content_is_the_longest_word() {
    let style = TextStyle::default();
    for (text, longest) in [("a lengthy one", "lengthy"), ("א אבגדה בג", "אבגדה")] {
        let paragraph = Paragraph::new(text, &style);
        assert_close(fonts().intrinsic(paragraph, &Budget::default()).unwrap().min_width, width(longest));
        let narrow = measure(paragraph, Available::MinContent);
        assert_close(narrow.width, width(longest));
        assert_eq!(narrow, measure(paragraph, Available::Definite(0.0)));
    }
}

#[test]
fn empty_text_is_one_line_high() {
    let size = measure(Paragraph::new("", &TextStyle::default()), Available::MaxContent);
    assert_eq!(size, Measured { width: 0.0, height: LINE, baseline: 15.0 });
}

#[test]
fn a_box_that_is_a_rounding_error_too_narrow_does_not_wrap() {
    assert_eq!(texts(&plain("Save all", width("Save all") - 0.001)), ["Save all"]);
}

#[test]
fn line_height_is_a_multiple_of_the_size() {
    let style = TextStyle { size: 10.0, line_height: Some(3.0), ..TextStyle::default() };
    let size = measure(Paragraph::new("a\nb", &style), Available::MaxContent);
    assert_eq!((size.height, size.baseline), (60.0, 18.0));
}

#[test]
fn right_to_left_runs_are_reordered_and_joined() {
    let list = plain("abc אבג דה xyz", 400.0);
    let order: Vec<_> = runs(&list).into_iter().map(|(text, run)| (text.trim(), run.rtl)).collect();
    assert_eq!(order[..2], [("abc", false), ("אבג דה", true)]);
    assert!(runs(&list).is_sorted_by(|(_, a), (_, b)| a.x < b.x));

    let (joined, alone) = (glyph_ids(&plain("ببب", 99.0)), glyph_ids(&plain("ب", 99.0)));
    assert!(joined.len() == 3 && !joined.contains(&alone[0]));
}

#[test]
fn alignment_follows_the_direction_of_the_text() {
    use TextAlign::*;
    for (align, latin, hebrew) in
        [(Start, 0.0, 1.0), (End, 1.0, 0.0), (Center, 0.5, 0.5), (Left, 0.0, 0.0), (Right, 1.0, 1.0)]
    {
        let style = TextStyle { align, ..TextStyle::default() };
        for (text, share) in [("abc", latin), ("אבג", hebrew)] {
            assert_close(
                runs(&draw(Paragraph::new(text, &style), 200.0))[0].1.x,
                share * (200.0 - width(text)),
            );
        }
    }
}

#[test]
fn justified_lines_fill_the_box_but_for_the_last() {
    let style = TextStyle { align: TextAlign::Justify, underline: true, ..TextStyle::default() };
    let list = draw(Paragraph::new("aa bb cc dd ee", &style), 90.0);
    let underlines = fills(&list);
    assert_close(underlines[0].w, 90.0);
    assert_close(underlines[1].w, width("dd ee"));
    let Item::Glyphs(first) = &list.items()[1] else { panic!("{list:?}") };
    assert_close(list.glyphs(first)[6].x, 90.0 - width("cc"));
}

#[test]
fn spans_restyle_their_ranges_and_the_later_wins() {
    let base = TextStyle::default();
    let red = TextStyle { color: Color::rgb(255, 0, 0), strike: true, ..base.clone() };
    let big = TextStyle { size: 32.0, weight: 700, ..base.clone() };
    let spans = [(2..8, red.clone()), (4..6, big)];
    let paragraph = Paragraph { spans: &spans, ..Paragraph::new("aabbccddee", &base) };
    let list = draw(paragraph, 400.0);
    let looks: Vec<_> =
        runs(&list).into_iter().map(|(text, run)| (text, run.color.r, run.face.weight)).collect();
    assert_eq!(looks, [("aa", 0, 400), ("bb", 255, 400), ("cc", 0, 700), ("dd", 255, 400), ("ee", 0, 400)]);
    assert_eq!(fills(&list).len(), 2);
    assert_eq!(measure(paragraph, Available::MaxContent).height, 38.0);

    let recoloured = [(2..8, TextStyle { color: Color::WHITE, ..red }), spans[1].clone()];
    let list = draw(Paragraph { spans: &recoloured, ..paragraph }, 400.0);
    assert_eq!(runs(&list)[1].1.color, Color::WHITE);
}

#[test]
fn text_past_its_last_line_ends_in_an_ellipsis() {
    assert_eq!(texts(&cut("abcdef ghijkl", 1, width("abcdef gh…") + 1.0)), ["abcdef gh…"]);
    assert_eq!(texts(&cut("abcdef ghijkl", 1, width("abcdef …") + 1.0)), ["abcdef…"]);
    assert_eq!(texts(&cut("one two six ten one", 2, 70.0)), ["one two ", "six ten…"]);
    assert_eq!(texts(&cut("one\ntwo", 1, 500.0)), ["one…"]);
    assert_eq!(texts(&cut("one two", 1, width("one two"))), ["one two"]);
    assert_eq!(texts(&cut("one two", 1, 0.0)), ["…"]);
    assert_eq!(texts(&cut("אבגדהו זחטיכל", 1, width("אבג…") + 1.0)), ["אבג…"]);
}

#[test]
fn cut_text_stays_in_its_box_and_is_drawn_as_it_was_measured() {
    let style = TextStyle::default();
    for text in [
        "The office of AVATAR. Typewriter\nmore",
        "مرحبا بالعالم هذا نص طويل جدا",
        "abc אבג דהו e\u{301}e\u{301}",
    ] {
        for (max_lines, room) in
            [1, 2].into_iter().flat_map(|lines| (20..260).step_by(7).map(move |w| (lines, w)))
        {
            let paragraph = Paragraph { max_lines, ..Paragraph::new(text, &style) };
            let size = measure(paragraph, Available::Definite(room as f32));
            assert!(
                size.width <= room as f32 + 0.02 && size.height <= max_lines as f32 * LINE,
                "{text} at {room}"
            );
            assert_eq!(
                texts(&draw(paragraph, size.width)),
                texts(&draw(paragraph, room as f32)),
                "at {room}"
            );
        }
    }
}

#[test]
fn a_font_list_gives_its_first_known_family_and_the_default_backs_it_up() {
    let families = |font: &str, text: &str| {
        let list =
            draw(Paragraph::new(text, &TextStyle { font: Some(font.into()), ..TextStyle::default() }), 99.0);
        runs(&list).into_iter().map(|(_, run)| run.face.family.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(families("'No Such Font', monospace", "a"), ["DejaVu Sans Mono"]);
    assert_eq!(families("No Such Font", "a"), ["DejaVu Sans"]);
    assert_eq!(families("'unterminated", "a"), ["DejaVu Sans"]);
    assert_eq!(families("serif", "aא"), ["DejaVu Serif", "DejaVu Sans"]);
}

#[test]
fn a_font_that_the_host_adds_replaces_earlier_results() {
    let (fonts, budget) = (Fonts::embedded(), Budget::default());
    let light = TextStyle { weight: 200, ..TextStyle::default() };
    let files = || {
        ["a", "a\u{301}"].map(|text| {
            let mut list = DisplayList::new();
            fonts
                .draw(Paragraph::new(text, &light), Rect::default(), EVERYWHERE, &mut list, &budget)
                .unwrap();
            runs(&list)[0].1.face.font.data.len()
        })
    };
    assert_eq!(files(), [dejavu::sans::regular().len(); 2]);
    assert!(fonts.add(b"not a font".to_vec()).is_err());
    assert_eq!(fonts.generation(), 0);
    fonts.add(dejavu::sans::extra_light().to_vec()).unwrap();
    assert_eq!(files(), [dejavu::sans::extra_light().len(); 2]);
    assert_eq!(fonts.generation(), 1);
}

#[test]
fn only_what_is_visible_is_drawn() {
    let style = TextStyle::default();
    for letter in ["a", "a\u{301}"] {
        let text = vec![letter.repeat(100); 100].join("\n");
        let (mut list, visible) = (DisplayList::new(), Rect::new(300.0, 900.0, 50.0, 20.0));
        let content_box = Rect::new(0.0, 0.0, 2000.0, 0.0);
        fonts()
            .draw(Paragraph::new(&text, &style), content_box, visible, &mut list, &Budget::default())
            .unwrap();
        assert!((2..=4).contains(&runs(&list).len()));
        for (text, run) in runs(&list) {
            assert!(run.x < visible.x && run.x + run.width > visible.right() && run.width < 150.0);
            assert_close(width(text), run.width);
        }
    }
}
