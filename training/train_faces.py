"""Train the face network on the tokens of the subject network that ships.

    python training/train_faces.py duts-tr.zip fddb.zip src/everysize/maps

It reads subject.onnx in that folder, and writes faces.onnx. The tokens take 9 GB of memory.
"""

import argparse
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import torch
from face_network import Network
from samples import TRUSTED, Sample, face_targets, load, maybe_mirrored, mosaic, reframed, relit
from subject_network import SIDE, TOKENS, WIDTH
from torch import Tensor
from torch.nn import functional

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

SAMPLES, PASSES, BATCH, RATE = 22_000, 10, 32, 3e-3
# The other samples are of any subject, which teaches that a dog's face is not a person's.
PORTRAIT_SHARE, MOSAIC_SHARE = 0.36, 0.28


def drawn(subjects: list[Sample], portraits: list[Sample], rng: np.random.Generator) -> Sample:
    kind = rng.random()
    if kind < MOSAIC_SHARE:
        sample = mosaic(portraits, rng)
    else:
        photos = portraits if kind < MOSAIC_SHARE + PORTRAIT_SHARE else subjects
        sample = reframed(photos[rng.integers(len(photos))], rng)
    sample = maybe_mirrored(sample, rng)
    return replace(sample, rgb=relit(sample.rgb, rng))


def examples(subjects: list[Sample], portraits: list[Sample], model: Path) -> tuple[Tensor, Tensor]:
    """Tokens and targets. Making them is most of the work, so every pass reuses them."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    network = onnxruntime.InferenceSession(model, options)
    tokens = torch.empty(SAMPLES, TOKENS * TOKENS, 2 * WIDTH, dtype=torch.bfloat16)

    def target(number: int) -> np.ndarray:
        sample = drawn(subjects, portraits, np.random.default_rng(number))
        rgb = cv2.resize(sample.rgb, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
        (own,) = network.run(["tokens"], {"rgb": cv2.dnn.blobFromImage(rgb)})
        tokens[number] = torch.from_numpy(own[0])
        return face_targets(sample.faces)

    with ThreadPoolExecutor(os.cpu_count()) as threads:
        return tokens, torch.from_numpy(np.stack(list(threads.map(target, range(SAMPLES)))))


def face_loss(output: Tensor, target: Tensor) -> Tensor:
    """A focal loss on centres, as in Zhou et al.'s "Objects as points", and L1 on the boxes."""
    logit, near, counts = output[:, 0], target[:, 0], target[:, 5]
    centre, chance = near == 1, logit.sigmoid()
    hit = -functional.logsigmoid(logit) * (1 - chance) ** 2
    miss = -functional.logsigmoid(-logit) * chance**2 * (1 - near) ** 4 * counts
    weight = near * (near > 0.3)
    error = (output[:, 1:] - target[:, 1:5]).abs()
    boxes = (0.3 * error[:, :2].sum(1) + error[:, 2:].sum(1)) * weight
    centres = torch.where(centre, hit, miss).sum() / centre.sum().clamp(min=8)
    return centres + boxes.sum() / weight.sum().clamp(min=8)


def trained(tokens: Tensor, targets: Tensor) -> Network:
    torch.manual_seed(0)
    network = Network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    steps = len(tokens) // BATCH
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, RATE, total_steps=PASSES * steps, pct_start=0.05
    )
    for number in range(PASSES):
        losses = []
        for batch in torch.randperm(len(tokens))[: steps * BATCH].view(steps, BATCH):
            with torch.autocast("cpu", torch.bfloat16):
                cells = network(tokens[batch])
            loss = face_loss(cells.float(), targets[batch])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            losses.append(loss.item())
        print(f"pass {number + 1}: loss {np.mean(losses):.3f}", flush=True)
    return network.eval()


def export(network: Network, out: Path) -> None:
    tokens = torch.zeros(1, TOKENS * TOKENS, 2 * WIDTH)
    names = {"input_names": ["tokens"], "output_names": ["faces"]}
    torch.onnx.export(network, (tokens,), out, opset_version=20, dynamo=False, **names)


def photos(subjects_zip: Path, portraits_zip: Path) -> tuple[list[Sample], list[Sample]]:
    """The training parts: photos of any subject, and those of either zip that have a face."""
    subjects, portraits = load(subjects_zip)[0], load(portraits_zip)[0]
    return subjects, portraits + [each for each in subjects if (each.faces[:, 4] > TRUSTED).any()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("subjects", type=Path, help="a zip of photos with masks and face boxes")
    parser.add_argument("portraits", type=Path, help="a zip of photos with face boxes")
    parser.add_argument("models", type=Path, help="the folder of subject.onnx")
    args = parser.parse_args()
    cv2.setNumThreads(0)
    tokens, targets = examples(*photos(args.subjects, args.portraits), args.models / "subject.onnx")
    export(trained(tokens, targets), args.models / "faces.onnx")


if __name__ == "__main__":
    main()
