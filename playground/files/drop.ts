/** A file with its path inside what was dropped. */
export interface Dropped {
  readonly file: File;
  readonly path: string;
}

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

/** The files of a drop, folders included, or of a file input. Call it during the event. */
export async function readFiles(source: DataTransfer | HTMLInputElement): Promise<Dropped[]> {
  const found: Dropped[] = [];
  const entries =
    source instanceof DataTransfer ? [...source.items].flatMap((item) => item.webkitGetAsEntry() ?? []) : [];
  if (!entries.length) for (const file of source.files ?? []) take(found, file, file.webkitRelativePath || file.name);
  for (const entry of entries) await walk(entry, found);
  return found;
}

/** The file's URL in the copied code, for a page that lies beside what was dropped. */
export const urlOf = ({ path }: Dropped): string => path.split("/").map(encodeURIComponent).join("/");
