"""The assignment's example, typed out so that it owes nothing to the kit."""

HANDOUT = "4\n4 3 2 1\n1 4 3 2\n3 2 1 4\n2 1 4 3\n"
PICTURE = """\
  1 2 3 3
  -------
1|4 3 2 1|4
2|1 4 3 2|3
2|3 2 1 4|1
2|2 1 4 3|2
  -------
  3 3 1 2
"""
