"""Small print as one line along the foot of a row, below everything else on its ground."""

from everysize.layout.master.copy.breaking import SHARES
from everysize.layout.master.items import Item, Way
from everysize.layout.master.plan import Placed, Plan
from everysize.layout.master.prepared import PreparedMaster
from everysize.layout.master.sizes import Sizes
from everysize.layout.measure.canvas import Canvas
from everysize.model.geometry import Box

_BELOW = 0.6  # of the usual margin
_ABOVE = 0.5  # of the line's height


class Foot:
    def __init__(self, legal: Item, master: PreparedMaster, canvas: Canvas, sizes: Sizes) -> None:
        self.item, self._master, self._canvas = legal, master, canvas
        self._way: Way = min(legal.ways, key=lambda way: way.height)
        self._target = sizes.targets[legal]
        self._zoom = max(self._target.least, min(self._target.ideal, sizes.zoom))
        line, below = self._way.height * self._zoom, max(_BELOW * canvas.margin_y, 2)
        self._top = canvas.safe.bottom - below - line
        # The row keeps its own margin, which is more than is needed above the line.
        self.height = max(below + (1 + _ABOVE) * line - canvas.margin_y, 0)

    def placed(self, plan: Plan) -> Placed | None:
        """None if the line is too long for its ground, or a picture runs down into its place."""
        canvas, zone = self._canvas, self.item.zone
        if zone and zone.id not in plan.regions:
            return None
        mates = [p for p in plan.placed if p.item.zone is zone and p.item.role != "subject"]
        if not mates:
            return None
        above = max(mates, key=lambda p: (p.item is self._master.lead, not p.item.is_picture))
        ground = plan.regions[zone.id].box if zone else canvas.safe
        width = self._way.width * self._zoom
        x = above.box.x + SHARES[above.align] * (above.box.width - width)
        x = max(min(x, ground.right - canvas.margin - width), ground.x + canvas.margin)
        box = Box(x, self._top, width, self._way.height * self._zoom)
        others = [p.box for p in plan.placed if p.item.role != "subject"]
        others += [
            region.box
            for id, region in plan.regions.items()
            if not (zone and id == zone.id)
            and not self._master.is_behind_all(self._master.by_id[id])
        ]
        if not ground.grown(-2).holds(box) or any(map(box.overlaps, others)):
            return None
        return Placed(self.item, self._way, box, above.align)
