"""The picture behind /web: people, and the strands between them.

The bot's side (`painter`) picks what to show and words it. A subprocess (`worker`) seats the
people, routes the threads and has Graphviz set the type and ink the result.
"""

from cogs.picture.painter import Painter, Picture, font_trouble
from cogs.picture.web import Line

__all__ = ["Line", "Painter", "Picture", "font_trouble"]
