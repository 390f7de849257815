import { plankeep } from "./load.ts";

plankeep.runIfMain("blast-radius", "blast-radius.mjs");
