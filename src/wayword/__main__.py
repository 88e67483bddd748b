"""The `wayword` process. It imports next to nothing before it is ready for Ctrl-C."""

import gc

from wayword.ui.interrupts import ending_quietly


def main() -> None:
    gc.set_threshold(50_000)  # a start makes many objects and little garbage
    with ending_quietly():
        from wayword.ui import cli

        cli.main()


if __name__ == "__main__":
    main()
