from importlib import import_module

forget = import_module("organizer.workspace.forgetting").forget
