// For the targets typescript, wasm and xstate, each installed under its package's name.
import { defaults, enums, Game, players, rate, Refusal } from "night-market";
import type * as market from "night-market";

function same<T>(got: T, want: NoInfer<T>): void {
  if (JSON.stringify(got) !== JSON.stringify(want)) throw new Error(`got ${JSON.stringify(got)}, want ${JSON.stringify(want)}`);
}

function refusal(call: () => unknown): string {
  try {
    call();
  } catch (error) {
    if (error instanceof Refusal && error.message) return error.reason;
  }
  return "none";
}

function report(of: string, fault: market.Fault | null): void {
  const kind: market.FaultKind = fault!.kind;
  same(fault!.message !== "", true);
  console.log(`${of} ${kind} ${fault!.file} ${fault!.line} ${fault!.tick}`);
}

function read(game: Game): void {
  const { vars, entities }: { vars: market.Vars; entities: market.Entities } = game;
  same<market.Order>(vars.last, { item: "sword", at: { x: 0.5, y: -1 } satisfies market.Vec2, extras: [1, 2] });
  same([game.tick, vars.gold, vars.stock.kite_shield, vars.floor_plan[1][2]], [2, 26, 4, 5]);
  same<[boolean[], boolean, market.Color]>([vars.lamps, vars.Supply_once_1, vars.tint], [[false, true], true, "#ff880080"]);
  same<market.Game_>(vars.odd, { class: 1, type: 2, end: 3, hit_points: 4, hitPoints: 5, café: 6, 点: 7 });
  same<market.Session>(vars.hash, { depth: 0.125, wind: { x: 1, y: 2 }, gust: { x: 3, y: 4, z: 5 } satisfies market.Vec3 });
  same<market.State[]>(game.states, ["Open"]);
  same(game.ages, { Open: 2, Closed: 0 });

  const guards: market.Population<market.Guard> = entities.Guard;
  const [guard] = guards;
  same([guard.id, guard.fields], [1, { id: 9, pos: { x: 0.5, y: -1, z: 3 }, post: { x: 1, y: -3 } }]);
  same([guard.states, guard.ages], [["Awake"], { Awake: 1, Fast_Asleep: 0 }]);
  same([guards.size, guards.get(vars.newest satisfies market.Ref), guards.get(2)], [1, guard, undefined]);
}

function look(game: Game): void {
  const scene: market.Scene = game.scene(1);
  const hud: market.SceneNode = scene.nodes[0];
  const gold: market.ScenePatchNode = hud.children[0];
  same(Array.from(scene, (node) => node.path), ["hud", "hud/gold é", "hud/hint", "#1"]);
  same([gold.key, gold.parentPath, gold.index, gold.parent, hud.parent, scene.fault], ["gold é", "hud", 1, 0, null, null]);
  const text: market.SceneComponents["Text"] = gold.components.Text!;
  same([text.text, text.align satisfies market.SceneAlign, hud.components.Transform!.at.y], ["26 €🐦", "center", 1]);
  same(scene.find("hud/hint")!.components, { Lantern: { warmth: 0.5 } });
  same(scene.nodes[1].components.Badge, { own: 1, title: "Zoë", marks: [8, 9] });

  game.step([], [{ type: "Buy", args: { order: defaults.structs.Order } }]);
  const { removed, added, changed, fault }: market.ScenePatch = game.patch(1);
  same([removed, added[0].path, changed[0].path, fault], [["hud/hint"], "#2", "hud/gold é", null]);
}

same([players, rate], [2, 30]);
same<market.Item[]>(enums.Item, ["sword", "kite_shield"]);
const game = new Game((2n ** 64n - 1n) satisfies market.Seed);
same(new Game("18446744073709551615", defaults.setup).hash(), game.hash());
console.log(`seed ${game.hash()}`);
same(game.reset(7, { gold: 20 }), null);
same<market.Setup>(game.setup, { gold: 20, cursed: false });
same<market.Effect[]>(game.effects, [{ type: "Bell", args: {} }]);
console.log(`start ${game.hash()}`);

const buy: market.Buy = { type: "Buy", sender: 1, args: { order: { ...defaults.structs.Order, item: "sword", extras: [1, 2] } } };
game.step([{ move: 1 }, { aim: -1.5 }], [buy]);
same(game.effects, [{ type: "Sold", args: { item: "sword", to: 1, note: 'merci à "vous"' } } satisfies market.Sold]);
same<market.Input>(game.inputs[1], { ...defaults.input, aim: -1.5 });
game.step();
read(game);
const [snapshot, hash] = [game.save(), game.hash()];
const memento: market.Memento = game.remember(game.remember());
console.log(`trade ${hash} ${game.checksum()} ${game.save(new Uint8Array(1000)).length}`);

look(game);
same([refusal(() => game.step([{ move: 2 }])), refusal(() => game.scene(2))], ["bad-input", "bad-input"]);
for (const [at, reason] of [[0, "not-snapshot"], [5, "other-version"], [8, "other-layout"], [50, "damaged"]] as const) {
  same(refusal(() => game.restore(snapshot.map((byte, i) => (i === at ? byte ^ 64 : byte)))), reason);
}
game.step([{ blur: true }]);
report("view", game.scene().fault);
report("rules", game.step([{ crash: true }]));
same(refusal(() => game.hash()), "faulted");

const other = new Game(0, { cursed: true });
same(other.fault?.kind, "assert");
other.rewind(memento);
same(other.hash(), hash);
game.restore(snapshot);
game.step([], [{ type: "Close" } satisfies market.HostEvent]);
same(game.finished, true);
console.log(`end ${game.hash()}`);
