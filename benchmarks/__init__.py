"""Measurements, each run as `python -m benchmarks.NAME`. docs/hearing.md and docs/computer.md give the results."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command line does
