import type { Dropped } from "./dropped.js";

const maxFiles = 2000;
const maxBytes = 512 << 20;

function take(found: Dropped[], file: File, path: string): void {
  // macOS puts a "._" twin beside each file on other systems' disks.
  if (file.name.startsWith(".")) return;
  if (file.size > maxBytes) throw new Error(`"${file.name}" is over the limit of ${maxBytes >> 20} MB.`);
  if (found.push({ file, path }) > maxFiles)
    throw new Error(`That is over ${maxFiles} files. Drop one model's folder.`);
}

async function walk(entry: FileSystemEntry, found: Dropped[]): Promise<void> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return take(found, file, entry.fullPath.slice(1));
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // Browsers list a folder in batches.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return;
    for (const child of batch) if (!child.name.startsWith(".")) await walk(child, found);
  }
}

/** A dropped file can no longer be read once it is saved again, and undo needs it as it was. So the page keeps a copy. */
export async function snapshot(file: File): Promise<File> {
  try {
    return new File([await new Response(file.stream()).blob()], file.name, { type: file.type });
  } catch (error) {
    throw new Error(`"${file.name}" could not be read. Wait until it is saved, and drop it again.`, { cause: error });
  }
}

/** The files of a drop, folders included, or of a file input. Call it during the event. */
export async function readFiles(source: DataTransfer | HTMLInputElement): Promise<Dropped[]> {
  const found: Dropped[] = [];
  const entries =
    source instanceof DataTransfer ? [...source.items].flatMap((item) => item.webkitGetAsEntry() ?? []) : [];
  if (!entries.length) for (const file of source.files ?? []) take(found, file, file.webkitRelativePath || file.name);
  for (const entry of entries) await walk(entry, found);
  return Promise.all(found.map(async ({ file, path }) => ({ file: await snapshot(file), path })));
}
