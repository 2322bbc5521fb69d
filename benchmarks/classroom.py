"""A class on one server: `python -m benchmarks.classroom [LINK ...]`.

Each visitor speaks Streamlit's own protocol over a websocket, so no browser takes the processor.
About every three seconds they change one slider, list, switch or text box, chosen by chance.
"""

import argparse
import asyncio
import random
import statistics
import time
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from benchmarks import servers
from lmedu.ui.pages import PAGES

PAUSE = 3.0  # seconds between one visitor's actions, on average
CONTROLS = ("slider", "selectbox", "checkbox", "text_input")


class Visitor:
    def __init__(self, socket: ClientConnection, link: str, seed: int) -> None:
        self.socket = socket
        self.page, _, self.query = link.partition("?")
        self.script = ""
        self.chance = random.Random(seed)
        self.controls: list[tuple[str, Any]] = []
        self.values: dict[str, WidgetState] = {}

    async def ask(self) -> float:
        """Have the page drawn. Returns the seconds until the server has finished."""
        request = BackMsg()
        request.rerun_script.page_name = self.page
        request.rerun_script.page_script_hash = self.script  # or each action would be a new visit
        request.rerun_script.query_string = self.query
        request.rerun_script.widget_states.widgets.extend(self.values.values())
        self.controls.clear()
        start = time.perf_counter()
        await self.socket.send(request.SerializeToString())
        async for received in self.socket:
            assert isinstance(received, bytes)
            if self.is_last(ForwardMsg.FromString(received)):
                return time.perf_counter() - start
        raise ConnectionError("the server closed the connection")

    def is_last(self, message: ForwardMsg) -> bool:
        element = message.delta.new_element
        kind = element.WhichOneof("type")
        if kind == "exception":
            raise RuntimeError(f"/{self.page} failed: {element.exception.message}")
        if kind in CONTROLS:
            self.controls.append((kind, getattr(element, kind)))
        if message.HasField("navigation"):
            self.script = message.navigation.page_script_hash
        if message.HasField("page_info_changed"):
            self.query = message.page_info_changed.query_string
        goes_on = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
        return message.HasField("script_finished") and not goes_on

    def change_a_control(self) -> None:
        kind, control = self.chance.choice(self.controls)
        value = self.values[control.id] = WidgetState(id=control.id)
        if kind == "checkbox":
            value.bool_value = self.chance.random() < 0.5
        elif kind == "selectbox":
            offered = [option for option in control.options if "(not installed)" not in option]
            value.string_value = self.chance.choice(offered)
        elif kind == "text_input":
            words = (control.value or control.default).split()
            value.string_value = " ".join(self.chance.sample(words, len(words)))
        elif control.options:
            value.string_array_value.data.append(self.chance.choice(control.options))
        else:
            stop = self.chance.randint(0, round((control.max - control.min) / control.step))
            value.double_array_value.data.append(control.min + stop * control.step)


def connected(port: int, headers: dict[str, str] | None = None) -> connect:
    return connect(
        f"ws://{servers.HOST}:{port}/_stcore/stream",
        subprotocols=[Subprotocol("streamlit")],
        additional_headers=headers,
        max_size=None,
        proxy=None,
    )


async def visit(port: int, link: str, seed: int, seconds: float) -> list[float]:
    """The time of each answer that one visitor gets."""
    end = time.monotonic() + seconds
    async with connected(port) as socket:
        visitor = Visitor(socket, link, seed)
        await asyncio.sleep(visitor.chance.uniform(0, PAUSE))
        waits = [await visitor.ask()]
        while time.monotonic() + 1.5 * PAUSE < end:
            await asyncio.sleep(PAUSE * visitor.chance.uniform(0.5, 1.5))
            visitor.change_a_control()
            waits.append(await visitor.ask())
    return waits


def measure(
    server: servers.Server, link: str, visitors: int, seconds: float
) -> tuple[float, float]:
    """In milliseconds: the server's processor time per action, and the 95th percentile wait."""

    async def whole_class() -> list[list[float]]:
        visits = (visit(server.port, link, seed, seconds) for seed in range(visitors))
        return await asyncio.gather(*visits)

    server.wait_until_idle()
    before = server.processor_seconds()
    waits = [wait for visitor in asyncio.run(whole_class()) for wait in visitor]
    used = server.processor_seconds() - before
    return 1000 * used / len(waits), 1000 * statistics.quantiles(waits, n=20)[-1]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.classroom", description=__doc__)
    parser.add_argument("links", nargs="*", default=[page.name for page in PAGES])
    parser.add_argument("--visitors", type=int, default=60)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--model", help="a transformer that the server offers, already downloaded")
    args = parser.parse_args()
    print("| Link | Processor time per action, ms | Ratio | 95th percentile wait, ms |")
    print("|---|---|---|---|")
    rows = [(title, "", servers.floor(script)) for title, script in servers.WITHOUT_WORK.items()]
    # A new server for each link, so that it has no results from other pages.
    rows += [(f"/{link}", link, servers.app(shared=True, model=args.model)) for link in args.links]
    least = 0.0
    for title, link, serving in rows:
        with serving as server:
            used, wait = measure(server, link, args.visitors, args.seconds)
        least = least or used
        print(f"| {title} | {used:.1f} | {used / least:.1f} | {wait:.0f} |", flush=True)


if __name__ == "__main__":
    main()
