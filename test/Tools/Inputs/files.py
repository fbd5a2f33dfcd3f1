"""What becomes of the file that an output names. Run in an empty folder, with a source file."""

import ctypes
import os
import resource
import stat
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

SOURCE = sys.argv[1]
TEXT = subprocess.check_output(["vmap-opt", SOURCE])
IS_ROOT = os.geteuid() == 0


def drop_privileges():
    """Root then obeys permissions, as anyone does."""
    capbset_drop, chown, dac_override, dac_read_search, fowner = 24, 0, 1, 2, 3
    for capability in (chown, dac_override, dac_read_search, fowner) if IS_ROOT else ():
        assert ctypes.CDLL(None).prctl(capbset_drop, capability, 0, 0, 0) == 0


def write(path, error=None, **options):
    command = ["vmap-opt", SOURCE, "-o", path]
    done = subprocess.run(command, stderr=subprocess.PIPE, timeout=60, **options)
    message = done.stderr.decode()
    assert done.returncode == (1 if error else 0), message
    assert not error or f"cannot write '{path}': {error}" in message, message


def old(name, mode=0o644):
    path = Path(name)
    path.write_bytes(b"earlier" * 1000)
    path.chmod(mode)
    return path


def is_untouched(path):
    return path.read_bytes() == b"earlier" * 1000


def case_percent_signs():
    os.mkdir("my%20results")
    write("my%20results/100%.mlir")
    assert Path("my%20results/100%.mlir").read_bytes() == TEXT


def case_permissions():
    for mode in (0o600, 0o666, 0o751):
        path = old("out", mode)
        write(path, umask=0o022)
        assert (stat.S_IMODE(path.stat().st_mode), path.read_bytes()) == (mode, TEXT)
    write("new", umask=0o027)
    assert stat.S_IMODE(os.stat("new").st_mode) == 0o640


def case_access_control_list():
    # The owner and user 1234 may write, the group and others nothing.
    entries = [(1, 6, -1), (2, 6, 1234), (4, 0, -1), (16, 6, -1), (32, 0, -1)]
    access = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    path = old("out")
    try:
        os.setxattr(path, "system.posix_acl_access", access)
    except OSError:
        return
    write(path)
    assert os.getxattr(path, "system.posix_acl_access") == access


def case_owner():
    for prepare in (None, drop_privileges) if IS_ROOT else ():
        path = old("out", 0o666)
        os.chown(path, 1234, 5678)
        write(path, preexec_fn=prepare)
        assert (path.stat().st_uid, path.stat().st_gid, path.read_bytes()) == (1234, 5678, TEXT)


def case_protected_file():
    path = old("out", 0o444)
    write(path, "Permission denied", preexec_fn=drop_privileges)
    assert is_untouched(path)


def case_protected_folder():
    path = old("out")
    os.chmod(".", 0o555)
    write(path, preexec_fn=drop_privileges)
    write("new", "Permission denied", preexec_fn=drop_privileges)
    os.chmod(".", 0o755)
    assert path.read_bytes() == TEXT


def case_hidden_parent():
    os.mkdir("inner")
    os.chdir("inner")
    os.chmod("..", 0o600)
    write("out", preexec_fn=drop_privileges)
    os.chmod("..", 0o755)
    assert Path("out").read_bytes() == TEXT


def case_hard_link():
    os.link(old("first"), "second")
    write("second")
    assert Path("first").read_bytes() == TEXT


def case_symbolic_links():
    os.mkdir("folder")
    os.symlink("../second", "folder/first")
    os.symlink("target", "second")
    for _ in ("dangling", "existing"):
        write("folder/first")
        assert os.path.islink("folder/first") and os.path.islink("second")
        assert Path("target").read_bytes() == TEXT
        old("target")
    os.symlink("loop", "loop")
    write("loop", "Too many levels of symbolic links")


def case_descriptors():
    os.symlink("/dev/stdout", "link")
    for name in ("-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "link"):
        for mode in ("ab", "r+b"):
            with old("log").open(mode, buffering=0) as log:
                log.seek(0, os.SEEK_END)
                write(name, stdout=log)
                log.write(b"later")
            assert Path("log").read_bytes() == b"earlier" * 1000 + TEXT + b"later", name
    with old("log").open("ab") as log:
        write(f"/proc/{os.getpid()}/fd/{log.fileno()}")
    assert Path("log").read_bytes() == b"earlier" * 1000 + TEXT
    write("/dev/fd/77", "Bad file descriptor")


def case_pipe():
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write("pipe")
        assert reader.read() == TEXT


def case_no_room():
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))

    write("/dev/full", "No space left on device")
    path = old("out")
    write(path, "File too large", preexec_fn=limit)
    assert is_untouched(path)
    os.link(path, "other")
    write(path, "File too large", preexec_fn=limit)
    assert is_untouched(path)


def case_no_file():
    write("", "the name is empty")
    write(".", "it is a directory")
    write("absent/", "No such file or directory")
    write("x" * 300, "File name too long")
    assert not os.listdir()


home = os.getcwd()
for name, case in list(globals().items()):
    if name.startswith("case_"):
        os.chdir(tempfile.mkdtemp(prefix=name, dir=home))
        case()
        assert not list(Path().rglob(".vmap-*")), f"{name} left a temporary file"
