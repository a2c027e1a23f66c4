"""The computers that a memory stick can be made for."""

from typing import NamedTuple

PYTHONS = ["3.11", "3.12", "3.13", "3.14"]  # those for which every pin has a wheel


class Platform(NamedTuple):
    reports: str  # what install.py finds on such a computer
    triple: str  # uv's name for it
    tags: list[str]  # the wheels that it can install


def _linux(chip: str) -> Platform:
    tags = [f"manylinux_2_{glibc}_{chip}" for glibc in range(28, 16, -1)]
    tags.append(f"manylinux2014_{chip}")
    return Platform(f"linux {chip}", f"{chip}-manylinux_2_28", tags)


PLATFORMS = {
    "windows": Platform("win amd64", "x86_64-pc-windows-msvc", ["win_amd64"]),
    "macos": Platform("darwin arm64", "aarch64-apple-darwin", ["macosx_13_0_arm64"]),
    "linux": _linux("x86_64"),
    "macos-intel": Platform(
        "darwin x86_64", "x86_64-apple-darwin", ["macosx_13_0_x86_64"]
    ),
    "linux-arm": _linux("aarch64"),
}
