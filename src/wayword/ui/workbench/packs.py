"""The packs in force: the user's files, which are watched, and the one typed into the page."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from wayword.documents import parse_document
from wayword.errors import WaywordError
from wayword.parser.pack import read_pack
from wayword.robot.robot import Robot
from wayword.ui.markup import verdict
from wayword.ui.workbench import views
from wayword.ui.workbench.panel import PACK_FILE, Panel
from wayword.world import World


class Packs:
    """The page never writes a file, since whoever can open the page could then write one."""

    def __init__(self, panel: Panel, files: Sequence[Path]) -> None:
        self._panel, self._files = panel, files
        self._loaded: tuple[object, ...] = ()
        self._seen: tuple[object, ...] = ()

    def is_due(self, world: World) -> bool:
        """Whether something has changed, and then not since the last call, as when typing pauses."""
        before, self._seen = self._seen, self._versions(world)
        return before == self._seen != self._loaded

    def load(self, robot: Robot) -> None:
        """The robot keeps its place and its memory; after a mistake, it keeps its old words too."""
        self._loaded, typed = self._versions(robot.world), self._panel.pack.value
        try:
            own = [read_pack(parse_document(typed, PACK_FILE))] if typed.strip() else []
            robot.language = Robot(robot.world, packs=[*self._files, *own], physics=False).language
        except WaywordError as error:
            outcome = [verdict("error", str(error)), views.note("The packs that last loaded stay in force.")]
        else:
            outcome = [verdict("done", f"In force: {', '.join(pack.name for pack in robot.language.packs)}.")]
        self._panel.pack_status.content = views.block("Pack status", *outcome)

    def _versions(self, world: World) -> tuple[object, ...]:
        stamps = []
        for path in (*self._files, *map(Path, world.packs)):
            with suppress(OSError):  # a bundled pack's name, or a file that is being saved
                stamps.append(path.stat().st_mtime_ns)
        return self._panel.pack.value, *stamps
