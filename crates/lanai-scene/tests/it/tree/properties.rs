//! What must hold for every tree and every sequence of changes.

use lanai_scene::kurbo::Affine;
use lanai_scene::{DisplayList, Glyph, ImageContent, Item, Rect};

use super::random::RandomTree;
use super::stage::Stage;

fn seeds(count: u64) -> std::ops::Range<u64> {
    0..std::env::var("LANAI_SEEDS").map_or(count, |count| count.parse().unwrap())
}

fn assert_same_boxes(one: &Stage, other: &Stage, tolerance: f32, context: &str) {
    assert_eq!(one.node_count(), other.node_count());
    for (a, b) in one.descendants(None).zip(other.descendants(None)) {
        let numbers = |stage: &Stage, id| {
            let Rect { x, y, w, h } = stage.bounds(id).unwrap_or_default();
            let [across, down] = stage.scroll_state(id).map_or([0.0; 2], |state| state.content);
            [x, y, w, h, across as f32, down as f32]
        };
        let (got, wanted) = (numbers(one, a), numbers(other, b));
        let is_close = got.iter().zip(wanted).all(|(got, wanted)| (got - wanted).abs() <= tolerance);
        let path = std::iter::successors(Some(b), |&id| other.parent(id))
            .map(|id| (other.content(id), other.style(id)));
        assert!(is_close, "{context}: {got:?}, not {wanted:?}, at {:?}", path.collect::<Vec<_>>());
    }
}

/// Each item that shows in `region`, with all that affects how it looks, and the area where it shows.
fn visible(list: &DisplayList, region: Rect) -> Vec<(String, Rect)> {
    let mut stack = vec![(String::new(), Affine::IDENTITY, region)];
    let mut found = Vec::new();
    for item in list.items() {
        let (pushed, transform, clip) = stack.last().unwrap().clone();
        let described = match item {
            Item::Image { rect, image } => {
                let ImageContent::Pixels(levels) = image.content() else {
                    panic!("random trees have no SVG")
                };
                format!(
                    "{pushed}image {rect:?} {:?} {:?}",
                    image.is_smooth(),
                    levels.last().unwrap().pixels()
                )
            }
            _ => format!("{pushed}{item:?}"),
        };
        let marks = match item {
            Item::Pop => {
                stack.pop();
                continue;
            }
            Item::PushClip { .. } | Item::PushTransform(_) | Item::PushOpacity(_) => {
                stack.push(match item {
                    Item::PushClip { rect, .. } => {
                        (described, transform, clip.intersection(rect.transformed(transform)))
                    }
                    Item::PushTransform(more) => (described, transform * *more, clip),
                    _ => (described, transform, clip),
                });
                continue;
            }
            Item::Fill { rect, .. } | Item::Border { rect, .. } | Item::Image { rect, .. } => {
                vec![(described, *rect)]
            }
            Item::Shadow { rect, shadow, .. } => vec![(described, shadow.bounds(*rect))],
            // A border's outline is rounded to whole pixels.
            Item::Shapes { shapes, .. } => vec![(described, shapes[0].bounds().inflate(-1.0))],
            // A long line is culled glyph by glyph.
            Item::Glyphs(run) => {
                let (size, color) = (run.style.size, run.style.color);
                let mark = |glyph: &Glyph| {
                    let [x, y] = [run.style.x + glyph.x, run.style.y + glyph.y]
                        .map(|at| (at * 8.0 + 0.3).round() / 8.0);
                    let area = Rect::new(x, y - 0.6 * size, 1.0, 0.5 * size);
                    (format!("{pushed}{:?}", (glyph.id, size, color)), area)
                };
                list.glyphs(run).iter().map(mark).collect()
            }
            other => panic!("random trees draw no {other:?}"),
        };
        // The corners of a turned box's bounds are empty, so only its middle is sure to show.
        let is_turned = transform.as_coeffs()[1] != 0.0;
        let is_in_turned_clip = is_turned && pushed.contains("PushClip");
        for (described, area) in marks.into_iter().filter(|(_, area)| !area.is_empty() && !is_in_turned_clip)
        {
            let middle = Rect::new(area.x + area.w / 2.0, area.y + area.h / 2.0, 0.1, 0.1);
            let shown = if is_turned { middle } else { area }.transformed(transform).intersection(clip);
            found.extend((!shown.is_empty()).then_some((described, shown)));
        }
    }
    assert_eq!(stack.len(), 1, "pushes and pops are balanced");
    found
}

fn assert_same_items(got: &[(String, Rect)], wanted: &[(String, Rect)], context: &str) {
    for at in 0..got.len().max(wanted.len()) {
        assert_eq!(got.get(at), wanted.get(at), "{context}");
    }
}

/// A column's natural height is the short path's on both sides: taffy's is not the one that CSS gives.
#[test]
fn the_short_path_gives_the_boxes_that_taffy_gives() {
    for seed in seeds(300) {
        let tree = RandomTree::new(seed, true, Stage::new());
        let (short, general) = (tree.rebuilt(|_| {}), tree.rebuilt(|stage| stage.disable_short_paths()));
        assert_same_boxes(&short, &general, 0.1, &format!("seed {seed}"));
    }
}

#[test]
fn a_changed_scene_equals_a_fresh_one_and_differs_only_within_its_damage() {
    for seed in seeds(60) {
        let mut tree = RandomTree::new(seed, seed % 3 == 0, Stage::new());
        let mut before = tree.stage.draw();
        tree.stage.take_damage();
        for step in 0..12 {
            let context = format!("seed {seed}, step {step}");
            for _ in 0..tree.rng.choice([1, 1, 4]).unwrap() {
                tree.change();
            }
            let damage = tree.stage.update().unwrap_or_default();
            let mut fresh = tree.rebuilt(|_| {});
            assert_same_boxes(&tree.stage, &fresh, 0.0, &context);

            let screen = Rect::new(0.0, 0.0, fresh.viewport[0], fresh.viewport[1]);
            let after = tree.stage.draw();
            let (old, new) = (visible(&before, screen), visible(&after, screen));
            assert_same_items(&new, &visible(&fresh.draw(), screen), &context);
            let changed =
                old.iter().filter(|it| !new.contains(it)).chain(new.iter().filter(|it| !old.contains(it)));
            for (item, area) in changed {
                let is_covered = damage.inflate(0.01).union(*area).w <= damage.w + 0.03
                    && damage.inflate(0.01).union(*area).h <= damage.h + 0.03;
                assert!(is_covered, "{context}: {area:?} is outside {damage:?}: {item}");
            }
            let culled = tree.stage.draw_region(damage);
            assert_same_items(
                &visible(&culled, damage),
                &visible(&after, damage),
                &format!("{context}, culled"),
            );
            before = after;
        }
    }
}

#[test]
fn a_changed_scene_is_hit_where_a_fresh_one_is() {
    for seed in seeds(40) {
        let mut tree = RandomTree::new(seed, false, Stage::new());
        for _ in 0..10 {
            tree.stage.update();
            tree.change();
        }
        tree.stage.update();
        let fresh = tree.rebuilt(|_| {});
        for _ in 0..30 {
            let [x, y] = fresh.viewport.map(|side| side * tree.rng.f32());
            let position =
                |stage: &Stage| stage.hit(x, y).map(|hit| stage.descendants(None).position(|id| id == hit));
            assert_eq!(position(&tree.stage), position(&fresh), "seed {seed}");
        }
    }
}

#[test]
fn a_table_whose_cells_change_equals_a_fresh_one() {
    for seed in seeds(40) {
        let mut tree = RandomTree::table(seed);
        for step in 0..25 {
            tree.stage.update();
            for _ in 0..tree.rng.choice([1, 1, 3]).unwrap() {
                tree.retitle();
            }
            tree.stage.update();
            assert_same_boxes(&tree.stage, &tree.rebuilt(|_| {}), 0.01, &format!("seed {seed}, step {step}"));
        }
    }
}
