// Keeps each tab's history, with its files, in the browser's IndexedDB, so that a reload loses nothing.
import type { Dropped } from "../files/dropped.js";
import { History } from "./history.js";
import { readSetup, saveSetup } from "./setup.js";
import type { Work } from "./work.js";

type SavedFile = [id: string, path: string];

interface Session {
  readonly id: string;
  readonly savedAt: number;
  /** Steps share their lists of files, which may be thousands long. */
  readonly steps: { files: SavedFile[]; images: SavedFile[]; setup: object }[];
  readonly index: number;
}

const databaseName = "character-materials-playground";
/** The latest tabs' work is kept. */
const maxSessions = 4;
/** Earlier steps are left out once a history's files pass this. */
const maxBytes = 1 << 30;

const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

const resultOf = <T>(request: IDBRequest<T>) =>
  new Promise<T>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error!);
  });

const idsOf = ({ steps }: Session) =>
  [...new Set(steps.flatMap(({ files, images }) => [files, images]))].flat().map(([id]) => id);

/** Converts each list once, so that steps which shared it still do. */
function once<From, To>(convert: (list: From) => To): (list: From) => To {
  const done = new Map<From, To>();
  return (list) => done.get(list) ?? done.set(list, convert(list)).get(list)!;
}

/** The present step and its nearest neighbours, as far as their files fit. */
function trim({ steps, index }: History): History {
  const counted = new Set<File>();
  let bytes = 0;
  const fits = ({ files, images }: Work) => {
    for (const { file } of [...files, ...images]) if (!counted.has(file) && counted.add(file)) bytes += file.size;
    return bytes <= maxBytes;
  };
  let [first, end] = [index, index + 1];
  fits(steps[index]);
  while (first > 0 && fits(steps[first - 1])) first--;
  while (end < steps.length && fits(steps[end])) end++;
  return new History(steps.slice(first, end), index - first);
}

export class Storage {
  /** New for each load of the page, since a duplicated tab starts with a copy of the other's sessionStorage. */
  private readonly id = newId();
  private readonly earlierId = sessionStorage.getItem(databaseName);
  private readonly fileIds = new WeakMap<File, string>();

  static async open(): Promise<Storage> {
    const request = indexedDB.open(databaseName);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("sessions", { keyPath: "id" });
      request.result.createObjectStore("files");
    };
    return new Storage(await resultOf(request));
  }

  private constructor(private readonly database: IDBDatabase) {}

  /** This tab's history or, in a new tab, the one that was saved last. */
  async read(): Promise<History> {
    const { sessions, files } = this.begin("readonly");
    const all = await this.list(sessions);
    const session = all.find(({ id }) => id === this.earlierId) ?? all.at(0);
    if (!session) return new History();
    const read = async (id: string) => [id, (await resultOf(files.get(id))) as File] as const;
    const byId = new Map(await Promise.all([...new Set(idsOf(session))].map(read)));
    for (const [id, file] of byId) this.fileIds.set(file, id);
    const revive = once((list: SavedFile[]) => list.map(([id, path]) => ({ file: byId.get(id)!, path })));
    const steps = session.steps.map((step) => ({
      files: revive(step.files),
      images: revive(step.images),
      setup: readSetup(() => step.setup, "The work that this browser kept"),
    }));
    return new History(steps, session.index);
  }

  async write(history: History): Promise<void> {
    const { steps, index } = trim(history);
    const wanted = new Map<string, File>();
    const name = once((list: readonly Dropped[]) =>
      list.map(({ file, path }): SavedFile => {
        const id = this.fileIds.get(file) ?? newId();
        this.fileIds.set(file, id);
        wanted.set(id, file);
        return [id, path];
      }),
    );
    const saved = steps.map((step) => ({
      files: name(step.files),
      images: name(step.images),
      setup: saveSetup(step.setup),
    }));

    const { transaction, sessions, files } = this.begin("readwrite");
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error!);
    });
    sessions.put({ id: this.id, savedAt: Date.now(), steps: saved, index } satisfies Session);
    if (this.earlierId) sessions.delete(this.earlierId);
    await Promise.all([done, this.tidy(sessions, files, wanted)]);
    sessionStorage.setItem(databaseName, this.id);
  }

  /** Leaves the latest sessions, and just the files that those need. */
  private async tidy(sessions: IDBObjectStore, files: IDBObjectStore, wanted: Map<string, File>): Promise<void> {
    const [all, keys] = await Promise.all([this.list(sessions), resultOf(files.getAllKeys())]);
    for (const { id } of all.splice(maxSessions)) sessions.delete(id);
    const [needed, stored] = [new Set(all.flatMap(idsOf)), new Set(keys as string[])];
    for (const id of stored) if (!needed.has(id)) files.delete(id);
    for (const [id, file] of wanted) if (!stored.has(id)) files.put(file, id);
  }

  private begin(mode: IDBTransactionMode) {
    const transaction = this.database.transaction(["sessions", "files"], mode);
    return { transaction, sessions: transaction.objectStore("sessions"), files: transaction.objectStore("files") };
  }

  /** The latest first. */
  private async list(sessions: IDBObjectStore): Promise<Session[]> {
    return ((await resultOf(sessions.getAll())) as Session[]).sort((a, b) => b.savedAt - a.savedAt);
  }
}
