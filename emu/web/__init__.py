"""The Apple in a browser.

`page` is the HTML, CSS and JavaScript. `live` is the Python behind it, which runs in the browser under
Pyodide. `bundle` packs both with that runtime, and `server` serves the result on this computer.
"""
