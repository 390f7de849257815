import { runIfMain } from "../node/cli.ts";
import { run } from "../node/driver.ts";

runIfMain("validate-plan", run);
