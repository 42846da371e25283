//! Adding, moving and removing nodes, and sharing styles.

use lanai_scene::{Content, NodeId, Prop};

use super::stage::{RED, Stage, h, text, w};

#[test]
fn equal_props_share_a_style_until_its_last_user_goes() {
    let Stage { styles, budget, .. } = Stage::new();
    let font = || Prop::Font(String::from("serif").into());
    let one = styles.intern(&[w(1.0), font()]).unwrap();
    let same = styles.intern(&[w(1.0), font()]).unwrap();
    assert_eq!(one, same);
    assert_ne!(one, styles.intern(&[h(1.0), font()]).unwrap());
    drop(one);
    assert_eq!(styles.count(), 1);
    drop(same);
    assert_eq!((styles.count(), budget.held()), (0, 0));
}

#[test]
fn a_style_may_be_dropped_while_another_is_being_made() {
    let Stage { styles, budget, .. } = Stage::new();
    let garbage = std::cell::Cell::new(Some(styles.intern(&[w(1.0)]).unwrap()));
    budget.set_pressure_point(0);
    budget.on_pressure(move |_| {
        garbage.take();
        Ok(())
    });
    let _kept = styles.intern(&[w(2.0)]).unwrap();
    assert_eq!(styles.count(), 1);
}

#[test]
fn changing_a_prop_leaves_others_with_the_same_style_alone() {
    let mut stage = Stage::new();
    let root = stage.add(None, Content::Row, &[]);
    let [changed, other] = [0; 2].map(|_| stage.add(root, Content::Row, &[w(10.0)]));
    stage.set_prop(changed, &w(30.0)).unwrap();
    let later = stage.add(root, Content::Row, &[w(10.0)]);
    assert_eq!([changed, other, later].map(|id| stage.place(id)[2]), [30.0, 10.0, 10.0]);
}

#[test]
fn text_props_are_inherited_and_follow_changes() {
    let mut stage = Stage::new();
    let root = stage.add(None, Content::Row, &[Prop::TextSize(20.0), Prop::Weight(700)]);
    let group = stage.add(root, Content::Group, &[]);
    let label = stage.add(group, text("a"), &[Prop::Weight(300)]);
    stage.set_prop(root, &Prop::Color(RED)).unwrap();
    let style = stage.text_style(label).unwrap();
    assert_eq!((style.size, style.weight, style.color), (20.0, 300, RED));
}

#[test]
fn children_keep_the_order_that_inserts_moves_and_removals_give_them() {
    let mut stage = Stage::new();
    let root = stage.add(None, Content::Row, &[]);
    let (mut rng, mut expected) = (fastrand::Rng::with_seed(1), Vec::<NodeId>::new());
    for _ in 0..2000 {
        let style = stage.styles.intern(&[]).unwrap();
        let taken =
            (!expected.is_empty() && rng.u8(..3) > 0).then(|| expected.remove(rng.usize(..expected.len())));
        let at = rng.usize(..=expected.len());
        let id = match (taken, expected.get(at).copied()) {
            (Some(id), _) if rng.bool() => {
                stage.remove(id, |_| {});
                continue;
            }
            (Some(id), before) => {
                stage.move_before(id, before);
                id
            }
            (None, Some(before)) => stage.insert_before(before, Content::Row, style).unwrap(),
            (None, None) => stage.append(Some(root), Content::Row, style).unwrap(),
        };
        expected.insert(at, id);
        assert_eq!(stage.children(Some(root)).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn removing_reports_every_node_and_its_id_then_names_nothing() {
    let mut stage = Stage::new();
    let root = stage.add(None, Content::Row, &[]);
    let scroll = stage.add(root, Content::Scroll, &[]);
    let label = stage.add(scroll, text("a"), &[]);
    let kept = stage.add(root, Content::Row, &[]);
    let mut removed = Vec::new();
    stage.remove(scroll, |id| removed.push(id));
    assert_eq!(removed, [label, scroll]);

    for id in [scroll, NodeId::from_index(0), NodeId::from_index(99)] {
        stage.set_prop(id, &w(1.0)).unwrap();
        stage.set_content(id, Content::Row).unwrap();
        stage.move_before(id, None);
        stage.move_before(kept, Some(id));
        stage.remove(id, |_| panic!("nothing is there"));
        stage.set_focus_ring(Some((id, RED)));
        stage.add(id, Content::Row, &[]);
        stage.update();
        assert!(stage.bounds(id).is_none() && stage.content(id).is_none() && stage.parent(id).is_none());
        assert!(
            !stage.scroll_by(id, [1.0; 2])
                && !stage.scroll_into_view(id)
                && stage.grab_bar(id, 0.0, 0.0).is_none()
        );
    }
    assert_eq!(stage.descendants(None).collect::<Vec<_>>(), [root, kept]);
}
