"""Networks on onnxruntime: offline, and with no more threads than the process may use."""

import os
from pathlib import Path
from typing import TypeAlias

import numpy as np

from everysize.memo import Memo

# onnxruntime reports to its makers over the network unless this is set before it loads.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
import onnxruntime

onnxruntime.disable_telemetry_events()

Network: TypeAlias = onnxruntime.InferenceSession
_FATAL_ONLY = 4
# The last is this process's. A fork keeps its parent's too: freed, a network would wait for threads
# that are gone.
_shipped = [Memo()]


def load(weights: bytes | Path, threads: int = 1, is_optimised: bool = False) -> Network:
    """Optimising is most of the time that loading takes, so it is skipped if it was done before."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
    options.log_severity_level = _FATAL_ONLY
    if is_optimised:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    # Its threads would otherwise go on spinning after a run, on cores that drawing needs.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return Network(weights, options, providers=["CPUExecutionProvider"])


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-logits.clip(-40, 40)))


def shipped(name: str, threads: int = 1, is_optimised: bool = False) -> Network:
    return at(Path(__file__).with_name(f"{name}.onnx"), threads, is_optimised)


def at(path: Path, threads: int = 1, is_optimised: bool = False) -> Network:
    """One that is installed, and so is loaded only once."""
    return _shipped[-1].get((path, threads), lambda: load(path, threads, is_optimised))


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: _shipped.append(Memo()))
