// A game is an object map, on which the functions below are called as methods. Its properties are
// the rules' own. A call with a wrong value throws its reason, a colon and a message, and changes nothing.

/// Starts the Form. The seed's 64 bits count as unsigned. If the start faults, `fault` says so.
fn new_game(seed, setup) {
    let game = blank_game();
    game.reset(seed, setup);
    game
}

fn new_game(seed) {
    new_game(seed, #{})
}

/// Starts again, just as a new game would, and gives a fault or `()`.
fn reset(seed, setup) {
    if type_of(seed) != "i64" {
        refuse("seed", "an integer");
    }
    this._at = 0;
    this.put(8, seed);
    this.write_setup(setup, "setup");
    this.outcome(this._api_reset(this.written()))
}

fn reset(seed) {
    this.reset(seed, #{})
}

/// Runs one tick, with a map for each player and host events `#{ type, sender, args }`. Gives a fault or `()`.
fn step(inputs, events) {
    check_length(inputs, 0, players(), "inputs");
    check_length(events, 0, most_events(), "events");
    this._at = 0;
    for player in 0..players() {
        this.write_input(inputs.get(player) ?? #{}, `inputs[${player}]`);
    }
    for (event, i) in events {
        check_fields(event, ["type", "sender", "args"], `events[${i}]`);
        this.write_event(event, `events[${i}]`);
    }
    this.outcome(this._api_step(this.written()))
}

fn step(inputs) {
    this.step(inputs, [])
}

fn step() {
    this.step([], [])
}

/// What ended the run, as `#{ kind, tick, file, line, message }`, or `()`.
fn fault() {
    this.fault_at(this._api_faulted())
}

/// What the last step or reset emitted, in order, each as `#{ type, args }`.
fn effects() {
    let effects = [];
    for i in 0..this._api_effects() {
        this._at = 0;
        effects.push(this.read_effect(this._api_effect(i)));
    }
    effects
}

fn finished() {
    this._api_finished() != 0
}

/// How many ticks have finished.
fn tick() {
    this._api_tick()
}

fn setup() {
    this._api_setup();
    this._at = 0;
    this.read_setup()
}

/// Each player's input in the last tick.
fn inputs() {
    this._api_input();
    this._at = 0;
    this.read_inputs()
}

/// The names of the active states, in document order.
fn states() {
    this.chart().states
}

/// Each state's age, which is 0 while it is inactive.
fn ages() {
    this.chart().ages
}

/// The entities of a kind in spawn order, each as `#{ id, fields, states, ages }`.
fn entities(kind) {
    let entities = [];
    for number in 0..this.count(kind) {
        entities.push(this.read_entity(kind, number));
    }
    entities
}

/// The entity that a ref points to, or `()` unless it is alive and of the kind.
fn entity(kind, id) {
    let known = type_of(id) == "i64" && id > 0 && id <= 0x7fffffff;
    let number = this.find_entity(kind, if known { id } else { 0 });
    if known && number >= 0 {
        this.read_entity(kind, number)
    }
}

/// Gives a snapshot, as a blob.
fn save() {
    this.require_sound();
    this.bytes.extract(0, this._api_save())
}

/// Continues from a snapshot that any target saved.
fn restore(snapshot) {
    if type_of(snapshot) != "blob" {
        throw "not-snapshot: a snapshot must be a blob";
    }
    this.outcome(this._api_restore(this.load_snapshot(snapshot)));
}

/// Like `save`, but many times faster. The memento is only for `rewind`.
fn remember() {
    this.require_sound();
    #{ form: fingerprint(), parts: this.copy_state() }
}

/// Like `restore`, for a memento of any game of this Form.
fn rewind(memento) {
    if type_of(memento) != "map" || memento.form != fingerprint() {
        throw "not-snapshot: not a memento of this Form";
    }
    this.paste_state(memento.parts.take());
    this._api_revive();
}

/// The bytes that `hash` digests. A host with a SHA-256 of its own is far faster with these.
fn canonical() {
    this.require_sound();
    this.bytes.extract(header_size(), this._api_canonical() - header_size())
}

/// The state's SHA-256, as a blob.
fn digest() {
    this.require_sound();
    this._api_hash(this._api_canonical());
    this.bytes.extract(0, 32)
}

/// The same, in hexadecimal.
fn hash() {
    let text = "";
    for byte in this.digest().to_array() {
        text += to_hex(byte >> 4) + to_hex(byte & 15);
    }
    text
}

/// A 32-bit digest of the same bytes.
fn checksum() {
    this.require_sound();
    this._api_checksum(this._api_canonical())
}

private fn chart() {
    this._api_ages();
    this._at = 0;
    this.read_chart(state_names())
}

private fn require_sound() {
    if this._api_faulted() != 0 {
        throw "faulted: the game has faulted; reset or restore it first";
    }
}

// What does not fit is cut to its header, which tells the rules why to refuse it.
private fn load_snapshot(snapshot) {
    if snapshot.len() > this.bytes.len() {
        snapshot.truncate(header_size());
    }
    this.bytes.splice(0, snapshot.len(), snapshot);
    snapshot.len()
}

private fn outcome(status) {
    if status > 1 {
        throw refusal(status);
    }
    this.fault()
}

private fn fault_at(number) {
    if number > 0 {
        let place = site(number);
        #{ kind: place[0], tick: this._api_tick(), file: place[1], line: place[2], message: place[3] }
    }
}
