//! What batches ask of a GPU. `lanai-wgpu` tests what they look like.

use lanai_budget::{Budget, Exceeded, Limit, Limits};
use lanai_paint::View;
use lanai_paint::gpu::{Batcher, Batches, MAX_SIDE};
use lanai_scene::*;

use crate::dashboard;
use crate::support::*;

fn try_batch(list: &DisplayList, size: [u32; 2], budget: &Budget) -> Result<Batches, Exceeded> {
    Batcher::new().batch(list, size, &View::new(1.0, Color::WHITE), budget, |_, _| {}).map(Option::unwrap)
}

fn batch(list: &DisplayList, size: [u32; 2]) -> Batches {
    try_batch(list, size, &Budget::default()).unwrap()
}

fn is_from_the_cpu(batches: &Batches) -> bool {
    batches.quads.len() == 1 && batches.uploads.len() == 1 && batches.uploads[0].size == batches.size
}

fn with_memory(bytes: usize) -> Budget {
    let mut limits = Limits::default();
    limits.memory = Some(bytes);
    Budget::new(limits)
}

fn images(count: usize, side: u32) -> DisplayList {
    let image = || Image::from_rgba(side, 256, vec![255; side as usize * 1024], &Budget::default()).unwrap();
    list((0..count).map(|_| Item::Image { rect: Rect::new(0.0, 0.0, side as f32, 256.0), image: image() }))
}

#[test]
fn a_busy_interface_takes_two_draw_calls_and_then_nothing() {
    let (list, mut batcher, budget) = (dashboard::build(0.0), Batcher::new(), Budget::default());
    let mut batch =
        |color| batcher.batch(&list, [1920, 1080], &View::new(1.0, color), &budget, |_, _| {}).unwrap();
    let first = batch(Color::WHITE).unwrap();
    assert_eq!(first.passes.iter().map(|pass| pass.draws.len()).collect::<Vec<_>>(), [1, 1]);
    assert!(first.quads.len() > 3000);
    assert_eq!(batch(Color::WHITE), None);
    assert_eq!(batch(RED).unwrap().uploads, []);
}

#[test]
fn overdraw_is_bounded() {
    let covers = |count| list(vec![fill([0.0, 0.0, 1e9, 1e9], RED); count]);
    assert_eq!(batch(&covers(64), [512, 512]).quads.len(), 64);
    assert!(is_from_the_cpu(&batch(&covers(200), [512, 512])));
    assert_eq!(try_batch(&covers(10_000), [512, 512], &Budget::default()).unwrap_err().limit, Limit::Paint);
}

#[test]
fn a_border_costs_its_edges_and_not_its_inside() {
    let border = Item::Border {
        rect: Rect::new(0.0, 0.0, 512.0, 512.0),
        radii: Radii::all(8.0),
        width: 1.0,
        color: RED,
    };
    assert_eq!(batch(&list(vec![border; 200]), [512, 512]).quads.len(), 800);
}

#[test]
fn layers_are_bounded() {
    let group = [
        Item::PushOpacity(0.5),
        fill([0.0, 0.0, 1.0, 1.0], RED),
        fill([511.0, 511.0, 1.0, 1.0], RED),
        Item::Pop,
    ];
    let groups = |count| batch(&list(std::iter::repeat_n(group.clone(), count).flatten()), [512, 512]);
    assert_eq!(groups(4).layer_size, [512, 2048]);
    assert!(is_from_the_cpu(&groups(5)));
}

#[test]
fn a_draw_call_begins_only_at_another_texture_and_their_number_is_bounded() {
    let shown =
        |key| Item::Image { rect: Rect::new(0.0, 0.0, 8.0, 8.0), image: Image::from_texture(key, 8, 8) };
    let between = fill([0.0, 0.0, 8.0, 8.0], RED);
    let batches = batch(&list([between.clone(), shown(5), between, shown(5), shown(9)]), [8, 8]);
    let draws: Vec<_> = batches.passes[0].draws.iter().map(|it| (it.quads.clone(), it.texture)).collect();
    assert_eq!((draws, batches.uploads), (vec![(0..4, Some(5)), (4..5, Some(9))], vec![]));
    assert!(is_from_the_cpu(&batch(&list((0..2000).map(|at| shown(at % 2))), [8, 8])));
}

#[test]
fn an_atlas_grows_only_as_far_as_the_memory_limit_allows() {
    assert_eq!(batch(&images(6, 1000), [64, 64]).atlas_size, [2048, 2048]);
    assert!(is_from_the_cpu(&try_batch(&images(6, 1000), [64, 64], &with_memory(16 << 20)).unwrap()));
    assert!(is_from_the_cpu(&batch(&images(1, 4100), [64, 64])));
}

#[test]
fn a_large_atlas_counts_against_the_memory_limit_while_it_is_kept() {
    let (budget, mut batcher) = (Budget::default(), Batcher::new());
    batcher.batch(&images(1, 2000), [64, 64], &View::new(1.0, RED), &budget, |_, _| {}).unwrap();
    assert_near(budget.held() as f64 / f64::from(1 << 20), 16.0 - 4.0, 0.1);
    drop(batcher);
    assert_eq!(budget.held(), 0);
}

#[test]
fn a_picture_too_large_for_a_texture_is_made_smaller() {
    let batches = batch(&list([fill([0.0, 0.0, 9.0, 9.0], RED)]), [2 * MAX_SIDE, 100]);
    assert_eq!(batches.size, [MAX_SIDE, 50]);
    assert_eq!(batch(&list([]), [0, 0]).size, [1, 1]);
}
