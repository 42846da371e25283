//! Arbitrary values, at every constructor and prop.

mod exercise;

use exercise::{NAMES, exercise};

use crate::support::{builder, seeds, show};

#[test]
fn random_trees_of_arbitrary_values_take_random_input() {
    let mut substantial = 0;
    for seed in seeds(200) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let bytes: Vec<u8> = (0..rng.usize(200..900)).map(|_| rng.u8(..)).collect();
        let laid_out =
            std::panic::catch_unwind(|| exercise(&bytes)).unwrap_or_else(|_| panic!("seed {seed}"));
        substantial += u64::from(laid_out > 5);
    }
    assert!(substantial > seeds(200).end / 2, "only {substantial} trees got as far as layout");
}

#[test]
fn every_prop_of_every_element_takes_or_refuses_each_kind_of_value() {
    let source = "
        local names, elements = table.unpack(require('@host').names())
        assert(#names > 85 and #elements > 15)
        local values = { -1, 0 / 0, 1e300, true, '\\xff', { {} }, print, ui.row {}, buffer.create(1) }
        for _, element in elements do
            for _, name in names do
                for _, value in values do
                    local ok, result = pcall(ui[element], { [name] = value })
                    assert(if ok then typeof(result) == 'Node' else string.find(result, '^main.luau:%d+: '), result)
                end
            end
        end
        return ui.row {}";
    show(builder().function("names", |()| Ok(&*NAMES)), source);
}
