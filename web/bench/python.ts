// Bare Pyodide, with no package and no picture: it is ready once it has added two numbers.

import { loadPyodide } from "pyodide";

const python = await loadPyodide({ indexURL: "/peers/pyodide/" });
document.documentElement.dataset.lab = python.runPython("1 + 1") === 2 ? "ready" : "failed";
