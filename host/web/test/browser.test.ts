// The packed package, installed in a new folder, in Chromium. CHROMIUM names another browser, and SHOTS a folder for pictures.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium, type Page } from "playwright-core";
import sirv from "sirv";
import type * as camkit from "../js/index.js";

const web = fileURLToPath(new URL("../..", import.meta.url));
const project = mkdtempSync(join(tmpdir(), "camkit-"));
const run = (cwd: string, program: string, args: string[], input = ""): string =>
  execFileSync(program, args, { cwd, input, encoding: "utf8" }).trim();

const packed = run(web, "npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", project]);
writeFileSync(join(project, "package.json"), '{ "type": "module" }');
run(project, "npm", ["install", "--silent", "--install-links", `./${packed}`, join(web, "node_modules/three")]);

const server = createServer(sirv(project, { dev: true }));
await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
const example = `http://127.0.0.1:${(server.address() as AddressInfo).port}/node_modules/camkit/dist/example/`;
const executablePath = process.env.CHROMIUM ?? run(web, "which", ["chromium"]);
const browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
after(async () => {
  await browser.close();
  server.close();
  rmSync(project, { recursive: true });
});

async function open(): Promise<[Page, Error[]]> {
  const [page, errors] = [await browser.newPage(), Array<Error>()];
  page.on("pageerror", (error) => errors.push(error));
  page.setDefaultTimeout(60_000);
  await page.goto(example);
  return [page, errors];
}

async function picture(page: Page, name: string): Promise<void> {
  if (process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, `${name}.png`) });
}

test("the example plays, applies what is typed, and marks an error's line", async () => {
  const [page, errors] = await open();
  const [editor, status, problem] = [page.getByRole("textbox"), page.getByRole("status"), page.locator("pre")];
  await status.getByText(/ch0\/ride at ([2-9]|\d\d)\./).waitFor();
  await picture(page, "playing");

  const config = await editor.inputValue();
  await editor.fill(config.replace('type = "ride"', 'type = "ride"\nlens.fov = 95'));
  await status.getByText(/ at ([2-9]|\d\d)\..* 95°/).waitFor();

  await editor.fill(config.replace("behind = 6", '"<b>behind" = 6'));
  await problem.getByText(/<b>behind[^]*camkit.toml:7:/).waitFor();
  assert.equal(await editor.evaluate((box) => box.style.getPropertyValue("--line")), "7");
  await status.getByText(/95°/).waitFor();
  await editor.evaluate((box) => box.scrollTo(0, 0));
  await picture(page, "error");

  await editor.fill(config);
  await problem.waitFor({ state: "hidden" });
  await page.getByLabel("kit").setInputFiles({ name: "junk.wasm", mimeType: "", buffer: Buffer.from("junk") });
  await problem.getByText(/not a WebAssembly module/).waitFor();
  assert.deepEqual(errors, []);
  await page.close();
});

test("the sled's run in the browser is the native kit's, to within rounding", async () => {
  const calls = [
    { method: "set_input", params: { move: [0.3, 1] } },
    { method: "step", params: { dt: 1 / 60, count: 600 } },
  ] as const;
  const lines = calls.map((call) => JSON.stringify({ jsonrpc: "2.0", id: 0, ...call })).join("\n");
  run(join(web, "../.."), "cargo", ["build", "--quiet"]);
  const serve = "run --quiet --bin camkit -- serve configs/sled.toml --kits target/debug".split(" ");
  const native = JSON.parse(run(join(web, "../.."), "cargo", serve, lines).split("\n")[1] ?? "").result as camkit.Frame;

  const [page] = await open();
  const frame = await page.evaluate(async ([input, step]) => {
    const { Host } = (await import(new URL("../js/index.js", location.href).href)) as typeof camkit;
    const host = await Host.create();
    host.loadKit(await (await fetch("ride.wasm")).arrayBuffer());
    host.load(await (await fetch("sled.toml")).text());
    host.call("start");
    host.call(input.method, { move: [...input.params.move] });
    return host.call(step.method, step.params) as camkit.Frame;
  }, calls);
  const [ours, theirs] = [frame, native].map(({ views }) =>
    views.flatMap((view) => [...view.position, ...view.rotation]),
  );
  assert.ok(theirs?.[2] !== undefined && theirs[2] < -50, "the sled has slid");
  theirs.forEach((part, nth) => assert.ok(Math.abs(part - (ours?.[nth] ?? NaN)) < 1e-9, `${ours} is not ${theirs}`));
  await page.close();
});

test("the manual's sample and each release's type-check against the installed package", () => {
  const [, sample] = /```ts\n([^]*?)```/.exec(readFileSync(join(web, "../../docs/web.md"), "utf8")) ?? [];
  assert.ok(sample);
  writeFileSync(join(project, "game.ts"), sample);
  const frozen = join(web, "../../tests/frozen");
  for (const release of readdirSync(frozen).filter((name) => existsSync(join(frozen, name, "game.ts")))) {
    writeFileSync(join(project, `game-${release}.ts`), readFileSync(join(frozen, release, "game.ts")));
  }
  const paths = { three: [join(web, "node_modules/@types/three/index.d.ts")] };
  const compilerOptions = { strict: true, noEmit: true, module: "nodenext", target: "es2022", paths };
  writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  assert.equal(run(project, join(web, "node_modules/.bin/tsc"), []), "");
});

test("the package has its licences", () => {
  assert.match(readFileSync(join(project, "node_modules/camkit/dist/LICENSE-MIT"), "utf8"), /Permission is hereby/);
});
