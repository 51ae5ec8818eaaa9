"""camkit through outside clients: the official MCP client, and a JSON Schema validator.

Run it from the repository's root, after `cargo build`.
"""

import base64
import json
import struct
import subprocess
import tempfile
import tomllib
import unittest
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

from jsonschema import Draft7Validator
from mcp import ClientSession, StdioServerParameters, stdio_client
from mcp.types import CallToolResult, ImageContent, TextContent

BUILT = Path("target/debug").resolve()
CAMKIT = str(BUILT / "camkit")


@contextmanager
def playing(socket: Path, config: str) -> Iterator[None]:
    """Runs a headless game. Its first report shows that it is listening."""
    command = [CAMKIT, "play", config, "--headless", "--kits", str(BUILT), "--socket", str(socket)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as game:
        try:
            assert game.stdout is not None and game.stdout.readline()
            yield
        finally:
            game.kill()


@asynccontextmanager
async def agent() -> AsyncIterator[tuple[ClientSession, Path]]:
    """An MCP session with `camkit mcp`, and the socket on which that expects a game."""
    with tempfile.TemporaryDirectory() as folder:
        socket = Path(folder) / "game.sock"
        server = StdioServerParameters(command=CAMKIT, args=["mcp", "--socket", str(socket)])
        async with stdio_client(server) as (read, write), ClientSession(read, write) as session:
            await session.initialize()
            yield session, socket


def text(result: CallToolResult) -> str:
    (content,) = result.content
    assert isinstance(content, TextContent)
    return content.text


async def use(session: ClientSession, tool: str, **arguments: Any) -> Any:
    result = await session.call_tool(tool, arguments)
    assert not result.is_error, text(result)
    return json.loads(text(result))


class Mcp(unittest.IsolatedAsyncioTestCase):
    async def test_an_agent_lists_the_cameras_picks_ride_and_sees_it(self) -> None:
        async with agent() as (session, socket):
            with playing(socket, "configs/sled.toml"):
                cameras = await use(session, "list_cameras")
                self.assertIn(("ride", "ride"), [(camera["name"], camera["kit"]) for camera in cameras])
                await use(session, "pick_camera", type="ride", props={"behind": 9})
                self.assertEqual((await use(session, "explain"))["camera"], "ch0/pick")
                pick = await use(session, "describe_entity", entity="ch0/pick")
                self.assertEqual((pick["type"], pick["props"]["behind"]), ("ride", 9))

                (image,) = (await session.call_tool("screenshot", {"width": 640})).content
                assert isinstance(image, ImageContent), image
                png = base64.b64decode(image.data)
                self.assertEqual((image.mime_type, png[1:4]), ("image/png", b"PNG"))
                self.assertEqual(struct.unpack(">II", png[16:24]), (640, 360))
                self.assertGreater(len(png), 10_000, "a blank picture would be far smaller")

    async def test_a_failure_is_a_tool_error_and_the_server_outlives_games(self) -> None:
        async with agent() as (session, socket):
            for config, tier in [("configs/solo.toml", 1), ("configs/versus.toml", 3)]:
                absent = await session.call_tool("dump")
                self.assertTrue(absent.is_error and "camkit play" in text(absent), absent)
                with playing(socket, config):
                    self.assertEqual((await use(session, "dump"))["tier"], tier)
                    mistakes: list[tuple[str, dict[str, Any], str]] = [
                        ("pick_camera", {"type": "chace"}, "Did you mean `chase`?"),
                        ("enable_camera", {"camera": "ch0/none"}, "not_found: "),
                        ("screenshot", {"width": 99999}, "4096"),
                    ]
                    for tool, arguments, cause in mistakes:
                        refused = await session.call_tool(tool, arguments)
                        self.assertTrue(refused.is_error and cause in text(refused), refused)

    async def test_reloading_a_refused_config_is_a_tool_error(self) -> None:
        async with agent() as (session, socket):
            config = socket.with_name("camkit.toml")
            config.write_text(Path("host/cli/src/starter.toml").read_text())
            with playing(socket, str(config)):
                self.assertIsNone((await use(session, "reload"))["config_error"])
                config.write_text("managre = {}")
                refused = await session.call_tool("reload")
                self.assertTrue(refused.is_error and "managre" in text(refused), refused)

    async def test_the_game_takes_every_tool_with_every_argument_in_its_schema(self) -> None:
        examples: dict[str, Any] = {
            "channel": 0, "count": 2, "type": "side", "props": {}, "lens": {}, "priority": 1, "amount": 1,
            "camera": "ch0/orbit", "entity": "ch0", "source": "agent", "target": "p1", "name": "p1",
            "move": [0, 1], "look": [1, 0], "look_rate": [0, 0], "zoom": 1, "buttons": ["sprint"],
            "position": [0, 0, 0], "rotation": [0, 0, 0, 1], "width": 64, "height": 64,
            "state": "swimming", "direction": [0, -1, 0], "strength": 1, "tag": "blast",
            "value": 1, "up": [0, 1, 0], "stage": 0, "enabled": True,
        }  # fmt: skip
        exceptions: dict[str, dict[str, Any]] = {
            "add_influence": {"camera": "orbit"},
            "disable_channel": {"channel": 1},
            "set_value": {"name": "boost"},
        }
        async with agent() as (session, socket):
            config = socket.with_name("camkit.toml")
            config.write_text(f"include = ['{Path('configs/versus.toml').resolve()}']\nvalues.boost = 0")
            with playing(socket, str(config)):
                for tool in (await session.list_tools()).tools:
                    Draft7Validator.check_schema(tool.input_schema)
                    known = examples | exceptions.get(tool.name, {})
                    # This world has no track.
                    keys = set(tool.input_schema["properties"]) - {"track", "along", "across", "above"}
                    result = await session.call_tool(tool.name, {key: known[key] for key in keys})
                    self.assertFalse(result.is_error, (tool.name, result))
                    self.assertTrue(tool.description)


class Schema(unittest.TestCase):
    def setUp(self) -> None:
        schema = json.loads(subprocess.check_output([CAMKIT, "schema", "--kits", str(BUILT)]))
        Draft7Validator.check_schema(schema)
        self.validator = Draft7Validator(schema)

    def test_it_accepts_every_example(self) -> None:
        examples = [*Path("configs").rglob("*.toml"), Path("host/cli/src/starter.toml")]
        self.assertGreater(len(examples), 5)
        for example in examples:
            self.validator.validate(tomllib.loads(example.read_text()))

    def test_it_holds_each_type_to_its_own_props(self) -> None:
        cameras = [
            ("type = 'ride', props.behind = 4", True),
            ("type = 'ride', props.behind = -4", False),
            ("type = 'side', props.azimuth = 0", True),
            ("type = 'side', props.track = 'hill'", False),
            ("props.elevation = 10", True),
            ("props.azimuth = 10", False),
            ("type = 'nothing'", False),
        ]
        for keys, valid in cameras:
            self.assertEqual(self.validator.is_valid(tomllib.loads(f"level.cameras.c = {{ {keys} }}")), valid, keys)


if __name__ == "__main__":
    unittest.main()
