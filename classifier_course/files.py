"""Write a file without risking the one that is there."""

from pathlib import Path


def replace_file(path: Path, content: bytes) -> None:
    """Write a file whole or not at all, however the run is cut short."""
    draft = path.with_name(f".{path.name}.new")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)
