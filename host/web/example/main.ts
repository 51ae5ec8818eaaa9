// The sled run, beside a config that applies as it is typed.

import { WebGLRenderer } from "three";
import { CamkitError, Host } from "../js/index.js";
import { ViewCamera } from "../js/three.js";
import { type Moment, Scenery, type World } from "./scenery.js";

function find<T extends keyof HTMLElementTagNameMap>(tag: T): HTMLElementTagNameMap[T] {
  const element = document.querySelector(tag);
  if (!element) throw new Error(`the page has no ${tag}`);
  return element;
}
const [canvas, editor, problem, picker, status] = [
  find("canvas"),
  find("textarea"),
  find("pre"),
  find("input"),
  find("output"),
];

const host = await Host.create();
const scenery = new Scenery();
const renderer = new WebGLRenderer({ canvas, antialias: true });
const camera = new ViewCamera();

/** Shows a refusal, and marks its line. The last good config and kit play on. */
function attempt(change: () => void): void {
  let refusal: CamkitError | undefined;
  try {
    change();
  } catch (error) {
    if (!(error instanceof CamkitError)) throw error;
    refusal = error;
  }
  problem.textContent = refusal?.message ?? "";
  editor.ariaInvalid = String(refusal?.place !== undefined);
  editor.style.setProperty("--line", String(refusal?.place?.line ?? 0));
}

function applyConfig(): void {
  host.load(editor.value);
  scenery.build(host.call("describe_world") as World);
}

host.loadKit(await (await fetch("ride.wasm")).arrayBuffer());
// Its opening comment is for the command line.
editor.value = (await (await fetch("sled.toml")).text()).replace(/^(#.*\n)+\n/, "");
applyConfig();
host.call("start");
const { state: start } = host.call("save_state") as { state: string };

editor.oninput = () => attempt(applyConfig);
picker.onchange = async () => {
  const module = await picker.files?.[0]?.arrayBuffer();
  picker.value = "";
  if (module) attempt(() => (host.loadKit(module), applyConfig()));
};

const held = new Set<string>();
canvas.onkeydown = ({ code }) => held.add(code);
canvas.onkeyup = ({ code }) => held.delete(code);
canvas.onblur = () => held.clear();
const axis = (less: string, more: string): number => Number(held.has(more)) - Number(held.has(less));

let last = performance.now();
renderer.setPixelRatio(devicePixelRatio);
renderer.setAnimationLoop((now) => {
  // A tab that comes back from being hidden goes on from where it was.
  const dt = Math.min(Math.max(now - last, 0) / 1000, 0.1);
  last = now;
  const [width, height] = [Math.max(canvas.clientWidth, 1), Math.max(canvas.clientHeight, 1)];
  if (
    canvas.width !== Math.floor(width * devicePixelRatio) ||
    canvas.height !== Math.floor(height * devicePixelRatio)
  ) {
    renderer.setSize(width, height, false);
  }
  host.call("set_screen", { width, height });
  const { views, events, time } = host.step(dt);
  for (const { event, message, trigger } of events) {
    if (event === "kit_fault") problem.textContent = message ?? "";
    if (event === "trigger_entered" && trigger === "finish") attempt(() => host.call("load_state", { state: start }));
  }

  // An edit may leave no channel at all.
  const view = views.find(({ channel }) => channel === 0);
  status.value = view ? `${view.camera} at ${time.toFixed(1)} s, with a field of view of ${view.fov.toFixed(0)}°` : "";
  if (!view) return;
  host.call("set_input", { move: [axis("KeyA", "KeyD"), axis("KeyS", "KeyW")] });
  scenery.show(host.call("describe_scene") as Moment);
  renderer.render(scenery.scene, camera.follow(view));
});
