"""Hand out and grade the assignments. Only `grading` and its callers need nbgrader."""
