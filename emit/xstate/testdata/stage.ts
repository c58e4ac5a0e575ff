// Must pass tsc --strict, beside the package of emit/testdata/stage.form.
import { Game } from "./index.js";
import type { Align, FaultKind, Mood, SceneAlign, SceneCircle, SceneComponents, SceneNode, Text } from "./index.js";

const game = new Game();

// The view has renamed none of these.
export const others: [Text[], Align, SceneCircle] = [[...game.entities.Text], "loose", { n: 1 }];

const scene = game.scene(1);
export const kind: FaultKind = scene.fault?.kind ?? "duplicate-key";
export const children: SceneNode[] = [...scene].flatMap((node) => node.children);
export const align: SceneAlign | undefined = scene.find("hud")?.components.Text?.align;
export const mood: Mood | undefined = game.patch().added[0].components.Mood?.mood;
export const path: SceneComponents["Path"] = {};

// @ts-expect-error: a node need not have a component
scene.nodes[0].components.Text.text;
// @ts-expect-error: the view has no such component
scene.nodes[0].components.Light;
// @ts-expect-error: a patch does not hold the tree
game.patch().changed[0].children;
