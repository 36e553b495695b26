"""Train the subject network's later layers and its head.

python training/train_subject.py duts-tr.zip --out subject.pt
"""

import argparse
import math
import time
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import torch
from samples import Sample, joined, load, reframed, relit, scenery, varied, widened
from subject_network import EXTENT_SIDE, MASK_SIDE, SIDE, Network, pretrained
from torch import Tensor
from torch.nn import functional

BATCH, WARM_UP, STEPS_A_REPORT = 16, 100, 400
HEAD_RATE, LATE_RATE, EARLY_RATE = 2e-3, 6e-5, 2e-5
FROZEN_LAYERS = 5
COARSE_WEIGHT, EXTENT_WEIGHT = 0.4, 2
# The training set has few small subjects, and few photos with several. So some samples are made so,
SHRUNK_SHARE, IN_SCENERY_SHARE, JOINED_SHARE = 0.08, 0.08, 0.06
# and a photo is drawn more often the smaller its subject is: once if that covers this share of it.
LARGE_SUBJECT, MOST_REPEATS = 0.6, 6


def tensors(samples: list[Sample]) -> tuple[Tensor, Tensor]:
    """Photos in 0..255, and masks in 0..1."""

    def squeezed(images: list[np.ndarray], side: int) -> Tensor:
        small = [cv2.resize(image, (side, side), interpolation=cv2.INTER_AREA) for image in images]
        return torch.from_numpy(np.stack(small)).float()

    rgb = squeezed([sample.rgb for sample in samples], SIDE).permute(0, 3, 1, 2)
    return rgb, squeezed([sample.mask for sample in samples], MASK_SIDE)[:, None] / 255


def favouring_small(subjects: list[Sample]) -> list[Sample]:
    repeated = []
    for sample in subjects:
        share = max(sample.mask.mean() / 255, 1e-3)
        repeated += [sample] * int(np.clip(LARGE_SUBJECT / share, 1, MOST_REPEATS))
    return repeated


def drawn(subjects: list[Sample], rng: np.random.Generator) -> Sample | None:
    """None if the photo that was drawn does not suit the variation."""
    photo, other = (subjects[index] for index in rng.integers(len(subjects), size=2))
    kind = rng.random()
    if kind < SHRUNK_SHARE:
        sample = reframed(widened(widened(photo, rng), rng), rng)
    elif kind < SHRUNK_SHARE + IN_SCENERY_SHARE:
        ground = scenery(photo, rng)
        if ground is None:
            return None
        sample = joined(ground, other, rng)
    elif kind < SHRUNK_SHARE + IN_SCENERY_SHARE + JOINED_SHARE:
        sample = joined(reframed(photo, rng), other, rng)
    else:
        return varied(subjects, subjects, rng)
    return replace(sample, rgb=relit(sample.rgb, rng))


def batch(subjects: list[Sample], rng: np.random.Generator) -> list[Sample]:
    samples: list[Sample] = []
    while len(samples) < BATCH:
        sample = drawn(subjects, rng)
        if sample is not None and sample.mask is not None:
            samples.append(sample)
    return samples


def mask_loss(logits: Tensor, masks: Tensor) -> Tensor:
    """Cross-entropy, and a soft IoU, which makes a small subject count as much as a large one."""
    logits = logits.float()
    masks = functional.adaptive_avg_pool2d(masks, logits.shape[-1])
    chances = logits.sigmoid()
    shared, either = (chances * masks).sum((2, 3)), (chances + masks - chances * masks).sum((2, 3))
    has_subject = masks.sum((2, 3)) > 0
    missed = torch.where(has_subject, 1 - shared / either.clamp(min=1), 0)
    return functional.binary_cross_entropy_with_logits(logits, masks) + missed.mean()


def extent_loss(logits: Tensor, masks: Tensor) -> Tensor:
    """Cross-entropy alone, so that its chances stay honest: an IoU pushes them to 0 and 1."""
    touched = (functional.adaptive_max_pool2d(masks, EXTENT_SIDE) > 0.4).float()
    return functional.binary_cross_entropy_with_logits(logits.float(), touched)


def predicted(network: Network, rgb: Tensor) -> tuple[Tensor, ...]:
    with torch.autocast("cpu", torch.bfloat16):
        return network(rgb)


@torch.no_grad()
def held_out_iou(network: Network, samples: list[Sample]) -> float:
    network.eval()
    scores = []
    for start in range(0, len(samples), BATCH):
        rgb, masks = tensors(samples[start : start + BATCH])
        found, true = predicted(network, rgb)[0] > 0, masks > 0.5
        scores.append((found & true).sum((1, 2, 3)) / (found | true).sum((1, 2, 3)).clamp(min=1))
    network.train()
    return float(torch.cat(scores).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("subjects", type=Path, help="a zip of images/, masks/ and faces.json")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--steps", type=int, default=4450)
    parser.add_argument("--start", type=Path, help="a checkpoint to go on from")
    args = parser.parse_args()

    torch.manual_seed(0)
    cv2.setNumThreads(0)
    rng = np.random.default_rng(1 if args.start else 0)
    subjects, held_out = load(args.subjects)
    subjects = favouring_small(subjects)
    network = pretrained()
    if args.start:
        network.load_state_dict(torch.load(args.start))
    network.early.requires_grad_(False)
    early = network.early.layers[FROZEN_LAYERS:].requires_grad_(True)
    late = network.late.named_parameters()
    groups = [
        {
            "params": [value for name, value in late if not name.startswith("layers.")],
            "lr": HEAD_RATE,
        },
        {"params": network.late.layers.parameters(), "lr": LATE_RATE},
        {"params": early.parameters(), "lr": EARLY_RATE},
    ]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser,
        lambda step: min((step + 1) / WARM_UP, (1 + math.cos(math.pi * step / args.steps)) / 2),
    )
    start, losses = time.monotonic(), []
    for step in range(1, args.steps + 1):
        rgb, masks = tensors(batch(subjects, rng))
        fine, extent, _, coarse = predicted(network, rgb)
        loss = mask_loss(fine, masks) + COARSE_WEIGHT * mask_loss(coarse, masks)
        loss += EXTENT_WEIGHT * extent_loss(extent, masks)
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 50 == 0:
            print(
                f"{step}: {time.monotonic() - start:.0f} s, loss {np.mean(losses[-50:]):.3f}",
                flush=True,
            )
        if step % STEPS_A_REPORT == 0 or step == args.steps:
            print(f"held-out IoU {held_out_iou(network, held_out):.4f}", flush=True)
            torch.save(network.state_dict(), args.out)


if __name__ == "__main__":
    main()
