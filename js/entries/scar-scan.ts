import { plankeep } from "./load.ts";

plankeep.runIfMain("scar-scan", "scar-scan.mjs");
