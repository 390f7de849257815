import { plankeep } from "./load.ts";

plankeep.runIfMain("emit-template", "emit-template.mjs");
