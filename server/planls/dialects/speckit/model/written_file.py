"""Works out which file a task writes, from the words of its description."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from planls.repo.paths import normalise
from planls.text import Span

_EXTENSIONS = frozenset(
    """
    adoc astro bash bat bats bicep c cc cfg cjs clj cljs cmake conf cpp cs cshtml csproj css csv
    cts cxx dart el elm erb erl ex exs feature fish fs gd go gql gradle graphql groovy h hcl heex
    hpp hs htm html ini ipynb java jl js json json5 jsonc jsx kt kts less lock lua md mdx mjs ml
    mts nix org php pl plist prisma properties proto ps1 psd1 psm1 py pyi r razor rb resx rs rst
    sass scala scss sh sln sol sql svelte svg swift tex tf tmpl toml tpl ts tsx txt vue xaml xml
    yaml yml zig zsh
    """.split()  # noqa: SIM905
)
# Thai, Chinese, Japanese and Korean words may touch a path with no space between.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af"
_WORD = re.compile(rf"`(?P<code>[^`\s]++)`|(?:[^\W{_UNSPACED}]|[-.@+~$/\\:(){{}}\[<>*]|\](?!\())++")
_PLACE_IN_FILE = re.compile(r"(?<=\w)(?:::.*|:L?[0-9].*|:\w+(?:\(\))?|#.*)$")
_PRODUCT = re.compile(
    r"(?i)(?:node|next|vue|nuxt|react|express|nest|three|d3|chart|alpine|ember|angular|video|pdf"
    r"|p5|anime|auth|day|moment|highlight|socket|xterm|solid|pixi|fuse|mermaid)\.js"
)
_OWN_DOCUMENT = re.compile(
    r"(?:^|/)(?:spec|plan|tasks|research|data-model|quickstart|constitution)\.md$"
    r"|^contracts/.*\.(?:md|ya?ml|json)$"
)
_READS_ONLY = re.compile(
    r"(?i)\W*+(?:run|verify|validate|confirm|check|review|read|audit|inspect|execute|ensure"
    r"|manually|measure|study|identify|locate|search|grep)\b"
)
_BEFORE_INPUT = re.compile(
    r"(?i)\b(?:from|per|see|using|uses?|like|against|via|mirror(?:s|ing)?|follow(?:s|ing)?"
    r"|match(?:es|ing)?|as|of|by|with|import(?:s|ing)?|read(?:s|ing)?|call(?:s|ing)?|patterns?"
    r"|for|than|defined in|based on)(?: the)?[\s:`*(\[]*$"
)
_LONGEST_PATH = 500


class WrittenPath(NamedTuple):
    path: str
    span: Span


def paths_in(text: str, start: int = 0, end: int | None = None) -> Iterator[WrittenPath]:
    """The words that are file paths, by their extension."""
    for word in _WORD.finditer(text, start, len(text) if end is None else end):
        group = "code" if word["code"] else 0
        written = word[group]
        if "." not in written or len(written) > _LONGEST_PATH or "://" in written:
            continue
        lead, path = _without_punctuation(written)
        name, dot, extension = path.rpartition(".")
        is_glob = any(sign in path for sign in "*{}<>")
        if not dot or extension not in _EXTENSIONS or is_glob or _PRODUCT.fullmatch(path):
            continue
        at = word.start(group) + lead
        is_only_the_end = path[0] in "/._-" and text[at - 1 : at].isalpha()
        if name.strip("/\\.") and not is_only_the_end:
            yield WrittenPath(normalise(path), Span(at, at + len(path)))


def _without_punctuation(word: str) -> tuple[int, str]:
    """How much was dropped in front, and the path. `app/(shop)/[id].tsx` keeps its brackets."""
    lead = 2 if word.startswith("**") and word[2:3] != "/" else 0
    path = _PLACE_IN_FILE.sub("", word[lead:].rstrip(".:*)]"))
    while path[:1] in ("(", "[") and (
        path.count("(") > path.count(")") or path.count("[") > path.count("]")
    ):
        lead, path = lead + 1, path[1:]
    return lead, path.rstrip(".:*)]")


def written_file(text: str, description: Span) -> str | None:
    """None unless the description clearly names one file to write."""
    if _READS_ONLY.match(text, *description):
        return None
    paths = {
        path
        for path, span in paths_in(text, *description)
        if not _OWN_DOCUMENT.search(path)
        and not _BEFORE_INPUT.search(text, max(span.start - 24, description.start), span.start)
    }
    candidates = {path for path in paths if "/" in path} or paths
    return candidates.pop() if len(candidates) == 1 else None
