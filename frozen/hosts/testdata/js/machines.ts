// What the target xstate has besides.
import { entityMachines, Game, machine, snapshotOf } from "night-market";
import { createActor } from "xstate";

const game = new Game();
game.step([], [{ type: "Buy", args: { order: { item: "sword", at: { x: 0, y: 0 }, extras: [] } } }]);
console.log(snapshotOf(machine, game).value, snapshotOf(entityMachines.Guard, game.entities.Guard.get(1)!).value);

const actor = createActor(machine.provide({ guards: { "Open.2": () => true } })).start();
actor.send({ type: "Close" });
console.log(actor.getSnapshot().value);
