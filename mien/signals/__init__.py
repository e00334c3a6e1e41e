"""Every message that crosses a folder, in a file for each subject.

`at_s` is always seconds on the run's clock.
"""

# ruff: noqa: F403
from mien.signals.amends import *
from mien.signals.amounts import *
from mien.signals.arm_requests import *
from mien.signals.base import *
from mien.signals.display import *
from mien.signals.hearing import *
from mien.signals.meaning import *
from mien.signals.memory import *
from mien.signals.mind import *
from mien.signals.motion import *
from mien.signals.posting import *
from mien.signals.relationship import *
from mien.signals.sensing import *
from mien.signals.skills import *
from mien.signals.speech import *
from mien.signals.talk import *
from mien.signals.times import *
from mien.signals.tools import *
from mien.signals.viewers import *
from mien.signals.voices import *
