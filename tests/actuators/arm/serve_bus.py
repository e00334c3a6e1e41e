"""Serves a simulated SO-101 on a pty until it is ended, for trying Mien without an arm.

python -m tests.actuators.arm.serve_bus FOLDER [--scene SO101/scene.xml | --weightless]
mien run --arm FOLDER/ttyARM --calibration FOLDER/calibration.json
"""

import argparse
import json
import signal
import threading
from pathlib import Path

from tests.actuators.arm.servo_bus import ServoBus
from tests.support import SHARED


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, help="where the port and the calibration are put")
    parser.add_argument(
        "--scene", type=Path, default=SHARED / "data/so101/scene.xml", help="the maker's model"
    )
    parser.add_argument("--weightless", action="store_true", help="no physics, and no need of MuJoCo")
    options = parser.parse_args()
    if not options.weightless and not options.scene.is_file():
        parser.error(f"{options.scene} does not exist; give --scene, or --weightless")

    ended = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: ended.set())
    options.folder.mkdir(parents=True, exist_ok=True)
    (options.folder / "ttyARM").unlink(missing_ok=True)  # left by one that was killed
    bus = ServoBus(options.folder, None if options.weightless else options.scene)
    print(json.dumps({"port": str(bus.port), "calibration": str(bus.calibration)}), flush=True)
    while not ended.wait(60):
        with bus.lock:
            bus.log = type(bus.log)()  # or it would grow without end
    bus.unplug()


if __name__ == "__main__":
    main()
