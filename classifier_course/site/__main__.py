"""Build the book in this folder: ``python -m classifier_course.site``."""

from jupyter_book.cli.main import main

main(["build", ".", "--warningiserror", "--keep-going"])
