import atexit
import gc
import os
import sys


def main() -> None:
    # The checklist and git's paths are UTF-8, whatever the locale.
    if sys.getfilesystemencoding() != "utf-8":
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    gc.set_threshold(100_000)  # commands build many objects that all stay alive
    atexit.register(gc.freeze)  # or Python looks through them all again as it exits
    # Hooks skip the command-line framework: it is slow to import and exits 2 on wrong usage.
    if sys.argv[1:2] == ["hook"] and "--help" not in sys.argv:
        from watchtower.hook.dispatch import run_hook

        run_hook(sys.argv[2:])
    else:
        from watchtower.cli.main import run

        run()


if __name__ == "__main__":
    main()
