"""What Mien says about the work of its arm."""

from mien.language.lines import Line, joined, listed
from mien.signals import ArmAction, ArmOperation, ArmReason, ArmStatus

LISTED_AT_ONCE = 12

# Each fits after "Shall I" and "I couldn't".
DEEDS = {
    ArmOperation.TEACH: Line("learn {name} with my arm", "用机械臂学“{name}”"),
    ArmOperation.TEACH_PLACE: Line("learn the place {name} with my arm", "用机械臂学“{name}”的位置"),
    ArmOperation.FINISH: Line("end the lesson", "结束示教"),
    ArmOperation.POINT: Line("point at {name}", "指向{name}"),
    ArmOperation.PERFORM: Line("do {name}", "做{name}"),
    ArmOperation.HOLD: Line("take something in my gripper", "用夹爪拿住东西"),
    ArmOperation.GIVE: Line("open my gripper", "张开夹爪"),
    ArmOperation.PARK: Line("park my arm", "把手臂收起来"),
    ArmOperation.WAKE: Line("raise my arm", "把手臂抬起来"),
    ArmOperation.FORGET: Line("make my arm forget {name}", "让机械臂忘掉{name}"),
}
SOMETHING = Line("something", "东西")
SHALL_I = Line("Shall I {deed}?", "要我{deed}吗？")
ONLY_AT_ONCE = Line("I can only do that now, not later.", "我只能现在做，不能留到以后。")
COULD_NOT = Line("I couldn't {deed}.", "我没能{deed}。")
CANNOT = Line("I can't {deed}.", "我不能{deed}。")
GAVE_UP = Line("All right, I won't {deed}.", "好的，我不{deed}了。")

# Said in full before the arm is sent the action.
ANNOUNCED = {
    ArmAction.PARK: Line("I'm going to park my arm. Please keep clear.", "我要把手臂收起来了，请让开一点。"),
    ArmAction.WAKE: Line("I'm going to raise my arm. Please keep clear.", "我要把手臂抬起来了，请让开一点。"),
    ArmAction.POINT: Line(
        "I'm going to point at {name}. Please keep clear.", "我要指向{name}了，请让开一点。"
    ),
    ArmAction.PLAY: Line("I'm going to do {name}. Please keep clear.", "我要做{name}了，请让开一点。"),
    ArmAction.GRIP: Line(
        "I'll open my gripper, and close it three seconds later. Mind your fingers.",
        "我会张开夹爪，三秒后合上，请把东西放进来，手指别伸进去。",
    ),
    ArmAction.RELEASE: Line("Take hold of it. I'm going to open my gripper.", "请先拿稳，我要张开夹爪了。"),
    ArmAction.TEACH: Line(
        "My arm is about to go limp. Please support it.", "我的手臂马上要卸力变软了，请扶住它。"
    ),
}
PARKS_FIRST = Line(
    "To learn {name}, I'll park my arm first. Please keep clear.",
    "学“{name}”之前，我先把手臂收起来，请让开一点。",
)
WILL_REPLACE = Line("This will replace the {name} that I know.", "这会替换我已经学过的{name}。")
OPENS_ANYWAY = Line(
    "I don't feel anything in my gripper, but I'm going to open it.",
    "夹爪里好像没有东西，不过我还是把它张开。",
)
ONE_MOMENT = Line("One moment.", "稍等。")
IS_LIMP = Line(
    "My arm is limp. Guide it now, and tell me when you have finished.",
    "手臂已经卸力。请带着它动，教完了告诉我。",
)
STILL_LIMP = Line("My arm is still limp, so please lay it down.", "手臂还是软的，请把它轻轻放下。")
HANDS_OFF = Line(
    "It needs no support now, and will rise in a few seconds.", "不用再扶了，几秒后它会自己回到原位。"
)

FINISHED = {
    ArmAction.PARK: Line(
        "My arm is parked, until you ask me to raise it.", "手臂收好了，等你让我抬起来再动。"
    ),
    ArmAction.WAKE: Line("My arm is free to move again.", "手臂可以活动了。"),
    ArmAction.POINT: Line("I'm pointing at {name}.", "我正指着{name}。"),
    ArmAction.PLAY: Line("I've finished {name}.", "{name}做完了。"),
    ArmAction.GRIP: Line("I'm holding it.", "我拿住了。"),
    ArmAction.RELEASE: Line("My gripper is open.", "夹爪张开了。"),
    ArmAction.KEEP: Line("I've kept the motion {name}.", "我记下了{name}这个动作。"),
    ArmAction.FORGET: Line("My arm has forgotten {name}.", "机械臂已经忘掉{name}了。"),
}
KEPT_PLACE = Line("I've kept the place {name}.", "我记下了{name}的位置。")

REASONS = {
    ArmReason.STOPPED: Line("My arm was stopped.", "手臂被停住了。"),
    ArmReason.CANCELLED: Line("It was called off.", "动作被取消了。"),
    ArmReason.BUSY: Line("My arm is busy with something else.", "手臂正在做别的事。"),
    ArmReason.CLIENT: Line("Another program has my arm.", "另一个程序正在用我的手臂。"),
    ArmReason.NOT_READY: Line("My arm isn't answering.", "手臂没有响应。"),
    ArmReason.UNKNOWN_NAME: Line("I haven't been taught that.", "这个我没学过。"),
    ArmReason.BAD_NAME: Line("That name won't do; try a short one.", "这个名字不能用，请换个短的。"),
    ArmReason.NOT_PARKED: Line("My arm isn't parked.", "手臂没有收好。"),
    ArmReason.NOT_TEACHING: Line("No lesson is under way.", "现在没有在示教。"),
    ArmReason.CANNOT_GO_LIMP: Line(
        "This arm can't go limp: it is simulated, or another controller drives it. It stays parked.",
        "这条手臂是模拟的，或者由别的控制器驱动，不能卸力，所以它还收着。",
    ),
    ArmReason.NOT_MOVED: Line("My arm wasn't moved.", "手臂没有被带动过。"),
    ArmReason.TOO_LONG: Line("A lesson lasts three minutes at most.", "一次示教最多三分钟。"),
    ArmReason.OBSTACLE: Line("The way is outside my safe limits{detail}.", "这条路线超出了安全范围。"),
    ArmReason.GRIPPING: Line("I'm holding something; ask me for it first.", "我还拿着东西，请先让我交给你。"),
    ArmReason.NOTHING_GRIPPED: Line("It closed on nothing.", "夹爪里什么也没有。"),
    ArmReason.NO_GRIPPER: Line("This arm has no gripper.", "这条手臂没有夹爪。"),
    ArmReason.STORAGE: Line("My state folder can't be read or written.", "状态文件夹读写不了。"),
}
NO_ARM = Line("I have no arm here.", "我这里没有连接机械臂。")
PAUSED = Line("I'm paused.", "我现在处于暂停状态。")
CUT_OFF = Line("I was interrupted before my warning was over.", "提醒还没说完就被打断了。")
ONE_AT_A_TIME = Line("My arm does one thing at a time.", "手臂一次只能做一件事。")

WHAT_TO_DO = Line(
    "What should my arm do? It can point, hold something, hand it back, park, or learn a motion.",
    "要手臂做什么？它可以指位置、拿东西、把东西还给你、收起来，或者学一个动作。",
)
WHAT_TO_CALL_IT = Line(
    "You can guide my arm to a place, or through a motion. What shall I call it?",
    "你可以带着我的手臂学一个位置或动作。它叫什么名字？",
)
WHICH = Line("Which one: {names}?", "哪一个：{names}？")
NOT_TAUGHT = Line("My arm hasn't been taught {name}.", "机械臂还没学过{name}。")
HOW_TO_TEACH = Line('To teach it, say "let me show you".', "要教它的话，就说“我来教你”。")
NOTHING_TAUGHT = Line("My arm hasn't been taught anything yet.", "机械臂还什么都没学过。")
PLACES = Line("I can point at {names}.", "我会指的位置有{names}。")
MOTIONS = Line("I can do {names}.", "我会做的动作有{names}。")
MORE = Line("{count} more", "另外{count}个")
LEFT_ALONE = Line("All right, I'll leave it.", "好的，那就不动了。")


def deed(operation: ArmOperation, name: str, chinese: bool) -> str:
    return DEEDS[operation](chinese, name=name or SOMETHING(chinese))


def some_of(names: tuple[str, ...], chinese: bool, last_link: str = "and") -> str:
    left = len(names) - LISTED_AT_ONCE
    return listed([*names[:LISTED_AT_ONCE], *[MORE(chinese, count=left)] * (left > 0)], chinese, last_link)


def what_was_taught(status: ArmStatus, chinese: bool) -> str:
    """Empty if nothing was."""
    kinds = ((PLACES, status.places), (MOTIONS, status.motions))
    return joined(*(line(chinese, names=some_of(names, chinese)) for line, names in kinds if names))
