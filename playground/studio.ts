import { Observable } from "@babylonjs/core/Misc/observable.js";
import type { Look } from "../plugins/index.js";
import { Exhibit } from "./exhibit.js";
import { locate } from "./files/images.js";
import { gallery } from "./gallery.js";
import type { Model } from "./model.js";
import { round } from "./optionValues.js";
import { Screen, type Backend } from "./screen.js";
import { mapTextures, type Setup } from "./setup.js";
import type { View } from "./stage.js";

/** What the studio needs of the page. */
export interface Host {
  readonly view: HTMLElement;
  readonly stockView: HTMLElement;
  /** Without text, the work is done. */
  progress(text?: string, fraction?: number): void;
  statistics(draws: number, milliseconds?: number): void;
  tell(message: string): void;
}

/** Frames to draw after a change. Passes that read the last frame's depth need more than one. */
const settlingFrames = 2;
/** In milliseconds. */
const restBeforeGrowing = 200;

const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Holds what is shown, and draws it while it moves or changes. */
export class Studio {
  /** Another model, look, back end or animation has come, or its shaders are ready. */
  readonly onChanged = new Observable<void>();
  readonly onFrame = new Observable<void>();
  model: Model = gallery[0];
  private screen?: Screen;
  private stock?: Screen;
  /** From a link to a file that has yet to be dropped. */
  private awaited?: Setup;
  private wantedGroom?: Setup["groom"];
  private queue: Promise<unknown> = Promise.resolve();
  private tasks = 0;
  private pendingFrames = 0;
  private isCompiling = false;
  private lastFrameAt?: number;

  constructor(
    private readonly host: Host,
    public backend: Backend,
  ) {
    requestAnimationFrame(this.tick);
  }

  get exhibit(): Exhibit | undefined {
    return this.screen?.exhibit;
  }

  get isComparing(): boolean {
    return !!this.stock;
  }

  get isLoading(): boolean {
    return this.tasks > 0;
  }

  /** With the camera where it is now. */
  get setup(): Setup {
    const { setup, stage } = this.exhibit!;
    return { ...setup, view: stage.view.map(round) as View };
  }

  tell(message: string): void {
    this.host.tell(message);
  }

  invalidate(): void {
    this.pendingFrames = settlingFrames;
    this.host.view.ariaBusy = "true";
  }

  open(model: Model, setup?: Setup): Promise<void> {
    return this.enqueue(async () => {
      await this.load(model, this.backend, setup ?? (this.awaited?.model === model.name ? this.awaited : undefined));
      if (this.awaited?.model === model.name) this.awaited = undefined;
      const isCalm = !setup && matchMedia("(prefers-reduced-motion: reduce)").matches;
      if (isCalm) this.play(this.exhibit!.setup.animation, false);
      for (const note of this.exhibit!.loaded.notes ?? []) this.tell(note);
    });
  }

  async openLink(shared: Setup): Promise<void> {
    const setup = this.withoutMissingImages(shared);
    const scene = gallery.find(({ name }) => name === setup.model);
    if (scene) return this.open(scene, setup);
    if (this.exhibit?.setup.model === setup.model) return this.open(this.model, setup);
    if (!this.exhibit) await this.open(gallery[0]);
    this.wear(setup.preset, setup.look);
    this.awaited = setup;
    this.tell(
      `This look was made for "${setup.model}", which a link does not hold. Drop that file to see it as shared.`,
    );
  }

  setBackend(backend: Backend): Promise<void> {
    return this.enqueue(() => this.load(this.model, backend, this.setup));
  }

  /** Grows the hair again. A slider asks faster than hair grows, so only the latest request is met. */
  regrow(groom: Setup["groom"]): Promise<void> {
    const { model } = this;
    this.wantedGroom = groom;
    return this.enqueue(async () => {
      if (groom === this.wantedGroom) await pause(restBeforeGrowing);
      if (groom !== this.wantedGroom || model !== this.model) return;
      const { setup } = this;
      const otherForm = groom?.form === "cards" ? "groom" : "cards";
      const edits = setup.edits.filter(({ feature }) => feature !== otherForm);
      await this.load(model, this.backend, { ...setup, groom, edits });
    });
  }

  compare(isOn: boolean): Promise<void> {
    return this.enqueue(() => this.loadStock(isOn));
  }

  wear(preset: string | null, look: Look): void {
    this.exhibit!.shading!.wear(preset, this.withoutMissingImages(look));
    this.announce();
  }

  play(animation: number, isPlaying: boolean): void {
    const exhibit = this.exhibit!;
    exhibit.play(animation, isPlaying ? null : animation === exhibit.setup.animation ? round(exhibit.frame) : 0);
    this.announce();
  }

  /** The canvas holds its picture only during the task that drew it. */
  capture(): Promise<Blob> {
    // With the camera rounded as in a link and the code, all three give the same pixels.
    this.exhibit!.stage.view = this.setup.view;
    this.screen!.draw();
    return new Promise((resolve) => this.screen!.canvas.toBlob((blob) => resolve(blob!)));
  }

  private announce(): void {
    this.invalidate();
    this.onChanged.notifyObservers();
  }

  private withoutMissingImages<T>(json: T): T {
    const missing = new Set<string>();
    const kept = mapTextures(json, (url) => (locate(url) || url.startsWith("data:") ? url : (missing.add(url), null)));
    if (missing.size) this.tell(`The page does not have ${[...missing].join(", ")}. Drop each image on its slot.`);
    return kept;
  }

  /** Loads take turns, so that the last thing asked for is what stays. */
  private enqueue(task: () => Promise<void>): Promise<void> {
    this.tasks++;
    this.invalidate();
    const result = this.queue.then(task).finally(() => {
      if (!--this.tasks) this.host.progress();
      this.announce();
    });
    this.queue = result.catch(() => {});
    return result;
  }

  private async fill(screen: Screen, model: Model, isStock: boolean, setup?: Setup): Promise<void> {
    const onProgress = this.host.progress.bind(this.host);
    onProgress(`Loading ${model.name}`);
    // Lets the message appear before a model is generated.
    await pause(20);
    screen.show(await Exhibit.load(screen.engine, model, { isStock, onProgress }, setup));
    screen.exhibit!.stage.camera.onViewMatrixChangedObservable.add(() => isStock || this.invalidate());
  }

  private async load(model: Model, backend: Backend, setup?: Setup): Promise<void> {
    const screen = this.screen?.backend === backend ? this.screen : await Screen.create(backend);
    try {
      await this.fill(screen, model, false, setup);
    } catch (error) {
      if (screen !== this.screen) screen.dispose();
      throw error;
    }
    if (screen !== this.screen) {
      this.screen?.dispose();
      this.host.view.append(screen.canvas);
    }
    Object.assign(this, { screen, model, backend });
    await this.loadStock(this.isComparing);
  }

  private async loadStock(isOn: boolean): Promise<void> {
    this.stock?.dispose();
    this.stock = undefined;
    if (!isOn) return;
    const stock = await Screen.create(this.backend);
    await this.fill(stock, this.model, true, this.setup).catch((error: unknown) => {
      stock.dispose();
      throw error;
    });
    this.host.stockView.append(stock.canvas);
    this.stock = stock;
  }

  private readonly tick = (now: number): void => {
    requestAnimationFrame(this.tick);
    const { exhibit, lastFrameAt } = this;
    const isMoving = exhibit?.setup.frame === null;
    this.lastFrameAt = undefined;
    // Drawing would only slow a load down.
    if (!exhibit || this.tasks || !(isMoving || this.pendingFrames)) return;

    this.pendingFrames = Math.max(this.pendingFrames - 1, 0);
    this.host.statistics(this.screen!.draw(), lastFrameAt && now - lastFrameAt);
    if (!this.isCompiling) this.lastFrameAt = now;
    const twin = this.stock?.exhibit;
    if (twin) {
      twin.stage.view = exhibit.stage.view;
      if (twin.setup.lighting !== exhibit.setup.lighting) twin.light(exhibit.setup.lighting);
      twin.setup.lighting = exhibit.setup.lighting;
      twin.play(exhibit.setup.animation, exhibit.frame);
      this.stock!.draw();
    }
    this.onFrame.notifyObservers();
    if (this.host.view.ariaBusy === "true")
      this.watchShaders([exhibit, twin].every((each) => each?.scene.isReady() ?? true));
  };

  private watchShaders(isReady: boolean): void {
    if (!isReady) this.invalidate();
    else if (!this.pendingFrames) this.host.view.ariaBusy = "false";
    if (this.isCompiling === !isReady) return;
    this.isCompiling = !isReady;
    this.host.progress(isReady ? undefined : "Compiling shaders");
    if (isReady) this.onChanged.notifyObservers();
  }
}
