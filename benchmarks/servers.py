"""The app, and the pages that it is compared with, each on a free port of this computer."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.harness import PROGRAMS
from lmedu.cli.launch import free_port, starts_listening, streamlit_flags

HOST = "127.0.0.1"
# The ratios are to the first of these.
WITHOUT_WORK = {
    "A page that does no work": "floor.py",
    "The same, with about as many elements as a view": "skeleton.py",
}


@dataclass(frozen=True)
class Server:
    port: int
    process: int

    def address(self, link: str) -> str:
        return f"http://{HOST}:{self.port}/{link}"

    def processor_seconds(self) -> float:
        """What the server has used so far. This needs Linux."""
        fields = Path(f"/proc/{self.process}/stat").read_text().rpartition(")")[2].split()
        return sum(map(int, fields[11:13])) / os.sysconf("SC_CLK_TCK")

    def megabytes(self, measure: str) -> float:
        """Its memory: "VmRSS" is now, and "VmHWM" at the peak. This needs Linux too."""
        status = Path(f"/proc/{self.process}/status").read_text()
        return int(status.partition(f"{measure}:")[2].split()[0]) / 1024

    def wait_until_idle(self) -> None:
        """The app prepares its presets in the background when it starts."""
        before = -1.0
        while (now := self.processor_seconds()) - before > 0.1:
            before = now
            time.sleep(4)  # longer than the head start that it gives a first visitor


def app(
    cache: str | None = None, shared: bool = False, model: str | None = None
) -> AbstractContextManager[Server]:
    port = free_port(HOST, None)
    line = [str(PROGRAMS / "lmedu"), "--no-browser", "--port", str(port)]
    line += ["--shared"] if shared else []
    line += ["--model", model] if model else []
    return _serving(line, port, {"LMEDU_CACHE": cache} if cache else {})


def floor(script: str = "floor.py") -> AbstractContextManager[Server]:
    port = free_port(HOST, None)
    line = [str(PROGRAMS / "streamlit"), "run", str(Path(__file__).with_name(script))]
    tuned = ["--server.fileWatcherType=none", "--runner.postScriptGC=false"]
    return _serving([*line, *streamlit_flags(HOST, port), *tuned], port, {})


@contextmanager
def _serving(line: list[str], port: int, variables: dict[str, str]) -> Iterator[Server]:
    process = subprocess.Popen(line, env=os.environ | variables, stderr=subprocess.DEVNULL)
    try:
        starts_listening(HOST, port, seconds=60)
        yield Server(port, process.pid)
    finally:
        process.kill()
        process.wait()
