"""Times `chainlook count` against YOLO11n's forward pass, in turns, on the same cores.

Usage: speed.py PHOTO
Needs: pip install ultralytics pillow
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import torch
from PIL import Image
from ultralytics.nn.tasks import DetectionModel

PROGRAM = Path(__file__).parents[2] / "build/bin/chainlook"
REPEATS = 15


def warm_count(photo: Path) -> float:
    """The worker's own time, decoding included, after three counts to warm it."""
    output = subprocess.check_output([PROGRAM, "count", "--json", *[photo] * (REPEATS + 3)], text=True)
    return float(statistics.median(json.loads(line)["ms"] for line in output.splitlines()[3:]))


def cold_count(photo: Path) -> tuple[float, float]:
    """Milliseconds from start to exit, and the megabytes of the larger of the two processes."""
    start = time.perf_counter()
    report = subprocess.check_output(["time", "-f", "%M", PROGRAM, "count", photo], stderr=subprocess.STDOUT, text=True)
    return 1000 * (time.perf_counter() - start), int(report.split()[-1]) / 1024


def yolo_forward(size: tuple[int, int]) -> float:
    """Random weights take as long as trained ones. Decoding and suppression are left out, in YOLO's favour."""
    network = DetectionModel("yolo11n.yaml", nc=1, verbose=False).eval().fuse(verbose=False)
    width, height = (32 * round(40 * side / max(size)) for side in size)
    image = torch.rand(1, 3, height, width)
    times = []
    with torch.inference_mode():
        for _ in range(REPEATS + 3):
            start = time.perf_counter()
            network(image)
            times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times[3:])


def main(photo: Path) -> None:
    # Importing ultralytics sets this to 1, which the program under test would inherit.
    os.environ.pop("OMP_NUM_THREADS", None)
    torch.set_num_threads(len(os.sched_getaffinity(0)))
    image = Image.open(photo)
    for _ in range(2):
        print(f"warm count {warm_count(photo):.0f} ms; YOLO11n at 1280 px {yolo_forward(image.size):.0f} ms")
    milliseconds, megabytes = sorted(cold_count(photo) for _ in range(5))[2]
    print(f"cold count {milliseconds:.0f} ms, {megabytes:.0f} MB")
    with tempfile.TemporaryDirectory() as folder:
        large = Path(folder) / "large.jpg"
        factor = (48e6 / (image.width * image.height)) ** 0.5
        image.resize((round(image.width * factor), round(image.height * factor))).save(large, quality=90)
        print(f"warm count at 48 MP {warm_count(large):.0f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
