use lanai_budget::{Limit, Limits};

use super::*;

fn budget(change: impl FnOnce(&mut Limits)) -> Budget {
    let mut limits = Limits::default();
    change(&mut limits);
    Budget::new(limits)
}

fn refusal(paragraph: Paragraph<'_>, budget: &Budget) -> Option<Limit> {
    fonts().intrinsic(paragraph, budget).err().map(|exceeded| exceeded.limit)
}

#[test]
fn a_paragraph_past_the_size_limit_is_refused() {
    let style = TextStyle::default();
    let refusal = |paragraph| refusal(paragraph, &budget(|limits| limits.paragraph_size = 1000));
    let text = "a".repeat(1001);
    assert_eq!(refusal(Paragraph::new(&text[..1000], &style)), None);
    assert_eq!(refusal(Paragraph::new(&text, &style)), Some(Limit::ParagraphSize));

    let spans: Vec<_> = (0..100).map(|at| (at..at + 1, style.clone())).collect();
    assert_eq!(
        refusal(Paragraph { spans: &spans, ..Paragraph::new(&text[..100], &style) }),
        Some(Limit::ParagraphSize)
    );
    let (babel, japanese) = ("αбאبաკก".repeat(10), "日本語のテキスト".repeat(40));
    assert_eq!(refusal(Paragraph::new(&babel, &style)), Some(Limit::ParagraphSize));
    assert_eq!(refusal(Paragraph::new(&japanese, &style)), None);
}

#[test]
fn long_text_is_allowed_if_each_line_is_and_a_refusal_names_its_cause() {
    let style = TextStyle::default();
    let message = |text: &str, spans: usize| {
        let spans: Vec<_> = (0..spans).map(|at| (5 * at..5 * at + 4, style.clone())).collect();
        let paragraph = Paragraph { spans: &spans, ..Paragraph::new(text, &style) };
        fonts().intrinsic(paragraph, &Budget::default()).err().map(|exceeded| exceeded.to_string())
    };
    assert_eq!(message(&"αбאبაก\n".repeat(2000), 0), None);
    assert_eq!(message(&"word word\n".repeat(5000), 10_000), None);
    for (text, spans, end) in [
        ("a\n".repeat(3 << 20), 0, "(4 MiB)"),
        ("a".repeat(300_000), 0, "(256 KiB between two line breaks)"),
        ("word ".repeat(10_000), 10_000, "spans or tabs, which count extra)"),
        ("αбאبაก".repeat(2000), 0, "changes of script, which count extra)"),
    ] {
        assert!(message(&text, spans).is_some_and(|it| it.ends_with(end)), "{end}");
    }
}

#[test]
fn text_that_takes_quadratic_time_counts_as_longer_than_it_is() {
    let style = TextStyle::default();
    let refusal = |text: String| {
        refusal(Paragraph::new(&text, &style), &budget(|limits| limits.paragraph_size = 16_000))
    };
    assert_eq!(refusal("\u{651}".repeat(7000)), Some(Limit::ParagraphSize));
    assert_eq!(refusal("ก".repeat(5000)), Some(Limit::ParagraphSize));
    assert_eq!(refusal("ภาษาไทย ".repeat(600)), None);
    assert_eq!(refusal("\u{2068}".repeat(5000)), Some(Limit::ParagraphSize));
    assert_eq!(refusal("\u{2068}بَّ\u{2069} ".repeat(300)), None);
}

#[test]
fn the_budget_pays_the_same_whether_or_not_a_cache_has_the_text() {
    let style = TextStyle::default();
    for text in ["office hours", "שלום"] {
        let steps = [(); 2].map(|()| {
            let budget = Budget::default();
            fonts().intrinsic(Paragraph::new(text, &style), &budget).unwrap();
            assert_eq!(budget.held(), 0);
            budget.steps_used()
        });
        assert_eq!(steps, [1 + text.len() as u64; 2]);
    }
    let long = "שלום ".repeat(200);
    let small = || budget(|limits| limits.memory = Some(100_000));
    let outcomes =
        [small(), Budget::default(), small()].map(|budget| refusal(Paragraph::new(&long, &style), &budget));
    assert_eq!(outcomes, [Some(Limit::Memory), None, Some(Limit::Memory)]);
}

#[test]
fn odd_text_and_absurd_numbers_give_finite_sizes() {
    let marks = format!("a{} b", "\u{301}\u{316}".repeat(300));
    let controls = "\u{202e}a\u{2067}א(\u{202a}".repeat(80);
    let texts = ["", "W W", "\n", "\0\u{7f}\r", "\u{200d}", "\u{10ffff}\u{fffc}", "👨‍👩‍👧 ❤️", &marks, &controls];
    let numbers = [0.0, -1.0, 1e-30, 1e7, f32::MAX, f32::INFINITY, f32::NAN];
    for (text, number) in texts.into_iter().flat_map(|text| numbers.map(|number| (text, number))) {
        let odd =
            TextStyle { size: number, line_height: Some(number), weight: u16::MAX, ..TextStyle::default() };
        #[expect(clippy::reversed_empty_ranges)]
        let spans = [(2..1, odd.clone()), (1..usize::MAX, odd.clone())];
        let normal = TextStyle::default();
        for paragraph in [
            Paragraph::new(text, &odd),
            Paragraph { max_lines: 1, ..Paragraph::new(text, &odd) },
            Paragraph { max_lines: 2, ..Paragraph::new(text, &normal) },
            Paragraph { spans: &spans, ..Paragraph::new(text, &normal) },
        ] {
            let size = measure(paragraph, Available::Definite(number));
            assert!(
                [size.width, size.height].iter().all(|n| n.is_finite() && *n >= 0.0),
                "{size:?} {paragraph:?}"
            );
            assert!(
                runs(&draw(paragraph, number)).iter().all(|(_, run)| run.x.is_finite() && run.y.is_finite())
            );
        }
    }
}
