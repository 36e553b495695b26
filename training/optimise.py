"""Fuse a network's steps once, so that it need not be done each time that it loads.

python training/optimise.py IN.onnx OUT.onnx
"""

import argparse
from pathlib import Path

import onnx
import onnxruntime


def optimise(source: Path, out: Path) -> None:
    options = onnxruntime.SessionOptions()
    # The highest level would suit this machine's processor only.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = str(out)
    onnxruntime.InferenceSession(source, options, providers=["CPUExecutionProvider"])

    # It lists every set of operators that it knows, which an older onnxruntime would refuse.
    model = onnx.load(out)
    domains = {node.domain for node in model.graph.node}
    used = [each for each in model.opset_import if each.domain in domains]
    del model.opset_import[:]
    model.opset_import.extend(used)
    onnx.save(model, out)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("source", type=Path)
    parser.add_argument("out", type=Path)
    optimise(**vars(parser.parse_args()))
