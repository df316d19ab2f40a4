"""Where the app starts. With no arguments it is `bleedout app`, and with any it is `bleedout`."""

import multiprocessing
import subprocess
import sys

if __name__ == "__main__":
    # Odds and long jobs start this same program, and take over here.
    multiprocessing.freeze_support()
    if sys.platform == "darwin" and not sys.argv[1:]:
        # macOS does not start an app that is still running, so opening it again would do nothing.
        subprocess.Popen([sys.executable, "app"], start_new_session=True)
        sys.exit()

    from bleedout_bridge.cli import main

    if not sys.argv[1:]:
        sys.argv.append("app")
    main()
