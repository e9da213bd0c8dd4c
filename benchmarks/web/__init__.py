"""Measures the page in Chromium. The browser tests share `browser`."""
