"""Writes what transformers makes of Grounding DINO and BERT, for the tests and the benchmark to compare with.

    python tests/model/reference.py tiny tests/fixtures/paper
    python tests/model/reference.py bert tests/fixtures/paper
    python tests/model/reference.py full FOLDER [--weights NAME]

It needs `torch`, `torchvision` and `transformers`.
"""

import argparse
import json
import re
import resource
import shutil
import time
from collections import OrderedDict
from pathlib import Path
from typing import Any

import torch
import torch.nn.functional as functional
from safetensors.torch import load_file, save_file
from torch.nn import Module
from torchvision.ops import roi_align
from transformers import BertModel, BertTokenizer, GroundingDinoConfig, GroundingDinoForObjectDetection
from transformers.models.grounding_dino.modeling_grounding_dino import encode_sinusoidal_position_embedding

Tensors = dict[str, torch.Tensor]
Pair = tuple[Any, Any]

BERT = "google-bert/bert-base-uncased"
IDS = [101, 8206, 16596, 24137, 2099, 5047, 1012, 102]
PROMPTS = 3
EXEMPLARS = [[10.0, 12.0, 31.0, 40.0], [60.5, 20.0, 66.0, 27.5]]
TEXTS = [
    "circular scissor handle .",
    "Kelly's HÉMOSTAT, 5.5\" (curved)!",
    "book-spine\t\u00a0naïve façade Straße İ",
    "止血钳 ножницы 가위 ✂ 🙂 \u200bzero\x00width",
    "x" * 101 + " unaffable $3+4=7 «quoted» ",
    "",
]

# From Hugging Face's names to those of the authors' code, in order.
RENAMES = [
    (r"model\.backbone\.conv_encoder\.model\.(encoder\.)?", "backbone.0."),
    (r"embeddings\.patch_embeddings\.projection", "patch_embed.proj"),
    (r"0\.embeddings\.norm", "0.patch_embed.norm"),
    (r"hidden_states_norms\.stage2", "norm1"),
    (r"hidden_states_norms\.stage3", "norm2"),
    (r"hidden_states_norms\.stage4", "norm3"),
    (r"(blocks\.\d+)\.attention\.self", r"\1.attn"),
    (r"(blocks\.\d+)\.attention\.output\.dense", r"\1.attn.proj"),
    (r"(blocks\.\d+)\.intermediate\.dense", r"\1.mlp.fc1"),
    (r"(blocks\.\d+)\.output\.dense", r"\1.mlp.fc2"),
    (r"model\.encoder\.layers\.(\d)\.deformable_layer", r"transformer.encoder.layers.\1"),
    (r"model\.encoder\.layers\.(\d)\.text_enhancer_layer", r"transformer.encoder.text_layers.\1"),
    (r"model\.encoder\.layers\.(\d)\.fusion_layer", r"transformer.encoder.fusion_layers.\1"),
    (r"model\.text_backbone", "bert"),
    (r"model\.text_projection", "feat_map"),
    (r"model\.input_proj_vision", "input_proj"),
    (r"model\.query_position_embeddings", "transformer.tgt_embed"),
    (r"model\.encoder_output_bbox_embed", "transformer.enc_out_bbox_embed"),
    (r"^model\.", "transformer."),
    (r"reference_points_head", "ref_point_head"),
    (r"decoder\.layer_norm", "decoder.norm"),
    (r"(decoder.*)self_attn_layer_norm", r"\1norm2"),
    (r"(decoder.*)final_layer_norm", r"\1norm3"),
    (r"encoder_attn_text_layer_norm", "catext_norm"),
    (r"encoder_attn_text", "ca_text"),
    (r"layernorm_before|layer_norm_before|self_attn_layer_norm|encoder_attn_layer_norm", "norm1"),
    (r"layernorm_after|layer_norm_after|final_layer_norm", "norm2"),
    (r"encoder_attn", "cross_attn"),
    (r"(transformer.*)fc(\d)", r"\1linear\2"),
    (r"vision_param", "gamma_v"),
    (r"text_param", "gamma_l"),
    (r"(fusion_layers.*)vision", r"\1v"),
    (r"(fusion_layers.*)text", r"\1l"),
]


def make_model(swin: dict[str, Any], bert: dict[str, Any], **sizes: int) -> Module:
    """Every tensor is random, and large enough to matter. The values are exact in half precision."""
    torch.manual_seed(1)
    backbone = {"model_type": "swin", "out_indices": [2, 3, 4], **swin}
    config = GroundingDinoConfig(backbone_config=backbone, text_config={"model_type": "bert", **bert}, **sizes)
    model: Module = GroundingDinoForObjectDetection(config).eval()
    for name, tensor in model.named_parameters():
        noise = torch.randn_like(tensor)
        if tensor.dim() > 1:
            scale = 1 if re.search("table|embeddings.weight|level_embed", name) else tensor[0].numel() ** -0.5
            tensor.copy_(noise * scale * (0.1 if "bbox_embed" in name and "layers.2" in name else 0.7))
        else:
            tensor.copy_(noise * (2 if "sampling_offsets" in name else 0.1) + name.endswith("weight"))
        tensor.copy_(tensor.half())
    return model


def run(model: Module, images: torch.Tensor, ids: list[int], mask: torch.Tensor | None = None) -> Tensors:
    """`images` is [B, H, W, 3], BGR."""
    pixels = (images.flip(3) / 255 - torch.tensor([0.485, 0.456, 0.406])) / torch.tensor([0.229, 0.224, 0.225])
    pixels = pixels if mask is None else pixels * mask.unsqueeze(3)
    output = model(pixels.permute(0, 3, 1, 2).contiguous(), torch.tensor([ids] * len(images)), pixel_mask=mask)
    return {
        "images": images.clone(),
        "logits": output.logits[..., : len(ids)].contiguous(),
        "boxes": output.pred_boxes,
        "proposals": output.init_reference_points,
    }


def add_colsr(model: Module, extra: Tensors) -> None:
    """CSL prompts and exemplars around the layers of transformers, as the paper's code has them."""
    kept: Tensors = {}

    def keep_maps(_module: Module, _inputs: object, output: list[list[Pair]]) -> None:
        maps = [level for level, _mask in output[0]]
        same = [functional.interpolate(one, maps[0].shape[2:], mode="bilinear", align_corners=True) for one in maps]
        joined = functional.conv2d(torch.cat(same, 1), extra["feature_map_proj.weight"], extra["feature_map_proj.bias"])
        pooled = roi_align(joined, [torch.tensor(EXEMPLARS)], 1, 1 / 8, aligned=True).flatten(1)
        kept["text"][0, len(IDS) - 2 : -2] = pooled

    words = model.model.text_projection(phrase_tokens(model.model.text_backbone, IDS))
    kept["text"] = torch.cat([words[:-2], words[: len(EXEMPLARS)], words[-2:]]).unsqueeze(0)
    model.model.text_projection.register_forward_hook(lambda *_: kept["text"])
    model.model.backbone.register_forward_hook(keep_maps)

    def wrap(layer: Module, index: int) -> None:
        fuse, attend = layer.fusion_layer.forward, layer.text_enhancer_layer.forward

        def fusion(vision_features: torch.Tensor, text_features: torch.Tensor, **_masks: object) -> Pair:
            prompts = extra[f"transformer.encoder.learnable_bi_prompts.{index}"]
            image, text = fuse(vision_features, torch.cat([prompts.unsqueeze(0), text_features], 1))
            return image, text

        def attention(hidden_states: torch.Tensor, attention_masks: torch.Tensor, **_positions: object) -> Pair:
            text = torch.cat([extra[f"transformer.encoder.learnable_text_prompts.{index}"][None], hidden_states], 1)
            ids = [*range(2 * PROMPTS), 0, *range(2 * PROMPTS, text.shape[1] - 2), 0]
            allowed = functional.pad(attention_masks.reshape(attention_masks.shape[-2:]), [2 * PROMPTS, 0] * 2, value=1)
            positions = encode_sinusoidal_position_embedding(torch.tensor(ids).float().view(1, -1, 1), text.shape[2])
            return attend(text, allowed.unsqueeze(0), positions)[0][:, 2 * PROMPTS :], None

        layer.fusion_layer.forward, layer.text_enhancer_layer.forward = fusion, attention

    for index, layer in enumerate(model.model.encoder.layers):
        wrap(layer, index)


def phrase_tokens(bert: Module, ids: list[int]) -> torch.Tensor:
    """The phrase and its full stop see each other, and [CLS] and [SEP] only themselves."""
    return torch.cat([bert(torch.tensor([part])).last_hidden_state[0] for part in (ids[:1], ids[1:-1], ids[-1:])])


def as_authors_save(state: Tensors) -> dict[str, Any]:
    """With joined projections, shared and strided storage, and the rest of a training checkpoint."""
    renamed: Tensors = {}
    for name, tensor in state.items():
        for pattern, replacement in RENAMES:
            name = re.sub(pattern, replacement, name)
        renamed[name] = tensor
    model: Tensors = OrderedDict()
    for name, tensor in renamed.items():
        if name.startswith("bert.") or not re.search(r"\.(query|key|value)\.", name):
            model["module." + name] = tensor.t().contiguous().t() if tensor.dim() == 2 else tensor
        elif ".query." in name:
            thirds = [renamed[name.replace("query", role)] for role in ("query", "key", "value")]
            joined = name.replace("query.", "qkv." if name.startswith("backbone") else "in_proj_")
            model["module." + joined] = torch.cat([tensor[:1], *thirds])[1:]
    optimiser = torch.optim.AdamW([torch.zeros(1, requires_grad=True)])
    return {
        "model": model,
        "optimizer": optimiser.state_dict(),
        "lr_scheduler": torch.optim.lr_scheduler.MultiStepLR(optimiser, [10, 20]).state_dict(),
        "epoch": 29,
        "args": argparse.Namespace(lr=1e-4, seed=-(2**40), frozen=None, amp=False, names={"a"}),
    }


def save_weights(model: Module, folder: Path) -> Tensors:
    model.save_pretrained(folder / "saved")
    state: Tensors = load_file(folder / "saved/model.safetensors")
    shutil.rmtree(folder / "saved")
    return state


def write_tiny(folder: Path) -> None:
    model: Any = make_model(
        {"embed_dim": 4, "depths": [2, 2, 2, 2], "num_heads": [1, 2, 4, 8], "window_size": 3},
        {"hidden_size": 64, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 256}
        | {"vocab_size": max(IDS) + 1, "max_position_embeddings": 256},
        **{"d_model": 64, "encoder_layers": 2, "decoder_layers": 2, "encoder_ffn_dim": 64, "decoder_ffn_dim": 64},
        **{"encoder_attention_heads": 4, "decoder_attention_heads": 4, "num_queries": 20},
    )
    # Zeros keep the repository small.
    words = model.model.text_backbone.embeddings.word_embeddings.weight
    words[[row for row in range(len(words)) if row not in IDS]] = 0
    state = {name: tensor.half() for name, tensor in save_weights(model, folder).items() if tensor.is_floating_point()}
    save_file(state, folder / "model.safetensors")

    images = torch.randint(256, (2, 75, 101, 3), dtype=torch.uint8)
    mask = torch.ones(images.shape[:3], dtype=torch.long)
    mask[0, 60:] = mask[1, :, 70:] = 0
    cases = {"plain": run(model, images[:1], IDS), "padded": run(model, images, IDS, mask)}
    extra = {"feature_map_proj.weight": torch.randn(64, 56, 1, 1) / 8, "feature_map_proj.bias": torch.randn(64)}
    for name in (f"learnable_{kind}_prompts.{index}" for kind in ("bi", "text") for index in range(2)):
        extra["transformer.encoder." + name] = torch.randn(PROMPTS, 64)
    torch.save(as_authors_save(state | extra), folder / "colsr.pth")
    add_colsr(model, extra)
    cases["colsr"] = run(model, images[:1], IDS[:-2] + IDS[1 : 1 + len(EXEMPLARS)] + IDS[-2:])
    expected = {f"{case}.{key}": value for case, one in cases.items() for key, value in one.items()}
    save_file(expected, folder / "expected.safetensors")


def write_bert(folder: Path) -> None:
    tokenizer = BertTokenizer.from_pretrained(BERT)
    pieces = json.dumps({text: tokenizer.encode(text) for text in TEXTS})
    tokens = phrase_tokens(BertModel.from_pretrained(BERT), tokenizer.encode("book spine ."))
    save_file({"book spine": tokens}, folder / "bert.safetensors", {"pieces": pieces})


def write_full(folder: Path, weights: str | None) -> None:
    swin = {"embed_dim": 128, "depths": [2, 2, 18, 2], "num_heads": [4, 8, 16, 32], "window_size": 12}
    model: Any = GroundingDinoForObjectDetection.from_pretrained(weights).eval() if weights else make_model(swin, {})
    if not weights:
        # Among 20,000 random scores some tie to within rounding. With equal queries, their order changes nothing.
        queries = model.model.query_position_embeddings.weight
        queries[:] = queries[0].clone()
    images = torch.randint(256, (1, 800, 1200, 3), dtype=torch.uint8)
    seconds = []
    for _ in range(3):
        began = time.perf_counter()
        expected = run(model, images, IDS)
        seconds.append(round(time.perf_counter() - began, 2))
    print({"seconds": seconds, "peak MB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024})
    save_file(save_weights(model, folder), folder / "model.safetensors")
    save_file({"plain." + key: value for key, value in expected.items()}, folder / "expected.safetensors")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["tiny", "bert", "full"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--weights", help="for full: a model on the hub, in place of random Swin-B weights")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    torch.set_grad_enabled(False)
    if arguments.what == "full":
        write_full(arguments.folder, arguments.weights)
    else:
        {"tiny": write_tiny, "bert": write_bert}[arguments.what](arguments.folder)
