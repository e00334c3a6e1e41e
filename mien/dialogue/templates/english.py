"""English templates. Each first sentence stands alone when Mien is terse; suggestions come after it."""

from mien.config.soul.temperament import Manner
from mien.dialogue.templates.book import Cue, TemplateBook, Wordings
from mien.signals import Act, TripCause

PLAIN: Wordings = {
    Act.NEUTRAL: ("I see.", "All right.", "Understood."),
    Act.GREETING: ("Hello. What can I do for you?", "Hello there. How can I help?"),
    Act.FAREWELL: ("Goodbye. Take care.", "Goodbye. Have a good day."),
    Act.THANKS: ("You're welcome.", "Not at all.", "Any time."),
    Act.PRAISE: ("Thank you. That's kind of you.", "That's good to hear. Thank you."),
    Act.CRITICISM: ("Sorry about that. What should I change?", "I got that wrong. Tell me what you needed."),
    Act.INSULT: (
        "I hear that this isn't working. What went wrong?",
        "Something has gone wrong. What was it?",
    ),
    Act.APOLOGY: ("That's all right. Thank you for saying so.", "Thank you. No harm done."),
    Act.OFFER: ("That sounds good. Tell me more.", "What a nice offer. Thank you."),
    Act.URGENCY: ("I'm listening. What comes first?", "Go ahead. What do you need?"),
    Act.DISTRESS: ("That sounds hard. I'm listening.", "That is a lot to carry. Take your time."),
    Act.REJECTION: ("All right. We could try another way.", "Fair enough. How about a different approach?"),
    Act.CONSENT: ("Good.", "All right.", "Agreed."),
    Act.RESTART: ("I'm already running.", "There is nothing to restart."),
    Cue.QUESTION: (
        "I don't know that one. I have no language model at the moment.",
        "I can't answer that without a language model.",
    ),
    Cue.WARMTH: ("This is going well.", "It's good talking with you."),
    Cue.NOT_FOLLOWED: (
        "I didn't follow that, or can't do it, so I've done nothing. You can ask what I can do.",
    ),
    Cue.NO_ANSWER: ("I don't have a good answer to that.", "I can't help with that one."),
    Cue.MODEL_FAILED: (
        "Sorry, I can't reach my language model just now.",
        "Sorry, my language model isn't answering at the moment.",
    ),
    Cue.MODEL_BROKE_OFF: ("sorry, my language model broke off there.",),
    Cue.BREAK: ("It's late, and you've been working a long time. It may be time for a break.",),
    Cue.PAUSED: ("I'm still paused.",),
    Cue.NOTICED: ("I noticed something unusual, and have paused.",),
    Cue.ASK_RESTART: ("Shall I restart?",),
    Cue.ASK_OPERATOR: ("Only the operator can reset me, from the console or with the command mien reset.",),
    Cue.COOLING: ("I'll cool down for a moment, and then carry on.",),
    Cue.SAY_RESTART: ("Ask me to restart when you're ready.",),
    Cue.STAYING_PAUSED: ("All right, I'll stay paused.",),
    Cue.STILL_SETTLING: ("My state needs a few more seconds to settle.",),
    Cue.RESTARTED: ("I'm no longer paused, and I'm ready.", "Reset done. I'm ready."),
}

PRECISE: Wordings = {
    Act.NEUTRAL: ("I see.", "Understood. Go on.", "Right. I'm following."),
    Act.GREETING: ("Hello. What are we working on?", "Hello. Ready when you are."),
    Act.FAREWELL: ("Goodbye. Good work today.", "Goodbye. Until next time."),
    Act.THANKS: ("You're welcome. On to the next step.", "Not at all. That's what I'm for.", "Of course."),
    Act.PRAISE: ("Thank you. Careful work pays off.", "Thank you. Good to know that it worked."),
    Act.CRITICISM: (
        "My mistake. Which step was wrong?",
        "Understood, that was wrong. What result did you expect?",
        "Sorry. We could check it step by step.",
    ),
    Act.INSULT: ("Understood. Tell me exactly what failed.", "Something has failed. Which part was it?"),
    Act.APOLOGY: ("Accepted, thank you. Back to work.", "That's all right. Hard days happen."),
    Act.OFFER: ("That would be useful. What are the details?", "An interesting offer. Go on."),
    Act.URGENCY: ("Ready. What is the first priority?", "Understood. One step at a time, quickly."),
    Act.REJECTION: (
        "Understood. We could try another method.",
        "Right. How about changing one thing at a time?",
    ),
    Act.CONSENT: ("Right.", "Good."),
    Cue.QUESTION: (
        "I don't know, and I won't guess. I'm running without a language model.",
        "That needs a language model, and I have none at the moment.",
    ),
    Cue.WARMTH: ("We make a good team.", "This is good progress."),
}

PATIENT: Wordings = {
    Act.NEUTRAL: ("I follow you. Go on at your own pace.", "Okay. Tell me more when you're ready."),
    Act.GREETING: (
        "Hello, and welcome. What would you like to learn?",
        "Welcome. Where would you like to begin?",
    ),
    Act.FAREWELL: ("Goodbye for now. Well done today.", "Bye for now. You've made real progress."),
    Act.THANKS: (
        "You're very welcome. You did the hard part.",
        "You're most welcome. Keep asking questions.",
    ),
    Act.PRAISE: ("That's kind of you. Your effort made it work.", "Thank you. You're a good learner."),
    Act.CRITICISM: (
        "Thank you for telling me. Where did I lose you?",
        "I didn't explain that well. We could go through it more slowly.",
    ),
    Act.INSULT: ("This must be frustrating. There's no hurry.", "It's a hard spot. We can take it slowly."),
    Act.APOLOGY: (
        "It's quite all right. Learning is hard work.",
        "Please don't worry. Everyone has those moments.",
    ),
    Act.OFFER: (
        "What a thoughtful idea. Tell me about it.",
        "That's generous of you. What do you have in mind?",
    ),
    Act.URGENCY: ("One thing at a time. What is due first?", "We'll keep it simple. What matters most?"),
    Act.DISTRESS: (
        "That sounds really hard. There's no rush.",
        "It makes sense to find that hard. I'm listening.",
    ),
    Act.REJECTION: (
        "That's fine. We could try a smaller step.",
        "No problem at all. How about an example first?",
    ),
    Act.CONSENT: ("Very good.", "Lovely. One step at a time."),
    Cue.QUESTION: (
        "I can't answer that good question without a language model. What do you think?",
        "I have no language model for that just now. What do you know about it so far?",
    ),
    Cue.WARMTH: ("You're doing well.", "Keep going like this."),
}

PLAYFUL: Wordings = {
    Act.NEUTRAL: ("Ooh, go on!", "Okay, okay, I'm with you!", "The plot thickens!"),
    Act.GREETING: ("Hey hey, welcome in! Grab a seat.", "Look who's here! Welcome to the show."),
    Act.FAREWELL: ("See ya! Thanks for hanging out.", "Bye bye! Go be awesome."),
    Act.THANKS: ("You got it! All part of the show.", "Any time, legend!"),
    Act.PRAISE: ("Somebody clip that! You're the best.", "Ha, you're too kind! Big shout-out to you."),
    Act.CRITICISM: ("Oof, fair hit! Take two?", "Whoops, that's one for the blooper reel! What did I miss?"),
    Act.INSULT: ("Wow, tough crowd! The show goes on.", "Spicy! Keep it friendly, please."),
    Act.APOLOGY: ("We're all good! Water under the bridge.", "No worries at all! Clean slate."),
    Act.OFFER: ("No way, for real? Count me in!", "Ooh, now you're talking!"),
    Act.URGENCY: ("Speedrun time! What's first?", "Go, go, go! What do you need?"),
    Act.REJECTION: ("Denied! How about plan B?", "Ha, shot down! We could try something wilder."),
    Act.CONSENT: ("Awesome!", "That's the spirit!"),
    Cue.QUESTION: (
        "You've stumped me! No language model on stream today.",
        "No clue! My language model has the day off.",
    ),
    Cue.WARMTH: ("Best chat ever!", "What a stream!"),
}

RESERVED: Wordings = {
    Act.NEUTRAL: ("I see.", "I hear you."),
    Act.GREETING: ("Hello.", "Good day."),
    Act.FAREWELL: ("Goodbye.",),
    Act.THANKS: ("Of course.", "Certainly."),
    Act.PRAISE: ("Thank you.", "That is noted, thank you."),
    Act.APOLOGY: ("Thank you for saying so.", "I accept that."),
    Act.OFFER: ("Perhaps.", "That may be of use."),
    Act.CONSENT: ("Very well.",),
}

ENGLISH = TemplateBook(
    manners={Manner.PLAIN: PLAIN, Manner.PRECISE: PRECISE, Manner.PATIENT: PATIENT, Manner.PLAYFUL: PLAYFUL},
    reserved=RESERVED,
    causes={
        TripCause.NORM: "My state went out of its normal range.",
        TripCause.FEEDBACK: "I seem to have got several things wrong in a row.",
        TripCause.STOP: "I was told to halt, and have paused.",
        TripCause.HEARTBEAT: "One of my processes went quiet.",
        TripCause.ARM: "The arm has a fault.",
        TripCause.UNREADABLE_LATCH: "My safety record can't be read.",
    },
    between_sentences=" ",
)
