"""The static site: the engine under Pyodide in a web worker, behind the same stage."""
