// Runs compile.py in the site's own Python, under Node: `node compile.js FOLDER`.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide/pyodide.mjs")).href);
// Bytecode is much smaller without the columns that only a traceback uses.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1", DECKODDS_CACHE: "/cards" };
const python = await loadPyodide({ env });
python.mountNodeFS("/build", folder);
try {
  python.runPython(readFileSync(new URL("compile.py", import.meta.url), "utf8"));
} catch (error) {
  // Left to itself, Node would print all of Pyodide's source with the error.
  console.error(error.message);
  process.exitCode = 1;
}
