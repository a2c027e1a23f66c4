"""Install the course into an environment of its own, from a package index."""

import subprocess
import sys

UV = [sys.executable, "-m", "uv"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(folder, *packages, python=sys.executable):
    """Return the folder that holds the new environment's commands."""
    run(*UV, "venv", "--python", python, folder)
    tools = folder / "bin"
    # From elsewhere, so that uv reads none of the checkout's settings.
    run(*UV, "pip", "install", "--python", tools / "python", *packages, cwd=folder)
    return tools
