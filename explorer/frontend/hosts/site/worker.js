// The engine's thread. It is sent its archives, and then answers each request's text with a reply's.

const FOLDER = "/packages";
let pyodide = null;
let answer = null;

/** See `add_archive` in hosts/site/assets.py. */
function filesIn(buffer) {
  const bytes = new Uint8Array(buffer);
  let end = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return Object.fromEntries(
    index.map(([path, length]) => {
      end += length;
      return [path, bytes.subarray(end - length, end)];
    }),
  );
}

const importFrom = (bytes) =>
  import(URL.createObjectURL(new Blob([bytes], { type: "text/javascript" })));

/** Python's own start is a third of the whole. A snapshot of its memory stands in for it. */
async function startPython(files, snapshot, wantsSnapshot) {
  // Pyodide asks for its files by address. They are all here, and nothing else is to be fetched.
  self.fetch = async (url) =>
    new Response(files[String(url).split("/").at(-1)], {
      headers: { "Content-Type": "application/wasm" },
    });
  const [{ loadPyodide }, module] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => importFrom(files[name])),
  );
  pyodide = await loadPyodide({
    indexURL: "file:///",
    createPyodideModule: module.default,
    _loadSnapshot: snapshot,
    _makeSnapshot: !snapshot && wantsSnapshot,
  });
  self.fetch = null;
  // It is made before NumPy loads, since compiled modules are not in that memory.
  const made = !snapshot && wantsSnapshot ? new Blob([pyodide.makeMemorySnapshot()]) : undefined;
  pyodide.runPython(`import gc, sys; gc.disable(); sys.path.insert(0, "${FOLDER}")`);
  return made;
}

const folders = new Set();

function write(path, bytes) {
  const folder = `${FOLDER}/${path}`.replace(/\/[^/]*$/, "");
  if (!folders.has(folder)) pyodide.FS.mkdirTree(folder); // it is slow where the folder exists
  folders.add(folder);
  pyodide.FS.writeFile(`${FOLDER}/${path}`, bytes, { canOwn: true });
}

const TASKS = {
  python: async (buffer, snapshot, wantsSnapshot) => {
    const made = await startPython(filesIn(buffer), snapshot, wantsSnapshot);
    // Frees 40 MB now. A worker that makes little garbage may never collect it.
    for (const used of [buffer, snapshot]) used?.transfer?.(0);
    return made;
  },
  archive: (buffer) => {
    for (const [path, bytes] of Object.entries(filesIn(buffer))) write(path, bytes);
  },
  file: (buffer, path) => write(path, new Uint8Array(buffer)),
  run: (code) => void pyodide.runPython(code),
  start: () => {
    answer = pyodide.pyimport("explorer.hosts.site.engine").start(`${FOLDER}/published`);
  },
  request: (text) => answer(text),
};

self.onmessage = async ({ data: [task, ...values] }) => {
  try {
    const read = values.map((each) => (each instanceof Blob ? each.arrayBuffer() : each));
    postMessage({ value: await TASKS[task](...(await Promise.all(read))) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
