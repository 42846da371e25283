use lanai_budget::{Limit, Limits};
use lanai_scene::text::Command::{self, *};
use lanai_scene::text::Motion::*;
use lanai_scene::text::{Editor, EditorOptions};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

const SINGLE: EditorOptions = EditorOptions { multiline: false, password: false };
const MULTILINE: EditorOptions = EditorOptions { multiline: true, password: false };
const PASSWORD: EditorOptions = EditorOptions { multiline: false, password: true };
const FAMILY: &str = "👨\u{200d}👩\u{200d}👧";
const BOX: Rect = Rect::new(0.0, 0.0, 100.0, 2.0 * LINE);

fn editor(options: EditorOptions, text: &str) -> Editor {
    let mut editor = Editor::new(&fonts(), &Budget::default(), options).unwrap();
    editor.set_text(text).unwrap();
    editor.set_box(&TextStyle::default(), BOX.w, BOX.h).unwrap();
    editor
}

fn focused(mut editor: Editor) -> Editor {
    editor.set_focused(true).unwrap();
    editor.reveal_caret();
    editor
}

/// Applies commands, and shows the text with `|` for the caret or brackets around the selection.
fn after(editor: &mut Editor, commands: &[Command<'_>]) -> String {
    for &command in commands {
        editor.apply(command).unwrap();
    }
    let (text, range) = (editor.text(), editor.selection());
    let middle = if range.is_empty() { "|".into() } else { format!("[{}]", &text[range.clone()]) };
    [&text[..range.start], &middle, &text[range.end..]].concat()
}

fn type_keys(editor: &mut Editor, text: &str) {
    for key in text.chars() {
        assert_eq!(editor.apply(Insert(&key.to_string())), Ok(true));
    }
}

fn picture(editor: &mut Editor) -> DisplayList {
    let mut list = DisplayList::new();
    editor.draw(&TextStyle::default(), BOX, EVERYWHERE, &mut list).unwrap();
    list
}

#[test]
fn the_caret_moves_and_selects_by_grapheme_word_and_line() {
    let editor = &mut editor(MULTILINE, "one two\nsix fit");
    assert_eq!(after(editor, &[Move(Left), Move(Left)]), "one two\nsix f|it");
    assert_eq!(after(editor, &[Move(WordLeft), Extend(WordLeft)]), "one two\n[six ]fit");
    assert_eq!(after(editor, &[Move(Left), Move(Up), Extend(WordRight)]), "[one] two\nsix fit");
    assert_eq!(after(editor, &[Extend(LineEnd)]), "[one two]\nsix fit");
    assert_eq!(after(editor, &[Move(Right), Move(Down), Move(LineStart)]), "one two\n|six fit");
    assert_eq!(after(editor, &[Extend(TextStart)]), "[one two\n]six fit");
    assert_eq!(after(editor, &[Move(TextEnd), SelectAll, Insert("x")]), "x|");
}

#[test]
fn deleting_takes_a_whole_grapheme_a_word_or_the_selection() {
    let editor = &mut editor(SINGLE, &format!("e\u{301}one two, six {FAMILY}"));
    assert_eq!(after(editor, &[DeleteBack]), "e\u{301}one two, six |");
    assert_eq!(after(editor, &[DeleteWordBack]), "e\u{301}one two, |");
    assert_eq!(after(editor, &[Move(TextStart), DeleteForward]), "|one two, ");
    assert_eq!(after(editor, &[DeleteWordForward]), "| two, ");
    assert_eq!(editor.apply(DeleteBack), Ok(false));
    assert_eq!(after(editor, &[Extend(Right), Extend(Right), DeleteWordBack]), "|wo, ");
}

#[test]
fn pasted_line_endings_suit_the_editor() {
    assert_eq!(after(&mut editor(SINGLE, ""), &[Insert("a\r\nb\nc\u{2028}d")]), "a b c d|");
    assert_eq!(after(&mut editor(MULTILINE, ""), &[Insert("a\r\nb\rc")]), "a\nb\nc|");
}

#[test]
fn undo_takes_back_a_word_a_paste_or_a_run_of_deletions() {
    let editor = &mut editor(SINGLE, "");
    type_keys(editor, "one two");
    assert_eq!(after(editor, &[Insert("!!"), DeleteBack, DeleteBack, DeleteBack]), "one tw|");
    for expected in ["one two!!|", "one two|", "one |", "|", "|"] {
        assert_eq!(after(editor, &[Undo]), expected);
    }
    assert_eq!(after(editor, &[Redo, Redo]), "one two|");
    assert_eq!(after(editor, &[Extend(WordLeft), Insert("x"), Insert("y"), Undo]), "one [two]");
    assert_eq!(after(editor, &[Insert("z"), Redo]), "one z|");
    assert_eq!(after(editor, &[Move(Left), Move(Right), Insert("z"), Undo]), "one z|");
}

#[test]
fn history_is_bounded() {
    let editor = &mut editor(SINGLE, "");
    for step in 0..250 {
        after(editor, &[SelectAll, Insert(&step.to_string())]);
    }
    while editor.apply(Undo).unwrap() {}
    assert_eq!(editor.text(), "49");
}

#[test]
fn the_pointer_places_the_caret_drags_and_picks_words() {
    let editor = &mut editor(SINGLE, "one two six");
    let y = LINE;
    assert_eq!(after(editor, &[MoveTo { x: width("on") + 1.0, y }]), "on|e two six");
    assert_eq!(after(editor, &[ExtendTo { x: width("one tw"), y }]), "on[e tw]o six");
    assert_eq!(editor.selected_text(), Some("e tw"));
    assert_eq!(after(editor, &[SelectWordAt { x: width("one t"), y }]), "one [two] six");
    assert_eq!(after(editor, &[ExtendTo { x: width("one two s"), y }]), "one [two six]");
    assert_eq!(after(editor, &[SelectLineAt { x: 5.0, y }]), "[one two six]");
    // A single line goes by x alone, however far above or below the pointer strays.
    assert_eq!(
        after(editor, &[MoveTo { x: width("o"), y: -50.0 }, ExtendTo { x: width("one"), y: 90.0 }]),
        "o[ne] two six"
    );
}

#[test]
fn a_single_line_scrolls_to_keep_the_caret_in_view() {
    for text in ["a long line that does not fit", "שורה ארוכה שאינה נכנסת בתיבה"] {
        let editor = &mut focused(editor(SINGLE, text));
        let at_end = editor.caret_rect().x;
        assert_eq!(after(editor, &[MoveTo { x: at_end, y: LINE }]), format!("{text}|"));
        after(editor, &[Move(TextStart)]);
        let at_start = editor.caret_rect().x;
        assert_close(at_start.min(at_end), 0.0);
        assert_close(at_start.max(at_end), BOX.w - 1.0);
        after(editor, &[Move(TextEnd), SelectAll, Insert("a")]);
        assert_close(editor.caret_rect().x, width("a"));
    }
}

#[test]
fn a_multiline_editor_wraps_grows_and_scrolls() {
    let style = TextStyle::default();
    let size = |editor: &mut Editor, available| editor.measure(&style, available).unwrap();
    let text = "word ".repeat(10);
    assert_eq!(
        size(&mut editor(SINGLE, &text), Available::MaxContent),
        Measured { width: 192.0, height: LINE, baseline: 15.0 }
    );
    assert_eq!(size(&mut editor(SINGLE, &text), Available::MinContent).width, 32.0);
    assert_eq!(size(&mut editor(MULTILINE, ""), Available::MaxContent).height, 3.0 * LINE);

    let editor = &mut focused(editor(MULTILINE, &text));
    assert_eq!(size(editor, Available::Definite(BOX.w)).height, 5.0 * LINE);
    assert_eq!(editor.caret_rect().bottom(), BOX.h);
    assert!(!editor.scroll_by(10.0) && editor.scroll_by(-1e9));
    assert_eq!(editor.caret_rect().bottom(), 5.0 * LINE);
    after(editor, &[Move(TextStart), Move(PageDown)]);
    assert_eq!(editor.selection().start, 20);
}

#[test]
fn a_password_is_masked_and_cannot_be_copied() {
    let editor = &mut editor(PASSWORD, &format!("a b{FAMILY}c"));
    assert_eq!(texts(&picture(editor)), ["•••••"]);
    assert_eq!(after(editor, &[Move(Left), DeleteBack, Insert("é")]), "a bé|c");
    assert_eq!(after(editor, &[Compose { text: "secret", caret: 0 }, Extend(WordLeft)]), "[a bé]c");
    assert_eq!((editor.selected_text(), editor.shown_text()), (None, "•••••"));
}

#[test]
fn a_composition_is_shown_but_joins_the_text_only_when_committed() {
    let editor = &mut editor(SINGLE, "abc");
    after(editor, &[Move(Left), Extend(Left)]);
    assert_eq!(editor.apply(Compose { text: "n", caret: 1 }), Ok(true));
    assert_eq!(editor.apply(Compose { text: "nih", caret: 2 }), Ok(false));
    assert_eq!((editor.text(), editor.shown_text()), ("ac", "anihc"));
    assert_close(editor.caret_rect().x, width("ani"));
    assert_close(fills(&picture(editor))[0].w, width("nih"));
    assert_eq!(after(editor, &[Insert("你好")]), "a你好|c");

    after(editor, &[Compose { text: "x", caret: 1 }]);
    editor.set_focused(false).unwrap();
    assert_eq!(editor.shown_text(), "a你好c");
}

#[test]
fn text_set_from_outside_keeps_the_caret_by_its_neighbours() {
    let editor = &mut editor(SINGLE, "one two");
    after(editor, &[Move(WordLeft)]);
    for (text, expected) in [
        ("a one two", "a one |two"),
        ("a one twos", "a one |twos"),
        ("A ONE TWOS", "A ONE |TWOS"),
        ("é", "é|"),
    ] {
        editor.set_text(text).unwrap();
        assert_eq!(after(editor, &[]), expected);
    }
    type_keys(editor, "x");
    editor.set_text("éx").unwrap();
    assert_eq!(after(editor, &[Undo]), "é|");
}

#[test]
fn a_correction_from_outside_is_undone_with_the_edit_that_it_answers() {
    let editor = &mut editor(SINGLE, "");
    for key in ["1", "x", "2", " ", "y", "3"] {
        after(editor, &[Insert(key)]);
        editor.set_text(&editor.text().replace(['x', 'y'], "")).unwrap();
    }
    assert_eq!(after(editor, &[]), "12 3|");
    assert_eq!(
        [Undo, Undo, Redo, Redo].map(|command| after(editor, &[command])),
        ["12 |", "|", "12 |", "12 3|"]
    );
}

#[test]
fn any_other_write_from_outside_is_a_step_of_its_own() {
    let editor = &mut editor(SINGLE, "a");
    type_keys(editor, "b");
    editor.end_answer();
    editor.set_text("a").unwrap();
    assert_eq!(after(editor, &[Undo]), "ab|");
    editor.end_answer();
    editor.set_text("a").unwrap();
    assert_eq!([Undo; 3].map(|command| after(editor, &[command])), ["ab|", "a|", "a|"]);
}

#[test]
fn a_read_only_editor_selects_but_does_not_change() {
    let editor = &mut editor(SINGLE, "né e\u{301}!");
    editor.set_read_only(true).unwrap();
    let edits = [Insert("x"), DeleteBack, Compose { text: "x", caret: 0 }];
    assert_eq!(after(editor, &[&[Select { anchor: 5, focus: 2 }], &edits[..]].concat()), "né[ e\u{301}]!");
    assert_eq!((editor.anchor_and_focus(), editor.selected_text()), ([7, 3], Some(" e\u{301}")));
    assert_eq!(after(editor, &[Select { anchor: 99, focus: usize::MAX }]), "né e\u{301}!|");
}

#[test]
fn arrows_pass_each_grapheme_of_wrapped_lines_once() {
    for (text, onwards, back) in
        [("one two three four\n\nfive", Right, Left), ("אבג דהו זחט יכל מנס\n\nעפ", Left, Right)]
    {
        let editor = &mut editor(MULTILINE, text);
        let places: Vec<_> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
        let there_and_back = places.iter().rev().skip(1).map(|at| (back, at));
        for (motion, &at) in there_and_back.chain(places.iter().skip(1).map(|at| (onwards, at))) {
            after(editor, &[Move(motion)]);
            assert_eq!(editor.selection(), at..at);
        }
    }
}

#[test]
fn a_keystroke_costs_little_more_among_many_lines_than_among_few() {
    let work = |lines: usize| {
        let (fonts, budget, style) = (fonts(), Budget::default(), TextStyle::default());
        let mut editor = focused(Editor::new(&fonts, &budget, MULTILINE).unwrap());
        editor.set_text(&"    local value = compute(first, second)\n".repeat(lines)).unwrap();
        after(&mut editor, &[Select { anchor: 20 * lines, focus: 20 * lines }]);
        [Insert("a"), Insert("a"), Insert("\n"), DeleteWordBack, Undo, Move(Up)].map(|command| {
            let before = (budget.steps_used(), fonts.paragraphs_shaped());
            editor.apply(command).unwrap();
            editor.set_text(&String::from(editor.text())).unwrap();
            editor.measure(&style, Available::Definite(500.0)).unwrap();
            editor
                .draw(&style, Rect::new(0.0, 0.0, 500.0, 400.0), EVERYWHERE, &mut DisplayList::new())
                .unwrap();
            (budget.steps_used() - before.0, fonts.paragraphs_shaped() - before.1)
        })
    };
    // The first also measures every line.
    for (few, many) in work(400).into_iter().zip(work(4000)).skip(1) {
        assert!(many.0 < 2 * few.0 && many.1 == few.1 && many.1 <= 3, "{few:?} {many:?}");
    }
}

#[test]
fn an_editor_that_is_only_laid_out_shapes_none_of_its_text() {
    let (fonts, budget, style) = (Fonts::embedded(), Budget::default(), TextStyle::default());
    let mut editor = Editor::new(&fonts, &budget, SINGLE).unwrap();
    editor.set_text("שלום").unwrap();
    let steps = budget.steps_used();
    editor.measure(&style, Available::MaxContent).unwrap();
    editor.set_box(&style, BOX.w, BOX.h).unwrap();
    assert!(budget.steps_used() - steps <= 1 && budget.held() < 640, "{budget:?}");
}

#[test]
fn arrows_move_as_seen_in_right_to_left_text() {
    let editor = &mut editor(SINGLE, "אבג");
    let start = (after(editor, &[Move(TextStart)]), editor.caret_rect().x).1;
    assert_eq!(after(editor, &[Move(Left)]), "א|בג");
    assert_close(editor.caret_rect().x, start - width("א"));
    assert_eq!(after(editor, &[DeleteBack]), "|בג");
}

#[test]
fn word_moves_reach_both_ends_of_wrapped_text_of_mixed_direction() {
    for (text, onwards, back) in
        [("שלום abc עולם", WordLeft, WordRight), ("abc שלום def", WordRight, WordLeft)]
    {
        for width in (10..120).step_by(5) {
            let editor = &mut editor(MULTILINE, text);
            editor.set_box(&TextStyle::default(), width as f32, BOX.h).unwrap();
            assert_eq!(after(editor, &[Move(back); 3]), format!("|{text}"));
            assert_eq!(after(editor, &[Move(onwards); 3]), format!("{text}|"));
        }
    }
}

#[test]
fn a_selection_over_a_line_that_starts_with_a_mark_can_be_drawn() {
    let editor = &mut focused(editor(MULTILINE, "aא\n\u{301}"));
    after(editor, &[SelectAll]);
    assert!(texts(&picture(editor)).concat().contains('a'));
    assert!(fills(&picture(editor))[0].w > width("aא"));
}

#[test]
fn the_caret_and_selection_are_drawn_only_with_focus_and_the_placeholder_only_without_text() {
    let editor = &mut editor(SINGLE, "");
    editor.set_placeholder("Name").unwrap();
    let list = picture(editor);
    assert_eq!((texts(&list), fills(&list)), (vec!["Name"], vec![]));
    let hint = runs(&list)[0].1.clone();

    editor.set_focused(true).unwrap();
    assert_eq!(fills(&picture(editor)), [Rect::new(0.0, 10.0, 1.0, LINE)]);
    after(editor, &[Insert("abc"), SelectAll]);
    let list = picture(editor);
    assert_eq!((texts(&list), fills(&list)), (vec!["abc"], vec![Rect::new(0.0, 10.0, width("abc"), LINE)]));
    assert!(hint.y == runs(&list)[0].1.y && hint.color.a < 200);
}

#[test]
fn a_user_cannot_take_an_editor_past_the_limit_but_a_script_is_refused() {
    let mut limits = Limits::default();
    limits.paragraph_size = 8;
    let budget = Budget::new(limits);
    let mut editor = Editor::new(&fonts(), &budget, SINGLE).unwrap();
    let empty = budget.held();
    assert_eq!(after(&mut editor, &[Insert("12345"), Insert("6789"), Insert("678")]), "12345678|");
    assert!(budget.held() > empty && budget.check().is_ok());
    assert_eq!(editor.set_text("123456789").unwrap_err().limit, Limit::ParagraphSize);
    drop(editor);
    assert_eq!(budget.held(), 0);
}

fn command() -> impl Strategy<Value = Command<'static>> {
    let motion =
        select(&[Left, Right, WordLeft, WordRight, Up, Down, PageUp, LineStart, LineEnd, TextStart][..]);
    let text = select(
        &[
            "a",
            "ffi",
            " ",
            "\n",
            "\t",
            "\u{301}",
            "אב",
            "لا",
            "\u{202e}",
            "\u{200d}",
            FAMILY,
            "🇫",
            "long word",
            "",
        ][..],
    );
    let place = || prop_oneof![9 => -20.0_f32..120.0, 1 => select(&[f32::NAN, f32::INFINITY, -1e30][..])];
    prop_oneof![
        (motion, any::<bool>()).prop_map(|(motion, extend)| if extend {
            Extend(motion)
        } else {
            Move(motion)
        }),
        text.clone().prop_map(Insert),
        (text, 0_usize..9, any::<bool>()).prop_map(|(text, caret, go)| if go {
            Compose { text, caret }
        } else {
            Insert(text)
        }),
        (place(), place(), 0_usize..4).prop_map(|(x, y, kind)| [
            MoveTo { x, y },
            ExtendTo { x, y },
            SelectWordAt { x, y },
            SelectLineAt { x, y }
        ][kind]),
        select(&[DeleteBack, DeleteForward, DeleteWordBack, DeleteWordForward, Undo, Redo, SelectAll][..]),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_commands_report_their_changes_and_can_all_be_undone(
        options in select(&[SINGLE, MULTILINE, PASSWORD][..]),
        commands in prop::collection::vec(command(), 0..40),
    ) {
        let editor = &mut editor(options, "start");
        editor.set_focused(true).unwrap();
        for command in commands {
            let before = editor.text().to_owned();
            prop_assert_eq!(editor.apply(command), Ok(editor.text() != before));
            prop_assert!(editor.caret_rect().intersects(BOX.inflate(0.5)), "{:?}", editor.caret_rect());
            picture(editor);
            let fresh = &mut self::editor(options, editor.shown_text());
            let height = |it: &mut Editor| it.measure(&TextStyle::default(), Available::Definite(BOX.w)).unwrap().height;
            prop_assert_eq!(height(editor), height(fresh));
        }
        after(editor, &[Undo; 40]);
        prop_assert_eq!(editor.text(), "start");
    }
}
