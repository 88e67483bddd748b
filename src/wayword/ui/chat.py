"""A dialogue in the terminal: with history, completion and a live map, or plain lines when piped."""

from __future__ import annotations

import io
import json
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import platformdirs
from prompt_toolkit import ANSI, PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.styles import Style
from rich.console import Console
from rich.text import Text

from wayword.errors import WaywordError, suggestion
from wayword.parser.pack import Lesson
from wayword.parser.saving import save_lessons
from wayword.robot.reply import Reply
from wayword.robot.robot import Robot
from wayword.robot.teaching_lessons import told, with_lessons
from wayword.ui.console import console, print_reply
from wayword.ui.console import field as labelled
from wayword.ui.plain import folded
from wayword.ui.text_map import draw_map

COMMANDS = {
    "/save": "add what you have taught to a pack: /save FILE.yaml",
    "/lessons": "list what you have taught",
    "/map": "print the map",
    "/help": "list these",
    "/quit": "leave (or Ctrl-D)",
}
DEFAULT_PACK = Path("taught.yaml")

_SAVE = re.compile(
    r"(?i)save( that| this| it| them| what you (have )?learn(ed|t))?( (to|as|in))?( (?P<file>.+\.ya?ml\W?))?"
)
_SPARE_ROWS = 8  # of the terminal, that the live map leaves for the dialogue


@dataclass
class Chat:
    robot: Robot
    as_json: bool = False
    pack: Path | None = None  # where /save writes, unless it is told
    live: bool = False  # whether the map is on show below the prompt
    moves: list[Reply] = field(default_factory=list)
    saved: tuple[Lesson, ...] = ()
    failed: bool = False  # whether the last save did

    def hear(self, line: str) -> bool:
        """Answer one line. False if it ends the dialogue."""
        line = line.strip()
        if asked := _SAVE.fullmatch(line.rstrip(".!")):
            line = f"/save {asked['file'] or ''}"
        name, _, argument = line.partition(" ")
        if line.lower() in ("/quit", "/exit", "quit", "exit"):
            return False
        if line:
            try:
                self.show(self._obey(name.lower(), argument.strip()) if line[0] == "/" else self._say(line))
            except WaywordError as error:
                self.show(Reply("error", str(error)))
        return True

    def _say(self, text: str) -> Reply:
        reply = self.robot.say(text)
        self.moves += [reply] * bool(reply.driven)
        return reply

    def _obey(self, name: str, argument: str) -> Reply:
        if name == "/save":
            return self.save(
                Path(argument.strip("\"'")).expanduser() if argument else self.pack or DEFAULT_PACK
            )
        if name == "/lessons":
            lessons = self.robot.memory.lessons
            return Reply("answered", f"{told(lessons)}." if lessons else "You have taught me nothing yet.")
        if name == "/map":
            if not self.as_json:
                console().print(self.map())
            return Reply("answered", "I am at cell {}, {}.".format(*self.robot.state.cell))
        if name == "/help":
            return Reply("answered", "; ".join(f"{name}: {about}" for name, about in COMMANDS.items()) + ".")
        raise WaywordError(f"there is no command {name}; {suggestion(name, COMMANDS)}")

    def save(self, path: Path) -> Reply:
        if not (lessons := self.robot.memory.lessons):
            return Reply("answered", "You have taught me nothing yet, so there is nothing to save.")
        self.failed = True
        added = save_lessons(lessons, path)
        self.pack, self.saved, self.failed = path, lessons, False
        return Reply(
            "done", f"I added {added} lesson{'s' * (added != 1)} to {path}. Load it with --pack {path}."
        )

    @property
    def has_unsaved(self) -> bool:
        return not {*self.robot.memory.lessons} <= {*self.saved}

    def show(self, reply: Reply) -> None:
        if self.as_json:
            print(json.dumps(reply.as_json()), flush=True)
            return
        without_map = self.live or not sys.stdout.isatty()
        if without_map and reply.driven:
            console().print(labelled("plan", folded(reply.driven)))
        print_reply(replace(reply, world=None) if without_map else reply, details=False)

    def map(self) -> Text:
        last = self.moves[-1] if self.moves else Reply("done", "", world=self.robot.world)
        return draw_map(last.world or self.robot.world, self.robot.state, last.trace, width=console().width)

    def words(self) -> list[str]:
        """What Tab offers: the world's words and those taught, then the rest."""
        language = with_lessons(self.robot.language, self.robot.memory.lessons)
        atlas, phrases = language.atlas, language.parser.phrases.phrases
        own = [*sorted({*atlas.nouns, *atlas.adjectives}), *(x.say.partition(" {")[0] for x in phrases)]
        return list(dict.fromkeys([*own, *language.parser.lexicon.vocabulary, *COMMANDS]))

    def whole(self) -> Reply:
        """All that the robot did, as one reply."""
        trace = [state for index, reply in enumerate(self.moves) for state in reply.trace[bool(index) :]]
        actions = [action for reply in self.moves for action in reply.driven]
        return Reply("done", "", actions=actions, world=self.robot.world, trace=trace or [self.robot.state])


def converse(chat: Chat) -> None:
    for line in prompted(chat) if sys.stdin.isatty() and sys.stdout.isatty() else _piped():
        if not chat.hear(line):
            break


def _piped() -> Iterator[str]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    yield from sys.stdin


def prompted(chat: Chat) -> Iterator[str]:
    session = PromptSession[str](history=_history(), style=Style.from_dict({"bottom-toolbar": "noreverse"}))
    console().print(
        'Tell the robot what to do, or ask "what can you do?". Tab completes a word; /help lists more.'
    )
    while True:
        drawn, words = _ansi(chat.map()), chat.words()
        chat.live = drawn.count("\n") + _SPARE_ROWS <= console().height
        session.bottom_toolbar = ANSI(drawn.rstrip("\n")) if chat.live else None
        try:
            completer = WordCompleter(words, ignore_case=True, pattern=re.compile(r"[\w/]+"))
            yield session.prompt(
                "> ", completer=completer, complete_while_typing=False, reserve_space_for_menu=4
            )
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


def _history() -> History:
    path = platformdirs.user_state_path("wayword") / "chat_history"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    except OSError:
        return InMemoryHistory()
    return FileHistory(path)


def _ansi(text: Text) -> str:
    out = Console(file=io.StringIO(), force_terminal=True, width=console().width)
    with out.capture() as captured:
        out.print(text)
    return captured.get()
