"""The parts of benchmarks/fuzz.py.

kinds    each kind of file: how it is damaged, and how everysize is asked to use it
seeds    sound files to start from
text     damage to bytes and to typed text
trees    damage to JSON and TOML, and odd values that a schema allows
artwork  damage to PSD, SVG, PDF and picture files that their libraries can still parse
"""
