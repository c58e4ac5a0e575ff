//! Uses the crates of emit/testdata as a host would.

use counting::ALLOCATIONS;
use shop::*;

mod counting;
mod floats;
mod scenes;

fn start() -> (Game, [Input; PLAYERS]) {
    (Game::new(u64::MAX, &Setup::default()).unwrap(), Default::default())
}

fn buy(sender: i32, order: Order) -> [HostEvent; 1] {
    [HostEvent { sender, event: Event::Buy { order, price: 5 } }]
}

fn fixed(value: f64) -> Fixed {
    Fixed::from_f64(value).unwrap()
}

#[test]
fn defaults_and_texts_come_back_whole() {
    let (mut game, inputs) = start();
    assert_eq!(game.vars().newest(), None);
    game.step(&inputs, &buy(1, Order::default())).unwrap();
    assert_eq!(game.effects().next(), Some(Effect::Sold { item: Item::Shield, to: 1, note: "merci \"à\" \\ vous\n" }));
    assert_eq!(game.vars().wall(), Wall { cells: [[0, 1, 0], [0, 0, 5]], ..Wall::default() });
    assert_eq!((Wall::default().tint, game.vars().last().extras), (Color(0xff880080), vec![7]));
    assert_eq!([Ref(0), Ref(2), Ref(-1)].map(|id| game.get::<Guard>(id)), [None; 3]);
}

#[test]
fn a_refusal_changes_nothing() {
    let (mut game, inputs) = start();
    let before = game.hash();
    for aim in [fixed(2.5), Fixed::from_raw(i64::MIN)] {
        assert_eq!(game.step(&[Input { aim, ..inputs[0] }; 2], &[]), Err(Refusal::BadInput));
    }
    for length in [3, 1 << 20] {
        assert_eq!(game.step(&inputs, &buy(0, Order { extras: vec![1; length], ..Order::default() })), Err(Refusal::BadInput));
    }
    assert_eq!(game.step(&inputs, &buy(2, Order::default())), Err(Refusal::BadInput));
    assert_eq!(game.reset(1, &Setup { gold: 101, cursed: false }), Err(Refusal::BadInput));

    let mut snapshot = Vec::new();
    game.save(&mut snapshot).unwrap();
    for (at, refusal) in [(0, Refusal::NotSnapshot), (4, Refusal::OtherVersion), (8, Refusal::OtherLayout), (50, Refusal::Damaged)] {
        let mut spoiled = snapshot.clone();
        spoiled[at] ^= 1;
        assert_eq!(game.restore(&spoiled), Err(refusal));
        spoiled.resize(1 << 22, 0);
        assert_eq!(game.restore(&spoiled), Err(refusal));
    }
    assert_eq!((game.hash(), game.effects().len()), (before, 1));
}

#[test]
fn a_fault_is_a_value_until_a_restore() {
    let (mut game, mut inputs) = start();
    game.step(&inputs, &[]).unwrap();
    let (twin, mut snapshot) = (game.clone(), vec![1, 2, 3]);
    game.save(&mut snapshot).unwrap();

    inputs[1].crash = true;
    let fault = game.step(&inputs, &[]).unwrap().unwrap();
    assert_eq!(fault.to_string(), "shop.form:44: fault[divide-by-zero] at tick 1: division by zero");
    assert_eq!(game.step(&Default::default(), &[]), Ok(Some(fault)));
    assert_eq!([game.hash().err(), game.checksum().err(), game.save(&mut snapshot).err()], [Some(Refusal::Faulted); 3]);

    game.restore(&snapshot).unwrap();
    let twin = std::thread::spawn(move || (twin.fault(), twin.hash(), twin.checksum()));
    assert_eq!((game.fault(), game.hash(), game.checksum()), twin.join().unwrap());

    let cursed = Game::new(0, &Setup { cursed: true, ..Setup::default() }).unwrap();
    assert_eq!(cursed.fault().map(|fault| fault.kind), Some(FaultKind::Assert));
}

#[test]
fn a_memento_holds_the_whole_state() {
    let ((mut game, mut inputs), mut memento) = (start(), Memento::default());
    assert_eq!(game.rewind(&memento), Err(Refusal::NotSnapshot));
    game.remember(&mut memento).unwrap();
    game.step(&inputs, &buy(0, Order::default())).unwrap();
    game.remember(&mut memento).unwrap();
    let then = game.hash();
    game.step(&inputs, &[]).unwrap();
    let (later, calm) = (game.hash(), inputs.clone());

    inputs[1].crash = true;
    assert!(game.step(&inputs, &[]).unwrap().is_some());
    assert_eq!(game.remember(&mut memento), Err(Refusal::Faulted));
    for mut game in [game, Game::new(9, &Setup::default()).unwrap()] {
        let before = ALLOCATIONS.get();
        game.rewind(&memento).and(game.remember(&mut memento)).unwrap();
        assert_eq!((ALLOCATIONS.get(), game.hash(), game.effects().len()), (before, then, 0));
        assert_eq!((game.step(&calm, &[]), game.hash()), (Ok(None), later));
    }
}

#[test]
fn a_tick_allocates_nothing() {
    let (mut game, inputs) = start();
    let (events, mut snapshot) = (buy(0, Order::default()), Vec::with_capacity(1 << 16));
    let before = ALLOCATIONS.get();
    assert_eq!(game.step(&inputs, &events), Ok(None));
    assert_eq!(game.effects().chain(game.effects()).count() + game.entities::<Guard>().count(), 3);
    game.hash().and(game.save(&mut snapshot)).and(game.restore(&snapshot)).unwrap();
    game.reset(1, &Setup::default()).unwrap();
    assert_eq!(ALLOCATIONS.get(), before);
}

#[test]
fn a_large_state_needs_little_stack() {
    let run = || {
        let mut game = vast::Game::new(0, &Default::default()).unwrap();
        game.step(&Default::default(), &[]).unwrap();
        game.clone().vars().map().clone()[999][1999]
    };
    assert_eq!(std::thread::Builder::new().stack_size(256 << 10).spawn(run).unwrap().join().unwrap(), 1);
}

#[test]
fn floats_round_to_the_nearest_fixed() {
    let raw = |steps: f64| Fixed::from_f64(steps / 65536.0).map(Fixed::raw);
    assert_eq!([0.49999999999999994, 0.5, -0.5, -1.4, 2.5].map(raw), [0, 1, -1, -1, 3].map(Some));
    assert_eq!([f64::NAN, f64::INFINITY, -1e300, 2147483648.0].map(Fixed::from_f64), [None; 4]);
    assert_eq!([Fixed::MIN, Fixed::MAX].map(|edge| fixed(edge.into())), [Fixed::MIN, Fixed::MAX]);
}

#[test]
fn primitives_are_exact_at_their_edges() {
    // The product of the fifth and sixth is just past 2^63.
    let sizes = [0, 1, 65535, 65536, 1048577, 8796084633608, (1 << 46) + 1, (1 << 47) - 1, 1 << 47];
    let edges: Vec<i128> = sizes.iter().flat_map(|&n| [n, -n]).filter(|&n| n < 1 << 47).collect();
    let mut game = sums::Game::new(0, &Default::default()).unwrap();
    for (&x, &y) in edges.iter().flat_map(|x| edges.iter().map(move |y| (x, y))) {
        let exact = [Some(x * y / 65536), (x << 16).checked_div(y), x.checked_rem(y), (x << 16).checked_isqrt(), Some(x / 3), Some(x / -3)];
        for (op, want) in exact.into_iter().enumerate() {
            game.reset(0, &Default::default()).unwrap();
            let [x, y] = [x, y].map(|n| sums::Fixed::from_raw(n as i64));
            let fault = game.step(&[sums::Input { op: op as i32, x, y }], &[]).unwrap();
            let got = fault.is_none().then(|| game.vars().result().raw().into());
            assert_eq!(got, want.filter(|n| (-1 << 47..1 << 47).contains(n)), "operation {op} on {x} and {y}");
        }
    }
}
