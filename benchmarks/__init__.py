"""Measures the engines. `python -m benchmarks` prints the figures of docs/develop/measurements.md."""
