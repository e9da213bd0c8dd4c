"""The Python behind the page. It runs in the browser's worker, and just as well on a desktop, for tests."""
