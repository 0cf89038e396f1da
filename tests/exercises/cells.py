"""Answers made from source text, as a notebook's cells make them."""

from puzzles import exercises


def defined(source, name, **names):
    exec(compile(source, "<cell>", "exec"), names)
    return names[name]


def edited(name, old="", new=""):
    """An exercise's model answer, with some of its text replaced."""
    exercise = getattr(exercises, name)
    source = exercise.solution() + "\n"
    assert old in source
    return defined(source.replace(old, new), exercise.name)
