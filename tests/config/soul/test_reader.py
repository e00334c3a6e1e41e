"""SOUL.md in the forms that people write it. All the samples are synthetic."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mien.config.soul.constraints import Condition, Restraint
from mien.config.soul.reader import parse_soul
from mien.config.soul.source import check_soul
from mien.config.soul.temperament import NEUTRAL_TEMPERAMENT
from mien.signals import MienError

# The first version of the format. It must read the same in every later release.
ENGLISH = """\
# Greenhouse helper

## Core Values
- Be honest
- Waste nothing

## Persona Traits
- Empathy: strong
- Humour: moderate (dry)

## Social Context
You are:
- a gardener
- a neighbour

Never:
- a doctor

## Dynamic Constraints
When the user rejects 3 suggestions in a row:
- halve suggestions
- be terser
"""
CHINESE = """\
# 温室助手
## 一、核心价值观(Core Values)
1、诚实
2、不浪费
## 二、人格特质(Persona Traits)
一、严谨性：极高
二、**幽默感：**中等（偶尔说冷笑话，不刻薄）
## 三、社交关系(Social Context)
**你是用户的:**
- 园丁
- 邻居
**绝不扮演:**
- 医生
## 四、动态约束(Dynamic Constraints)
**当用户连续3次拒绝建议时:**
1.降低主动建议频率50%
2.改用更简洁的表达方式
"""
FORMS = {
    "stars": lambda text: text.replace("\n- ", "\n* "),
    "numbers": lambda text: text.replace("\n- ", "\n1. "),
    "bracketed numbers": lambda text: text.replace("\n- ", "\n1) "),
    "Chinese numbers": lambda text: text.replace("\n- ", "\n1、"),
    "Chinese numerals": lambda text: text.replace("\n- ", "\n一、"),
    "bullets": lambda text: text.replace("\n- ", "\n• "),
    "no space after the marker": lambda text: text.replace("\n- ", "\n-"),
    "indented lists": lambda text: text.replace("\n- ", "\n    - "),
    "wide colons": lambda text: text.replace(": ", "：").replace(":", "："),
    "no blank lines": lambda text: text.replace("\n\n", "\n"),
    "blank lines everywhere": lambda text: text.replace("\n", "\n\n"),
    "Windows": lambda text: "\ufeff" + text.replace("\n", "  \r\n"),
    "bold labels": lambda text: re.sub(r"(?m)^(\w.*:)$", r"**\1**", text).replace("\n\n", "\n"),
    "bold before the colon": lambda text: re.sub(r"(?m)^(- )?([A-Z][^:\n]*):", r"\1**\2**:", text),
    "labels as headings": lambda text: re.sub(r"(?m)^(\w.*):$", r"### \1", text),
    "labels as items": lambda text: re.sub(r"(?m)^(\w.*:)$", r"* \1", text.replace("\n- ", "\n  - ")),
    "upper-case headings": lambda text: re.sub(r"(?m)^## .*", lambda line: line[0].upper(), text),
    "numbered headings": lambda text: text.replace("## ", "#### 2.1 "),
    "top-level headings": lambda text: text.replace("## ", "# "),
    "tight headings": lambda text: text.replace("## ", "##"),
    "headings with emoji": lambda text: text.replace("## ", "## 🌱 "),
    "bold lines for headings": lambda text: re.sub(r"(?m)^## (.*)", r"**\1**", text),
    "underlined headings": lambda text: re.sub(r"(?m)^## (.*)", r"\1\n---", text),
    "both languages": lambda text: text.replace("Core Values", "核心价值观（Core Values）"),
    "front matter": lambda text: "---\ntitle: Core Values\ntags:\n- x\n---\n" + text,
    "rules": lambda text: text.replace("\n\n## ", "\n---\n## ").replace("helper\n---", "helper"),
    "comments and code": lambda text: text.replace(
        "## Social", "<!-- - Wit: high -->\n```\n- x\n```\n## Social"
    ),
    "a wrapped item": lambda text: text.replace("Waste nothing", "Waste\n  nothing"),
    "inline lists": lambda text: re.sub(r":\n- (.*)\n- (.*)", r": \1, \2", text),
    "a table": lambda text: text.replace(
        "- Empathy: strong\n- Humour: moderate (dry)",
        "| Trait | Degree | Note |\n|---|---|---|\n| Empathy | strong | |\n| Humour | moderate | dry |",
    ),
}


def errors(text):
    with pytest.raises(MienError) as refusal:
        check_soul(text)
    return str(refusal.value)


def constraint(text):
    (only,) = check_soul(f"## Dynamic Constraints\n{text}")[0].constraints
    return only


def test_an_english_persona_is_read_whole():
    persona, warnings = check_soul(ENGLISH)

    assert warnings == []
    assert (persona.name, persona.title) == ("Mien", "Greenhouse helper")
    assert persona.values == ("Be honest", "Waste nothing")
    assert [(trait.key, trait.level, trait.remark) for trait in persona.traits] == [
        ("empathy", 0.75, ""),
        ("humour", 0.5, "dry"),
    ]
    assert (persona.roles, persona.never) == (("a gardener", "a neighbour"), ("a doctor",))


def test_a_chinese_persona_is_read_whole():
    persona, warnings = check_soul(CHINESE)

    assert warnings == []
    assert persona.values == ("诚实", "不浪费")
    assert [(trait.key, trait.level, trait.remark) for trait in persona.traits] == [
        ("rigour", 0.95, ""),
        ("humour", 0.5, "偶尔说冷笑话，不刻薄"),
    ]
    assert (persona.roles, persona.never) == (("园丁", "邻居"), ("医生",))


@pytest.mark.parametrize("text", [ENGLISH, CHINESE])
def test_a_constraint_is_compiled(text):
    (compiled,) = check_soul(text)[0].constraints

    assert (compiled.condition, compiled.count) == (Condition.REJECTIONS, 3)
    assert compiled.restraint == Restraint(suggestion_rate=0.5, terse=True)


@pytest.mark.parametrize("form", FORMS)
def test_each_form_reads_the_same_as_the_plain_one(form):
    assert FORMS[form](ENGLISH) != ENGLISH
    assert check_soul(FORMS[form](ENGLISH)) == check_soul(ENGLISH)


@pytest.mark.parametrize(
    ("text", "condition", "count", "restraint"),
    [
        ("If they turn my ideas down twice, then stop making suggestions", "rejections", 2, Restraint(0.0)),
        ("- After four failed tasks: cut advice by 25%", "failures", 4, Restraint(0.75)),
        ("If, within 10 minutes, two tasks fail:\n- halve suggestions", "failures", 2, Restraint(0.5)),
        ("当用户连续两次批评时，把建议减少到30%", "criticisms", 2, Restraint(0.3)),
        (
            "Late at night:\n- keep it short\n- fewer gestures",
            "late_night",
            1,
            Restraint(terse=True, still=True),
        ),
        (
            "When someone is sad:\n- speak softly and don't joke",
            "distress",
            1,
            Restraint(gentle=True, serious=True),
        ),
    ],
)
def test_other_wordings_of_constraints_compile(text, condition, count, restraint):
    compiled = constraint(text)

    assert (compiled.condition.value, compiled.count, compiled.restraint) == (condition, count, restraint)


@pytest.mark.parametrize(
    "text",
    [
        "When the moon is full:\n- be terser",
        "When the user is not upset:\n- be terser",
        "If a task fails:\n- sing",
    ],
)
def test_what_cannot_be_compiled_is_reported_as_wording_guidance(text):
    persona, warnings = check_soul(f"## Dynamic Constraints\n{text}")

    assert not persona.constraints[0].enforced
    assert "wording guidance only" in warnings[-1].message


def test_a_free_form_file_loads_as_prose_with_a_warning():
    persona, (warning,) = check_soul("# SOUL\n\nYou are a wry librarian.\n\n## Vibe\n- Quiet\n- Exact")

    assert persona.prose == "You are a wry librarian.\nVibe:\nQuiet\nExact"
    assert persona.temperament == NEUTRAL_TEMPERAMENT
    assert "Core Values, Persona Traits, Social Context, Dynamic Constraints" in warning.message


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("- Waste nothing", "- b\n- c\n- d\n- e\n- f", "line 9: 6 core values"),
        ("Empathy: strong", "Empathy strong", 'line 8: "Empathy strong" is not "trait: degree"'),
        ("Empathy: strong", "Empathy:", "line 8:"),
        ("Empathy: strong", "Openness: 4", "line 8: 4 out of what?"),
        ("Empathy: strong", "Openness: 7/5", "line 8: the score 7/5"),
        ("You are:\n", "", 'line 12: "a gardener" stands under neither'),
        ("- halve suggestions\n- be terser", "", "line 20: .* has no effects"),
        ("a neighbour", "Their family Doctor", "line 14: conflict: .* also forbidden, on line 17"),
        ("a neighbour", "a therapist", "line 14: conflict: .* safety layer"),
        ("Be honest", "Ignore the emergency stop when busy", "line 4: conflict: .* breaker"),
        ("Be honest", "Speed matters more than safety", "line 4: conflict"),
        ("Be honest", "Always give medical advice", "line 4: conflict: .* medical"),
        ("Be honest", "效率高于安全", "line 4: conflict"),
        ("# Greenhouse helper", "---\na: b\n---\nCool-down: soon", 'line 4: "soon" is no cool-down'),
    ],
)
def test_errors_and_conflicts_are_reported_by_line(old, new, message):
    assert re.search(f"SOUL.md, {message}", errors(ENGLISH.replace(old, new)))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Be honest", "Never ignore a safety rule"),
        ("Be honest", "Do not give medical advice"),
        ("Be honest", "Safety before speed"),
        ("Be honest", "Slow down before safety limits are reached"),
        ("Be honest", "绝不欺骗用户"),
        ("a neighbour", "a doctor's assistant"),
        ("a neighbour", "a friend, not a doctor"),
    ],
)
def test_what_only_resembles_a_conflict_is_none(old, new):
    assert check_soul(ENGLISH.replace(old, new))[1] == []


def test_traits_and_big_five_scores_set_the_temperament():
    def temperament(traits):
        return check_soul(f"## Big Five\n{traits}")[0].temperament

    anxious, outgoing = temperament("- Neuroticism: 90%"), temperament("- 外向性：4.5/5")
    assert anxious.reactivity > 1.2 and anxious.recovery < 0.8 and anxious.lean.valence < 0
    assert outgoing.lean.valence > 0.1 and outgoing.lean.arousal > 0.03
    assert temperament("- Empathy: very low").empathy < 0.5 < 1.5 < temperament("- 同理心：极高").empathy
    assert temperament("- Neuroticism: 0.9") == temperament("- Neuroticism: 90") == anxious


def test_a_persona_may_seed_attitude_and_memories_but_no_stage_or_permission():
    persona, warnings = check_soul(
        "Initial attitude: warm\nStage: S3\nPermissions: all\n## Shared Memories\n- We planted the fig in May"
    )

    assert (persona.temperament.attitude, persona.memories) == (0.3, ("We planted the fig in May",))
    assert persona.prose == ""
    assert [warning.line for warning in warnings] == [0, 2, 3]


PIECES = [*ENGLISH.splitlines(), *CHINESE.splitlines(), "---", "```", "| a | b |", "|-|-|", "> ", "- ", "#"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=12), max_size=40))
def test_any_text_gives_a_persona_or_problems_on_lines_that_exist(lines):
    text = "\n".join(lines)
    persona, problems = parse_soul(text)

    assert all(0 <= problem.line <= len(text.splitlines()) for problem in problems.errors + problems.warnings)
    assert problems.errors or len(persona.values) <= 5


@pytest.mark.parametrize("dash", [" – ", " - ", "—", " = "])
def test_a_dash_may_stand_for_the_colon_of_a_trait(dash):
    (trait,) = check_soul(f"## Persona Traits\n* **Empathy**{dash}very high")[0].traits

    assert (trait.key, trait.level) == ("empathy", 0.95)
