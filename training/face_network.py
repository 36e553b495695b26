"""The face network: a small head on the subject network's tokens."""

import torch
from subject_network import TOKENS, WIDTH, conv
from torch import Tensor, nn

CHANNELS, FINE_CHANNELS = 160, 40
DROPOUT = 0.15


class Network(nn.Module):
    """From (photos, TOKENS², 2 * WIDTH) to (photos, 5, 2 * TOKENS, 2 * TOKENS).

    A cell holds a logit, the centre's offset in cells, and the log of the size in cells.
    """

    def __init__(self) -> None:
        super().__init__()
        self.narrow = nn.Sequential(nn.Linear(2 * WIDTH, CHANNELS), nn.GELU(), nn.Dropout(DROPOUT))
        self.context = conv(CHANNELS, CHANNELS)
        self.finer = nn.Sequential(conv(CHANNELS, 4 * FINE_CHANNELS, 1), nn.PixelShuffle(2))
        self.cells = nn.Sequential(
            conv(FINE_CHANNELS, FINE_CHANNELS), nn.Conv2d(FINE_CHANNELS, 5, 1)
        )
        self.cells[1].bias.data = torch.tensor([-5.0, 0, 0, 1.5, 1.5])

    def forward(self, tokens: Tensor) -> Tensor:
        grid = self.narrow(tokens).view(-1, TOKENS, TOKENS, CHANNELS).permute(0, 3, 1, 2)
        return self.cells(self.finer(grid + self.context(grid)))
