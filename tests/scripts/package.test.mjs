// The npm package, installed outside the checkout as a user would install it.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { has, ok } from "./support/expect.mjs";
import { Folder, project } from "./support/project.mjs";
import { open, sees } from "./support/viewer.mjs";

const REPOSITORY = new Folder(fileURLToPath(new URL("../..", import.meta.url)));
const EXAMPLES = REPOSITORY.read("docs/library.md").match(/(?<=^```js\n)[^]*?(?=^```$)/gm);
const tool = (name) => REPOSITORY.path(`tools/node_modules/${name}`);

/** Through a shell, since npm is a batch file on Windows. Offline, so that a dependency would fail the install. */
function npm(p, line) {
  const env = {
    ...process.env,
    npm_config_cache: p.outside.path("cache"),
    npm_config_offline: "true",
    npm_config_update_notifier: "false",
  };
  return execSync(`npm ${line}`, { cwd: p.root, env, encoding: "utf8", stdio: "pipe" });
}

function installed(t, source) {
  const p = project(t);
  p.write("package.json", '{ "name": "user", "private": true, "type": "module" }');
  npm(p, `install --no-audit --no-fund "${source(p)}"`);
  return p;
}

function tarball(p) {
  ok(p.node(REPOSITORY.path("tools/pack.mjs"), p.outside.path("package")));
  return `./${npm(p, "pack --silent ../package").trim()}`;
}

/** A repository of what this one commits for npm, with no sources. */
function gitUrl(p) {
  for (const name of ["package.json", "LICENSE", ".gitignore", ".gitattributes", "skill"]) {
    fs.cpSync(REPOSITORY.path(name), p.outside.path(`origin/${name}`), { recursive: true });
  }
  const origin = p.with({ cwd: "../origin" });
  origin.git("init", "--quiet");
  origin.commit();
  return `git+${pathToFileURL(p.outside.path("origin"))}`;
}

for (const source of [tarball, gitUrl]) {
  test(`installed from a ${source.name}, the bin runs a plan and the documented examples hold`, (t) => {
    const p = installed(t, source);
    const manifest = JSON.parse(p.read("node_modules/plankeep/package.json"));
    assert.deepEqual([manifest.dependencies, manifest.scripts], [undefined, undefined]);
    assert.ok(p.exists(`node_modules/plankeep/${source === tarball ? "skills/plankeep" : "skill"}/SKILL.md`));
    npm(p, "exec -- plankeep new --format steps Greet --step Write");
    npm(p, "exec -- plankeep step done -- node --version");
    has(npm(p, "exec -- plankeep view --export plan.html"), "Wrote plan.html");
    has(npm(p, "exec -- plankeep go close"), "finished");

    assert.ok(EXAMPLES.length >= 3);
    EXAMPLES.forEach((example, number) => {
      p.write(`example-${number}/main.js`, example);
      p.with({ cwd: `example-${number}` }).git("init", "--quiet");
      const promised = [...example.matchAll(/^console\.log\(.*\); \/\/ (.*)$/gm)]
        .map(([, line]) => `${line}\n`)
        .join("");
      assert.equal(ok(p.with({ cwd: `example-${number}` }).node("main.js")), promised);
    });
  });
}

test("the types pass tsc --strict, and catch a mistake", (t) => {
  const p = installed(t, tarball);
  EXAMPLES.forEach((example, number) => p.write(`example-${number}.ts`, example));
  p.write(
    "mistake.ts",
    `import { inMemory } from "plankeep";
const status = await (await inMemory()).status();
// @ts-expect-error
if (status.ok && status.value.steps[0].status === "finished") throw 0;
`,
  );
  for (const module of ["nodenext", "preserve"]) {
    p.write(
      "tsconfig.json",
      JSON.stringify({ compilerOptions: { module, target: "es2022", types: [], skipLibCheck: false } }),
    );
    ok(p.node(tool("typescript/bin/tsc"), "--strict", "--noEmit"));
  }
});

test("the pure entry works in a Vite build, in a page and in a worker", async (t) => {
  const p = installed(t, tarball);
  const goal = (name) => `import { inMemory } from "plankeep";
const goal = inMemory().then(async (project) => {
  await project.run(["new", "Planned in a ${name}"]);
  return (await project.status()).value.goal;
});`;
  p.writeAll({
    "index.html": '<p id="page"></p><p id="worker"></p><script type="module" src="./main.js"></script>',
    "worker.js": `${goal("worker")} goal.then(postMessage);`,
    "main.js": `${goal("page")} goal.then((text) => (document.getElementById("page").textContent = text));
new Worker(new URL("./worker.js", import.meta.url), { type: "module" }).onmessage = ({ data }) => (document.getElementById("worker").textContent = data);`,
  });
  ok(p.node(tool("vite/bin/vite.js"), "build"));
  const { preview } = await import(pathToFileURL(tool("vite/dist/node/index.js")));
  const server = await preview({ root: p.root, logLevel: "silent", preview: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  await sees(await open(t, server.resolvedUrls.local[0]), "Planned in a page", "Planned in a worker");
});
