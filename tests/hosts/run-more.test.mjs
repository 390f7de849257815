// Gemini CLI, Copilot CLI, OpenCode and Pi as the agents of unattended runs, against a mock model.
import { runsPlan } from "./support/runs.mjs";

runsPlan("gemini", "-m gemini-2.5-flash --approval-mode yolo");
runsPlan("copilot");
runsPlan("opencode");
runsPlan("pi", "--provider mock --model m");
