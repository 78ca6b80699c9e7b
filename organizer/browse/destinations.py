"""Where files may go and what they may be called, answered without a wait as the user types."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from organizer.plan.places import Places


class Destinations:
    def __init__(self, places: "Places") -> None:
        self._places = places
        self.folders = places.open_folders()

    def folder(self, typed: str) -> str:
        """The folder as it will be spelt. Raises PlanError unless files may go there."""
        return self._places.destination(typed)

    def file_name(self, path: str, typed: str) -> str:
        """The name with the file's extension, typed or not. Raises PlanError if it is not allowed."""
        return self._places.file_name(path, typed)
