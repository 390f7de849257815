import { runIfMain } from "../node/cli.ts";
import { runWithoutFiles } from "../node/engine.ts";

runIfMain("emit-state", runWithoutFiles);
