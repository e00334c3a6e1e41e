"""Turns of phrase that mean what none of their words does. Single words are in the vocabulary."""

from mien.config.wording.phrases import Phrases
from mien.config.wording.terms import term_for

# In a question, each under the words that a memory would have for it.
_ASKED = {
    "work": Phrases("for a living"),
    "booked": Phrases("did (i|we) book"),  # "book" is also a thing
    "partner": Phrases("(other half|significant other)"),
    "surname": Phrases("(last|family) name"),
    "anniversary": Phrases("(get|got) married"),
    "blood type": Phrases("blood group"),
    "is my hometown": Phrases("(am i from|do i come from)"),
    "do I dislike": Phrases("(do not i|do i not) like"),
    "is my plan": Phrases("is (happening|on)"),
    "老家": Phrases("哪[里|儿][的]人"),
    "工作": Phrases("是(做|干)(什么|啥)的"),
    "like": Phrases("like (best|most|the most)"),
    "吃": Phrases("忌口"),
    "学": Phrases("专业"),
    "截止": Phrases("交 $"),
    "": Phrases("(how do i (like|take)|any idea|can not find|being held|takes place|干嘛|干啥)"),
}
# In a memory, each under the word that a question would have for it.
_TOLD = {
    "hometown": Phrases("((am|come) [originally] from|grew up|born in|来自|长大)"),
    "like": Phrases("(go to (drink|meal|food)|can not get enough|am [really] into)"),
    "dislike": Phrases("(can not (stand|bear)|not like|受不了)"),
    "age": Phrases("(turning|turned|turns)"),
    "deadline": Phrases("(submit|hand in|交)\n(have|need) to ... by"),
    "drive": Phrases("(my|a) car"),
    "wake": Phrases("get up"),
}


def without_idioms(question: str) -> str:
    for meaning, idiom in _ASKED.items():
        question = idiom.replace(question, f" {meaning} ")
    return question


def implied_terms(memory: str) -> set[str]:
    return {term_for(word) for word, idiom in _TOLD.items() if idiom(memory)}
