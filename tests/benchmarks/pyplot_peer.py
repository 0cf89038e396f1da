"""The usual way to step through pictures in a notebook: pyplot, redrawn in an `Output`."""

import ipywidgets as w
import matplotlib.pyplot as plt
from IPython import get_ipython
from matplotlib.patches import Circle, Polygon, Rectangle

from puzzles.draw.frames import Frames
from puzzles.draw.shapes import Box, Disc, Group, Label, Outline
from puzzles.widgets.panel import IMAGE_SHARPNESS


def add(axes, shapes, x=0, y=0, k=1):
    """One ordinary matplotlib artist for each shape."""
    points = k * 72 / 96
    for order, s in enumerate(shapes):
        if isinstance(s, Group):
            add(axes, s.shapes, x + k * s.x, y + k * s.y, k * s.scale)
        elif isinstance(s, Label):
            font = {"size": s.size * points, "weight": "bold" if s.bold else "normal"}
            axes.text(
                x + k * s.x,
                y + k * s.y,
                s.text,
                color=s.colour,
                ha="center",
                va="center",
                zorder=order,
                **font,
            )
        else:
            paint = {"fc": s.fill or "none", "ec": s.edge or "none", "lw": s.stroke * points}
            if isinstance(s, Box):
                patch = Rectangle((x + k * s.x, y + k * s.y), k * s.width, k * s.height, **paint)
            elif isinstance(s, Disc):
                patch = Circle((x + k * s.x, y + k * s.y), k * s.radius, **paint)
            else:
                assert isinstance(s, Outline)
                patch = Polygon([(x + k * a, y + k * b) for a, b in s.points], **paint)
            axes.add_artist(patch).set_zorder(order)


def stepper(trace):
    frames, output, button = Frames(trace), w.Output(), w.Button(description="Redraw")
    indexes = iter(range(1, len(trace)))
    # Without this, each frame would be drawn twice to crop it.
    get_ipython().run_line_magic(
        "config", "InlineBackend.print_figure_kwargs = {'bbox_inches': None}"
    )

    def step(_):
        picture = frames.picture(next(indexes))
        with output:
            output.clear_output(wait=True)
            figure = plt.figure(
                figsize=(picture.width / 96, picture.height / 96), dpi=96 * IMAGE_SHARPNESS
            )
            axes = figure.add_axes((0, 0, 1, 1), xlim=(0, picture.width), ylim=(picture.height, 0))
            axes.set_axis_off()
            add(axes, picture.shapes)
            plt.show()

    button.on_click(step)
    return w.VBox([button, output]).add_class("peer")
