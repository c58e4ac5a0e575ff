import copy
import pickle
from collections.abc import Callable

import night_market as market
from night_market import Buy, Fault, Game, Guard, Input, Item, Order, Setup
from night_market.components import Align, Atlas, Badge, Lantern, Text, Transform
from night_market.scene import Node, Patch


def refusal(call: Callable[..., object], *arguments: object) -> str:
    try:
        call(*arguments)
    except market.Refusal as refused:
        assert isinstance(refused, ValueError) and refused.message == str(refused)
        return refused.reason
    return "none"


def report(of: str, fault: Fault | None) -> None:
    assert fault and str(fault).endswith(f"at tick {fault.tick}: {fault.message}")
    print(of, fault.kind, fault.file, fault.line, fault.tick)


def read(game: Game) -> None:
    v: market.Vars = game.vars
    assert v.last == Order(Item.SWORD, market.Vec2(0.5, -1), (1, 2))
    assert (game.tick, v.gold, v.floor_plan[1][2]) == (2, 26, 5)
    assert (v.stock[Item.KITE_SHIELD], v.tint) == (4, 0xFF880080)
    assert v.lamps == (False, True) and v.supply_once_1
    odd: market.Game_ = v.odd
    assert (odd.class_, odd.type, odd.end, odd.cafe, odd.u70b9) == (1, 2, 3, 6, 7)
    assert (odd.hit_points, odd.hit_points_2) == (4, 5)
    assert v.hash == market.Session(0.125, market.Vec2(1, 2), market.Vec3(3, 4, 5))
    assert game.states == {market.State.OPEN: 2}

    (guard,) = game.entities(Guard)
    assert isinstance(guard, market.Entity) and (guard.id, guard.id_) == (1, 9)
    assert (guard.pos.z, guard.post) == (3, market.IVec2(x=1, y=-3))
    assert guard.states == {market.GuardState.AWAKE: 1}
    assert market.GuardState.FAST_ASLEEP not in guard.states
    assert (game.get(Guard, v.newest), game.get(Guard, 2)) == (guard, None)
    assert game.count(Guard) == 1


def look(game: Game) -> None:
    scene: market.Scene = game.scene(viewer=1)
    hud: Node = scene.roots[0]
    gold = scene.children(hud)[0]
    assert [node.path for node in scene] == ["hud", "hud/gold é", "hud/hint", "#1"]
    assert (len(scene), scene.fault, hud.parent) == (4, None, None)
    assert (gold.key, gold.parent_path) == ("gold é", "hud")
    assert (gold.index, gold.parent) == (1, 0)
    text, place, hint = gold.get(Text), hud.get(Transform), scene.find("hud/hint")
    assert text and (text.text, text.align) == ("26 €🐦", Align.CENTER)
    assert place and place.at.y == 1 and hud.get(Atlas) is None
    assert hint and hint.components == (Lantern(warmth=0.5),)
    assert scene[3].get(Badge) == Badge(own=1, title="Zoë", marks=(8, 9))

    game.step(events=[Buy()])
    patch: Patch = game.patch(viewer=1)
    assert (patch.removed, patch.fault) == (("hud/hint",), None)
    assert [patch.added[0].path, *(n.key for n in patch.changed)] == ["#2", "gold é"]


assert (market.PLAYERS, market.RATE) == (2, 30)
game = Game(seed=2**64 - 1)
print("seed", game.hash().hex())
assert game.reset(seed=7, setup=Setup(gold=20)) is None and game.setup.gold == 20
effects: list[market.Effect] = game.effects
assert effects == [market.Bell()]
print("start", game.hash().hex())

inputs = (Input(move=1), Input(aim=-1.5))
buy: market.HostEvent = Buy(order=Order(item=Item.SWORD, extras=(1, 2)), sender=1)
assert game.step(inputs=inputs, events=[buy]) is None and game.inputs == inputs
assert game.effects == [market.Sold(item=Item.SWORD, to=1, note='merci à "vous"')]
game.step()
read(game)
snapshot, room = game.save(), bytearray()
game.save_into(room)
memento: market.Memento = game.remember()
twins = [copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
print("trade", game.hash().hex(), game.checksum(), len(room))

look(game)
assert refusal(game.step, [Input(move=2), Input()]) == "bad-input"
assert refusal(game.scene, 2) == "bad-input"
reasons = {0: "not-snapshot", 5: "other-version", 8: "other-layout", 50: "damaged"}
for at, reason in reasons.items():
    spoiled = bytearray(snapshot)
    spoiled[at] ^= 64
    assert refusal(game.restore, spoiled) == reason
game.step([Input(blur=True), Input()])
report("view", game.scene().fault)
report("rules", game.step([Input(crash=True), Input()]))
assert game.fault and refusal(game.hash) == "faulted"

other = Game(0, Setup(cursed=True))
assert other.fault and other.fault.kind == "assert"
other.rewind(memento)
assert all(twin.hash() == other.hash() for twin in twins)
game.restore(snapshot)
game.step((), [market.Close()])
assert game.finished
print("end", game.hash().hex())
