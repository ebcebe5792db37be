"""The commands' advice, for a teacher who has the desk's controls and no terminal."""

from karel.messages import Message, say

_CONTROLS = {
    "--adjust": "desk.your_mark",
    "--column": "desk.column",
    "--replace-marks": "desk.replace_marks",
}
_SENTENCES = {"assignment.unsound": "desk.unsound", "intake.lookalikes": "desk.lookalikes"}


def at_desk(sentence: Message | str) -> str:
    if isinstance(sentence, Message) and sentence.code in _SENTENCES:
        sentence = Message(_SENTENCES[sentence.code], **sentence.values)
    text = str(sentence)
    for option, control in _CONTROLS.items():
        if option in text:
            text = text.replace(option, say("desk.control", name=say(control)))
    return text
