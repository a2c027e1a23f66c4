"""Get a learner running: ``classifier-course start``, and the memory stick."""
