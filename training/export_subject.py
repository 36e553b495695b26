"""Turn a checkpoint into the model that ships, with 8-bit weights in its transformer.

python training/export_subject.py subject.pt src/everysize/maps/subject.onnx
"""

import argparse
import tempfile
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from optimise import optimise
from subject_network import SIDE, Network


class Shipped(Network):
    def forward(self, rgb: torch.Tensor) -> tuple[torch.Tensor, ...]:
        return super().forward(rgb)[:3]


def export(network: Shipped, out: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        whole, small = Path(scratch, "whole.onnx"), Path(scratch, "small.onnx")
        torch.onnx.export(
            network.eval(),
            (torch.zeros(1, 3, SIDE, SIDE),),
            whole,
            input_names=["rgb"],
            output_names=["subject", "extent", "tokens"],
            opset_version=20,
            dynamo=False,
        )
        quantize_dynamic(
            whole,
            small,
            op_types_to_quantize=["MatMul"],
            weight_type=QuantType.QInt8,
            per_channel=True,
            reduce_range=True,  # or sums overflow on processors that lack VNNI
        )
        optimise(small, out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    network = Shipped()
    network.load_state_dict(torch.load(args.checkpoint))
    export(network, args.out)


if __name__ == "__main__":
    main()
