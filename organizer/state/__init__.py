"""Where docorg keeps what it stores: never in the user's folder."""

from organizer.state.folders import erase_state, state_directory
from organizer.state.locations import directory, make_private, touch_private, write_whole

__all__ = ["directory", "erase_state", "make_private", "state_directory", "touch_private", "write_whole"]
