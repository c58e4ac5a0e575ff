//! Times the scenes of crowd.form in emitted Rust, as main.go does in Go.

#[cfg(test)]
#[path = "../../../../emit/rust/testdata/counting.rs"]
mod counting;
#[allow(dead_code)]
#[path = "../../../measure/worker.rs"]
mod worker;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crowd::{Game, Input, Setup};

const NODES: usize = 10_000;

/// Counts the nodes that it is given.
type Look = fn(&mut Game) -> usize;

const VIEWS: [(&str, Setup); 2] = [
    ("entities", Setup { board: false }),
    ("board", Setup { board: true }),
];

const LOOKS: [(&str, Look); 2] = [
    ("scene", |game| game.scene(0).unwrap().len()),
    ("patch", |game| {
        let patch = game.patch(0).unwrap();
        patch.added().len() + patch.changed().len()
    }),
];

/// Gives a function that steps a new game, and times one look at it.
fn frames(setup: Setup, look: Look) -> impl FnMut() -> Duration {
    let mut game = Game::new(1, &setup).unwrap();
    move || {
        assert_eq!(game.step(&[Input::default()], &[]), Ok(None));
        let began = Instant::now();
        assert_eq!(look(&mut game), NODES);
        began.elapsed()
    }
}

fn main() {
    let mut contenders = HashMap::new();
    for (view, setup) in VIEWS {
        for (name, look) in LOOKS {
            contenders.insert(format!("{view} {name}"), frames(setup, look));
        }
    }
    worker::serve(|words| {
        let frame = contenders.get_mut(&words[..2].join(" ")).unwrap();
        let took: Duration = (0..words[2].parse().unwrap()).map(|_: u32| frame()).sum();
        took.as_nanos().to_string()
    });
}

#[cfg(test)]
mod tests {
    use super::counting::ALLOCATIONS;
    use super::*;

    #[test]
    fn a_warm_scene_allocates_nothing() {
        for (view, setup) in VIEWS {
            for (name, look) in LOOKS {
                let mut frame = frames(setup, look);
                let allocations: [usize; 5] = std::array::from_fn(|_| {
                    ALLOCATIONS.set(0);
                    frame();
                    ALLOCATIONS.get()
                });
                // The first patch adds the nodes, and the second is the first to change them.
                assert!(allocations[0] > 0, "{view}/{name}");
                assert_eq!(allocations[2..], [0; 3], "{view}/{name}");
            }
        }
    }
}
