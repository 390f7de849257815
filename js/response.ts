// Runs one round of the core, and reads its response as `Session::run` in src/app/wasm.rs lays it out.

import { type Response, type Session, takePanic } from "../build/wasm/plankeep.js";

const decoder = new TextDecoder();

export function runCore(session: Session): Response {
  let bytes;
  try {
    bytes = session.run();
  } catch (trap) {
    const panic = takePanic();
    throw panic ? new Error(panic, { cause: trap }) : trap;
  }
  const end = bytes.indexOf(0);
  if (end < 0) return JSON.parse(decoder.decode(bytes)) as Response;
  const contents = bytes.subarray(end);
  const withContents = (_: string, value: { aside?: [number, number] } | null) =>
    value?.aside ? contents.subarray(...value.aside) : value;
  return JSON.parse(decoder.decode(bytes.subarray(0, end)), withContents) as Response;
}

export function freeSession(session: Session | undefined): void {
  try {
    session?.free();
  } catch {
    // A panic leaves its session borrowed for good. The panic is the error to report.
  }
}
