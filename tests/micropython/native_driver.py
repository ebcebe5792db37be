"""Runs numbered steps on the 64-bit MicroPython. Arguments: DRIVE RIG COUNT"""


def _run_steps():
    import gc
    import os
    import sys

    import vfs

    drive, rig, count = sys.argv[1:]
    vfs.umount("/")
    vfs.mount(vfs.VfsPosix(drive), "/")
    vfs.mount(vfs.VfsPosix(rig), "/.rig")
    os.chdir("/")
    for number in range(int(count)):
        try:
            execfile(f"/.rig/{number}/code.py", globals(), globals())  # noqa: F821
        except Exception as error:
            sys.print_exception(error)
        except BaseException as error:
            if type(error).__name__ not in ("Unplugged", "SystemExit"):
                raise
        gc.collect()


_run_steps()
