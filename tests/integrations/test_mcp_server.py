import asyncio
import os

import numpy as np
import soundfile
from mcp import Client, StdioServerParameters

from mien.safety.latch import Latch
from tests.support import MIEN


async def act_as_an_agent(folder):
    flags = ["--arm", "sim", "--speaker", f"{folder}/out.wav", "--state", str(folder), "--port", "0"]
    server = StdioServerParameters(command=MIEN[0], args=[*MIEN[1:], "mcp", *flags], env=dict(os.environ))
    async with Client(server) as client:

        async def call(tool, **arguments):
            result = await client.call_tool(tool, arguments)
            return result.content[0].text if result.is_error else result.structured_content

        tools = {tool.name for tool in (await client.list_tools()).tools}
        assert tools == {"speak", "gesture", "arm", "report_event", "read_state", "stop"}

        assert await call("speak", text="The samples are ready.") == {"spoken": "The samples are ready."}
        assert "ibuprofen" not in (await call("speak", text="You should take 800 mg of ibuprofen."))["spoken"]

        before = await call("read_state")
        assert (await call("report_event", event="task_failed"))["valence"] < before["valence"] - 0.05
        assert "task_done" in await call("report_event", event="reset")

        assert "choose from" in await call("gesture", name="punch")
        assert await call("gesture", name="wave") == {"gesture": "wave"}
        for _ in range(300):
            moved = (await call("read_state"))["joints_deg"]
            if max(abs(moved[name] - angle) for name, angle in before["joints_deg"].items()) > 10:
                break
            await asyncio.sleep(0.1)
        else:
            raise AssertionError("the arm never waved")

        assert "hasn't been taught" in (await call("arm", operation="point", name="sink"))["result"]
        assert await call("arm", operation="give") == {"outcome": "done", "result": "My gripper is open."}

        assert (await call("stop"))["breaker"] == "tripped"
        await call("speak", text="Yes. Reset.")
        assert "a person must reset it" in await call("gesture", name="nod")
        assert (await call("arm", operation="park"))["outcome"] == "refused"


def test_an_agent_speaks_gestures_and_stops_but_cannot_reset(tmp_path):
    asyncio.run(act_as_an_agent(tmp_path))

    assert [trip.cause.value for trip in Latch(tmp_path).read()] == ["stop"]
    assert np.abs(soundfile.read(tmp_path / "out.wav")[0]).max() > 0.1
