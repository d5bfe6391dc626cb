// Runs `site.precompile` in Pyodide under Node.js. The working folder has Pyodide and the three archives.

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

try {
  const { loadPyodide } = await import(pathToFileURL("pyodide.js"));
  const { default: createPyodideModule } = await import(pathToFileURL("pyodide.asm.js"));
  const pyodide = await loadPyodide({
    createPyodideModule,
    indexURL: process.cwd(),
    stdLibURL: "stdlib.zip",
    env: { PYTHONHASHSEED: "0" },
  });
  // Each module is then compiled once, as it is imported, and not again when it is collected.
  pyodide.runPython("import sys; sys.dont_write_bytecode = False");
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of ["wheels.zip", "game.zip"])
    pyodide.unpackArchive(new Uint8Array(readFileSync(archive)), "zip", { extractDir });
  writeFileSync("bytecode.zip", pyodide.pyimport("winter_palace.site.precompile").bytecode().toJs());
} catch (error) {
  // Left to itself, Node.js would print Pyodide's source, which is one line of a megabyte.
  console.error(error.message);
  process.exitCode = 1;
}
