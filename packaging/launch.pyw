"""What the Start menu runs. There is no console, so a failure is shown in a message box."""

import ctypes
import io
import sys
import traceback

ERROR_ICON = 0x10


def launch() -> int:
    sys.stderr = complaints = io.StringIO()
    try:
        from winter_palace.cli import main

        status = main()
    except Exception:
        traceback.print_exc()
        status = 1
    if status:
        ctypes.windll.user32.MessageBoxW(None, complaints.getvalue()[-1500:], "Winter Palace", ERROR_ICON)
    return status


if __name__ == "__main__":
    sys.exit(launch())
