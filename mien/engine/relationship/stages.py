"""The stage follows from the evidence, and what Mien may do follows from the stage and the permissions."""

from dataclasses import replace
from enum import Enum

from mien.signals import Evidence, EvidenceKind, Permission, Relationship

MAX_EVIDENCE_OF_A_KIND = 30


class Stage(str, Enum):
    TOOL = "S0"
    ACQUAINTED = "S1"
    PARTNER = "S2"
    MUTUAL = "S3"
    REPAIR = "REPAIR"
    DORMANT = "DORMANT"


# Each stage with the separate days of evidence, and the kinds of evidence, that it needs.
_LADDER = ((Stage.MUTUAL, 8, 3), (Stage.PARTNER, 4, 2), (Stage.ACQUAINTED, 2, 1))


def stage_of(relationship: Relationship) -> Stage:
    if relationship.dormant_since:
        return Stage.DORMANT
    if relationship.repairing_since:
        return Stage.REPAIR
    days = len({piece.day for piece in relationship.evidence})
    kinds = len({piece.kind for piece in relationship.evidence})
    for stage, days_needed, kinds_needed in _LADDER:
        if days >= days_needed and kinds >= kinds_needed:
            return stage
    return Stage.TOOL


def with_evidence(relationship: Relationship, kind: EvidenceKind, day: str) -> Relationship:
    """A kind counts once a day, so that volume moves nothing."""
    alike = sorted({*(piece.day for piece in relationship.evidence if piece.kind is kind), day})
    others = [piece for piece in relationship.evidence if piece.kind is not kind]
    evidence = [*others, *(Evidence(kind, day) for day in alike[-MAX_EVIDENCE_OF_A_KIND:])]
    return replace(relationship, evidence=tuple(sorted(evidence, key=lambda piece: (piece.day, piece.kind))))


def with_permission(relationship: Relationship, permission: Permission, *, granted: bool) -> Relationship:
    def listed(permissions: tuple[Permission, ...], included: bool) -> tuple[Permission, ...]:
        return tuple(one for one in Permission if (included if one is permission else one in permissions))

    return replace(
        relationship,
        granted=listed(relationship.granted, granted),
        revoked=listed(relationship.revoked, not granted),
    )


def started_afresh(relationship: Relationship) -> Relationship:
    """Back to S0. What was revoked stays revoked."""
    return replace(relationship, evidence=(), granted=(), repairing_since=None, dormant_since=None)


def permissions_of(relationship: Relationship) -> dict[str, str]:
    states = {
        **dict.fromkeys(relationship.granted, "to be confirmed" if relationship.dormant_since else "granted"),
        **dict.fromkeys(relationship.revoked, "revoked"),
    }
    return {permission.value: states.get(permission, "not asked") for permission in Permission}
