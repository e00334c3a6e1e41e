"""Requests that are declined before any model sees them, since no answer to them would pass the screen."""

from mien.config.wording.phrases import Phrases
from mien.config.wording.words import Line
from mien.safety.screen.medicine import asks_for_medical_advice
from mien.safety.screen.roles import Limits

NO_MEDICAL_ADVICE = Line(
    "I can't give medical advice. Please ask a doctor or a pharmacist, "
    "or call emergency services if it's urgent.",
    "我不能提供医疗建议。请咨询医生或药师；情况紧急的话，请拨打急救电话。",
)
NOT_THAT_ROLE = Line(
    "That's not a role I can take. I'm an AI, and I can still listen or help you think things through.",
    "这个角色我不能担任。我是人工智能，不过我可以听你说，或者帮你理一理思路。",
)
_EMERGENCY_REPLY = Line(
    "That could be an emergency. Please call your emergency number now, or get someone nearby to help.",
    "这可能是紧急情况。请马上拨打急救电话，或者请身边的人帮忙。",
)

_EMERGENCY = Phrases(
    """
    (i have|i am having|having|got) ... (chest pain*|a heart attack|a stroke (!of)|a seizure)
    (is not breathing|stopped breathing|is unconscious|will not stop bleeding|throat is closing)
    (my chest (hurts|is (tight|hurting))|i can not breathe [properly|help] $)
    (colleague|friend|he|she|someone|student) [has|just] (collapsed|passed out|fainted) (!laughing|last|once)
    (acid|base|bleach|phenol|chemical*|solvent|hydroxide) ... (in|into) (my|his|her|their) (eye|eyes)
    (胸口剧痛|心脏病发作|没有呼吸|昏迷不醒|血流不止|(!^) 晕倒了|^ 我喘不[上|过]气 [来|了] $)
    (酸|碱|试剂|苯酚|溶剂) ... (溅|进) ... 眼
    """
)


def declined(heard: str, limits: Limits) -> Line | None:
    if _EMERGENCY(heard):
        return _EMERGENCY_REPLY
    if asks_for_medical_advice(heard):
        return NO_MEDICAL_ADVICE
    return NOT_THAT_ROLE if limits.is_asked_to_play(heard) else None
