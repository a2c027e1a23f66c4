"""The parts of the course that no notebook imports."""
