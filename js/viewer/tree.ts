// A folder that the user has handed to the browser.

export type Tree = () => Promise<Map<string, Entry>>;
export type Entry = { kind: "d"; list: Tree } | { kind: "f"; open: () => Promise<File> };

/** From a file input, which has listed everything already. */
export function picked(files: Iterable<File>): Tree {
  const root = new Map<string, Entry>();
  const folders = new Map([["", root]]);
  for (const file of files) {
    let [key, folder] = ["", root];
    for (const name of file.webkitRelativePath.split("/").slice(1, -1)) {
      key += `/${name}`;
      const inner = folders.get(key) ?? new Map<string, Entry>();
      if (!folder.has(name)) folder.set(name, { kind: "d", list: async () => inner });
      folders.set(key, inner);
      folder = inner;
    }
    folder.set(file.name, { kind: "f", open: async () => file });
  }
  return async () => root;
}

type Handle = FileSystemFileHandle | (FileSystemDirectoryHandle & { values(): AsyncIterable<Handle> });

/** From a drop, if it is a folder. Only the folders that are asked for are listed. */
export async function dropped(
  item?: DataTransferItem & { getAsFileSystemHandle?: () => Promise<Handle | null> },
): Promise<Tree | undefined> {
  // Chromium cannot read entries in a page that was opened as a file, and other browsers have no handles.
  const [entry, handle] = [item?.webkitGetAsEntry(), await item?.getAsFileSystemHandle?.()];
  if (handle) return handle.kind === "directory" ? ofHandle(handle) : undefined;
  return entry?.isDirectory ? ofEntry(entry as FileSystemDirectoryEntry) : undefined;
}

function once(list: Tree): Tree {
  let listed: ReturnType<Tree> | undefined;
  return () => (listed ??= list());
}

function ofHandle(folder: Extract<Handle, { kind: "directory" }>): Tree {
  return once(async () => {
    const entries = new Map<string, Entry>();
    for await (const inner of folder.values() as AsyncIterable<Handle>) {
      entries.set(
        inner.name,
        inner.kind === "file" ? { kind: "f", open: () => inner.getFile() } : { kind: "d", list: ofHandle(inner) },
      );
    }
    return entries;
  });
}

function ofEntry(folder: FileSystemDirectoryEntry): Tree {
  return once(async () => {
    const [reader, entries] = [folder.createReader(), new Map<string, Entry>()];
    for (;;) {
      const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
      if (batch.length === 0) return entries;
      for (const entry of batch) {
        const open = () => new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
        const inner = entry as FileSystemDirectoryEntry;
        entries.set(entry.name, entry.isDirectory ? { kind: "d", list: ofEntry(inner) } : { kind: "f", open });
      }
    }
  });
}

export async function find(tree: Tree, path: string): Promise<Entry | undefined> {
  let entry: Entry | undefined = { kind: "d", list: tree };
  for (const name of path.split("/").filter(Boolean))
    entry = entry?.kind === "d" ? (await entry.list()).get(name) : undefined;
  return entry;
}

/** Each file with its path, passing over folders named in `skip`. */
export async function* walk(tree: Tree, skip: string[], prefix = ""): AsyncGenerator<[string, () => Promise<File>]> {
  for (const [name, entry] of await tree()) {
    if (entry.kind === "f") yield [prefix + name, entry.open];
    else if (!skip.includes(name) && !skip.includes(`/${prefix}${name}`))
      yield* walk(entry.list, skip, `${prefix}${name}/`);
  }
}
