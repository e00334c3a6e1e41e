"""What the mind knows of the arm's work at one moment."""

from dataclasses import dataclass, replace

from mien.language.lines import joined
from mien.mind.arm import lines
from mien.signals import (
    ArmAction,
    ArmMode,
    ArmOperation,
    ArmOutcome,
    ArmStatus,
    Heard,
    Intent,
    Receipt,
    Status,
)

LESSONS = (ArmOperation.TEACH, ArmOperation.TEACH_PLACE)


@dataclass(frozen=True, slots=True)
class Order:
    """One request, from its announcement to its end."""

    turn: int  # in which it was asked
    operation: ArmOperation
    name: str
    action: ArmAction  # the step that it has reached
    announced_in: int | None = None  # the turn whose speech must end before that step is sent
    command_id: int | None = None  # once it has been sent


@dataclass(frozen=True, slots=True)
class Question:
    """Only the very next turn may answer it."""

    at_s: float
    operation: ArmOperation
    name: str
    wants_name: bool  # and otherwise a yes
    for_memory: Heard | None = None  # after a no, "forget the handover" was about a memory


@dataclass(frozen=True, slots=True)
class ArmWork:
    status: ArmStatus = ArmStatus(0.0)  # noqa: RUF009
    order: Order | None = None
    question: Question | None = None
    untold: tuple[ArmOutcome, ...] = ()
    commands: int = 0

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.status.places, *self.status.motions)

    @property
    def is_under_way(self) -> bool:
        return self.order is not None or self.status.mode in (ArmMode.BUSY, ArmMode.LIMP, ArmMode.CLIENT)

    @property
    def in_lesson(self) -> bool:
        order = self.order
        return order is not None and order.action is ArmAction.TEACH and order.command_id is not None

    @property
    def can_be_cut_short(self) -> bool:
        """Keeping and forgetting happen at once, so only the arm can say how they ended."""
        return self.order is not None and self.order.action not in (ArmAction.KEEP, ArmAction.FORGET)

    @property
    def shows_gestures(self) -> bool:
        return self.status.mode is ArmMode.POSTURE and not self.status.gripping

    def with_news(self, outcome: Status, *sentences: str) -> "ArmWork":
        assert self.order is not None
        news = ArmOutcome(self.order.turn, Receipt(Intent.ARM, outcome, joined(*sentences)))
        return replace(self, untold=(*self.untold, news))

    def ended(self, outcome: Status, *sentences: str) -> "ArmWork":
        return replace(self.with_news(outcome, *sentences), order=None)

    def failed(self, chinese: bool, *reasons: str, outcome: Status = Status.FAILED) -> "ArmWork":
        if self.order is None:
            return self
        deed = lines.deed(self.order.operation, self.order.name, chinese)
        return self.ended(outcome, lines.COULD_NOT(chinese, deed=deed), *reasons)

    def stopped(self, chinese: bool) -> "ArmWork":
        """Nothing that waits outlives a trip. A stop turns no motor on."""
        limp = lines.STILL_LIMP(chinese) if self.in_lesson else ""
        return replace(self.failed(chinese, limp) if self.can_be_cut_short else self, question=None)
