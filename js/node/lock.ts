// The lock that writers take: a file that holds its owner's pid, as iterative-planner's does.

import fs from "node:fs";
import path from "node:path";
import { CLAIM_PREFIX, LOCK, shown } from "./paths.ts";
import { sleep, Trouble, unless, writing } from "./system.ts";

const DEFAULT_WAIT_MS = 10_000;
/** A lock that has not been refreshed for this long is stale, whichever process now has its pid. */
const STALE_MS = 30_000;
/** A pid that we cannot see may be alive in another sandbox, so its lock gets this long to show a sign of life. */
const GRACE_MS = 2_000;
const REFRESH_MS = 250;

/** Another process took our lock for stale, and has undone what we had begun. */
export class LockLost extends Error {}

export class LockBusy extends Trouble {}

export class Lock {
  private readonly file: string;
  /** A second name for the lock, which says whose pids its number belongs to. */
  private readonly claim: string;
  private identity?: bigint;
  private refreshed = 0;
  /** The folders that had to be made for it, innermost first. */
  readonly madeDirs: string[] = [];

  constructor(
    readonly dir: string,
    waitMs = Number(process.env.PLANKEEP_LOCK_WAIT_MS ?? DEFAULT_WAIT_MS),
  ) {
    this.file = path.join(dir, LOCK);
    this.claim = claimName(this.file, process.pid);
    const deadline = Date.now() + waitMs;
    for (
      let folder = path.resolve(dir);
      !fs.existsSync(folder) && folder !== path.dirname(folder);
      folder = path.dirname(folder)
    ) {
      this.madeDirs.push(folder);
    }
    writing(dir, () => fs.mkdirSync(dir, { recursive: true }));
    try {
      while (!writing(this.file, () => this.take() || (this.breakIfStale() && this.take()))) {
        if (!(Date.now() < deadline)) throw new LockBusy(this.busyMessage());
        sleep(2 + Math.random() * 20);
      }
      writing(this.file, () => this.sweep());
    } catch (error) {
      this.release();
      throw error;
    }
  }

  /** Called before each write that others could see. */
  confirm(): void {
    if (!this.isOurs()) throw new LockLost();
    if (this.needsRefresh()) {
      this.refreshed = Date.now();
      fs.utimesSync(this.file, new Date(), new Date());
    }
  }

  /** Enough before a write that nobody else looks at. */
  keepFresh(): void {
    if (this.needsRefresh()) this.confirm();
  }

  private needsRefresh(): boolean {
    return Date.now() - this.refreshed > REFRESH_MS;
  }

  release(): void {
    const steps = [() => fs.unlinkSync(this.claim), () => this.isOurs() && fs.unlinkSync(this.file)];
    for (const folder of this.madeDirs) steps.push(() => fs.rmdirSync(folder));
    for (const step of steps) {
      try {
        step();
      } catch {
        // The work is done or undone by now. What stays behind is stale, and the next writer clears it.
      }
    }
  }

  private isOurs(): boolean {
    // A successor's lock may be given the inode that ours has freed.
    const isSameFile = this.identity !== undefined && statOf(this.file)?.ino === this.identity;
    return isSameFile && holderOf(this.file) === String(process.pid);
  }

  private take(): boolean {
    if (statOf(this.file)) return false;
    // A writer that failed may just have removed the folder.
    fs.mkdirSync(this.dir, { recursive: true });
    // Its name can be foreseen, so a clone may have put a link there.
    if (statOf(this.claim)) clear(this.claim);
    fs.writeFileSync(this.claim, String(process.pid), { flag: "wx" });
    const linked = () => {
      // A link publishes the lock and its pid together.
      fs.linkSync(this.claim, this.file);
      return true;
    };
    const created = () => {
      fs.writeFileSync(this.file, String(process.pid), { flag: "wx" });
      return true;
    };
    const noHardLinks = ["EPERM", "ENOTSUP", "ENOSYS", "EISDIR"];
    if (!unless(["EEXIST", "ENOENT"], () => unless(noHardLinks, linked) ?? created())) return false;
    this.identity = statOf(this.file)?.ino;
    this.refreshed = Date.now();
    return true;
  }

  /** One process at a time may remove a stale lock, or a slow one would remove its successor. */
  private breakIfStale(): boolean {
    if (!isStale(this.file)) return false;
    const turn = `${this.file}.breaking`;
    const hasTurn = unless(["EEXIST"], () => {
      fs.writeFileSync(turn, "", { flag: "wx" });
      return true;
    });
    if (!hasTurn) {
      if (isOlderThan(turn, GRACE_MS)) clear(turn);
      return false;
    }
    try {
      // Its owner may let go and end while we look, so the verdict counts only for the file that it was about.
      const judged = statOf(this.file);
      const isSame = () => statOf(this.file)?.ino === judged?.ino && statOf(this.file)?.mtimeNs === judged?.mtimeNs;
      if (isStale(this.file) && isSame()) clear(this.file);
    } finally {
      clear(turn);
    }
    return true;
  }

  /** Removes the claims of processes that were killed. */
  private sweep(): void {
    for (const name of fs.readdirSync(this.dir).filter((entry) => entry.startsWith(CLAIM_PREFIX))) {
      const file = path.join(this.dir, name);
      const pid = Number(name.split(".").pop());
      const isDead = file === claimName(this.file, pid) && !isAlive(pid);
      if (isDead || isOlderThan(file, STALE_MS)) clear(file);
    }
  }

  private busyMessage(): string {
    const owner = `another command is in progress (pid ${holderOf(this.file) || "unknown"})`;
    return `${owner}. Run this one again when it ends, or delete ${shown(this.file)} if none is running.`;
  }
}

/** What has a lock's name may be a folder, if it came with a clone. */
function clear(file: string): void {
  fs.rmSync(file, { force: true, recursive: true });
}

function holderOf(file: string): string {
  // Another user's lock may be closed to us; then only its age tells.
  return unless(["ENOENT", "ENOTDIR", "EACCES"], () => fs.readFileSync(file, "latin1"))?.trim() ?? "";
}

export function isStale(file: string): boolean {
  const stats = unless(["EACCES", "ENOTDIR"], () => statOf(file));
  if (!stats) return false;
  if (!stats.isFile()) return true;
  const holder = holderOf(file);
  const age = Math.abs(Date.now() - Number(stats.mtimeMs));
  // An empty lock is one whose owner is about to write its pid.
  if (holder === "") return age > GRACE_MS;
  if (!/^[1-9]\d*$/.test(holder) || age > STALE_MS) return true;
  if (Number(holder) !== process.pid && isAlive(Number(holder))) return false;
  const isFromAnotherSandbox = stats.nlink > 1 && statOf(claimName(file, holder))?.ino !== stats.ino;
  return !isFromAnotherSandbox || age > GRACE_MS;
}

function statOf(file: string): fs.BigIntStats | undefined {
  return fs.lstatSync(file, { bigint: true, throwIfNoEntry: false });
}

function isOlderThan(file: string, milliseconds: number): boolean {
  return Math.abs(Date.now() - Number(statOf(file)?.mtimeMs ?? Date.now())) > milliseconds;
}

function claimName(lock: string, pid: number | string): string {
  const namespace = unless(["ENOENT", "EACCES", "EINVAL"], () => fs.readlinkSync("/proc/self/ns/pid"));
  return `${lock}.${namespace?.replace(/\D/g, "") ?? 0}.${pid}`;
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
