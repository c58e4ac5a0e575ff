/// Builds what the Form's view shows to a player, as `#{ fault, nodes }`. Each node comes before its children.
fn scene(viewer) {
    this._api_scene(checked_int(viewer, 0, players() - 1, "viewer"));
    let scene = #{ fault: this.read_verdict(), nodes: [] };
    if scene.fault == () {
        scene.nodes = this.read_nodes();
    }
    scene
}

fn scene() {
    this.scene(0)
}

/// Like `scene`, but gives only what differs from the last scene that either built: `#{ fault, removed, added, changed }`.
fn patch(viewer) {
    this._api_patch(checked_int(viewer, 0, players() - 1, "viewer"));
    let patch = #{ fault: this.read_verdict(), removed: [], added: [], changed: [] };
    if patch.fault == () {
        for i in 0..this.read_int() {
            patch.removed.push(this.read_text());
        }
        patch.added = this.read_nodes();
        patch.changed = this.read_nodes();
    }
    patch
}

fn patch() {
    this.patch(0)
}

private fn read_verdict() {
    this._at = 0;
    this.fault_at(this.read_int())
}

private fn read_nodes() {
    let nodes = [];
    for i in 0..this.read_int() {
        nodes.push(this.read_node());
    }
    nodes
}

private fn read_node() {
    let node = #{ index: this.read_int(), parent: (), parent_path: (), components: #{} };
    let parent = this.read_int();
    let path = this.read_bytes();
    let key_start = path.len() - this.read_int();
    node.key = as_string(path.extract(key_start));
    if parent >= 0 {
        node.parent = parent;
        node.parent_path = as_string(path.extract(0, key_start - 1));
    }
    node.path = as_string(path);
    let size = this.read_int();
    let end = this._at + size;
    while this._at < end {
        let number = this.read_int();
        this._at += 4; // the size of its fields
        node.components += this.read_component(number);
    }
    node
}
