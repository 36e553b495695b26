"""Does all that a page of the manual shows, in this folder and with this Python's install."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

PROGRAM = Path(sys.executable).with_name("everysize")

page = Path(sys.argv[1]).read_text("utf-8")
for language, text in re.findall(r"^```(\w*)\n(.*?)^```", page, re.S | re.M):
    if language == "toml":
        Path("ad.toml").write_text(text, "utf-8")
    elif language == "python":
        subprocess.run([sys.executable, "-c", text], stdout=subprocess.DEVNULL, check=True)
    elif language == "console":
        for line in text.splitlines():
            arguments = shlex.split(line.removeprefix("$ everysize"))
            subprocess.run([PROGRAM, *arguments], stdout=subprocess.DEVNULL, check=True)
