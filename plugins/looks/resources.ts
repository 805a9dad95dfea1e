import { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { disposeUnused } from "../../src/textures/disposeUnused.js";
import { whileLoading } from "../../src/textures/whileLoading.js";
import { owner } from "./owner.js";

/** What a look has loaded, baked or searched for. Each thing is made once, and kept for as long as the look uses it. */
export class Resources {
  private readonly entries = new Map<string, { value?: unknown }>();
  private readonly wanted = new Set<string>();

  /** @param onArrived called when something that was not there at once has come */
  constructor(
    private readonly scene: Scene,
    private readonly onArrived: () => void,
  ) {}

  get<T>(key: unknown[], make: () => T): T {
    const name = JSON.stringify(key);
    this.wanted.add(name);
    if (!this.entries.has(name)) this.entries.set(name, { value: make() });
    return this.entries.get(name)!.value as T;
  }

  /** Like `get`, but gives undefined until the thing has come. */
  getLater<T>(key: unknown[], make: () => Promise<T>): T | undefined {
    const name = JSON.stringify(key);
    return this.get<T | undefined>(key, () => {
      whileLoading(this.scene, owner, async () => {
        const entry = this.entries.get(name);
        if (!entry) return;
        entry.value = await make();
        if (this.entries.get(name) === entry && !this.scene.isDisposed) this.onArrived();
        else discard(entry.value);
      });
      return undefined;
    });
  }

  /** Runs `use`, and then lets go of everything that it did not ask for or, if it throws, of all that it added. */
  track(use: () => void): void {
    let kept = new Set(this.entries.keys());
    this.wanted.clear();
    try {
      use();
      kept = this.wanted;
    } finally {
      for (const [name, { value }] of this.entries) if (!kept.has(name) && this.entries.delete(name)) discard(value);
    }
  }
}

function discard(value: unknown): void {
  if (value instanceof BaseTexture) disposeUnused([value]);
}
