"""State and marks in, a matplotlib picture out.

`picture(thing)` draws whatever the kit makes. The result shows itself in a notebook, and
`.figure()` gives a matplotlib figure to save.
"""

# Importing a drawing module tells `picture` about the types that it draws.
from puzzles.draw import jumpers, search, skyline, skyscrapers, verdict  # noqa: F401
from puzzles.draw.canvas import picture
from puzzles.draw.city import city
from puzzles.draw.frames import filmstrip
from puzzles.draw.layout import beside

__all__ = ["beside", "city", "filmstrip", "picture"]
