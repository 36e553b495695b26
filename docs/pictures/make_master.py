"""Draws the picture of a master and its sizes: python docs/pictures/make_master.py"""

from make_gallery import GARDEN, joined, picture, save

import everysize

MASTER = "1200x628"
SIZES = ("300x600", "160x600", "300x250", "250x250", "970x250", "728x90", "320x100")


def main():
    outputs = everysize.resize(GARDEN / "master.svg", [MASTER, *SIZES])
    ads = {size: picture(outputs[size]) for size in SIZES}
    master = picture(outputs[MASTER], 646 / 1200)
    squares = joined([ads["300x250"], ads["250x250"]], 0)
    top = joined([joined([master, squares], 1), ads["300x600"], ads["160x600"]], 0)
    strips = [ads["970x250"], joined([ads["728x90"], ads["320x100"]], 0)]
    save(joined([top, *strips], 1), "master")


if __name__ == "__main__":
    main()
