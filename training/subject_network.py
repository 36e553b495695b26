"""The subject network: DINOv2-small, and a head that turns its tokens into a fine mask."""

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

SIDE = 224  # photos are squeezed to a square of this many pixels
PATCH = 14
TOKENS = SIDE // PATCH  # each way
MASK_SIDE, EXTENT_SIDE = SIDE // 2, 3 * TOKENS
WIDTH, HEADS = 384, 6
EARLY_LAYERS, LATE_LAYERS = 8, 3  # of the twelve; the last is left out, for speed
_MEAN, _SPREAD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)  # ImageNet's


class Layer(nn.Module):
    """One of DINOv2's, with its layer scales multiplied into the weights before them."""

    def __init__(self) -> None:
        super().__init__()
        self.norm1, self.norm2 = nn.LayerNorm(WIDTH, eps=1e-6), nn.LayerNorm(WIDTH, eps=1e-6)
        self.project, self.merge = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.widen, self.narrow = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)

    def forward(self, tokens: Tensor) -> Tensor:
        """(photos, tokens, WIDTH), in and out."""
        projected = self.project(self.norm1(tokens)).unflatten(2, (3, HEADS, WIDTH // HEADS))
        attended = functional.scaled_dot_product_attention(*projected.permute(2, 0, 3, 1, 4))
        tokens = tokens + self.merge(attended.transpose(1, 2).flatten(2))
        return tokens + self.narrow(functional.gelu(self.widen(self.norm2(tokens))))

    def load(self, weights: dict[str, Tensor], number: int) -> None:
        def own(name: str) -> Tensor:
            return weights[f"encoder.layer.{number}.{name}"]

        first, second = own("layer_scale1.lambda1"), own("layer_scale2.lambda1")
        state = {}
        for kind, shape in (("weight", (-1, 1)), ("bias", (-1,))):
            parts = [
                own(f"attention.attention.{part}.{kind}") for part in ("query", "key", "value")
            ]
            state[f"project.{kind}"] = torch.cat(parts)
            state[f"merge.{kind}"] = own(f"attention.output.dense.{kind}") * first.view(shape)
            state[f"widen.{kind}"] = own(f"mlp.fc1.{kind}")
            state[f"narrow.{kind}"] = own(f"mlp.fc2.{kind}") * second.view(shape)
            state[f"norm1.{kind}"], state[f"norm2.{kind}"] = (
                own(f"norm1.{kind}"),
                own(f"norm2.{kind}"),
            )
        self.load_state_dict(state)


class Early(nn.Module):
    """The patch embedding and the first layers."""

    def __init__(self) -> None:
        super().__init__()
        self.patches = nn.Linear(3 * PATCH * PATCH, WIDTH)
        self.register_buffer("class_token", torch.zeros(1, 1, WIDTH))
        self.register_buffer("places", torch.zeros(1, TOKENS * TOKENS, WIDTH))
        self.layers = nn.Sequential(*(Layer() for _ in range(EARLY_LAYERS)))

    def forward(self, rgb: Tensor) -> Tensor:
        """From (photos, 3, SIDE, SIDE), normalised, to (photos, 1 + TOKENS², WIDTH)."""
        squares = rgb.unflatten(2, (TOKENS, PATCH)).unflatten(4, (TOKENS, PATCH))
        squares = squares.permute(0, 2, 4, 1, 3, 5).flatten(3).flatten(1, 2)
        first = self.class_token.expand(len(rgb), -1, -1)
        return self.layers(torch.cat([first, self.patches(squares) + self.places], 1))

    def load(self, weights: dict[str, Tensor]) -> None:
        places = weights["embeddings.position_embeddings"]
        grid = places[:, 1:].unflatten(1, (37, 37)).permute(0, 3, 1, 2)
        grid = functional.interpolate(grid, (TOKENS, TOKENS), mode="bicubic")
        self.places.copy_(grid.flatten(2).transpose(1, 2))
        self.class_token.copy_(weights["embeddings.cls_token"] + places[:, :1])
        projection = "embeddings.patch_embeddings.projection"
        self.patches.weight.data.copy_(weights[f"{projection}.weight"].flatten(1))
        self.patches.bias.data.copy_(weights[f"{projection}.bias"])
        for number, layer in enumerate(self.layers):
            layer.load(weights, number)


def conv(inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(),
    )


def resized(features: Tensor, side: int) -> Tensor:
    return functional.interpolate(features, (side, side), mode="bilinear")


class Late(nn.Module):
    """The last layers and the head. Tokens say what the subject is; pixels, just where it ends."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(*(Layer() for _ in range(LATE_LAYERS)))
        self.early, self.late = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.spread = nn.Linear(2 * WIDTH, 16 * 24)  # each token becomes 4x4 cells of 24 channels
        self.coarse = nn.Conv2d(24, 1, 1)  # only a training signal
        self.extent = nn.Sequential(nn.Linear(2 * WIDTH, 192), nn.GELU(), nn.Linear(192, 3 * 3))
        self.by2, self.by4 = conv(3, 8, stride=2), conv(8, 16, stride=2)
        self.merge4 = nn.Sequential(conv(24 + 16, 16), conv(16, 16), nn.Conv2d(16, 4, 3, padding=1))

    def forward(self, tokens: Tensor, rgb: Tensor) -> tuple[Tensor, ...]:
        """The mask, the extent, the tokens that faces are found in, and a coarse mask.

        All but the tokens are logits, (photos, 1, side, side). A cell is in the extent if any of
        the subject is in it, however thin.
        """
        both = torch.cat([self.early(tokens), self.late(self.layers(tokens))], 2)[:, 1:]
        cells = functional.gelu(self.spread(both)).transpose(1, 2).unflatten(2, (TOKENS, TOKENS))
        cells = functional.pixel_shuffle(cells, 4)
        coarse = self.coarse(cells)
        merged = torch.cat([resized(cells, SIDE // 4), self.by4(self.by2(rgb))], 1)
        detail = functional.pixel_shuffle(self.merge4(merged), 2)
        extent = self.extent(both).transpose(1, 2).unflatten(2, (TOKENS, TOKENS))
        mask = resized(coarse, MASK_SIDE) + detail
        return mask, functional.pixel_shuffle(extent, 3), both, coarse

    def load(self, weights: dict[str, Tensor]) -> None:
        for number, layer in enumerate(self.layers, start=EARLY_LAYERS):
            layer.load(weights, number)


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.early, self.late = Early(), Late()

    def forward(self, rgb: Tensor) -> tuple[Tensor, ...]:
        """From (photos, 3, SIDE, SIDE) in 0..255, to the outputs of `Late`."""
        rgb = normalised(rgb)
        return self.late(self.early(rgb), rgb)


def normalised(rgb: Tensor) -> Tensor:
    """(photos, 3, rows, columns) in 0..255."""
    mean, spread = (255 * torch.tensor(values).view(3, 1, 1) for values in (_MEAN, _SPREAD))
    return (rgb - mean) / spread


def pretrained() -> Network:
    weights = load_file(hf_hub_download("facebook/dinov2-small", "model.safetensors"))
    network = Network()
    network.early.load(weights)
    network.late.load(weights)
    return network
