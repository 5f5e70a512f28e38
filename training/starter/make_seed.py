"""Writes the seed file from which a compact model starts: the caption's BERT tokens and an ImageNet encoder.

Usage: make_seed.py OUT.safetensors
Needs: pip install torch transformers safetensors
"""

import sys

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file, save_file
from transformers import BertModel, BertTokenizer

CAPTION = "circular scissor handle"
BERT = "google-bert/bert-base-uncased"
RESNET = "timm/resnet18.a1_in1k"
BLOCKS = ["layer1.0", "layer1.1", "layer2.0", "layer2.1", "layer3.0"]


def caption_tokens() -> torch.Tensor:
    """As in Grounding DINO, the phrase and its full stop see each other, and [CLS] and [SEP] only themselves."""
    ids = torch.tensor([BertTokenizer.from_pretrained(BERT).encode(f"{CAPTION} .")])
    bert = BertModel.from_pretrained(BERT)
    with torch.no_grad():
        parts = [bert(part).last_hidden_state[0] for part in (ids[:, :1], ids[:, 1:-1], ids[:, -1:])]
    return torch.cat(parts)


def encoder() -> dict[str, torch.Tensor]:
    source = load_file(hf_hub_download(RESNET, "model.safetensors"))

    # ImageNet weights expect (RGB - mean) / deviation. The network feeds them (BGR - 114) / 64.
    mean = torch.tensor([123.675, 116.28, 103.53]).view(1, 3, 1, 1)
    deviation = torch.tensor([58.395, 57.12, 57.375]).view(1, 3, 1, 1)
    stem = source["conv1.weight"]
    source["bn1.running_mean"] -= (stem * (114 - mean) / deviation).sum((1, 2, 3))
    source["conv1.weight"] = (stem * 64 / deviation).flip(1)

    layers = {"stem": ("conv1", "bn1")}
    for index, block in enumerate(BLOCKS):
        layers[f"block{index}.first"] = (f"{block}.conv1", f"{block}.bn1")
        layers[f"block{index}.second"] = (f"{block}.conv2", f"{block}.bn2")
        if f"{block}.downsample.0.weight" in source:
            layers[f"block{index}.shortcut"] = (f"{block}.downsample.0", f"{block}.downsample.1")

    tensors = {}
    for name, (conv, norm) in layers.items():
        # Normalisation undoes any scale. At this one, the learning rate that suits the new layers suits these too.
        scale = 1 if name == "stem" else 1 / 3
        tensors[f"encoder.{name}.weight"] = source[f"{conv}.weight"].contiguous() * scale
        for part, factor in {"weight": 1, "bias": 1, "running_mean": scale, "running_var": scale**2}.items():
            tensors[f"encoder.{name}.norm.{part}"] = source[f"{norm}.{part}"] * factor
    return tensors


if __name__ == "__main__":
    save_file({"tokens.caption": caption_tokens(), **encoder()}, sys.argv[1], {"caption": CAPTION})
