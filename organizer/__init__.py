"""Search a folder of documents and sort it into folders by topic. Start with `Organizer(folder)`."""

from typing import TYPE_CHECKING, Any

from organizer.errors import DocorgError
from organizer.version import __version__

if TYPE_CHECKING:
    from organizer.api import Organizer

__all__ = ["DocorgError", "Organizer", "__version__"]


def __getattr__(name: str) -> Any:
    # Every worker process imports this package, and none of them needs the facade.
    if name == "Organizer":
        from organizer.api import Organizer

        return Organizer
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
