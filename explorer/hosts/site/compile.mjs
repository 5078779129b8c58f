// Run by Node.js in a build's working folder. Only Pyodide's own Python can write its bytecode.

import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide/pyodide.mjs"));
const pyodide = await loadPyodide({ indexURL: "pyodide/" });
pyodide.mountNodeFS("/packages", "packages");
pyodide.mountNodeFS("/compiled", "compiled");
try {
  pyodide.runPython(`
import sys
sys.dont_write_bytecode = True
sys.path.insert(0, "/packages")
from explorer.hosts.site.bytecode import compile_imported
compile_imported("/compiled")
`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
