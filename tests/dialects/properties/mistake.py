"""What a dialect's `mistakes.py` supplies to `test_safe_fixes.py`.

- `MISTAKES`: a Hypothesis strategy of `Mistake`.
- `meaning(project)`: all that the plans say to their own tool, and their comments, as plain data.
"""

import json
import re
from typing import NamedTuple

from hypothesis import strategies as st


class Mistake(NamedTuple):
    """A project's files with no error or warning, and the same files with one mistake put in."""

    sound: dict[str, str]
    broken: dict[str, str]


def variations(text, mistakes):
    """Each text that has one mistake. `mistakes` pairs a pattern with what may replace a match."""
    for pattern, replacements in mistakes:
        for found in re.finditer(pattern, text):
            for new in replacements:
                written = new(found) if callable(new) else found.expand(new)
                yield text[: found.start()] + written + text[found.end() :]


def one_file_broken(sound, broken):
    """A strategy for projects. `broken` gives, by file name, the texts that have one mistake."""

    def build(choice, end):
        versions = (sound, sound | dict([choice]))
        return Mistake(*({n: text.replace("\n", end) for n, text in v.items()} for v in versions))

    choices = [(name, text) for name, texts in broken.items() for text in texts]
    return st.builds(build, st.sampled_from(choices), st.sampled_from(["\n", "\r\n"]))


IN_JSON = [
    (r'["\[\]{},:]', ["", r"\g<0>\g<0>"]),
    (r'"((?:[^"\\\n]|\\.)*)"', [r"\1", r"'\1'", r"“\1”", r"`\1`"]),
    (r"\\(.)", [r"\1"]),
    (r'\\"(\w+)\\", \\"(\w+)\\"', [r'"\1", "\2"']),
    (r"\\n", ["\n"]),
    (r",(?=\n)", [";", ", // checked", " // checked", ", /* checked */", "，", "."]),
    (r'(?<=[\w"\]}])(?=\n *[\]}])', [",", ",,", " # checked"]),
    (r'": ', ['" = ', '"：', '" ', '":\xa0']),
    (r"(?<=: )(\d+|true|false)", [r'"\1"', r"'\1'", r"\1.", r"0\1", r"+\1", r'"\1', "None"]),
    (r"true|false", [lambda flag: flag[0].title(), lambda flag: flag[0][:-1]]),
    (r"(\d)(\d{3})\b(?=[,\n])", [r"\1,\2", r"\1 \2", r"\1_\2"]),
    (r'(?m)^ *"\w+":.*,\n', ["", r"\g<0>\g<0>"]),
    (r'"(\w)(\w)(\w+)":', [r'"\2\1\3":']),
    (r"(?s)\A.*\Z", [r"```json\n\g<0>\n```\n", r"Here it is:\n\g<0>"]),
]


def json_meaning(text):
    """The data of a JSON text, or the text itself if it is invalid."""
    try:
        return json.loads(text)
    except ValueError:
        return text
