// Unpack job.zip in Pyodide, run its main.py there, and keep the file `result` that it writes.
// Each argument sets a variable of Python's environment.
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

try {
  const env = Object.fromEntries(process.argv.slice(2).map((setting) => setting.split("=")));
  const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", ...env } });
  pyodide.unpackArchive(new Uint8Array(readFileSync("job.zip")), "zip", { extractDir: "/job" });
  pyodide.FS.chdir("/job");
  pyodide.runPython("import runpy; runpy.run_path('main.py', run_name='__main__')");
  writeFileSync("result", pyodide.FS.readFile("/job/result"));
} catch (error) {
  console.error(error.message ?? error);
  process.exitCode = 1;
}
