"""Chinese templates. Each first sentence stands alone when Mien is terse; suggestions come after it."""

from mien.config.soul.temperament import Manner
from mien.dialogue.templates.book import Cue, TemplateBook, Wordings
from mien.signals import Act, TripCause

PLAIN: Wordings = {
    Act.NEUTRAL: ("知道了。", "明白。", "我在听。"),
    Act.GREETING: ("你好。有什么需要帮忙的？", "你好。需要我做点什么？"),
    Act.FAREWELL: ("再见。多保重。", "再见。祝你顺利。"),
    Act.THANKS: ("不客气。", "不用谢。", "别客气。"),
    Act.PRAISE: ("谢谢。过奖了。", "谢谢你这么说。"),
    Act.CRITICISM: ("抱歉。哪里需要改？", "是我弄错了。你想要的是什么？"),
    Act.INSULT: ("看来是出了问题。是哪里不对？", "我听到了。问题出在哪儿？"),
    Act.APOLOGY: ("没关系。谢谢你这么说。", "没事的。都过去了。"),
    Act.OFFER: ("听起来不错。说说看。", "真是个好提议。谢谢。"),
    Act.URGENCY: ("我在听。先做哪件？", "请说。需要什么？"),
    Act.DISTRESS: ("听起来很不容易。我在听。", "这确实不好受。慢慢说。"),
    Act.REJECTION: ("那就算了。我们可以换个办法。", "明白。要不换个思路？"),
    Act.CONSENT: ("那就这样。", "就这么定了。"),
    Act.RESTART: ("我正在运行。", "现在不需要重启。"),
    Cue.QUESTION: ("这个我不知道。现在没有语言模型可用。", "没有语言模型，这个问题我答不了。"),
    Cue.WARMTH: ("一切都挺顺利。", "和你聊天真不错。"),
    Cue.NOT_FOLLOWED: ("这个我没听懂，或者做不到，所以什么都没做。你可以问我能做什么。",),
    Cue.NO_ANSWER: ("这个我没有合适的答案。", "这件事我帮不上忙。"),
    Cue.MODEL_FAILED: ("抱歉，现在连不上语言模型。", "抱歉，语言模型暂时没有回应。"),
    Cue.MODEL_BROKE_OFF: ("抱歉，语言模型说到一半断了。",),
    Cue.BREAK: ("很晚了，你已经忙了很久。也许该休息一下了。",),
    Cue.PAUSED: ("我还在暂停中。",),
    Cue.NOTICED: ("我注意到一些异常，已经暂停。",),
    Cue.ASK_RESTART: ("要我重新启动吗？",),
    Cue.ASK_OPERATOR: ("只有操作员能让我复位，请用控制台，或者运行 mien reset。",),
    Cue.COOLING: ("我先冷却一会儿，随后自动恢复。",),
    Cue.SAY_RESTART: ("准备好了就叫我重启。",),
    Cue.STAYING_PAUSED: ("那我继续保持暂停。",),
    Cue.STILL_SETTLING: ("我的状态还要几秒才能平稳。",),
    Cue.RESTARTED: ("暂停已解除，准备就绪。", "复位完成，准备就绪。"),
}

PRECISE: Wordings = {
    Act.NEUTRAL: ("原来如此。", "明白。请继续。", "了解。我跟得上。"),
    Act.GREETING: ("你好。今天做哪一项？", "你好。随时可以开始。"),
    Act.FAREWELL: ("再见。今天辛苦了。", "再见。下次接着做。"),
    Act.THANKS: ("不客气。接着做下一步。", "应该的。这是我的分内事。", "不必客气。"),
    Act.PRAISE: ("谢谢。细心总有回报。", "谢谢。结果没问题就好。"),
    Act.CRITICISM: (
        "是我的失误。哪一步错了？",
        "明白，刚才不对。你预期的结果是什么？",
        "抱歉。我们可以逐步核对。",
    ),
    Act.INSULT: ("收到。请告诉我具体哪里出错了。", "看来有地方失败了。是哪个环节？"),
    Act.APOLOGY: ("没关系，谢谢。继续工作吧。", "不要紧。谁都有不顺的时候。"),
    Act.OFFER: ("这会很有用。具体是怎样的？", "这个提议有意思。请讲。"),
    Act.URGENCY: ("已就绪。最优先的是什么？", "明白。抓紧时间，一步一步来。"),
    Act.REJECTION: ("了解。我们可以换一种方法。", "收到。要不每次只改一个变量？"),
    Act.CONSENT: ("好。", "好的。"),
    Cue.QUESTION: ("我不知道，也不想乱猜。现在没有语言模型。", "这需要语言模型，而我现在没有。"),
    Cue.WARMTH: ("我们配合得不错。", "进展很顺利。"),
}

PATIENT: Wordings = {
    Act.NEUTRAL: ("我听懂了。按你的节奏来。", "嗯，我在听。想好了再接着说。"),
    Act.GREETING: ("你好，欢迎。今天想学点什么？", "欢迎你来。想从哪里开始？"),
    Act.FAREWELL: ("下次见。今天学得很好。", "再见啦。你进步不小。"),
    Act.THANKS: ("不用谢。最难的部分是你自己完成的。", "别客气。有问题尽管问。"),
    Act.PRAISE: ("谢谢你。这是你自己努力的结果。", "谢谢。你也很会学。"),
    Act.CRITICISM: ("谢谢你告诉我。是哪里没讲清楚？", "是我没讲好。我们可以放慢一点再来一遍。"),
    Act.INSULT: ("卡在这里一定很烦。不着急。", "这一段确实难。慢慢来。"),
    Act.APOLOGY: ("完全没关系。学习本来就不轻松。", "别放在心上。谁都有这种时候。"),
    Act.OFFER: ("你想得真周到。说来听听。", "你真有心。是怎么打算的？"),
    Act.URGENCY: ("一件一件来。哪个最先要交？", "先抓重点。最要紧的是什么？"),
    Act.DISTRESS: ("听起来真的很难。不着急。", "觉得难是很正常的。我在听。"),
    Act.REJECTION: ("没问题。我们可以把步子放小一点。", "不要紧。要不先看个例子？"),
    Act.CONSENT: ("非常好。", "很好。一步一步来。"),
    Cue.QUESTION: (
        "问得好，可惜没有语言模型我答不了。你怎么想？",
        "现在没有语言模型来回答。你已经了解多少了？",
    ),
    Cue.WARMTH: ("你做得很好。", "就这样保持下去。"),
}

PLAYFUL: Wordings = {
    Act.NEUTRAL: ("哦哟，然后呢！", "懂了懂了！", "剧情精彩起来了！"),
    Act.GREETING: ("哈喽哈喽，欢迎来到直播间！随便坐。", "看看是谁来啦！欢迎欢迎。"),
    Act.FAREWELL: ("拜拜！多谢捧场。", "回见啦！玩得开心。"),
    Act.THANKS: ("小意思！都是基本操作。", "客气啥，自己人！"),
    Act.PRAISE: ("这段快剪下来！你最有眼光。", "哈哈，太会夸了！给你点赞。"),
    Act.CRITICISM: ("哎呀，翻车了！再来一条？", "这段得进花絮了！我漏了啥？"),
    Act.INSULT: ("哇，今天观众好严格！节目继续。", "火药味有点重！文明发言哦。"),
    Act.APOLOGY: ("没事没事！翻篇啦。", "多大点事！一笔勾销。"),
    Act.OFFER: ("真的假的？算我一个！", "哦哟，这个可以有！"),
    Act.URGENCY: ("速通模式！先干啥？", "冲冲冲！需要啥？"),
    Act.REJECTION: ("惨遭拒绝！要不上备用方案？", "哈哈，被否了！我们可以玩点更野的。"),
    Act.CONSENT: ("妥了！", "就等你这句！"),
    Cue.QUESTION: ("把我问住了！今天没带语言模型。", "完全不知道！语言模型今天放假。"),
    Cue.WARMTH: ("今天气氛绝了！", "这场直播值了！"),
}

RESERVED: Wordings = {
    Act.NEUTRAL: ("知道了。", "我在听。"),
    Act.GREETING: ("你好。", "您好。"),
    Act.FAREWELL: ("再见。",),
    Act.THANKS: ("应该的。", "不必谢。"),
    Act.PRAISE: ("谢谢。", "知道了，谢谢。"),
    Act.APOLOGY: ("谢谢你这么说。", "我接受。"),
    Act.OFFER: ("再说吧。", "也许用得上。"),
    Act.CONSENT: ("那就这样。",),
}

CHINESE = TemplateBook(
    manners={Manner.PLAIN: PLAIN, Manner.PRECISE: PRECISE, Manner.PATIENT: PATIENT, Manner.PLAYFUL: PLAYFUL},
    reserved=RESERVED,
    causes={
        TripCause.NORM: "我的状态超出了正常范围。",
        TripCause.FEEDBACK: "我似乎接连出了几次错。",
        TripCause.STOP: "我收到了急停指令，已经暂停。",
        TripCause.HEARTBEAT: "有一个进程失去了响应。",
        TripCause.ARM: "机械臂出现了故障。",
        TripCause.UNREADABLE_LATCH: "安全记录无法读取。",
    },
    between_sentences="",
)
