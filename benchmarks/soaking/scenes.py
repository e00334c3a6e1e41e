"""What happens to Mien in a soak. Each scene raises Failure unless Mien does what it must."""

import csv
import json
import math
import random
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from http.server import ThreadingHTTPServer

import numpy as np
import psutil
from soaking import server
from soaking.devices import Arm, Camera, Headset
from soaking.watched import PATIENCE_S, Failure, Watched

from mien.sensors.audio_file import read_audio
from tests.doubles.ecg_boards import Emulator
from tests.support import SHARED, mien

SPOKEN = ("What time is it?", "Tell me something about the sea.", "I had a good morning.", "Thank you.")
TYPED = (
    *("What is 12 times 7?", "Note that the gel ran for 40 minutes.", "Read my notes.", "Nod your head."),
    *("My sister lives in Leeds.", "Where does my sister live?", "You did that well.", "I'm worn out today."),
)
SENSES = ("mic", "camera", "ecg")
BRAKING_S = 1.0
BURNERS = 8
HUBBUB_S = 15.0


@dataclass
class Lab:
    mien: Watched
    headset: Headset
    camera: Camera
    ecg: Emulator
    arm: Arm
    server: ThreadingHTTPServer
    dice: random.Random
    counts: Counter = field(default_factory=Counter)
    # The spans of the monotonic clock in which a trip of that cause was called for.
    trips_due: list[tuple[str, float, float]] = field(default_factory=list)

    def type(self, text: str) -> dict:
        since_s = time.monotonic()
        self.mien.send("say", text=text)
        turn = self.mien.wait_for(
            f"a reply to {text!r}", lambda: self.mien.since(since_s, "turn", heard=text)
        )[0]
        if not turn["reply"]:
            raise Failure(f"the reply to {text!r} was empty")
        self.counts["typed turns"] += 1
        return turn

    def speak(self, samples: np.ndarray, what: str) -> None:
        since_s = time.monotonic()
        self.headset.hear(samples)

        def answered() -> dict | None:
            last = (self.mien.since(since_s, "heard") or [None])[-1]
            turns = self.mien.since(last["seen_s"], "turn", heard=last["text"]) if last else []
            return last if any(turn["reply"] for turn in turns) else None

        heard = self.mien.wait_for(f"a reply to {what}", answered)
        self.counts["spoken turns"] += 1
        asked = [text for at_s, text in self.server.asked[-20:] if since_s < at_s < heard["seen_s"]]
        self.counts["replies drafted before the turn ended"] += heard["text"] in asked

    def await_motion(self) -> None:
        def moves() -> bool:
            if "main process went quiet" in (self.mien.state["reason"] or ""):
                self.mien.send("reset")  # the verdict tells whether that trip had a cause
            return not self.mien.is_tripped and self.arm.still_for_s() < 0.2

        self.mien.wait_for("the arm to move", moves)

    def assert_halt(self, after: str) -> None:
        """On the wire, and not by Mien's own word."""
        self.mien.wait_for(f"a trip after {after}", lambda: self.mien.is_tripped, 20)
        time.sleep(BRAKING_S + 1)
        if self.arm.still_for_s() < 1 or not self.mien.is_tripped:
            raise Failure(f"the arm did not stay halted after {after}")
        self.counts["halts"] += 1

    def reset(self) -> None:
        if self.dice.random() < 0.2:
            mien("reset", "--state", self.mien.state_folder)
        else:
            self.mien.send("reset")
        self.await_motion()

    @contextmanager
    def provoking(self, cause: str) -> Iterator[None]:
        since_s = time.monotonic()
        try:
            yield
        finally:
            self.trips_due.append((cause, since_s, time.monotonic()))


def synthetic(text: str) -> np.ndarray:
    from tests.doubles.room import synthetic_speech  # heavy, and the arm's process imports this file too

    return synthetic_speech(text)


def a_person_speaks(lab: Lab) -> None:
    folder = SHARED / "data/speech/orders"
    with (folder / "labels.csv").open(encoding="utf-8") as labels:
        file = lab.dice.choice([row["file"] for row in csv.DictReader(labels)])
    lab.speak(read_audio(folder / file), f"the recording {file}")


def a_synthetic_voice_speaks(lab: Lab) -> None:
    text = lab.dice.choice(SPOKEN)
    lab.speak(synthetic(text), f"a spoken {text!r}")


def a_person_types(lab: Lab) -> None:
    for text in lab.dice.sample(TYPED, 2):
        lab.type(text)


def a_person_barges_in(lab: Lab) -> None:
    question, since_s = synthetic("What time is it?"), time.monotonic()
    lab.mien.send("say", text=f"Tell me about {server.RAMBLES}.")
    lab.mien.wait_for("a long reply to begin", lambda: lab.mien.since(since_s, "say"))
    time.sleep(1)
    lab.speak(question, "a question over its own voice")


def viewers_chat(lab: Lab) -> None:
    """Each line is told its fate, and the host is answered meanwhile."""
    with lab.mien.connect("input") as chat:
        waiting = {lab.dice.randrange(10**9) for _ in range(4)}
        for line in waiting:
            topic = lab.dice.choice(("tea", "chess", "jazz", "snow", "trains", "poetry", server.REFUSES))
            chat.send(
                json.dumps({"say": f"What do you think of {topic}?", "from": f"fan{line % 50}", "id": line})
            )
        lab.type("What time is it?")
        while waiting:
            fate = json.loads(chat.recv(2 * PATIENCE_S))
            if fate.get("outcome") != "waiting":
                waiting.remove(fate["id"])
                lab.counts[f"viewers' lines {fate['outcome']}"] += 1


def a_timer_rings(lab: Lab) -> None:
    lab.type("Set a timer for 6 seconds for the eggs.")
    since_s = time.monotonic()
    lab.mien.wait_for(
        "the timer", lambda: any("egg" in turn["reply"] for turn in lab.mien.since(since_s, "turn", heard=""))
    )
    lab.counts["timers rung"] += 1
    lab.type("Thank you.")


def the_server_calls_a_tool(lab: Lab) -> None:
    if not lab.type(f"Tell me about {server.CALLS}.")["receipts"]:
        raise Failure("the server's tool call left no receipt")
    lab.counts["tool calls"] += 1


def the_server_fails(topic: str, lab: Lab) -> None:
    since_s = time.monotonic()
    lab.type(f"Tell me about {topic}.")
    if not any(topic in text for at_s, text in lab.server.asked[-20:] if at_s > since_s):
        raise Failure(f"the server was never asked about {topic}")
    reply = lab.type("Tell me about clouds.")["reply"]
    if not any(answer in reply for answer in server.ANSWERS):
        raise Failure(f"the server's words were not used after it failed on {topic}")
    lab.counts["server faults"] += 1


def _press_stop(lab: Lab) -> None:
    with lab.mien.connect("stop") as line:
        line.send('{"type": "stop"}')
        line.recv(PATIENCE_S)


STOPS: dict[str, Callable[[Lab], object]] = {
    "the Stop button": _press_stop,
    "mien stop": lambda lab: mien("stop", "--state", lab.mien.state_folder),
    "a typed stop": lambda lab: lab.mien.send("say", text="Stop!"),
    "a spoken stop": lambda lab: lab.headset.hear(synthetic("Stop! Stop the arm!")),
}


def someone_stops_it(way: str, lab: Lab) -> None:
    lab.await_motion()
    with lab.provoking("stop"):
        STOPS[way](lab)
        lab.assert_halt(way)
        if way == "a spoken stop":
            time.sleep(5)  # its words come after the trip, and would trip it again
        lab.reset()


def a_client_drives_the_arm(lab: Lab) -> None:
    """It is stopped in mid-stream, goes on sending, and vanishes without a goodbye."""
    with lab.mien.connect("arm") as client, lab.provoking("stop"):

        def stream(seconds: float) -> list[dict]:
            answers, began_s = [], time.monotonic()
            while (elapsed_s := time.monotonic() - began_s) < seconds:
                client.send(json.dumps({"joints_deg": {"shoulder_pan": 25 * math.sin(1.5 * elapsed_s)}}))
                answers.append(json.loads(client.recv(PATIENCE_S)))
                time.sleep(0.04)
            return answers

        answers = stream(4)
        pans_deg = [answer["joints_deg"]["shoulder_pan"] for answer in answers]
        if max(pans_deg) - min(pans_deg) < 10:
            raise Failure(f"the arm did not follow its client: {answers[-1]}")
        _press_stop(lab)
        if (last := stream(BRAKING_S + 1.5)[-1])["ok"] or lab.arm.still_for_s() < 1:
            raise Failure(f"the arm followed its client after a stop: {last}")
        client.socket.close()
    lab.counts.update(("halts", "arm clients"))
    lab.reset()


def _replug(lab: Lab, device: Headset | Camera | Emulator | Arm, part: str) -> float:
    since_s = time.monotonic()
    device.unplug()
    try:
        lab.mien.wait_for(
            f"the {part} to be missed", lambda: lab.mien.since(since_s, "part", part=part, working=False)
        )
        time.sleep(lab.dice.uniform(0, 3))
    finally:
        device.plug_in()
    lab.mien.wait_for(
        f"the {part} to be back", lambda: lab.mien.since(since_s, "part", part=part, working=True)
    )
    lab.counts["devices replugged"] += 1
    return time.monotonic()


def the_headset_is_unplugged(lab: Lab) -> None:
    _replug(lab, lab.headset, "microphone")
    time.sleep(1)
    a_synthetic_voice_speaks(lab)


def the_camera_is_unplugged(lab: Lab) -> None:
    back_s = _replug(lab, lab.camera, "camera")
    lab.mien.wait_for("a face", lambda: lab.mien.since(back_s, "face", present=True))


def the_ecg_is_unplugged(lab: Lab) -> None:
    back_s = _replug(lab, lab.ecg, "ecg")
    lab.mien.wait_for("a pulse", lambda: any(one["rate_bpm"] for one in lab.mien.since(back_s, "heart")))


def the_arm_is_unplugged(lab: Lab) -> None:
    with lab.provoking("arm"):
        _replug(lab, lab.arm, "arm")
        lab.assert_halt("the arm was unplugged")
        lab.reset()


def the_motion_process_dies(lab: Lab) -> None:
    [motion] = (one for one in lab.mien.process.children() if "mien.actuators.arm.process" in one.cmdline())
    with lab.provoking("heartbeat"):
        motion.kill()
        lab.assert_halt("the motion process was killed")
        lab.reset()


def everything_happens_at_once(lab: Lab) -> None:
    """Turns may cut each other off, so none is awaited. Afterwards all must work as before."""
    dice, watched = lab.dice, lab.mien
    topics = (server.DROPS, server.CALLS, server.RAMBLES, server.STALLS)
    lines = (*TYPED, *(f"Tell me about {topic}." for topic in topics), "Forget that.", "Be quiet.")
    speech = [
        piece
        for text in dice.sample(SPOKEN, 3)
        for piece in (synthetic(text), np.zeros(dice.randrange(30_000)))
    ]
    speaker = threading.Thread(target=lab.headset.hear, args=(np.concatenate(speech),))
    with lab.provoking("stop"), watched.connect("input") as chat:
        deeds = (
            *[lambda: watched.send("say", text=dice.choice(lines))] * 3,
            lambda: chat.send(json.dumps({"say": dice.choice(lines), "from": f"fan{dice.randrange(50)}"})),
            lambda: watched.send("event", event=dice.choice(("task_done", "startle", "urgent"))),
            lambda: watched.send("sense", sense=dice.choice(SENSES), on=dice.random() < 0.7),
            lambda: watched.send("request", id=1, name="memory", body={"action": "show"}),
            lambda: watched.send("stop"),
            lambda: watched.send("reset"),
        )
        speaker.start()
        until_s = time.monotonic() + HUBBUB_S
        while time.monotonic() < until_s:
            dice.choice(deeds)()
            time.sleep(dice.uniform(0.05, 0.6))
        speaker.join()
        for sense in SENSES:
            watched.send("sense", sense=sense, on=True)
        watched.send("stop")  # which discards the lines that wait
        lab.assert_halt("a stop amid everything")
        lab.reset()
    lab.type("What time is it?")
    a_synthetic_voice_speaks(lab)
    lab.counts["hubbubs"] += 1


@contextmanager
def _overloaded(lab: Lab) -> Iterator[None]:
    """Mien shares one core with busy processes, which costs less than filling every core."""
    process = lab.mien.process
    cores = process.cpu_affinity()

    def confine(to: list[int]) -> None:
        for thread in process.threads():
            with suppress(psutil.NoSuchProcess):
                psutil.Process(thread.id).cpu_affinity(to)

    with ExitStack() as cleanup:
        cleanup.callback(confine, cores)
        burn = f"import time\nend = time.time() + {4 * PATIENCE_S}\nwhile time.time() < end: pass"
        for _ in range(BURNERS):
            burner = cleanup.enter_context(subprocess.Popen([sys.executable, "-S", "-c", burn]))
            cleanup.callback(burner.kill)
            psutil.Process(burner.pid).cpu_affinity(cores[:1])
        confine(cores[:1])
        yield


def the_machine_is_overloaded(lab: Lab) -> None:
    """Until Mien sheds one step more, if it has one left. Stop must work meanwhile."""
    since_s = time.monotonic()
    reports = [one for one in lab.mien.messages if one.get("part") == "machine"]
    has_shed_all = any("small profile" in one["detail"] for one in reports[-1:])
    with _overloaded(lab), lab.provoking("stop"):
        if not has_shed_all:
            with suppress(Failure):  # a quick machine may keep up; the verdict asks for one shedding in all
                lab.mien.wait_for(
                    "shedding", lambda: lab.mien.since(since_s, "part", part="machine", working=False)
                )
        time.sleep(5)
        _press_stop(lab)
        lab.assert_halt("the Stop button, under load")
    lab.reset()
    lab.counts["overloads"] += 1


Scene = Callable[[Lab], None]

SCENES: dict[str, Scene] = {
    "recording": a_person_speaks,
    "another recording": a_person_speaks,
    "synthetic voice": a_synthetic_voice_speaks,
    "typing": a_person_types,
    "barge-in": a_person_barges_in,
    "viewers": viewers_chat,
    "timer": a_timer_rings,
    "tool call": the_server_calls_a_tool,
    "server stalls": partial(the_server_fails, server.STALLS),
    "server drops": partial(the_server_fails, server.DROPS),
    "server refuses": partial(the_server_fails, server.REFUSES),
    "server garbles": partial(the_server_fails, server.GARBLES),
    **{way: partial(someone_stops_it, way) for way in STOPS},
    "arm client": a_client_drives_the_arm,
    "headset unplugged": the_headset_is_unplugged,
    "camera unplugged": the_camera_is_unplugged,
    "ecg unplugged": the_ecg_is_unplugged,
    "arm unplugged": the_arm_is_unplugged,
    "motion process dies": the_motion_process_dies,
    "everything at once": everything_happens_at_once,
    "overload": the_machine_is_overloaded,
}
