//! Uses the crate of emit/testdata/tank.form as a host would.

use tank::*;

fn flow(game: &mut Game, flow: f64) -> Result<Option<Fault>, Refusal> {
    game.step(&[Input { flow, ..Input::default() }], &[])
}

#[test]
fn floats_cross_exactly() {
    let mut game = Game::new(0, &Setup::default()).unwrap();
    let (probe, aim) = (Probe { readings: vec![f64::MIN], ..Probe::default() }, FVec2 { x: -1.0, y: 0.3 });
    let event = Event::Drop { probe: probe.clone() };
    game.step(&[Input { flow: 0.1, aim }], &[HostEvent { sender: 0, event }]).unwrap();
    assert_eq!((game.setup().depth, game.vars().level(), game.vars().last()), (3.14159265358979, 0.1, probe));
    assert_eq!(game.vars().last().at, FVec3 { x: 0.1, y: -2.0, z: 1e-300 });
    assert_eq!(game.entities::<Bubble>().next().unwrap().sizes, [0.1, 5e-324]);
    let gauge: components::Gauge = game.scene(0).unwrap().get(0).unwrap().get().unwrap();
    assert_eq!((gauge.level, gauge.marks.iter().collect()), (0.1, vec![aim]));
}

#[test]
fn only_finite_floats_are_taken() {
    let mut game = Game::new(0, &Setup::default()).unwrap();
    for x in [f64::NAN, f64::INFINITY] {
        assert_eq!(flow(&mut game, x), Err(Refusal::BadInput));
    }
    flow(&mut game, -0.0).unwrap();
    assert_eq!(game.vars().level().to_bits(), 0);
}

#[test]
fn roots_are_those_of_the_processor() {
    let mut game = Game::new(0, &Setup::default()).unwrap();
    let scattered = (0..50_000_u64).map(|i| i.wrapping_mul(0x9e37_79b9_7f4a_7c15) % f64::INFINITY.to_bits());
    let subnormal = (0..52).flat_map(|bit| [1 << bit, (2 << bit) - 1]);
    let squares = (1..2000_u64).map(|n| (((n * n) << 40) as f64).to_bits()).chain([f64::MAX.to_bits() - 1]);
    for x in scattered.chain(subnormal).chain(squares.flat_map(|bits| bits - 1..=bits + 1)).map(f64::from_bits) {
        flow(&mut game, x).unwrap();
        assert_eq!(game.effects().next(), Some(Effect::Splash { root: x.sqrt() }), "of {x:e}");
    }
}
