//! Reads the scenes of emit/testdata/stage.form as a host would.

use stage::scene::{Error, Node};
use stage::*;

use crate::ALLOCATIONS;

const LABEL: &str = "é \"1\"/🐦";

fn step(game: &mut Game, trouble: Trouble, events: &[Event]) -> Option<Fault> {
    let events: Vec<_> = events.iter().map(|&event| HostEvent { sender: 0, event }).collect();
    game.step(&[Input { trouble }, Input::default()], &events).unwrap()
}

fn hatched() -> Game {
    let mut game = Game::new(0, &Setup::default()).unwrap();
    step(&mut game, Trouble::Calm, &[Event::Hatch, Event::Hatch]);
    game
}

fn keys<'a>(nodes: impl Iterator<Item = Node<'a>>) -> Vec<&'a str> {
    nodes.map(Node::key).collect()
}

fn fixed(value: f64) -> Fixed {
    Fixed::from_f64(value).unwrap()
}

#[test]
fn the_view_renames_nothing() {
    let game = hatched();
    assert_eq!(game.entities::<Text>().len(), 2);
    assert_eq!((game.vars().align(), game.vars().circle()), (Align::Loose, SceneCircle { n: 0 }));
}

#[test]
fn the_tree_can_be_walked() {
    let mut game = hatched();
    let scene = game.scene(1).unwrap();
    assert_eq!(keys(scene.iter()), ["hud", LABEL, "", "edge", "#1", "#2"]);
    assert_eq!(keys(scene.roots()), ["hud", "#1", "#2"]);
    assert_eq!(keys(scene.children(scene.get(0).unwrap())), [LABEL, "edge"]);
    assert_eq!(scene.children(scene.get(5).unwrap()).count(), 0);
    for (i, (node, parent)) in scene.iter().zip([None, Some(0), Some(1), Some(0), None, None]).enumerate() {
        assert_eq!((node.index(), node.parent()), (i, parent));
        assert_eq!(node.parent_path(), parent.map(|index| scene.get(index).unwrap().path()));
    }
    assert_eq!(scene.find(&format!("hud/{LABEL}/")).map(Node::index), Some(2));
    assert_eq!((scene.len(), scene.get(6), scene.find("edge")), (6, None, None));
}

#[test]
fn components_are_typed() {
    let mut game = hatched();
    let nodes: Vec<_> = game.scene(0).unwrap().iter().collect();
    let at = nodes[0].get::<components::Transform>().unwrap().at;
    assert_eq!(at, Vec3 { x: Fixed::ONE, y: fixed(-0.5), z: Fixed::ZERO });
    let text: components::Text = nodes[1].get().unwrap();
    assert_eq!((text.text, text.align), ("«2» \"\\ €🐦\n", components::Align::Center));
    assert_eq!(nodes[2].get(), Some(components::Path {}));
    let polygon: components::Polygon = nodes[3].get().unwrap();
    assert_eq!(polygon.points.iter().map(|p| (p.x.to_f64(), p.y.to_f64())).collect::<Vec<_>>(), [(0.0, 1.0), (-2.0, 0.5)]);
    assert_eq!((polygon.points.len(), polygon.color, polygon.closed), (2, Color(0xff880080), true));
    let perch = Perch { at: IVec2 { x: 3, y: -4 }, marks: vec![] };
    let bird = components::Bird { own: Some(Ref(2)), name: "Zoë", moods: [Fixed::ONE, fixed(-2.5)], seen: [[false, true]], perch };
    assert_eq!(nodes[5].get(), Some(bird));
    let mood: components::Mood = nodes[5].get().unwrap();
    assert_eq!((mood.mood, mood.weight), (Mood::Wild, 9));
    assert_eq!(mood.perches.iter().map(|perch| perch.marks).collect::<Vec<_>>(), [vec![7, 8], vec![]]);
    assert_eq!(nodes[5].get::<components::Text>(), None);
}

#[test]
fn patches() {
    let mut game = hatched();
    assert_eq!(game.patch(1).unwrap().added().len(), 6);
    assert!(game.patch(1).unwrap().is_empty());
    step(&mut game, Trouble::Calm, &[Event::Fly, Event::Hatch]);
    let patch = game.patch(1).unwrap();
    assert_eq!((patch.removed().collect(), keys(patch.added()), keys(patch.changed())), (vec!["#1"], vec!["#3"], vec![LABEL]));
    assert!(patch.changed().all(|node| node.get::<components::Text>().unwrap().text.starts_with("«3»")));
}

#[test]
fn a_fault_of_the_view_fails_only_that_call() {
    let mut game = hatched();
    game.scene(0).unwrap();
    for (trouble, kind, line) in [(Trouble::Divide, FaultKind::DivideByZero, 43), (Trouble::Repeat, FaultKind::DuplicateKey, 48)] {
        assert_eq!(step(&mut game, trouble, &[]), None);
        let Err(Error::Fault(fault)) = game.scene(0) else { panic!("no fault") };
        assert_eq!((fault.kind, fault.tick, fault.file, fault.line), (kind, game.tick(), "stage.form", line));
        assert_eq!(game.patch(0), Err(Error::Fault(fault)));
        assert_eq!(game.fault(), None);
    }
    step(&mut game, Trouble::Calm, &[]);
    assert!(game.patch(0).unwrap().is_empty());
    let fault = step(&mut game, Trouble::Crash, &[]).unwrap();
    assert_eq!(game.scene(0), Err(Error::Fault(fault)));
}

#[test]
fn an_unknown_viewer_is_refused() {
    let mut game = hatched();
    for viewer in [PLAYERS, 1 << 32, usize::MAX] {
        assert_eq!(game.scene(viewer), Err(Error::NoViewer));
        assert_eq!(game.patch(viewer), Err(Error::NoViewer));
    }
}

#[test]
fn a_form_without_a_view_has_an_empty_scene() {
    let mut game = shop::Game::new(0, &shop::Setup::default()).unwrap();
    assert!(game.scene(1).unwrap().is_empty() && game.patch(1).unwrap().is_empty());
    assert_eq!(game.scene(2), Err(shop::scene::Error::NoViewer));
}

#[test]
fn a_warm_scene_allocates_nothing() {
    let mut game = hatched();
    let mut frame = || {
        let before = ALLOCATIONS.get();
        let scene = game.scene(0).unwrap();
        let texts = scene.iter().filter_map(Node::get::<components::Text>).count();
        let points: usize = scene.iter().filter_map(Node::get::<components::Polygon>).map(|p| p.points.iter().count()).sum();
        assert_eq!((texts, points, game.patch(1).unwrap().removed().count()), (1, 2, 2));
        ALLOCATIONS.get() - before
    };
    assert_eq!([frame() > 0, frame() > 0], [true, false]);
}
