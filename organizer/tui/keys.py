"""Every key in one table, which the bindings, the footer, the help and the palette all read."""

from collections.abc import Mapping
from typing import NamedTuple

from textual.binding import Binding, BindingType
from textual.keys import key_to_character

from organizer.errors import UsageError


class Key(NamedTuple):
    """`name` is the action, and the setting under [keys] in the config file."""

    name: str
    keys: str
    hint: str
    help: str


SCOPES: dict[str, tuple[Key, ...]] = {
    "Everywhere": (
        Key("browse", "1", "browse", "Browse and search"),
        Key("organize", "2", "organize", "Organize: review the proposed folders"),
        Key("history", "3", "history", "History and undo"),
        Key("next_pane", "tab", "pane", "Next pane; in a search, complete a field"),
        Key("previous_pane", "shift+tab", "pane", "Previous pane"),
        Key("search", "/", "search", "Search; in Organize and History, filter"),
        Key("back", "escape", "back", "Back out"),
        Key("set_copies_aside", "D", "set copies aside", "Propose identical copies for a Duplicates folder"),
        Key("stop", "c", "cancel", "Cancel indexing or grouping"),
        Key("rescan", "ctrl+r", "resume", "Index the folder now"),
        Key("palette", "ctrl+p,:", "commands", "Command palette"),
        Key("help", "?", "help", "Help"),
        Key("quit", "q", "quit", "Quit; the review is kept"),
    ),
    "Lists": (
        Key("down", "down,j", "down", "Down"),
        Key("up", "up,k", "up", "Up"),
        Key("left", "left,h", "left", "The pane to the left"),
        Key("right", "right,l", "files", "The pane to the right"),
        Key("first", "g,home", "first", "First"),
        Key("last", "G,end", "last", "Last"),
        Key("next_page", "pagedown,ctrl+d", "page", "A page down"),
        Key("previous_page", "pageup,ctrl+u", "page", "A page up"),
        Key("range", "v", "range", "Start or end a range"),
        Key("extend_down", "shift+down,J", "extend", "Extend the range down"),
        Key("extend_up", "shift+up,K", "extend", "Extend the range up"),
    ),
    "Browse": (
        Key("open", "enter,o", "open", "Open the file, a PDF at the page shown; fold or unfold a folder"),
        Key("select", "space", "select", "Select the file, or the range"),
        Key("select_all", "a", "select all", "Select all the files listed"),
        Key("organize_selection", "O", "organize these", "Organize just the selected files"),
        Key("send", "m", "move to", "Send the selected files to a folder"),
        Key("rename_file", "r", "rename", "Rename the file"),
        Key("correct", "e", "correct", "Correct its title, authors, issuer, date or kind"),
        Key("copy_path", "y", "copy path", "Copy the file's path"),
        Key("copy_bibtex", "Y", "BibTeX", "Copy a BibTeX entry"),
        Key("save_rule", "R", "save as rule", "Save the search as a rule"),
        Key("next_match", "n", "next match", "Next match in the preview"),
        Key("previous_match", "N", "previous match", "Previous match in the preview"),
        Key("sort", "s", "sort", "Sort by title, author, year, type, size or time modified"),
        Key("reverse", "S", "reverse", "Reverse the order"),
        Key("similar", "i", "similar", "Show similar documents"),
        Key("duplicates", "d", "duplicates", "Show duplicates"),
        Key("skipped", "x", "skipped", "Show skipped files, with reasons"),
    ),
    "Organize": (
        Key("guide", "t", "guide me", "Guided review: the few files that teach the most"),
        Key("accept", "space", "accept", "Accept the file, range or folder, and advance"),
        Key("reject", "x", "reject", "Reject the file, range or folder, and advance"),
        Key("undecide", "backspace", "undecide", "Make it pending again"),
        Key("accept_confident", "a", "all confident", "Accept all confident moves"),
        Key("accept_all", "A", "all", "Accept all moves that are not rejected"),
        Key("doubtful", "d", "doubtful", "Go to the doubtful moves"),
        Key("move", "m", "move to", "Move to another folder, or a new one"),
        Key("rename", "r", "rename", "Rename the folder, or pick one of its other names"),
        Key("new_folder", "f", "new folder", "Name new folders, which files that fit will join"),
        Key("merge", "M", "merge", "Merge the folder into another"),
        Key("split", "s", "split", "Split the folder in two"),
        Key("split_nested", "S", "subfolders", "Split the folder into subfolders"),
        Key("more", "+,=", "more", "More folders"),
        Key("fewer", "-", "fewer", "Fewer folders"),
        Key("regroup", "R", "regroup", "Regroup the files in subfolders too, or stop"),
        Key("name_file", "n", "name", "Edit the file's new name"),
        Key("keep_name", "X", "keep name", "Keep the old file names, or take the new ones after all"),
        Key("renaming", "F", "file names", "Propose names for meaningless ones, for all files, or for none"),
        Key("rename_everywhere", "W", "rename files", "Also propose names for the files in subfolders"),
        Key("model", "e", "model", "Use the embedding model, or stop"),
        Key("no_model", "E", "no model", "Decline the embedding model"),
        Key("restart", "N", "start over", "Start over with a fresh plan"),
        Key("take_back", "u", "undo", "Take back the last edit"),
        Key("view", "o", "open", "Open the file in its application"),
        Key("apply", "enter", "apply", "Preview and apply the accepted moves"),
    ),
    "History": (
        Key("undo", "u", "undo", "Undo the run or file, or the marked range"),
        Key("undo_folder", "U", "undo folder", "Undo all that went to this file's folder"),
        Key("finish", "f", "finish", "Finish an interrupted run"),
    ),
}
KEYS = {key.name: key for scope in SCOPES.values() for key in scope}
_SHORT = {"escape": "esc", "down": "↓", "up": "↑", "left": "←", "right": "→"}


def bindings(scope: str) -> list[BindingType]:
    # Priority bindings run before the next key is read, so fast typing cannot overtake them.
    return [
        Binding(key.keys, key.name, key.help, id=key.name, priority=True, show=False) for key in SCOPES[scope]
    ]


def check_keymap(keymap: Mapping[str, str]) -> None:
    for name, keys in keymap.items():
        if name not in KEYS or not all(key.strip() for key in keys.split(",")):
            raise UsageError(f"Cannot set the key {name} = {keys!r}. The actions are: {', '.join(KEYS)}.")


def shown(name: str, keymap: Mapping[str, str]) -> list[str]:
    """An action's keys as the user reads them."""
    keys = [key.strip() for key in keymap.get(name, KEYS[name].keys).split(",")]
    return [_SHORT.get(key) or (key_to_character(key) if "_" in key else None) or key for key in keys]
