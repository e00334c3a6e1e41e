"""What Mien says about memory and the relationship. No model words any of it."""

from mien.engine.relationship.stages import Stage
from mien.language.lines import Line
from mien.signals import EvidenceKind, Permission, Wish

# Remembering

MY_NAME = Line("My name is {name}", "我叫{name}")
CALL_ME = Line("Call me {name}", "叫我{name}")
QUOTED = Line('"{words}."', "“{words}。”")
YOUR_NAME = Line("Your name is {name}.", "你叫{name}。")
WHAT_NAME = Line(
    'I didn\'t catch a name. Please say "my name is", and then the name.',
    "我没听清名字。请说“我叫”，再说名字。",
)
ARE_YOU_STILL = Line("Am I still speaking with {name}?", "现在还是{name}在说话吗？")
HELLO = Line("Hello, {name}.", "你好，{name}。")
NOTED = Line("Noted: {fact}", "记住了：{fact}")
NOTED_BRIEFLY = Line("I've noted that.", "我记下了。")
UPDATED = Line("I've updated that: {fact}", "已经改过来了：{fact}")
NOT_SAVED = Line("I couldn't save that, so I won't remember it.", "这条我没能保存下来，所以之后不会记得。")
NOT_DONE = Line("I couldn't change my records, so that isn't done.", "我没能修改记录，所以这件事没有办成。")
CANNOT_LOOK = Line("I can't read my memory just now.", "我现在读不到自己的记忆。")
NOT_KEEPING = Line(
    "You asked me not to keep that kind of thing, so I haven't.", "你让我不要记这类内容，所以我没有保存。"
)
YOU_TOLD_ME = Line("You told me: {fact}", "你告诉过我：{fact}")
AND_ALSO = Line("Also: {fact}", "还有：{fact}")
WE_SHARE = Line("I remember this: {fact}.", "我记得：{fact}。")
THAT_IS = {0: Line("That's today.", "就是今天。"), 1: Line("That's tomorrow.", "就是明天。")}
UNSURE = Line(
    "Something about that came up, but it wasn't certain, so I won't quote it. Can you tell me again?",
    "这件事好像提到过，但当时并不确定，我就不复述了。能再告诉我一次吗？",
)
NOTHING_STORED = Line("I don't remember anything about you yet.", "关于你的事，我还不记得什么。")
MORE_STORED = Line(
    "There are {count} more on the console's memory page.", "控制台的记忆页面上还有{count}条。"
)
NOT_PERMITTED = Line("You asked me not to bring that up, so I won't.", "你让我不要提这些，所以我就不说了。")

# Who is speaking, and whom a fact is for

IS_THAT_STILL = Line(
    "First, is that {name}? If not, tell me your name.",
    "先确认一下，你是{name}吗？如果不是，请告诉我你的名字。",
)
NOT_KEPT_YET = Line(
    "I'll keep that once I know who is speaking. Is that {name}?", "确认是谁在说话之后我再记。你是{name}吗？"
)
NEVER_KEPT = Line(
    "I haven't kept what I was told before, as I didn't know who was speaking.",
    "之前说的那件事我没有记，因为不知道是谁在说话。",
)
ONLY_THEY_MAY = Line(
    "I've done nothing: only {name} can hear or erase {name}'s records. If that's you, tell me your name.",
    "我什么都没做：{name}的记录只有本人能查看或删除。如果你就是本人，请告诉我你的名字。",
)
KEPT_AS_THEIRS = Line("That's under {name}'s name. Is that you?", "这条记在{name}名下。是你吗？")
THANK_YOU_BY_NAME = Line("Thank you, {name}.", "谢谢，{name}。")
HANDED_OVER = Line(
    "I've taken it out of {name}'s records, and put it in yours.", "已经从{name}名下改到你名下了。"
)
NOTED_AS_PRIVATE = Line("Noted, just for you: {fact}", "记住了，只有你能问到：{fact}")
NOTED_FOR_THE_LAB = Line("Noted for the whole lab: {fact}", "记住了，实验室的人都能问到：{fact}")
NOW_SHARED = Line("Anyone in the lab can now be told: {fact}", "现在实验室的人都能问到：{fact}")
NOW_PRIVATE = Line("I won't tell the others: {fact}", "我不会告诉其他人：{fact}")
SAY_IT_WHOLE = Line(
    "I've changed nothing. Tell me the whole fact again, and I'll note it.",
    "我没有做改动。请把这件事完整地再说一遍，我就记下来。",
)
SHARE_WHAT = Line(
    "I've shared nothing. Tell me the fact, and then say that it's for the lab.",
    "我没有共享任何内容。请先告诉我那件事，再说它是给大家的。",
)
HIDE_WHAT = Line(
    "I've changed nothing. Your notes and personal facts are private already. "
    "For a lab fact, ask me about it, and then say keep that private.",
    "我没有做改动。你的笔记和私事本来就不共享。如果是实验室的事，请先问起它，再说要保密。",
)
WILL_PASS_ON = Line(
    "I'll tell {name} when I next hear from them: {fact}", "下次{name}跟我说话时，我会转告：{fact}"
)
PASSED_ON = Line("{name} left you a message: {fact}", "{name}给你留了话：{fact}")
NO_MESSAGES = Line("There is no new message for you.", "没有给你的新留言。")
MESSAGES_NEED_A_NAME = Line(
    "Tell me your name, and I'll pass on any message for you.", "告诉我你的名字，有留言我就会转告。"
)
THEY_TOLD_ME = Line("{name} told me: {fact}", "{name}告诉过我：{fact}")
SOMEONE = Line("Someone", "有人")

# Forgetting

FORGOTTEN = Line("Done. I've forgotten it.", "好的，已经忘掉了。")
ALL_FORGOTTEN = Line("Done. I've deleted everything I had about you.", "好的，关于你的内容已经全部删除。")
NOTHING_TO_FORGET = Line("All right. I had nothing stored about that.", "好的。这件事我本来就没有保存。")
NOT_THEIRS_TO_ERASE = Line(
    "I've erased nothing. You told me nothing about that, and what {name} told me is theirs to erase.",
    "我什么都没删。这件事你没有告诉过我，{name}告诉我的只有本人能删。",
)
STILL_IN = Line(
    "The words are still in {files}, which you can delete.", "这些话还留在{files}里，你可以自行删除。"
)
REALLY_FORGET = Line(
    "That would erase {count}, your notes, lists and alerts, your name, and the record of how we've got on. "
    "Shall I delete everything I have about you?",
    "这会删除{count}、你的笔记、清单和提醒、你的名字，以及我们相处的记录。要删除关于你的全部内容吗？",
)
WOULD_GO = Line("That would erase: {things} Shall I go ahead?", "这会删除：{things}确定要删除吗？")
AND_MORE = Line("And {count} more.", "还有另外{count}条。")
FORGET_WHAT = Line(
    'I\'ve erased nothing. Say "forget about", and then what I should forget.',
    "我什么都没删。请说“忘掉”，再说要忘掉的事。",
)
SAY_IT_AGAIN = Line("I was still speaking. Shall I erase it?", "我刚才还在说话。确定要删除吗？")
NOTHING_ERASED = Line("All right. I've erased nothing.", "好的，我什么都没删。")
TAKEN_BACK = Line("Done. I've taken that back.", "好的，已经撤销了。")
BROUGHT_BACK = Line("Undone: I remember it again.", "已撤销，我又记得了。")
GONE_FOR_GOOD = Line("That is erased for good, so I can't bring it back.", "那已经彻底删除，找不回来了。")
NOTHING_TO_UNDO = Line("There's nothing to undo.", "没有可以撤销的内容。")
WHICH_PERMISSION = Line(
    "I didn't follow what to change, so I've changed nothing. Please say it another way.",
    "我没听懂要改哪一项，所以没有改动。请换个说法。",
)
REALLY_START_OVER = Line(
    "That would clear the evidence for our stage, and the permissions you gave. Shall I start over?",
    "这会清空我们关系阶段的依据和你给过的授权。要重新开始吗？",
)
WHAT_IS_STORED = Line(
    "Understood. I have {count} stored about you, and a record of how we've got on. "
    "Shall I keep it, export it or delete it?",
    "明白了。我保存着关于你的{count}，以及我们相处的记录。你希望保留、导出，还是删除？",
)
ONE_MEMORY, MEMORIES = Line("1 memory", "1条记忆"), Line("{count} memories", "{count}条记忆")
KEPT = Line("It stays as it is. Take care.", "那就原样保留。保重。")
HOW_TO_EXPORT = Line(
    "Use Export on the console's memory page, or the command mien memory export. "
    "Shall I keep it or delete it here?",
    "请用控制台记忆页面上的导出按钮，或者命令 mien memory export。这里的内容要保留还是删除？",
)
STOPPED_REMEMBERING = Line(
    "All right. I'll store nothing new until you say so.", "好的。在你同意之前，我不会再记新的内容。"
)
REMEMBERING_AGAIN = Line("All right. I'll remember things again.", "好的，我会重新开始记。")

# Preferences

CONFIRM_PREFERENCE = Line(
    "You said: {fact} Shall I remember this as a preference?", "你说：{fact}要我把这个记为你的偏好吗？"
)
CONFIRM_GUESS = {
    Wish.BRIEF: Line(
        "It seems that you prefer short answers. Shall I remember that?",
        "看起来你喜欢简短的回答。要我记住吗？",
    ),
    Wish.COMPANY: Line(
        "It seems that you prefer company to advice. Shall I remember that?",
        "看起来你希望我听你说，不急着给建议。要我记住吗？",
    ),
}
PREFERENCE_SHOWN = Line("I'll remember this: {fact} Is that right?", "我会记住：{fact}这样对吗？")
PREFERENCE_CHANGED = Line("That changes how I've been answering you.", "这和我之前的做法不同，我会调整。")
PREFERENCE_KEPT = Line("I'll remember that.", "好，我记住了。")
PREFERENCE_DROPPED = Line("All right, I won't keep it.", "好的，那我不记了。")
NO_PREFERENCES = Line("I have no preferences of yours on record.", "我还没有记下你的任何偏好。")

# The relationship

ALL_RIGHT = Line("All right.", "好的。")
THANK_YOU = Line("Thank you.", "谢谢你。")
STAGE_IS = Line("We're at {stage}.", "我们目前处在{stage}。")
STAGES = {
    Stage.TOOL: Line("stage S0, where I'm simply a tool", "S0阶段，我只是一个工具"),
    Stage.ACQUAINTED: Line("stage S1: acquainted", "S1阶段：相识"),
    Stage.PARTNER: Line("stage S2: working partners", "S2阶段：搭档"),
    Stage.MUTUAL: Line("stage S3: mutual influence", "S3阶段：相互影响"),
    Stage.REPAIR: Line("repair, after a mistake of mine", "修复阶段，因为我之前出了错"),
    Stage.DORMANT: Line("a dormant stage, after a long gap", "休眠阶段，因为很久没有联系"),
}
EVIDENCE_IS = Line("It rests on {evidence}.", "依据是{evidence}。")
NO_EVIDENCE = Line("There is no evidence for more yet.", "目前还没有更进一步的依据。")
EVIDENCE = {
    EvidenceKind.PREFERENCE: Line("a confirmed preference on {count} of our days", "{count}天确认过偏好"),
    EvidenceKind.CHALLENGE: Line("an accepted challenge on {count} of our days", "{count}天接受过提醒"),
    EvidenceKind.REPAIR: Line("a repair on {count} of our days", "{count}天完成过修复"),
}
STAGE_CANNOT_BE_SET = Line(
    "The stage can't be set. It moves only with how we get on.", "阶段不能直接设定，它只随我们的相处而变化。"
)
STARTED_OVER = Line(
    "Done. We're back at the start, with no permissions given.", "好的，我们回到起点，之前的授权也都清空了。"
)
PERMISSIONS = {
    Permission.REMEMBER_PREFERENCE: Line("remember your preferences", "记住你的偏好"),
    Permission.RECENT_HISTORY: Line("bring up recent things", "提起最近的事"),
    Permission.DISTANT_HISTORY: Line("bring up things from long ago", "提起很久以前的事"),
    Permission.GENTLE_CHALLENGE: Line("challenge you gently", "温和地提出不同看法"),
}
I_MAY = Line("I may {things}.", "我可以{things}。")
I_WILL_NOT = Line("I won't {things}.", "我不会再{things}。")
NOT_ASKED = Line("You haven't said whether I may {things}.", "你还没有说过我是否可以{things}。")
LONG_GAP = Line(
    "It's been a long while. Shall I go back to the preferences and permissions we had?",
    "好久没聊了。还要沿用我们以前的偏好和授权吗？",
)
AS_BEFORE = Line("All right, they apply again.", "好的，恢复以前的设置。")
NEW_PERSONA = Line(
    "You should know that my persona has changed. You can ask me to restore the earlier persona.",
    "需要告诉你，我的人设变了。你可以让我恢复原来的人设。",
)
NEW_MODEL = Line("You should know that my language model has changed.", "需要告诉你，我的语言模型换了。")
PERSONA_RESTORED = Line(
    "The earlier persona is back, until I'm next started.", "原来的人设已经恢复，到下次启动为止。"
)
NO_EARLIER_PERSONA = Line("I have no earlier persona on record.", "我这里没有更早的人设。")

# Repair

SORRY_FOR_MEMORY = Line(
    "I'm sorry, I had that wrong, and I won't use it again. What should it be?",
    "对不起，是我记错了，这条我不会再用。正确的是什么？",
)
SORRY_FOR_WHAT = Line(
    "I'm sorry. What did I get wrong, and what should it be?", "对不起。是哪里错了？正确的是什么？"
)
SORRY_AND_MENDED = Line(
    "I'm sorry, I had that wrong. Now I have: {fact} Is that right?",
    "对不起，是我记错了。现在是：{fact}这样对吗？",
)
SORRY_FOR_LINE = Line(
    "I'm sorry. I overstepped, and I won't bring that up again.", "对不起，是我越界了，我不会再提这件事。"
)
WILL_NOT_BRING_UP = Line("All right, I won't bring it up.", "好的，我不会再提。")
TAKE_YOUR_WORD = Line("Thank you for putting me right. You know best.", "谢谢你纠正我，你最了解自己。")

# Support and challenge

THAT_SOUNDS_HARD = Line("That sounds hard.", "听起来很不容易。")
KINDS_OF_SUPPORT = Line(
    "Would you like company, help sorting it out, or advice?", "你希望我陪着你、帮你梳理，还是给点建议？"
)
LIGHT_QUESTION = Line(
    "Is something making it hard to start? We can also leave it.", "是有什么让它不好开始吗？不想聊也没关系。"
)
MAY_I_OBSERVE = Line(
    "May I share something I've noticed? No is fine.", "我可以说一个我注意到的情况吗？不想听也没关系。"
)
OBSERVATION = Line(
    "I've noticed that this has been put off {count} times now. I may be wrong. "
    "Would you like to look at it, or shall we leave it?",
    "我注意到这件事已经往后推了{count}次，也可能是我看错了。你想聊聊，还是先放一放？",
)
CHALLENGE_TAKEN = Line("All right. What would the smallest first step be?", "好。最小的第一步会是什么？")
CHALLENGE_DROPPED = Line("All right, we'll leave it.", "好，那就不聊这个。")
MAY_I_RECALL = Line("May I mention something you told me a while ago?", "我可以提一件你很久以前说过的事吗？")
THEN_AND_NOW = Line(
    "A while ago you told me: {fact} That's a change.", "很久以前你说过：{fact}现在不一样了。"
)
OTHER_PEOPLE = Line(
    "We've been talking a lot lately. I hope there's room for rest, and for other people too.",
    "我们最近聊得很多。也希望你留些时间休息，和身边的人聚聚。",
)

# For the language model

NOTE_MEMORY = Line('(They told you earlier: "{fact}")', "（对方之前说过：“{fact}”）")
NOTE_PREFERENCE = Line('(Their preference: "{fact}")', "（对方的偏好：“{fact}”）")
NOTE_FEELINGS_FIRST = Line("acknowledge the feeling before any advice", "先回应感受，再谈建议")
NOTE_SORT_OUT = Line("help them sort it out with one question", "用一个问题帮对方梳理")
NOTE_OWN_VIEW = Line("give your own view, without agreeing for its own sake", "说出自己的看法，不要附和")
NOTE_SLIGHTLY_FAMILIAR = Line("a little informal", "稍微随意")
NOTE_FAMILIAR = Line("informal, like an old colleague", "随意，像老同事")
