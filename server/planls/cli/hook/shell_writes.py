"""Which files a shell command line may have written, judged from its text alone."""

import os
import re

from planls.cli.hook.events import native_path, paths_in_patch
from planls.cli.hook.shell_syntax import UNKNOWN, Command, expand, split_commands

# How strong the evidence is that the command wrote a file.
CERTAIN = "certain"  # It is the target of a redirection, or of a program such as `tee`.
LIKELY = "likely"  # The same under a condition or a wildcard, or a script that writes names it.
POSSIBLE = "possible"  # It is an argument of a program that we know nothing about.


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_READERS = _names(
    "[ [[ ag awk basename bat cat chmod chown cmp code column comm cut diff dirname du echo egrep "
    "fd fgrep file find gawk gc get-childitem get-content gh git glow grep head jq less ls md5sum "
    "mkdir more nl od open planls printf read readlink realpath rg rm sed select-string sha256sum "
    "shasum sleep sort stat tail tar test test-path touch tr tree type uniq wc xxd yq zip"
)
_WRITERS = _names("add-content ed ex out-file set-content sponge tee truncate")
_COPIERS = _names("copy copy-item cp install rsync")
_MOVERS = _names("move move-item mv rename-item")
_IN_PLACE_EDITORS = _names("awk gawk gsed perl ruby sed yq")
_INTERPRETERS = _names("bun deno node perl php py python ruby")
_SHELLS = _names("bash dash powershell pwsh sh zsh")
_PREFIXES = _names("! { command do elif else env exec export if nohup sudo then time while xargs")
_TESTS = _names("[ [[ cmp diff grep ls rg test")
_WRITING_FLAGS = _names("--fix --in-place --write")
_GIT_RESTORES = _names("checkout merge pull rebase reset restore revert stash switch")
_WRITING_CALL = (
    r"""(?i)write_?(?:text|bytes|file)|appendFile|inplace|,\s*(?:mode=)?["'][wa]b?["']"""
)
_QUOTED_PATH = r"""["'`]([^"'`\n]{1,1000}\.\w{2,8})["'`]"""
_MAX_NESTING = 3
_MAX_FOLDERS = 8
_MAX_PATH_LENGTH = 4096


class Target:
    """A path that the command may have written. It may hold wildcards and `UNKNOWN` parts."""

    def __init__(self, path: str, folders: list[str], evidence: str) -> None:
        self.path = native_path(path)
        self.folders = folders
        """The working directories that a relative path may start from, the likeliest first."""
        self.evidence = evidence
        self.sources: list[str] = []
        """What was copied or moved to it."""
        self.moved = False
        self.recursive = False
        """If it is a folder, the files below it may have been written."""


def targets(line: str, folder: str, project: str) -> list[Target]:
    """`folder` is the working directory from before the command or, in Claude Code, after it."""
    reader = _Reader(folder, project)
    reader.read(line, depth=0)
    # Git may have replaced any file, so a recent change then proves nothing.
    return [each for each in reader.found if each.evidence == CERTAIN or not reader.git_restored]


class _Reader:
    """Follows a command line from left to right, with its variables and working directory."""

    def __init__(self, folder: str, project: str) -> None:
        self.found: list[Target] = []
        self.git_restored = False
        self._reported_folder = folder
        self._project = project
        self._folders = [folder]
        self._variables = {"HOME": [os.path.expanduser("~")], "PWD": [folder]}
        self._evidence = CERTAIN
        self._earlier_words: list[str] = []

    def read(self, line: str, depth: int) -> None:
        commands, outside = split_commands(line), list[list[str]]()
        if self._project not in self._folders and any(c.words[:1] == ["cd"] for c in commands):
            self._folders = [*self._folders, self._project]
        branches, previous = 0, ""
        for command in commands:
            if command.operator == "(":
                outside.append(self._folders)
            elif command.operator == ")" and outside:
                self._folders = outside.pop()
            first = command.words[0] if command.words else ""
            branches += (first in ("if", "case")) - (first in ("fi", "esac"))
            guarded = command.operator == "||" or (command.operator == "&&" and previous in _TESTS)
            self._evidence = LIKELY if branches > 0 or guarded else CERTAIN
            previous = first
            self._command(command, depth)

    def _command(self, command: Command, depth: int) -> None:
        words = self._without_prefixes(command.words)
        program = _program_name(words[0]) if words else ""
        arguments = [value for word in words[1:] for value in expand(word, self._variables)]
        if "xargs" in command.words:
            arguments.append(UNKNOWN)
        # What git prints is some other commit's text.
        if program != "git" or arguments[:1] not in (["show"], ["cat-file"]):
            self._add([path for word in command.outputs for path in expand(word, self._variables)])
        if program == "for" and words[2:]:
            self._variables[words[1]] = arguments[2:]
        elif program in ("cd", "pushd", "set-location"):
            self._change_folder(native_path(next(iter(_operands(arguments)), UNKNOWN)))
        elif program in _SHELLS and (script := _inline_script(arguments) or command.input):
            if depth < _MAX_NESTING:
                self.read(script, depth + 1)
        elif program:
            self._program(program, arguments, command.input)
        self._earlier_words += arguments

    def _without_prefixes(self, words: list[str]) -> list[str]:
        """Skip keywords, wrappers such as `sudo` and their flags, and note assignments."""
        for index, word in enumerate(words):
            name, equals, value = word.partition("=")
            if equals and name.isidentifier():
                values = expand(value, self._variables)
                self._variables[name] = [each[:_MAX_PATH_LENGTH] for each in values]
            elif word not in _PREFIXES and not word.startswith("-") and word != "{}":
                return words[index:]
        return []

    def _change_folder(self, to: str) -> None:
        reached = [os.path.normpath(os.path.join(folder, to)) for folder in self._folders]
        existing = [folder for folder in reached if os.path.isdir(folder)]
        self._folders = list(dict.fromkeys([*existing, self._reported_folder]))[:_MAX_FOLDERS]

    def _program(self, program: str, arguments: list[str], stdin: str) -> None:
        operands = _operands(arguments)
        if program == "find" and "-exec" in arguments[:-1]:
            start = arguments.index("-exec")
            self._earlier_words += arguments[:start]
            program, arguments = _program_name(arguments[start + 1]), arguments[start + 2 :]
            operands = _operands(arguments)
        if program == "git" and operands:
            if not _GIT_RESTORES.isdisjoint(operands[:3]):
                self.git_restored = True
                kept = [] if "." in operands else self.found
                self.found = [each for each in kept if each.path not in operands]
            if operands[0] in ("mv", "apply"):
                program, arguments, operands = operands[0], arguments[1:], operands[1:]
        if program in _WRITERS:
            self._add(operands)
        elif program in _COPIERS or program in _MOVERS:
            self._copy(arguments, moved=program in _MOVERS)
        elif program in _IN_PLACE_EDITORS and any(map(_is_in_place_flag, arguments)):
            self._edit_in_place(operands)
        elif program in ("apply", "apply_patch", "patch"):
            self._add(paths_in_patch("\n".join([*arguments, stdin])))
        elif not _WRITING_FLAGS.isdisjoint(arguments):
            self._add(operands, LIKELY)
        elif program not in _READERS:
            self._other_program(program, arguments, stdin)

    def _other_program(self, program: str, arguments: list[str], stdin: str) -> None:
        script = "\n".join([*arguments, stdin]) if program in _INTERPRETERS else ""
        if "(" in script and re.search(_WRITING_CALL, script):
            self._add([*re.findall(_QUOTED_PATH, script), *_operands(arguments)], LIKELY)
        elif "(" not in script:
            self._add(_operands(arguments), POSSIBLE)

    def _copy(self, arguments: list[str], *, moved: bool) -> None:
        paths = _operands(arguments)
        if "-t" in arguments[:-1]:
            destination = arguments[arguments.index("-t") + 1]
            paths = [*(path for path in paths if path != destination), destination]
        for target in self._add(paths[-1:] if paths[1:] else []):
            target.sources, target.moved, target.recursive = paths[:-1], moved, moved

    def _edit_in_place(self, operands: list[str]) -> None:
        self._add(operands)
        if UNKNOWN not in operands and "{}" not in operands:
            return
        # The files come from `find`, `grep -l` or the like, so look where that looked.
        earlier = list(dict.fromkeys(self._earlier_words))
        names = [word for word in earlier if "*" in word and "/" not in word]
        places = [word for word in _operands(earlier) if word not in names and UNKNOWN not in word]
        if names:
            places = [f"{place}/**/{name}" for place in places[:20] or ["."] for name in names[:5]]
        for target in self._add(places, LIKELY):
            target.recursive = True
        self._earlier_words = []

    def _add(self, paths: list[str], evidence: str | None = None) -> list[Target]:
        added = [Target(path, self._folders, evidence or self._evidence) for path in paths]
        self.found += added
        return added


def _program_name(word: str) -> str:
    """`python` for `/usr/bin/python3.12`."""
    name = os.path.basename(word.strip("'\"")).lower().removesuffix(".exe")
    return name.rstrip("0123456789.") or name


def _operands(arguments: list[str]) -> list[str]:
    return [word for word in arguments if word and not word.startswith("-")]


def _is_in_place_flag(word: str) -> bool:
    """`-i`, `-i.bak`, `-pi` or `--in-place`."""
    if word.startswith("--"):
        return word.startswith(("--in-place", "--inplace"))
    return word.startswith("-") and word[1:].lstrip("0123456789Eelnprsuwz").startswith("i")


def _inline_script(arguments: list[str]) -> str:
    """The text after `-c`, `-lc` or PowerShell's `-Command`."""
    for index, word in enumerate(arguments[:-1]):
        if word.lower() in ("-c", "-lc", "-ec", "-command"):
            return arguments[index + 1]
    return ""
