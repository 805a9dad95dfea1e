import { Observable } from "@babylonjs/core/Misc/observable.js";
import { Display, isSameLoad, pause, type Host } from "./display.js";
import { isWaiting, type Outcome } from "./document/afterDrop.js";
import { History } from "./document/history.js";
import type { Setup } from "./document/setup.js";
import { areSameFiles, withImages, withSetup, type Draft, type Work } from "./document/work.js";
import type { Exhibit } from "./exhibit.js";
import { listNames, ofKind, toPath, type Dropped } from "./files/dropped.js";
import { missingImages } from "./files/images.js";
import { round } from "./optionValues.js";
import type { Backend } from "./screen.js";

/** How long a slider must rest before the model is loaded anew for it, in milliseconds. */
const restBeforeLoading = 200;

export interface ChangeOptions {
  /** Names a control. Its changes are one step of the history until `endGesture`. */
  readonly control?: string;
  /** Images that the new setup names. */
  readonly images?: readonly Dropped[];
}

/** Holds the work with its history. Every change goes through here, and is kept only if it can be shown. */
export class Studio {
  /** The work may have changed, or a change was refused. */
  readonly onChanged = new Observable<void>();
  readonly display: Display;
  private queue: Promise<unknown> = Promise.resolve();
  private tasks = 0;
  private gestures = 0;
  /** The gesture of the latest task. */
  private lastGesture?: string;

  constructor(
    private readonly host: Host,
    backend: Backend,
    readonly history = new History(),
  ) {
    this.display = new Display(host, backend);
  }

  get exhibit(): Exhibit | undefined {
    return this.display.exhibit;
  }

  /** With the camera where it is now. */
  get work(): Work {
    return withSetup(this.history.peek()!, this.exhibit ? { view: this.exhibit.view } : {});
  }

  get setup(): Setup {
    return this.work.setup;
  }

  /** Notes the camera in the history. */
  keepView(): void {
    if (this.exhibit && !this.tasks) this.history.amend(this.work);
  }

  change(make: (setup: Setup) => Partial<Setup>, { control, images = [] }: ChangeOptions = {}): Promise<void> {
    const gesture = control && `${this.gestures} ${control}`;
    return this.enqueue(async () => {
      const next = () => withImages(withSetup(this.work, make(this.setup)), images);
      if (gesture && !isSameLoad(this.work, next())) {
        // A slider asks faster than hair grows, so only its latest request is met.
        const isOutdated = () => this.tasks > 1 && this.lastGesture === gesture;
        if (!isOutdated()) await pause(restBeforeLoading);
        if (isOutdated()) return;
      }
      this.history.push(await this.display.show(next()), gesture);
    }, gesture);
  }

  endGesture(): void {
    this.gestures++;
  }

  /** Opens other work, or the same with other files. @param make gets the work so far, the latest first */
  open(make: (past: readonly Work[]) => Outcome | Promise<Outcome>): Promise<void> {
    return this.enqueue(async () => {
      const before = this.exhibit && this.work;
      const { draft, notes } = await make(this.history.past);
      const work = await this.display.show(calm(draft));
      this.history.push(work);
      const isNew = !before || !areSameFiles(before.files, work.files);
      for (const note of [...notes, ...(isNew ? this.describeFiles(work) : []), ...this.describeGaps(work)])
        this.host.tell(note);
    });
  }

  /** Undoes with −1, and redoes with 1. On one model, the camera and the playback stay. */
  travel(offset: number): Promise<void> {
    return this.enqueue(async () => {
      const target = this.history.peek(offset);
      if (!target) return;
      const { files, setup } = this.work;
      const { view, animation, frame } = setup;
      const isSameModel = setup.model === target.setup.model && areSameFiles(files, target.files);
      const work = await this.display.show(withSetup(target, isSameModel ? { view, animation, frame } : {}));
      this.history.move(offset);
      this.history.amend(work);
    });
  }

  play(animation: number, isPlaying: boolean): Promise<void> {
    return this.enqueue(async () => {
      const frame = isPlaying ? null : animation === this.setup.animation ? round(this.exhibit!.frame) : 0;
      this.history.amend(await this.display.show(withSetup(this.work, { animation, frame })));
    });
  }

  setBackend(backend: Backend): Promise<void> {
    return this.enqueue(() => this.display.show(this.work, backend));
  }

  compare(isOn: boolean): Promise<void> {
    return this.enqueue(() => this.display.compare(isOn));
  }

  private describeFiles({ images }: Work): string[] {
    const { notes = [], unused = [] } = this.exhibit!.loaded;
    const left = ofKind("image", unused).filter(({ file }) => !images.some((image) => image.file === file));
    const names = listNames(left.map(({ path }) => path));
    return [...notes, ...(left.length ? [`The model does not use ${names}. Drop an image on a texture slot.`] : [])];
  }

  /** What the setup names and the page lacks. */
  private describeGaps(work: Work): string[] {
    const { model, edits } = work.setup;
    const images = missingImages(work.setup, work.images).map((url) => toPath(url.split("?")[0]));
    const known = this.exhibit!.parts;
    const parts = [...new Set(edits.flatMap(({ part }) => (part === null || known.has(part) ? [] : part)))];
    return [
      isWaiting(work)
        ? `These settings were made for "${model}", which they do not hold. Drop that file to see them as shared.`
        : parts.length > 0 && `"${model}" has no part ${listNames(parts)}, so those edits do not show.`,
      images.length > 0 && `The page does not have ${listNames(images)}. Drop each image anywhere.`,
    ].filter((note) => note !== false);
  }

  /** Changes take turns, and each starts from what the last one left. */
  private enqueue(task: () => Promise<unknown>, gesture?: string): Promise<void> {
    this.keepView();
    this.tasks++;
    this.lastGesture = gesture;
    this.display.isLoading = true;
    this.display.invalidate();
    const result = this.queue.then(task).finally(() => {
      if (--this.tasks) return;
      this.display.isLoading = false;
      this.display.invalidate();
      this.host.progress();
      if (this.exhibit) this.onChanged.notifyObservers();
    });
    this.queue = result.catch(() => {});
    return result.then(() => {});
  }
}

/** A model that is new to the page holds still for those who ask for less motion. */
const calm = (draft: Draft): Draft =>
  matchMedia("(prefers-reduced-motion: reduce)").matches ? { ...draft, setup: { frame: 0, ...draft.setup } } : draft;
