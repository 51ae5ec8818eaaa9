// The package's API, under Node.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Vector3 } from "three";
import { type Cast, CamkitError, type Frame, Host, type View } from "../js/index.js";
import { ViewCamera } from "../js/three.js";

const read = (path: string): Promise<Buffer<ArrayBuffer>> => readFile(new URL(path, import.meta.url));
const WASM = await read("../generated/camkit_web_bg.wasm");
const RIDE = await read("../example/ride.wasm");
const SLED = String(await read("../example/sled.toml"));
const ORBIT = `manager = { primary_rig = "r", target = "hero" }
world.targets.hero = {}
[rigs.r.cameras.eye]
props = { distance = 10, elevation = 0, height = 0 }
stages = [{ type = "collide", props = { layers = ["solid"], radius = 0.01 } }]`;

async function play(config: string): Promise<Host> {
  const host = await Host.create(WASM);
  host.loadKit(RIDE);
  host.load(config);
  host.call("start");
  return host;
}

function viewOf(frame: Frame): View {
  assert.ok(frame.views[0]);
  return frame.views[0];
}

function assertNear(found: number[], expected: number[], tolerance: number): void {
  const isNear = (part: number, nth: number): boolean => Math.abs(part - (found[nth] ?? NaN)) <= tolerance;
  assert.ok(expected.every(isNear), `${found} is not ${expected}`);
}

test("the host has not grown past 1.3 MB gzipped", async (context) => {
  const scripts = await Promise.all(["../generated/camkit_web.js", "../js/index.js"].map(read));
  const bytes = [WASM, ...scripts].reduce((sum, file) => sum + gzipSync(file).length, 0);
  context.diagnostic(`${bytes} bytes`);
  assert.ok(bytes < 1.3e6, `${bytes} bytes`);
});

test("the types name every field of a frame and a view", async () => {
  const types = String(await read("../js/types.d.ts"));
  const frame = (await play(SLED)).step(0);
  for (const [name, value] of Object.entries({ Frame: frame, View: viewOf(frame) })) {
    const body = types.split(`interface ${name} {`)[1]?.split("\n}")[0] ?? "";
    assert.deepEqual(body.match(/(?<=^ +)\w+(?=:)/gm)?.sort(), Object.keys(value).sort());
  }
});

test("a config and a kit reload with their state, and a bad one changes nothing", async () => {
  const [host, control] = [await play(SLED), await play(SLED)];
  [host, control].forEach((each) => each.call("step", { dt: 1 / 60, count: 120 }));
  host.loadKit(RIDE);
  host.load(`${SLED}\n[world.targets.bystander]`);
  const typo = SLED.replace("behind = 6", "behnd = 6");
  assert.throws(
    () => host.load(typo),
    (error: CamkitError) => error.kind === "config" && error.place?.line === 10 && error.message.includes("`behind`"),
  );
  assert.throws(() => host.loadKit(RIDE.subarray(0, 999)), { kind: "invalid" });

  assert.deepEqual(host.call("reload"), { config_error: null, kit_problems: [] });

  const frame = host.step(1 / 60);
  assert.ok(frame.events.some(({ event }) => event === "kit_reloaded"));
  assertNear(viewOf(frame).position, viewOf(control.step(1 / 60)).position, 1e-9);
});

test("a config includes the files that come with it", async () => {
  const host = await Host.create(WASM);
  assert.throws(() => host.load('include = ["rigs/a.toml"]'), /rigs\/a.toml: it is not among the includes/);
  host.load('include = ["rigs/a.toml"]', { "./rigs/a.toml": ORBIT });
  host.call("start");
  assertNear(viewOf(host.step(0)).position, [0, 0, 10], 1e-9);
});

test("a kit that loops for ever is a fault, and the host goes on", async () => {
  const host = await Host.create(WASM);
  host.loadKit(await read("../../../../tests/wire-1/rogue.wasm"));
  host.load(ORBIT.replace(/props.*/, 'type = "rogue"\nprops.misdeed = "loop"'));
  host.call("start");
  assert.match(host.step(2).events.find(({ event }) => event === "kit_fault")?.message ?? "", /fuel|deadline/);
  assert.equal(host.step(1).time, 3);
});

test("a cast goes to the callback, and says whose it is", async () => {
  const host = await play(ORBIT);
  const casts: Cast[] = [];
  const frame = host.step(0.1, {
    physics: (cast) => {
      casts.push(cast);
      const [from, to] = [new Vector3(...cast.from), new Vector3(...cast.to)];
      return from.z < 4 && to.z > 4
        ? { distance: (from.distanceTo(to) * (4 - from.z)) / (to.z - from.z), normal: [0, 0, -1] }
        : null;
    },
  });
  assertNear(viewOf(frame).position, [0, 0, 4], 0.3);
  const { layers, channel, camera, target } = casts[0] ?? {};
  assert.deepEqual([layers, channel, camera, target], [["solid"], 0, "ch0/eye", "hero"]);
});

test("a wrong use is an error that names it, and the host goes on", async () => {
  const host = await play(ORBIT);
  const physics = (): null => (host.call("dump"), null);
  assert.throws(() => host.step(0.1, { physics }), { kind: "wrong_state" });
  assert.throws(() => host.step(NaN), { kind: "out_of_range" });
  assert.throws(() => host.call("set_input", { zoom: NaN }), { kind: "out_of_range" });
  assert.throws(() => host.call("set_priority", { camera: "ch0/ey", priority: 1 }), { kind: "not_found" });
  // @ts-expect-error The types know each command's params.
  assert.throws(() => host.call("set_priority", { camera: "ch0/eye" }), { kind: "invalid" });
  assert.equal(host.step(0.1).time, 0.2);
  host.dispose();
  assert.throws(() => host.step(0.1), { kind: "stale" });
});

test("a three.js camera has the view's pose and lens", async () => {
  // Each lens shows 10 m above the centre at the hero.
  for (const lens of ["fov = 90", "ortho_half_height = 10"]) {
    const host = await play(`${ORBIT}\nlens = { ${lens}, shift = [0.25, 0.5] }`);
    host.call("set_screen", { width: 200, height: 100 });
    const camera = new ViewCamera().follow(viewOf(host.step(0)));
    assertNear(new Vector3(20, 10, 0).project(camera).toArray(), [0.75, 0.5], 1e-9);
  }
});
