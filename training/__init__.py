"""Trains the letter head and fits the hearing's weights: `python -m training CORPUS`."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the work is shared among processes
