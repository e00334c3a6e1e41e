"""Attitude toward one person: slow to form, slow to fade, and all of affect that is stored."""

import math
from typing import NamedTuple

from mien.config.sections.affect import AffectSettings

DAY_S = 86_400.0
APOLOGY_WEAR = 0.6  # each is worth this much of the one before
APOLOGIES_COUNTED = 32
NEEDLESS_APOLOGY = 0.4  # the worth of one with nothing to mend


class Regard(NamedTuple):
    settings: AffectSettings
    set_point: float
    value: float  # as of `at_s`
    at_s: float = 0.0
    apologies_s: tuple[float, ...] = ()

    def at(self, now_s: float) -> float:
        if self.value == self.set_point or now_s <= self.at_s:
            return self.value
        days = (now_s - self.at_s) / DAY_S
        kept = math.pow(1 - self.settings.attitude_reversion_per_day, days)
        return self.set_point + (self.value - self.set_point) * kept

    def with_set_point(self, now_s: float, set_point: float) -> "Regard":
        return self._replace(set_point=set_point, value=self.at(now_s), at_s=now_s)

    def after_turn(self, now_s: float, appraisal: float, weight: float) -> "Regard":
        value = self.at(now_s)
        value += weight * self.settings.attitude_rate * (appraisal - value)
        value += weight * self.settings.attitude_reversion_per_turn * (self.set_point - value)
        return Regard(self.settings, self.set_point, value, now_s, self.apologies_s)

    def after_apology(self, now_s: float) -> "tuple[Regard, float]":
        """With the apology counted, and what it is worth, from 0 to 1."""
        today = [at_s for at_s in self.apologies_s if now_s - at_s < DAY_S]
        worth = APOLOGY_WEAR ** len(today) * (1.0 if self.at(now_s) < self.set_point else NEEDLESS_APOLOGY)
        return self._replace(apologies_s=(*today[-APOLOGIES_COUNTED:], now_s)), worth
