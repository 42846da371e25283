//! What a scene refuses, what it holds, and how it recovers.

use std::rc::Rc;

use lanai_budget::Limit;
use lanai_scene::{Align, BoxShadow, Content, DisplayList, Length, Prop, Rect, Side, Track};

use super::random::RandomTree;
use super::stage::{RED, Stage, VIEWPORT, bg, image, text};

#[test]
fn a_tree_is_refused_past_its_depth_and_count_but_groups_add_no_depth() {
    let mut stage = Stage::with_limits(|limits| (limits.tree_depth, limits.node_count) = (2, 50_002));
    let style = stage.styles.intern(&[]).unwrap();
    let root = stage.add(None, Content::Row, &[]);
    let group = (0..50_000).fold(root, |parent, _| stage.add(parent, Content::Group, &[]));
    let leaf = stage.add(group, Content::Row, &[]);
    assert_eq!(stage.place(leaf)[3], 300.0);
    assert_eq!(stage.append(Some(leaf), Content::Row, style.clone()).unwrap_err().limit, Limit::TreeDepth);
    stage.budget.reset();
    assert_eq!(stage.append(Some(root), Content::Row, style).unwrap_err().limit, Limit::NodeCount);
    stage.remove(root, |_| {});
    assert_eq!(stage.node_count(), 0);
}

#[test]
fn the_deepest_tree_works_on_a_small_stack() {
    let run = || {
        let kinds: [fn() -> Content; 4] =
            [|| Content::Row, || Content::Column, || Content::Grid, || Content::Scroll];
        let columns = Prop::Columns(Rc::new(vec![Track::Fr(1.0), Track::Auto]));
        for prop in [Prop::Clip(true), Prop::Wrap(true), Prop::Align(Align::Baseline), columns] {
            for kind in kinds {
                let mut stage = Stage::new();
                let mut parent = None;
                for _ in 1..stage.budget.limits().tree_depth {
                    let container =
                        stage.add(parent, kind(), &[prop.clone(), Prop::ColSpan(2), Prop::Grow(1.0)]);
                    stage.add(parent.or(Some(container)), Content::Row, &[Prop::ColSpan(1)]);
                    parent = Some(container);
                }
                let leaf = stage.add(parent, text("leaf"), &[]);
                assert!(stage.draw().items().iter().any(|item| matches!(item, lanai_scene::Item::Glyphs(_))));
                let [x, y, ..] = stage.place(leaf);
                assert_eq!(stage.hit(x + 1.0, y + 1.0), Some(leaf));
            }
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn a_grid_is_refused_past_ten_thousand_tracks() {
    let tracks = |count| Prop::Columns(Rc::new(vec![Track::Auto; count]));
    let range = |most: u16| Track::MinMax(Rc::new([Track::Px(0.0), Track::Px(most.into())]));
    let ranges = |count| Prop::Columns(Rc::new((0..count).map(range).collect()));
    let cases = [
        (ranges(1000), Prop::RowSpan(1), 1, None),
        (ranges(1001), Prop::RowSpan(1), 1, Some(Limit::GridTracks)),
        (tracks(10_000), Prop::RowSpan(10_000), 1, None),
        (tracks(2), Prop::RowSpan(1), 20_000, None),
        (tracks(10_001), Prop::RowSpan(1), 1, Some(Limit::GridTracks)),
        (tracks(1), Prop::ColSpan(u32::MAX), 1, Some(Limit::GridTracks)),
        (tracks(2), Prop::RowSpan(1), 20_001, Some(Limit::GridTracks)),
        (tracks(3), Prop::ColSpan(2), 10_001, Some(Limit::GridTracks)),
        (tracks(10_000), Prop::RowSpan(10_000), 10_000, Some(Limit::GridSpans)),
    ];
    for (tracks, span, count, refusal) in cases {
        let mut stage = Stage::new();
        let grid = stage.add(None, Content::Grid, &[tracks]);
        for _ in 0..count {
            stage.add(grid, Content::Row, std::slice::from_ref(&span));
        }
        assert_eq!(stage.layout(VIEWPORT).err().map(|it| it.limit), refusal, "{count} with {span:?}");
    }
}

#[test]
fn huge_numbers_give_finite_boxes() {
    use Prop::*;
    let mut rng = fastrand::Rng::with_seed(0);
    for _ in 0..300 {
        let (mut stage, mut nodes) = (Stage::new(), vec![None]);
        for _ in 0..12 {
            let mut props = vec![bg(RED)];
            for _ in 0..4 {
                let n = rng.choice([f32::MAX, 1e30, 1e7, 1.0, 1e-30, 0.0, -1e30]).unwrap();
                let l = if rng.bool() { Length::Px(n) } else { Length::Percent(n) };
                let tracks = Rc::new(vec![Track::Fr(n), Track::Px(n), Track::Percent(n), Track::Auto]);
                props.extend(rng.choice([
                    W(l),
                    H(l),
                    MinW(l),
                    MaxH(l),
                    Basis(l),
                    P(l),
                    M(l),
                    Gap(l),
                    Left(l),
                    Bottom(l),
                    Grow(n),
                    Shrink(n),
                    Aspect(n),
                    Border(n),
                    Rounded(n),
                    Scale(n),
                    Rotate(n),
                    TranslateX(n),
                    LineHeight(n),
                    Zoom(n),
                    Sticky(true),
                    BorderLeft(n),
                    Offset(n),
                    At([n, n]),
                    Slice(Rc::new([n; 4])),
                    Source(Rc::new(Rect::new(n, 0.0, n, 1.0))),
                    Origin(Rc::new([l, l])),
                    Shadows(Rc::new(vec![BoxShadow {
                        shadow: lanai_scene::Shadow { x: n, y: 0.0, blur: n, spread: n, color: RED },
                        inset: true,
                    }])),
                    Wrap(true),
                    Columns(tracks.clone()),
                    Rows(tracks),
                    Align(self::Align::Baseline),
                    Position(lanai_scene::Position::Absolute),
                ]));
            }
            let overlay = Content::Overlay { side: Side::Top, modal: false };
            let kinds = [
                Content::Row,
                Content::Column,
                Content::Grid,
                Content::Scroll,
                overlay,
                text("a b"),
                image(2, 1),
            ];
            let parent = nodes[rng.usize(nodes.len().saturating_sub(3)..nodes.len())];
            nodes.push(Some(stage.add(parent, rng.choice(kinds).unwrap(), &props)));
        }
        stage.draw();
        stage.hit(5.0, 5.0);
        for id in nodes.into_iter().flatten() {
            stage.scroll_into_view(id);
            assert!(stage.place(id).iter().all(|number| number.is_finite()));
        }
    }
}

#[test]
fn mounting_and_removing_a_subtree_returns_every_byte() {
    let mut stage = Stage::new();
    let root = stage.add(None, Content::Column, &[]);
    stage.update();
    let baseline = stage.budget.held();
    for round in 0..1000 {
        let scroll = stage.add(root, Content::Scroll, &[Prop::TextSize(10.0 + (round % 7) as f32)]);
        stage.add(scroll, text("long enough to be kept on the heap"), &[]);
        let menu = stage.add(scroll, Content::Overlay { side: Side::Center, modal: true }, &[]);
        stage.set_prop(menu, &Prop::Opacity(0.5)).unwrap();
        stage.update();
        assert!(stage.budget.held() > baseline);
        stage.remove(scroll, |_| {});
        stage.update();
        assert_eq!(stage.budget.held(), baseline);
    }
    drop(stage.scene);
    assert_eq!(stage.budget.held(), 0);
}

#[test]
fn a_layout_that_is_cut_short_anywhere_is_made_good_by_the_next() {
    const STEPS: u64 = 1 << 30;
    for seed in 0..40 {
        let mut tree = RandomTree::new(seed, false, Stage::with_limits(|limits| limits.steps = Some(STEPS)));
        for steps_left in [0, 5, 30, 200] {
            (0..5).for_each(|_| tree.change());
            let (viewport, stage) = (tree.stage.viewport, &mut tree.stage);
            stage.budget.reset();
            stage.budget.charge(STEPS - steps_left).unwrap();
            let result = stage.layout(viewport);
            assert!(steps_left > 0 || result.is_err());
            stage.budget.reset();
            stage.hit(50.0, 50.0);
            stage.paint(&mut DisplayList::new(), Rect::new(0.0, 0.0, 400.0, 300.0)).unwrap();

            stage.update();
            let boxes =
                |stage: &Stage| stage.descendants(None).map(|id| stage.bounds(id)).collect::<Vec<_>>();
            assert_eq!(boxes(&tree.stage), boxes(&tree.rebuilt(|_| {})), "seed {seed}");
        }
    }
}
