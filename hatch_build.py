"""Put the students' versions of the assignments in the wheel, and never the sources."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Handouts(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        if version == "editable":  # it makes them from the checkout when it needs them
            return
        sys.path.insert(0, self.root)
        from classifier_course.homework import assignment

        files = assignment.public_handouts(Path(self.root, assignment.SOURCES))
        assignment.write_files(files, Path(self.scratch.name))
        build_data["force_include"][self.scratch.name] = "helpers/homework"

    def finalize(self, *_: Any) -> None:
        self.scratch.cleanup()
