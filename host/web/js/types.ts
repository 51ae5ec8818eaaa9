export type Vector = [x: number, y: number, z: number];
export type Quaternion = [x: number, y: number, z: number, w: number];

/** One picture to draw. Lengths are metres and angles degrees, unless the game has called `set_space`. */
export interface View {
  /** The channel that it serves, unless its core is free. */
  channel: number | null;
  core: string;
  /** The camera that won the channel. */
  winner: string | null;
  /** The camera that is drawn, and its type. */
  camera: string | null;
  type: string | null;
  position: Vector;
  rotation: Quaternion;
  /** The pose before noise stages, for gameplay. */
  stable_position: Vector;
  stable_rotation: Quaternion;
  /** Vertical. */
  fov: number;
  /** Set for an orthographic view, in place of `fov`. */
  ortho_half_height: number | null;
  near: number;
  far: number;
  focus_distance: number | null;
  f_stop: number | null;
  /** Half screens by which the frame is slid right and up. */
  shift: [x: number, y: number];
  aspect: number;
  blending: boolean;
  /** Fractions of the screen, from its top left. */
  viewport: [x: number, y: number, width: number, height: number];
  visible: boolean;
  outputs: Record<string, number>;
  /** It does not follow on from the last frame. */
  cut: boolean;
  /** What the player means by forward, about the up axis. */
  heading: number;
  subject: Vector | null;
}

/** Something that has happened, such as `kit_fault`. The protocol lists each one's fields. */
export interface Event {
  event: string;
  message?: string;
  [field: string]: unknown;
}

export interface Frame {
  /** Seconds played. */
  time: number;
  tier: number;
  main_view: string | null;
  views: View[];
  /** All that happened since the last frame, in order. */
  events: Event[];
}

/** A sphere to sweep through the game's world. */
export interface Cast {
  from: Vector;
  to: Vector;
  /** At 0, it is a ray. */
  radius: number;
  /** What may stop it. With none, anything does. */
  layers: string[];
  channel: number | null;
  camera: string | null;
  /** Whom that camera follows. Let the cast through its body. */
  target: string | null;
}

export interface Hit {
  /** How far the sphere's centre went. It is 0 if it started in something. */
  distance: number;
  normal: Vector;
}

/** Returns the first thing in a cast's way. */
export type Physics = (cast: Cast) => Hit | null | undefined;
