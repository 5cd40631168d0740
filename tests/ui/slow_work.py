"""Functions for a worker, which must be able to import them."""

import os
import time


def process_id(progress):
    return os.getpid()


def endless(ballast=b"", megabytes=0, *, progress):
    held = b"x" * (megabytes << 20)
    time.sleep(120)
    return held


def dies_once(marker, progress):
    if not marker.exists():
        marker.touch()
        os._exit(1)
    return "finished"
