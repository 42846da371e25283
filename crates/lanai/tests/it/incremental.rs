//! After any sequence of changes, the layout and the pixels are a fresh mount's.

use lanai::paint::{Painter, View};
use lanai::{Color, List};

use crate::support::{builder, seeds, show};

#[test]
fn a_changed_interface_repainted_only_where_it_is_damaged_equals_a_fresh_one() {
    for seed in seeds(24) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let values = List::new((0..8).map(|_| rng.u8(1..5)).collect());
        let builder =
            builder().size(240.0, 200.0).function("start", move |()| Ok([seed])).list("values", &values);
        let mount = || show(builder.clone(), include_str!("incremental.luau"));
        let (mut screen, mut painter, scale) = (mount(), Painter::new(), [1.0, 1.5][seed as usize % 2]);
        let mut pixmap = screen.ui().to_pixmap(scale).unwrap();
        for step in 0..6 {
            for _ in 0..rng.u8(1..3) {
                values.update(rng.usize(..8), |value| *value = rng.u8(1..5));
            }
            if let Some(damage) = screen.ui().first_frame().unwrap().damage {
                screen
                    .ui()
                    .paint(&mut painter, &mut pixmap, &View::new(scale, Color::WHITE).with_damage(damage))
                    .unwrap();
            }
            let mut fresh = mount();
            assert!(
                screen.ui().inspect() == fresh.ui().inspect(),
                "the layout differs at seed {seed}, step {step}"
            );
            let differing = pixmap.difference(&fresh.ui().to_pixmap(scale).unwrap(), 0).pixels;
            assert_eq!(differing, 0, "seed {seed}, step {step}");
        }
    }
}
