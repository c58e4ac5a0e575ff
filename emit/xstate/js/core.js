import { drive } from "./engine.js";
import { charts, events } from "./machines.js";
import { createRules } from "./rules.js";

export const createCore = () => drive(createRules, charts, events);
