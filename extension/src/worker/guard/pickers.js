// The guard's part that lets control_upload answer showOpenFilePicker and showDirectoryPicker. See turn.js.
// The debugger can give files only to an input, so an input's chooser stands in for the picker.

export function answerPickers() {
  /** @type {import("./turn.js").Kit & {hasPickers?: boolean, turn: {upload?: AbortController}}} */
  const kit = Reflect.get(window, Symbol.for("cubby.turn"));
  const { turn } = kit;
  addEventListener("cubby-upload", (event) => {
    turn.upload?.abort();
    turn.upload = /** @type {CustomEvent} */ (event).detail ? new AbortController() : undefined;
  });
  if (kit.hasPickers) return;
  kit.hasPickers = true;

  /** @param {AbortSignal} signal @param {Record<string, string | boolean>} settings @returns {Promise<File[]>} */
  const choose = (signal, settings) =>
    new Promise((resolve, reject) => {
      const input = document.createElement("input");
      Object.assign(input, { type: "file", ...settings });
      input.addEventListener("change", () => resolve([...(input.files ?? [])]));
      signal.addEventListener("abort", () => reject(new DOMException("The user aborted a request.", "AbortError")));
      input.click();
    });
  const refuseWriting = () => Promise.reject(new DOMException("This can only be read.", "NotAllowedError"));

  /** @param {object} prototype @param {object} members */
  function handle(prototype, members) {
    const permission = async ({ mode = "read" } = {}) => (mode === "read" ? "granted" : "denied");
    const isSameEntry = async (/** @type {unknown} */ other) => other === made;
    const all = { queryPermission: permission, requestPermission: permission, isSameEntry, ...members };
    /** @type {object} */
    const made = Object.create(prototype, Object.getOwnPropertyDescriptors(all));
    return made;
  }

  /** @param {File} file */
  const fileHandle = (file) =>
    handle(FileSystemFileHandle.prototype, {
      kind: "file",
      name: file.name,
      getFile: async () => file,
      createWritable: refuseWriting,
    });

  /** @param {File[]} files those in one folder @param {number} depth that folder's @returns {object} */
  function folderHandle(files, depth) {
    const partsOf = (/** @type {File} */ file) => file.webkitRelativePath.split("/");
    const children = new Map(
      Array.from(
        Map.groupBy(files, (file) => partsOf(file)[depth + 1]),
        ([name, inner]) => [
          name,
          partsOf(inner[0]).length > depth + 2 ? folderHandle(inner, depth + 1) : fileHandle(inner[0]),
        ],
      ),
    );
    const child = (/** @type {string} */ kind) => async (/** @type {string} */ name) => {
      const found = children.get(name);
      if (found && Reflect.get(found, "kind") === kind) return found;
      throw new DOMException("There is no such entry.", found ? "TypeMismatchError" : "NotFoundError");
    };
    const listing = (/** @type {"entries" | "keys" | "values"} */ way) =>
      async function* () {
        yield* children[way]();
      };
    return handle(FileSystemDirectoryHandle.prototype, {
      kind: "directory",
      name: partsOf(files[0])[depth],
      entries: listing("entries"),
      keys: listing("keys"),
      values: listing("values"),
      [Symbol.asyncIterator]: listing("entries"),
      getFileHandle: child("file"),
      getDirectoryHandle: child("directory"),
      removeEntry: refuseWriting,
    });
  }

  kit.wrap(window, "showOpenFilePicker", (original, [options]) => {
    if (!turn.upload) return original();
    /** @type {{accept?: Record<string, string | string[]>}[]} */
    const types = options?.excludeAcceptAllOption ? (options.types ?? []) : [];
    const accept = types.flatMap((type) => Object.entries(type.accept ?? {}).flat(2)).join();
    const choosing = choose(turn.upload.signal, { multiple: Boolean(options?.multiple), accept });
    return choosing.then((files) => files.map(fileHandle));
  });
  kit.wrap(window, "showDirectoryPicker", (original) => {
    if (!turn.upload) return original();
    // The name tells control_upload that loose files will not do.
    const choosing = choose(turn.upload.signal, { webkitdirectory: true, name: "cubby-folder" });
    return choosing.then((files) => folderHandle(files, 0));
  });
}
