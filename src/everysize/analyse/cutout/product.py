"""A `product` element that is cut out."""

from dataclasses import replace

from everysize.analyse.artwork import describe
from everysize.analyse.cutout.choice import cut_out
from everysize.model.analysis import Artwork
from everysize.model.matte import CutOut
from everysize.read.picture import Picture


def describe_product(picture: Picture, path: str, cutout: CutOut, model: str | None) -> Artwork:
    """A product stands away from the ad's edges, so it must be whole."""
    matte, declined = cut_out(picture, "whole" if cutout is True else cutout, None, model)
    return replace(describe(picture.cut_out(matte), path), matte=matte, declined=declined)
