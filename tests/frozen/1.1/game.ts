import { Host } from "camkit";
import { ViewCamera } from "camkit/three";
import type { Object3D, Scene, WebGLRenderer } from "three";

const host = await Host.create();
host.loadKit(await (await fetch("ride.wasm")).arrayBuffer());
host.load(await (await fetch("camkit.toml")).text());
host.call("start");
const camera = new ViewCamera();

export function frame(dt: number, hero: Object3D, scene: Scene, renderer: WebGLRenderer): void {
  host.call("set_screen", { width: innerWidth, height: innerHeight });
  host.call("set_target", { name: "hero", position: hero.position.toArray() });
  const [view] = host.step(dt).views;
  if (view) renderer.render(scene, camera.follow(view));
}
