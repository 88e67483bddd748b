"""The picture and the recording of a reply. Their libraries load only if they are asked for."""

from __future__ import annotations

from pathlib import Path

from wayword.robot.reply import Reply


def check_outputs(picture: Path | None, recording: Path | None = None) -> None:
    """Refuse a bad file name before the robot moves."""
    if picture:
        from wayword.ui.picture import check_picture_path

        check_picture_path(picture)
    if recording:
        from wayword.ui.recording import check_recording_path

        check_recording_path(recording)


def write_outputs(reply: Reply, caption: str, picture: Path | None, recording: Path | None = None) -> None:
    assert reply.world
    if picture:
        from wayword.ui.picture import save_picture

        save_picture(reply.world, reply.trace, picture, caption, reply.forbidden())
    if recording and reply.ok:
        from wayword.ui.recording import record

        record(reply.world, reply.trace[0], reply.driven, recording, caption)
