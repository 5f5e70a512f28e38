"""Trains YOLO11n for a given time on COCO folders, and prints its count error on others.

    python tests/benchmarks/peer_yolo.py WORK --train DIR... --val DIR --test DIR --minutes 10

The size at which it counts and its threshold are chosen on the validation photos. It needs `ultralytics`.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import torch
from PIL import Image
from ultralytics import YOLO

Boxes = list[list[float]]


def read_coco(folder: Path) -> dict[Path, Boxes]:
    """Each photo's boxes as YOLO has them: centre and size, in shares of the photo's sides."""
    coco = json.loads((folder / "_annotations.coco.json").read_text())
    boxes: dict[int, Boxes] = defaultdict(list)
    for annotation in coco["annotations"]:
        boxes[annotation["image_id"]].append(annotation["bbox"])
    photos = {}
    for image in coco["images"]:
        width, height = image["width"], image["height"]
        shares = [
            [(x + w / 2) / width, (y + h / 2) / height, w / width, h / height] for x, y, w, h in boxes[image["id"]]
        ]
        photos[folder / image["file_name"]] = [np.clip(box, 0, 1).tolist() for box in shares]
    return photos


def pieces(photo: Path, boxes: Boxes, side: int) -> Iterator[tuple[Image.Image, Boxes]]:
    """Squares of `side` pixels that cover the photo, with their boxes. A side of 0 leaves it whole."""
    image = Image.open(photo)
    if side == 0:
        yield image, boxes
        return
    size = np.array(image.size)
    starts = [np.linspace(0, length - side, -(-length // side), dtype=int).tolist() for length in size]
    for left, top in product(*starts):
        moved = (np.reshape(boxes, (-1, 4)) * np.tile(size, 2) - [left, top, 0, 0]) / side
        inside = ((moved[:, :2] >= 0) & (moved[:, :2] <= 1)).all(axis=1)
        yield image.crop((left, top, left + side, top + side)), moved[inside].tolist()


def lay_out(folders: list[Path], target: Path, side: int = 0) -> None:
    (target / "images").mkdir(parents=True)
    (target / "labels").mkdir()
    photos = (item for folder in folders for item in read_coco(folder).items())
    for index, (image, boxes) in enumerate(piece for item in photos for piece in pieces(*item, side)):
        image.save(target / "images" / f"{index}.bmp")
        (target / "labels" / f"{index}.txt").write_text("".join(f"0 {x} {y} {w} {h}\n" for x, y, w, h in boxes))


def count_errors(model: Any, folder: Path, size: int, thresholds: list[float]) -> list[float]:  # noqa: ANN401
    """The MAE at each threshold."""
    errors = []
    for photo, boxes in read_coco(folder).items():
        scores = model.predict(photo, imgsz=size, conf=min(thresholds), verbose=False)[0].boxes.conf
        errors.append([abs(int((scores >= threshold).sum()) - len(boxes)) for threshold in thresholds])
    return [float(error) for error in np.mean(errors, axis=0)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a new folder")
    parser.add_argument("--train", type=Path, nargs="+", required=True)
    parser.add_argument("--val", type=Path, required=True)
    parser.add_argument("--test", type=Path, required=True)
    parser.add_argument("--minutes", type=float, required=True)
    parser.add_argument("--weights", default="yolo11n.yaml", help="the default is random weights")
    parser.add_argument("--tile", type=int, default=0, help="cut training photos into squares of this many pixels")
    parser.add_argument("--train-size", type=int, default=640)
    parser.add_argument("--count-sizes", type=int, nargs="+", default=[640])
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()

    work = options.work.resolve()
    lay_out(options.train, work / "train", options.tile)
    lay_out([options.val], work / "val")
    (work / "data.yaml").write_text(json.dumps({"path": str(work), "train": "train", "val": "val", "names": ["it"]}))

    model = YOLO(options.weights)
    # Left to itself it uses one core less than there are, and takes one step for every 64 photos.
    model.add_callback("on_train_start", lambda _: torch.set_num_threads(options.threads))
    model.train(
        data=work / "data.yaml",
        project=work,
        time=options.minutes / 60,
        imgsz=options.train_size,
        batch=8,
        nbs=8,
        optimizer="AdamW",
        lr0=0.002,
        warmup_epochs=0.3,
        warmup_bias_lr=0,
        cache="ram",
        device="cpu",
        val=False,
        plots=False,
    )

    thresholds = [percent / 100 for percent in range(2, 90, 2)]
    _, size, threshold = min(
        (error, size, threshold)
        for size in options.count_sizes
        for error, threshold in zip(count_errors(model, options.val, size, thresholds), thresholds, strict=True)
    )
    [mae] = count_errors(model, options.test, size, [threshold])
    print(json.dumps({"size": size, "threshold": threshold, "mae": round(mae, 3)}))


if __name__ == "__main__":
    main()
