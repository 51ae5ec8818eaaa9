import init, { RawHost } from "../generated/camkit_web.js";
import type { Commands } from "../generated/commands.js";
import type { Frame, Physics } from "./types.js";

export type { Commands };
export type * from "./types.js";

/** A refusal. What was refused has changed nothing. */
export class CamkitError extends Error {
  override name = "CamkitError";
  /** Such as `config` or `not_found`. */
  readonly kind: string;
  /** Where a config is wrong. Both numbers count from 1. */
  readonly place?: { file: string; line: number; column: number };

  constructor(kind: string, message: string) {
    super(message);
    this.kind = kind;
    const [, file, line, column] = /^ *--> (.+):(\d+):(\d+)$/m.exec(message) ?? [];
    if (file) this.place = { file, line: Number(line), column: Number(column) };
  }
}

/** A method's params, which may be left out if none is required. */
type Params<M extends keyof Commands> = object extends Commands[M] ? [params?: Commands[M]] : [params: Commands[M]];

export interface StepOptions {
  /** Answers the cameras' casts, beside the config's colliders. */
  physics?: Physics;
  /** The seconds that pass for cameras with `clock = "real"`. */
  realDt?: number;
}

let started: Promise<unknown> | undefined;

/** A game's cameras. Give it its kits, load a config, call `start`, and then step it in each frame. */
export class Host {
  #raw: RawHost | undefined = RawHost.create();
  #isBusy = false;

  private constructor() {}

  /** `wasm` is `camkit/camkit.wasm`, for where it cannot be fetched from beside the script, as in Node. */
  static async create(
    wasm: BufferSource | URL | string = new URL("../generated/camkit_web_bg.wasm", import.meta.url),
  ): Promise<Host> {
    started ??= init({ module_or_path: wasm }).catch((error: unknown) => {
      started = undefined;
      throw error;
    });
    await started;
    return new Host();
  }

  /** Runs a `.wasm` kit in a sandbox. Another build of one that is running takes its place, and its state. */
  loadKit(module: ArrayBuffer | Uint8Array): void {
    this.#ask((raw) => raw.load_kit(new Uint8Array(module)));
  }

  /** Plays this TOML. Only its difference from the last is applied. `includes` has each file that it names, by path. */
  load(config: string, includes: Record<string, string> = {}): void {
    this.#ask((raw) => raw.load(config, Object.keys(includes), Object.values(includes)));
  }

  /** Makes one of the protocol's calls. */
  call<M extends keyof Commands>(method: M, ...[params]: Params<M>): unknown {
    const request = JSON.stringify({ jsonrpc: "2.0", id: 0, method, params }, forProtocol);
    return this.#ask((raw) => raw.call(request));
  }

  /** Lets `dt` seconds pass, and returns what to draw. If `physics` throws, the step ends without it and then throws that. */
  step(dt: number, { physics, realDt = dt }: StepOptions = {}): Frame {
    const thrown: unknown[] = [];
    // An exception that crossed WebAssembly's frames would leave the host in mid-step.
    const cast = (text: string): Float64Array | undefined => {
      try {
        const hit = thrown.length === 0 ? physics?.(JSON.parse(text)) : null;
        return hit ? Float64Array.of(hit.distance, ...hit.normal) : undefined;
      } catch (error) {
        thrown.push(error);
        return undefined;
      }
    };
    const frame = this.#ask((raw) => raw.step(dt, realDt, physics && { cast }));
    if (thrown.length > 0) throw thrown[0];
    return frame as Frame;
  }

  /** Frees it at once, without waiting for the garbage collector. */
  dispose(): void {
    if (this.#raw) this.#idle().free();
    this.#raw = undefined;
  }

  #idle(): RawHost {
    if (!this.#raw) throw new CamkitError("stale", "the host has been disposed of");
    if (this.#isBusy) throw new CamkitError("wrong_state", "the host cannot be called from within its own step");
    return this.#raw;
  }

  #ask(question: (raw: RawHost) => string): unknown {
    const raw = this.#idle();
    this.#isBusy = true;
    try {
      const { result, error } = JSON.parse(question(raw));
      if (error) throw new CamkitError(error.data.kind, error.message);
      return result;
    } finally {
      this.#isBusy = false;
    }
  }
}

/** JSON would write NaN as null, which the protocol takes for a param that is left out. */
function forProtocol(key: string, value: unknown): unknown {
  if (typeof value !== "number" || Number.isFinite(value)) return value;
  throw new CamkitError("out_of_range", `${key}: ${value} is not a finite number`);
}
