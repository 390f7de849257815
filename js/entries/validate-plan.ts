import { plankeep } from "./load.ts";

plankeep.runIfMain("validate-plan", "validate-plan.mjs");
