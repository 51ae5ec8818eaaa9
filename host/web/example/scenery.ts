// The config's tracks, rocks and targets, as three.js objects.

import * as THREE from "three";
import type { Quaternion, Vector } from "../js/index.js";

/** The parts of what `describe_world` and `describe_scene` return that are drawn. */
export interface World {
  tracks: { slices: { position: Vector; right: Vector; width: number }[] }[];
  colliders: {
    sphere?: { center: Vector; radius: number };
    box?: { center: Vector; size: Vector; rotation: Quaternion };
  }[];
}
export interface Moment {
  targets: { position: Vector; rotation: Quaternion }[];
}

const SKY = 0x9cc4ee;
const SNOW = new THREE.MeshLambertMaterial({ vertexColors: true, side: THREE.DoubleSide });
const ROCK = new THREE.MeshLambertMaterial({ color: 0x77716a, flatShading: true });
const SLED = new THREE.Mesh(new THREE.BoxGeometry(0.9, 0.4, 1.8), new THREE.MeshLambertMaterial({ color: 0xd8402f }));

export class Scenery {
  readonly scene = new THREE.Scene();
  #fixed: THREE.Mesh[] = [];
  readonly #targets = new THREE.Group();

  constructor() {
    this.scene.background = new THREE.Color(SKY);
    this.scene.fog = new THREE.Fog(SKY, 60, 320);
    this.scene.add(new THREE.HemisphereLight(0xffffff, 0x445566, 3), this.#targets);
  }

  build({ tracks, colliders }: World): void {
    this.#fixed.forEach((mesh) => mesh.removeFromParent().geometry.dispose());
    this.#fixed = tracks.map(({ slices }) => new THREE.Mesh(ribbon(slices), SNOW));
    for (const { sphere, box } of colliders) {
      const shape = sphere
        ? new THREE.IcosahedronGeometry(sphere.radius, 1).translate(...sphere.center)
        : box &&
          new THREE.BoxGeometry(...box.size)
            .applyQuaternion(new THREE.Quaternion(...box.rotation))
            .translate(...box.center);
      if (shape) this.#fixed.push(new THREE.Mesh(shape, ROCK));
    }
    this.#fixed.forEach((mesh) => this.scene.add(mesh));
  }

  show({ targets }: Moment): void {
    this.#targets.clear();
    for (const { position, rotation } of targets) {
      const sled = SLED.clone();
      sled.position.fromArray(position);
      sled.quaternion.fromArray(rotation);
      this.#targets.add(sled);
    }
  }
}

/** Its stripes show the speed. */
function ribbon(slices: World["tracks"][number]["slices"]): THREE.BufferGeometry {
  const edges = slices.flatMap(({ position, right, width }) =>
    [-width / 2, width / 2].map((side) =>
      new THREE.Vector3(...position).addScaledVector(new THREE.Vector3(...right), side),
    ),
  );
  const corners = slices
    .slice(1)
    .flatMap((_, nth) => [0, 1, 2, 2, 1, 3].flatMap((next) => edges[2 * nth + next] ?? []));
  const colours = corners.flatMap((_, nth) => (nth % 24 < 12 ? [0.95, 0.97, 1] : [0.7, 0.78, 0.9]));
  const geometry = new THREE.BufferGeometry().setFromPoints(corners);
  geometry.setAttribute("color", new THREE.Float32BufferAttribute(colours, 3)).computeVertexNormals();
  return geometry;
}
