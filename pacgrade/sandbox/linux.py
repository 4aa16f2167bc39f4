"""The calls that only Linux has: the system-call filter, capabilities and memory limits."""

import ctypes
import errno
import os
import resource
import signal
import socket
import struct
import tempfile
import termios

_libc = ctypes.CDLL(None, use_errno=True)

_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 22, 38
_SECCOMP_MODE_FILTER = 2
_CAPABILITY_VERSION_3 = 0x20080522
_CLONE_THREAD = 0x10000
_BPF_INSTRUCTION_BYTES = 8
# Mapped libraries take address space but little memory.
_ROOM_FOR_LIBRARIES = 2**30

# None of these reaches past the process, or past the files that it may open.
_ALLOWED = """
    read write readv writev pread64 pwrite64 close lseek dup dup2 dup3 pipe pipe2 sendfile
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd chdir fchdir umask mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    symlink symlinkat ftruncate
    mmap munmap mremap mprotect madvise brk mbind get_mempolicy membarrier
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigtimedwait rt_sigsuspend
    sigaltstack restart_syscall pause alarm setitimer getitimer
    futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity getcpu exit exit_group
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage
    getpid getppid gettid getuid geteuid getgid getegid getrlimit uname sysinfo getrandom
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    recvfrom getsockname getpeername getsockopt shutdown
"""
# Landlock does not govern these. They succeed and do nothing, or shutil.copy would break.
_IGNORED = """
    chmod fchmod fchmodat utime utimes utimensat futimesat fsync fdatasync flock
    listxattr llistxattr flistxattr
"""
# Anything unlisted is "not implemented", which makes the C library fall back from newer calls
# such as clone3. These get an error that reads better.
_REFUSED = "fork vfork execve execveat socket connect bind kill tkill tgkill ptrace link linkat"


def has_landlock() -> bool:
    create_ruleset, ask_version = 444, 1
    return bool(_libc.syscall(create_ruleset, None, 0, ask_version) > 0)


def compile_filter() -> bytes:
    """Compile once, in the fork server; loading the result costs each child far less."""
    import pyseccomp as seccomp

    def masked(position: int, mask: int, value: int) -> seccomp.Arg:
        return seccomp.Arg(position, seccomp.MASKED_EQ, mask, value)

    def equal(position: int, value: int) -> seccomp.Arg:
        return seccomp.Arg(position, seccomp.EQ, value)

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.ENOSYS))
    refuse = seccomp.ERRNO(errno.EPERM)
    for action, names in (
        (seccomp.ALLOW, _ALLOWED),
        (seccomp.ERRNO(0), _IGNORED),
        (refuse, _REFUSED),
    ):
        for name in names.split():
            rules.add_rule(action, name)

    rules.add_rule(seccomp.ALLOW, "clone", masked(0, _CLONE_THREAD, _CLONE_THREAD))
    rules.add_rule(refuse, "clone", masked(0, _CLONE_THREAD, 0))
    rules.add_rule(seccomp.ALLOW, "prlimit64", equal(0, 0))
    # asyncio needs a pair of streams. A datagram socket could be aimed at any address.
    stream = masked(1, 0xF, socket.SOCK_STREAM)
    rules.add_rule(seccomp.ALLOW, "socketpair", equal(0, socket.AF_UNIX), stream)
    rules.add_rule(seccomp.ALLOW, "sendto", equal(4, 0))
    # Duplicating, and getting and setting flags. F_SETOWN could aim a signal at the judge.
    for command in (0, 1, 2, 3, 4, 1030):
        rules.add_rule(seccomp.ALLOW, "fcntl", equal(1, command))
    for name in ("TCGETS", "TIOCGWINSZ", "FIONBIO", "FIONREAD", "FIOCLEX", "FIONCLEX"):
        rules.add_rule(seccomp.ALLOW, "ioctl", equal(1, getattr(termios, name)))
    # Before Linux 6.2, Landlock lets a file that is opened only for reading be truncated.
    for name, flags in ("open", 1), ("openat", 2):
        rules.add_rule(seccomp.ALLOW, name, masked(flags, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            rules.add_rule(seccomp.ALLOW, name, masked(flags, os.O_ACCMODE, mode))

    with tempfile.TemporaryFile() as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()


def load_filter(program: bytes) -> None:
    instructions = ctypes.create_string_buffer(program)
    header = struct.pack(
        "HP", len(program) // _BPF_INSTRUCTION_BYTES, ctypes.addressof(instructions)
    )
    _prctl(_PR_SET_NO_NEW_PRIVS, 1)
    _prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, header)


def drop_capabilities() -> None:
    """Root keeps its uid, since Python often lives in its home, and loses every privilege."""
    if _libc.capset(struct.pack("Ii", _CAPABILITY_VERSION_3, 0), bytes(24)) != 0:
        raise OSError(ctypes.get_errno(), "capset failed")


def die_with_parent() -> None:
    _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


class MemoryGauge:
    """Reads the fork server's size, also once Landlock has closed /proc."""

    def __init__(self) -> None:
        self._file = os.open("/proc/self/statm", os.O_RDONLY)

    def limits(self, allowance: int) -> dict[int, int]:
        pages = os.pread(self._file, 200, 0).split()
        size, data = (int(pages[field]) * resource.getpagesize() for field in (0, 5))
        return {
            resource.RLIMIT_DATA: data + allowance,
            resource.RLIMIT_AS: size + allowance + _ROOM_FOR_LIBRARIES,
        }


def _prctl(option: int, value: int, pointer: bytes | None = None) -> None:
    zero = ctypes.c_ulong(0)
    if _libc.prctl(option, ctypes.c_ulong(value), pointer, zero, zero) != 0:
        raise OSError(ctypes.get_errno(), f"prctl {option} failed")
