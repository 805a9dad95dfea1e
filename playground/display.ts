import { Observable } from "@babylonjs/core/Misc/observable.js";
import { isWaiting } from "./document/afterDrop.js";
import { isSame, type Setup } from "./document/setup.js";
import { areSameFiles, type Draft, type Work } from "./document/work.js";
import { Exhibit } from "./exhibit.js";
import { fileModel } from "./files/fileModel.js";
import { withLoadableImages } from "./files/images.js";
import { gallery, standIn } from "./gallery.js";
import { loadSettings } from "./model.js";
import { Screen, type Backend } from "./screen.js";

/** What the picture needs of the page. */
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

export const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

const modelOf = ({ files, setup }: Draft) =>
  files.length ? fileModel(files) : (gallery.find(({ name }) => name === setup.model)?.load ?? standIn);

export const isSameLoad = (a: Draft, b: Draft): boolean =>
  areSameFiles(a.files, b.files) && loadSettings.every((key) => isSame(a.setup[key], b.setup[key]));

function loadable(work: Work): Setup {
  const setup = withLoadableImages(work.setup, work.images);
  if (!isWaiting(work)) return setup;
  // The model that stands in has none of the names that the look gives.
  const parts = setup.look.parts?.filter(({ materials, meshes }) => !materials && !meshes);
  return { ...setup, look: { ...setup.look, roles: undefined, parts } };
}

/** Gives the stock view the same camera, lights and pose. */
function follow(twin: Exhibit, exhibit: Exhibit, setup: Setup): void {
  twin.apply({ ...setup, view: exhibit.view });
  twin.scene.animationGroups[setup.animation]?.goToFrame(exhibit.frame);
  twin.shaker.copy(exhibit.shaker);
}

/** The picture of the work, and its stock twin. It is drawn while it moves or changes. */
export class Display {
  readonly onFrame = new Observable<void>();
  /** Shaders have compiled, and bakes have arrived. */
  readonly onReady = new Observable<void>();
  readonly onCameraMoved = new Observable<void>();
  /** Drawing would only slow a load down. */
  isLoading = false;
  private screen?: Screen;
  private stock?: Screen;
  private shown?: Work;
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

  invalidate(): void {
    this.pendingFrames = settlingFrames;
    this.host.view.ariaBusy = "true";
  }

  /** Shows the work whole or, if that throws, what it showed before. @returns it with the rest of its setup */
  async show(draft: Draft, backend = this.backend): Promise<Work> {
    const { shown, exhibit } = this;
    if (!shown || backend !== this.backend || !isSameLoad(shown, draft)) return this.load(draft, backend);
    const work = { ...draft, setup: { ...exhibit!.firstSetup, ...draft.setup } };
    const { view } = exhibit!;
    try {
      exhibit!.apply(loadable(work));
    } catch (error) {
      exhibit!.apply({ ...loadable(shown), view });
      throw error;
    }
    return (this.shown = work);
  }

  async compare(isOn: boolean): Promise<void> {
    this.stock?.dispose();
    this.stock = undefined;
    if (!isOn) return;
    const stock = await Screen.create(this.backend);
    await this.fill(stock, this.shown!, true).catch((error: unknown) => {
      stock.dispose();
      throw error;
    });
    this.host.stockView.append(stock.canvas);
    this.stock = stock;
  }

  /** The canvas holds its picture only during the task that drew it. */
  capture(): Promise<Blob> {
    // With the camera rounded as in a link and the code, all three give the same pixels.
    this.exhibit!.stage.view = this.exhibit!.view;
    this.screen!.draw();
    return new Promise((resolve) => this.screen!.canvas.toBlob((blob) => resolve(blob!)));
  }

  private async fill(screen: Screen, draft: Draft, isStock: boolean): Promise<Work> {
    const onProgress = this.host.progress.bind(this.host);
    onProgress(`Loading ${draft.setup.model}`);
    // Lets the message appear before a model is generated.
    await pause(20);
    const exhibit = await Exhibit.load(screen.engine, modelOf(draft), { ...draft.setup, isStock, onProgress });
    const { firstSetup } = exhibit;
    const setup = { ...firstSetup, ...draft.setup, groom: draft.setup.groom ?? firstSetup.groom };
    exhibit.onEnvironmentError = (url) =>
      this.host.tell(
        `"${url}" could not be downloaded, so there is no environment. Check the connection, and choose it again.`,
      );
    try {
      exhibit.apply(loadable({ ...draft, setup }));
    } catch (error) {
      exhibit.scene.dispose();
      throw error;
    }
    screen.show(exhibit);
    if (!isStock) {
      exhibit.stage.camera.onViewMatrixChangedObservable.add(() => {
        this.invalidate();
        this.onCameraMoved.notifyObservers();
      });
    }
    return { ...draft, setup };
  }

  private async load(draft: Draft, backend: Backend): Promise<Work> {
    const screen = this.screen?.backend === backend ? this.screen : await Screen.create(backend);
    const shown = await this.fill(screen, draft, false).catch((error: unknown) => {
      if (screen !== this.screen) screen.dispose();
      throw error;
    });
    if (screen !== this.screen) {
      this.screen?.dispose();
      this.host.view.append(screen.canvas);
    }
    Object.assign(this, { screen, backend, shown });
    await this.compare(this.isComparing).catch((error: Error) => this.host.tell(`No stock view: ${error.message}`));
    return shown;
  }

  private readonly tick = (now: number): void => {
    requestAnimationFrame(this.tick);
    const { exhibit, lastFrameAt, shown } = this;
    this.lastFrameAt = undefined;
    if (!exhibit || !shown || this.isLoading || !(shown.setup.frame === null || this.pendingFrames)) return;

    this.pendingFrames = Math.max(this.pendingFrames - 1, 0);
    // After a slow frame the head would jump, which hair takes for a cut.
    const seconds = shown.setup.frame === null ? Math.min((now - (lastFrameAt ?? now)) / 1000, 0.05) : 0;
    exhibit.shaker.advance(seconds);
    this.host.statistics(this.screen!.draw(), lastFrameAt && now - lastFrameAt);
    if (!this.isCompiling) this.lastFrameAt = now;
    const twin = this.stock?.exhibit;
    if (twin) follow(twin, exhibit, shown.setup);
    this.stock?.draw();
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
    if (isReady) this.onReady.notifyObservers();
  }
}
