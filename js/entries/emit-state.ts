import { plankeep } from "./load.ts";

plankeep.runIfMain("emit-state", "emit-state.mjs");
