use night_market::components::{Align, Atlas, Badge, Lantern, Text, Transform};
use night_market::scene::{Error, List, Node, Nodes, Patch};
use night_market::*;

fn hash(game: &Game) -> String {
    game.hash().unwrap().map(|byte| format!("{byte:02x}")).concat()
}

fn report(of: &str, fault: Fault) {
    assert_eq!(fault.kind, FaultKind::DivideByZero);
    println!("{of} {} {} {} {}", fault.kind.as_str(), fault.file, fault.line, fault.tick);
}

fn buy(sender: i32, order: Order) -> [HostEvent; 1] {
    [HostEvent { sender, event: Event::Buy { order, price: 5 } }]
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    assert_eq!((PLAYERS, RATE, STATES), (2, 30, 2));
    let idle = Input::default();
    let mut game = Game::new(u64::MAX, &Setup::default())?;
    game.set_threads(2);
    println!("seed {}", hash(&game));
    assert_eq!(game.reset(7, &Setup { gold: 20, cursed: false })?, None);
    assert_eq!((game.setup().gold, game.effects().collect()), (20, vec![Effect::Bell]));
    println!("start {}", hash(&game));

    let inputs = [Input { move_: 1, ..idle }, Input { aim: Fixed::from_f64(-1.5).unwrap(), ..idle }];
    game.step(&inputs, &buy(1, Order { item: Item::Sword, extras: vec![1, 2], ..Order::default() }))?;
    assert_eq!(game.effects().next(), Some(Effect::Sold { item: Item::Sword, to: Some(Ref(1)), note: "merci à \"vous\"" }));
    assert_eq!(game.inputs(), inputs);
    game.step(&[idle; PLAYERS], &[])?;
    read(&game);
    let (mut snapshot, mut memento, twin) = (Vec::new(), Memento::default(), game.clone());
    game.save(&mut snapshot)?;
    game.remember(&mut memento)?;
    println!("trade {} {} {}", hash(&game), game.checksum()?, snapshot.len());

    look(&mut game)?;
    assert_eq!(game.step(&[Input { move_: 2, ..idle }, idle], &[]), Err(Refusal::BadInput));
    assert_eq!(game.scene(2), Err(Error::NoViewer));
    for (at, refusal) in [(0, Refusal::NotSnapshot), (5, Refusal::OtherVersion), (8, Refusal::OtherLayout), (50, Refusal::Damaged)] {
        let mut spoiled = snapshot.clone();
        spoiled[at] ^= 64;
        assert_eq!(game.restore(&spoiled), Err(refusal));
    }
    game.step(&[Input { blur: true, ..idle }, idle], &[])?;
    let Err(Error::Fault(fault)) = game.scene(0) else { panic!("no fault") };
    report("view", fault);
    let fault = game.step(&[Input { crash: true, ..idle }, idle], &[])?.unwrap();
    report("rules", fault);
    assert_eq!(fault.to_string(), format!("night_market.form:61: fault[divide-by-zero] at tick 4: {}", fault.message));
    assert_eq!((game.fault(), game.hash()), (Some(fault), Err(Refusal::Faulted)));

    let mut other = Game::new(0, &Setup { cursed: true, ..Setup::default() })?;
    assert_eq!(other.fault().unwrap().kind, FaultKind::Assert);
    other.rewind(&memento)?;
    assert_eq!(other.hash(), std::thread::spawn(move || twin.hash()).join().unwrap());
    game.restore(&snapshot)?;
    game.step(&[idle; PLAYERS], &[HostEvent { sender: 0, event: Event::Close }])?;
    assert!(game.finished());
    println!("end {}", hash(&game));
    Ok(())
}

fn first<E: Entity>(game: &Game) -> E {
    game.entities().next().unwrap()
}

fn read(game: &Game) {
    let (vars, half): (Vars, _) = (game.vars(), Fixed::from_raw(1 << 15));
    assert_eq!(vars.last(), Order { item: Item::Sword, at: Vec2 { x: half, y: (-1).into() }, extras: vec![1, 2] });
    assert_eq!((game.tick(), vars.gold(), vars.stock()[Item::KiteShield as usize], vars.floor_plan()[1][2]), (2, 26, 4, 5));
    assert_eq!((vars.lamps(), vars.supply_once_1(), vars.tint()), ([false, true], true, Color(0xff880080)));
    assert_eq!(vars.odd(), Game_ { class: 1, type_: 2, end: 3, hit_points: 4, hit_points_2: 5, cafe: 6, u70b9: 7 });
    assert_eq!(vars.hash(), Session { depth: 0.125, wind: FVec2 { x: 1.0, y: 2.0 }, gust: FVec3 { x: 3.0, y: 4.0, z: 5.0 } });
    let chart: Chart<State, STATES> = game.chart();
    assert_eq!((chart.age(State::Open), chart.is_active(State::Closed), chart.active().count()), (Some(2), false, 1));

    let guard: Guard = first(game);
    assert_eq!((guard.id, guard.id_, guard.post), (Ref(1), 9, IVec2 { x: 1, y: -3 }));
    assert_eq!(guard.pos, Vec3 { x: half, y: Fixed::from_int(-1), z: 3.into() });
    assert_eq!((guard.chart.age(GuardState::Awake), guard.chart.age(GuardState::FastAsleep)), (Some(1), None));
    assert_eq!((game.entities::<Guard>().len(), game.get(vars.newest().unwrap()), game.get::<Guard>(Ref(2))), (1, Some(guard), None));
    assert_eq!((half.to_f64(), half.to_f32(), f64::from(half), half.to_string()), (0.5, 0.5, 0.5, "0.5".into()));
    assert_eq!(Fixed::MIN.raw() + Fixed::MAX.raw() + Fixed::ZERO.raw(), -1);
}

fn paths(nodes: Nodes<'_>) -> Vec<&str> {
    nodes.map(Node::path).collect()
}

fn look(game: &mut Game) -> Result<(), Error> {
    let scene: Scene = game.scene(1)?.clone();
    let hud = scene.roots().next().unwrap();
    let gold = scene.children(hud).next().unwrap();
    assert_eq!(paths(scene.iter()), ["hud", "hud/gold é", "hud/hint", "#1"]);
    assert_eq!((scene.len(), scene.is_empty(), (&scene).into_iter().next()), (4, false, Some(hud)));
    assert_eq!((gold.key(), gold.parent_path(), gold.index(), gold.parent(), hud.parent()), ("gold é", Some("hud"), 1, Some(0), None));
    let Text { text, align, .. } = gold.get().unwrap();
    assert_eq!((text, align, hud.get::<Transform>().unwrap().at.y), ("26 €🐦", Align::Center, Fixed::ONE));
    assert_eq!(scene.find("hud/hint").unwrap().get(), Some(Lantern { warmth: Fixed::from_raw(1 << 15) }));
    let Badge { own, title, marks } = scene.get(3).unwrap().get().unwrap();
    let marks: List<i32> = marks;
    assert_eq!((own, title, marks.len(), marks.is_empty(), marks.iter().collect()), (Some(Ref(1)), "Zoë", 2, false, vec![8, 9]));
    let cells: Option<Box<[i32; 17000]>> = hud.get().map(|Atlas { cells }| cells);
    assert!(cells.is_none());

    game.step(&Default::default(), &buy(0, Order::default())).unwrap();
    let patch: &Patch = game.patch(1)?;
    assert_eq!((patch.removed().collect(), paths(patch.added()), paths(patch.changed())), (vec!["hud/hint"], vec!["#2"], vec!["hud/gold é"]));
    assert!(!patch.is_empty());
    Ok(())
}
