//! Plays a script of internal/sidecar/sidecartest on the crate's public API.

use std::fmt::Write;
use std::time::Duration;

use skirmish::recorder::Recorder;
use skirmish::session::{News, Opponent, Options, Seat, Session};
use skirmish::{Effect, Event, Fixed, HostEvent, Input, Refusal, Setup};

fn hex(bytes: &[u8]) -> String {
    let mut text = String::from(if bytes.is_empty() { "-" } else { "" });
    bytes.iter().for_each(|b| write!(text, "{b:02x}").unwrap());
    text
}

fn bytes(hex: &str) -> Vec<u8> {
    let byte = |i: usize| u8::from_str_radix(&hex[2 * i..][..2], 16).unwrap();
    (0..hex.len() / 2).map(byte).collect()
}

fn setup(n: &[i64]) -> Setup {
    let (length, walls) = (n[0] as i32, n[1] as i32);
    Setup { length, walls }
}

fn input(n: &[i64]) -> Input {
    let (move_, fire, aim) = (n[0] as i32, n[1] != 0, Fixed::from_raw(n[2]));
    Input { move_, fire, aim }
}

fn spell(effect: Effect) -> String {
    match effect {
        Effect::Fired { player } => format!("Fired {player}"),
        Effect::Dropped { player, size } => format!("Dropped {player} {size}"),
    }
}

fn tell(news: News) {
    match news {
        News::Connect => println!("connect"),
        News::Send(packet) => println!("send {}", hex(packet)),
        News::Predicted { id, tick, effect, .. } => println!("predicted {id} {tick} {}", spell(effect)),
        News::Confirmed { id, tick, effect, .. } => println!("confirmed {id} {tick} {}", spell(effect)),
        News::Cancelled { id, .. } => println!("cancelled {id}"),
        News::NewLog { tick, .. } => println!("newlog {tick}"),
        News::Log(bytes) => sink(bytes),
        News::Desync {
            tick,
            opponent,
            strayed,
            own,
            other,
            ..
        } => {
            let seat = match opponent {
                Opponent::Player(player) => player,
                Opponent::Spectator => 8,
                Opponent::Referee => 10,
                _ => panic!("{opponent:?}"),
            };
            let strayed = u8::from(strayed);
            println!("desync {tick} {seat} {strayed} {} {}", hex(own), hex(other));
        }
        News::End { reason, message, .. } => {
            println!("end {} {}", reason as u8, hex(message.as_bytes()))
        }
        _ => {}
    }
}

fn sink(bytes: &[u8]) {
    println!("log {}", hex(bytes));
}

fn status(session: &Session) {
    let s = session.status();
    let mask = |seats: [bool; 2]| u8::from(seats[0]) + 2 * u8::from(seats[1]);
    let (phase, seat) = (s.phase as u8, s.seat.unwrap_or(8));
    let (taken, present) = (mask(s.taken), mask(s.present));
    let progress = (s.progress * 1000.0).round();
    print!("status {phase} {seat} {taken} {present} ");
    println!(
        "{} {} {} {} {progress}",
        s.ping, s.delay, s.window, s.rollbacks
    );
    for game in [session.confirmed(), session.game()] {
        let hash = game.hash().map(Vec::from).unwrap_or_default();
        println!("game {} {}", game.tick(), hex(&hash));
    }
}

type Sink = fn(&[u8]);

#[derive(Default)]
struct Driver {
    session: Option<Session>,
    recorder: Option<Recorder<Sink>>,
}

impl Driver {
    fn run(&mut self, words: &[&str]) -> Result<(), Refusal> {
        let n: Vec<i64> = words[1..].iter().map(|w| w.parse().unwrap_or(0)).collect();
        match (words[0], &mut self.session, &mut self.recorder) {
            ("session", session, _) => {
                let mut options = Options::new(bytes(words[7]).try_into().unwrap());
                options.seat = match n[0] {
                    8 => Seat::Spectator,
                    9 => Seat::Any,
                    player => Seat::Player(player as usize),
                };
                options.quorum = n[1] as usize;
                options.udp = n[2] != 0;
                options.seed = n[3] as u64;
                options.setup = setup(&n[4..]);
                *session = Some(Session::new(&options)?)
            }
            ("input", Some(session), _) => session.set_input(&input(&n))?,
            ("drop", Some(session), _) => {
                if !session.send(&Event::Drop { size: n[0] as i32 })? {
                    println!("full");
                }
            }
            ("tune", Some(session), _) => session.tune(n[0] as i32, n[1] as i32)?,
            ("receive", Some(session), _) => session.receive(&bytes(words[1])),
            ("disconnected", Some(session), _) => session.disconnected(),
            ("leave", Some(session), _) => session.leave(),
            ("status", Some(session), _) => status(session),
            ("poll", Some(session), _) => {
                while let Some(news) = session.poll(Duration::from_millis(n[0] as u64)) {
                    tell(news);
                }
            }
            ("record", _, recorder) => {
                *recorder = Some(Recorder::start(n[0] as u64, &setup(&n[1..]), sink as Sink)?)
            }
            ("resume", _, recorder) => {
                let game = recorder.take().unwrap().into_game();
                *recorder = Some(Recorder::resume(game, sink as Sink)?)
            }
            ("step", _, Some(recorder)) => {
                let event = |n: &[i64]| HostEvent {
                    sender: n[0] as i32,
                    event: Event::Drop { size: n[1] as i32 },
                };
                let events: Vec<_> = n[6..].chunks(2).map(event).collect();
                if let Some(fault) = recorder.step(&[input(&n), input(&n[3..])], &events)? {
                    println!("fault {}", fault.kind);
                }
            }
            ("flush", _, Some(recorder)) => recorder.flush(),
            ("close", _, Some(recorder)) => recorder.close(),
            _ => panic!("cannot run {words:?}"),
        }
        Ok(())
    }
}

fn main() {
    let script = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    let mut driver = Driver::default();
    for line in script.lines() {
        if driver.run(&line.split(' ').collect::<Vec<_>>()).is_err() {
            println!("refused");
        }
    }
}
