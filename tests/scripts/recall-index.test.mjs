// The index of `recall` is only a cache.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { project } from "./support/project.mjs";
import { findings, hits, id, texts } from "./support/recall.mjs";

const CACHE = "plans/.local/recall";
const LATER = fileURLToPath(new URL("support/later.cjs", import.meta.url));

function withHistory(t, plans, options) {
  const p = project(t, options).with({ nodeArgs: ["--require", LATER] });
  for (let n = 0; n < plans; n++) {
    const items = Array.from({ length: 60 }, (_, k) => `Plan p${n} saw item k${k} beside topic t${(n * k) % 37}`);
    p.write(`plans/${id(n)}/findings.md`, findings(...items));
    p.mkdir(`plans/${id(n)}/findings`);
  }
  return p;
}

test("the index never changes an answer", (t) => {
  const p = withHistory(t, 75);
  const ask = (...options) => hits(p, "topic t5 k7 yak", ...options);
  const plain = ask();
  assert.equal(plain.length, 8);
  const body = `${CACHE}/0-64-0.body`;
  const inode = fs.statSync(p.path(body)).ino;
  assert.deepEqual(p.unchangedBy(ask), plain);
  assert.equal(fs.statSync(p.path(body)).ino, inode, "it was built again");

  const damages = [
    (bytes) => bytes.subarray(0, bytes.length >> 1),
    (bytes) => bytes.map((byte, at) => (at % 61 === 60 ? byte ^ 1 : byte)),
    () => p.bytes(`${CACHE}/0-8-0.body`),
  ];
  for (const file of [body, `${CACHE}/0-64-0.head`]) {
    const whole = p.bytes(file);
    for (const damage of damages) {
      p.write(file, damage(whole));
      assert.deepEqual(ask(), plain);
      assert.ok(p.bytes(file).equals(whole), "it was not mended");
    }
  }

  // The edit keeps the file's size and its time of modification.
  const file = `plans/${id(3)}/findings.md`;
  fs.utimesSync(p.path(file), 1e9, 1e9);
  ask();
  p.edit(file, "saw", "yak");
  fs.utimesSync(p.path(file), 1e9, 1e9);
  assert.deepEqual(texts(p, "yak"), ["Plan p3 yak item k0 beside topic t0"]);
  p.write(`plans/${id(4)}/findings/new.md`, "A yak arrived\n");
  assert.equal(texts(p, "yak").length, 2);
  p.remove(`plans/${id(3)}`);
  const cached = ask();
  p.remove(CACHE);
  p.write(CACHE, "a file, so that nothing can be kept");
  assert.deepEqual(ask(), cached);
  assert.deepEqual(texts(p, "yak"), ["A yak arrived"]);
});

test("seeded flips, cuts and swaps of the index change no answer", (t) => {
  const p = withHistory(t, 17);
  const query = Array.from({ length: 37 }, (_, n) => `t${n} k${n}`).join(" ");
  const ask = () => hits(p, `${query} yak`, "--limit", "100");
  const stored = () => p.list(CACHE).flatMap((name) => (name.startsWith(".") ? [] : [`${CACHE}/${name}`]));
  const outdated = ask();
  const before = stored().map((file) => p.bytes(file));
  for (const n of [2, 12]) p.edit(`plans/${id(n)}/findings.md`, "saw", "yak");
  p.remove(CACHE);
  const plain = ask();
  assert.notDeepEqual(plain, outdated);
  const files = stored();
  const whole = files.map((file) => p.bytes(file));
  assert.equal(files.length, 4);

  let seed = 7;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const damages = {
    flip(at) {
      const bytes = Buffer.from(whole[at]);
      for (let left = 4 ** below(5); left > 0; left--) bytes[below(bytes.length)] ^= 1 << below(8);
      return bytes;
    },
    cut: (at) => whole[at].subarray(0, below(whole[at].length)),
    zero: (at) => Buffer.from(whole[at]).fill(0, below(whole[at].length)),
    swap: (at) => whole[(at + 1 + below(files.length - 1)) % files.length],
    outdate: (at) => before[at],
  };
  for (let round = 0; round < Number(process.env.PLANKEEP_SEEDS ?? 20); round++) {
    const [name, damage] = Object.entries(damages)[round % 5];
    const victim = below(files.length);
    files.forEach((file, at) => p.write(file, at === victim || below(3) === 0 ? damage(at) : whole[at]));
    assert.deepEqual(ask(), plain, `${name} in round ${round}`);
  }
});

test("a committed index is not believed in a clone, even at the same path", (t) => {
  const p = withHistory(t, 9, { git: true });
  assert.deepEqual(texts(p, "yak"), []);
  p.edit(`plans/${id(3)}/findings.md`, "saw", "yak");
  p.git("add", "--force", CACHE);
  p.commit();
  p.git("clone", "--quiet", ".", "../clone");
  p.remove(".");
  fs.renameSync(p.outside.path("clone"), p.root);
  assert.ok(p.exists(`${CACHE}/0-8-0.head`));
  assert.deepEqual(texts(p, "yak"), ["Plan p3 yak item k0 beside topic t0"]);
});
