import { OrthographicCamera, PerspectiveCamera } from "three";
import type { View } from "./types.js";

/** Makes a three.js camera show a view. The two share their axes, so the game must not call `set_space`. */
export class ViewCamera {
  readonly perspective = new PerspectiveCamera();
  readonly orthographic = new OrthographicCamera();

  /** Returns the camera to render with, which is of the lens's kind. */
  follow(view: View): PerspectiveCamera | OrthographicCamera {
    const { aspect, ortho_half_height: half } = view;
    const camera =
      half === null
        ? Object.assign(this.perspective, { fov: view.fov })
        : Object.assign(this.orthographic, { left: -half * aspect, right: half * aspect, top: half, bottom: -half });
    camera.near = view.near;
    camera.far = view.far;
    // This sets a perspective camera's aspect too, and updates the projection.
    camera.setViewOffset(aspect, 1, (view.shift[0] * aspect) / 2, -view.shift[1] / 2, aspect, 1);
    camera.position.fromArray(view.position);
    camera.quaternion.fromArray(view.rotation);
    camera.updateMatrixWorld();
    return camera;
  }
}
