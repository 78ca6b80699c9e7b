"""The embedding model in a review: offered once, and used only when ready, so that no plan waits for it."""

import threading

from organizer.semantic import model
from organizer.settings import Settings, model_answer, remember_model_answer
from organizer.workspace import Workspace

# Seconds. Embeddings made earlier load within this, which spares showing a plan that is replaced at once.
PATIENCE = 1.5


class ModelUse:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._ready = threading.Event()
        self._waited = False
        self.is_on_offer = not self.wanted and model_answer() is None and model.can_run()

    @property
    def wanted(self) -> bool:
        return self._workspace.settings.semantic

    def answer(self, wanted: bool) -> None:
        """Remembered for every command. A yes counts only once the model is there."""
        workspace = self._workspace
        if wanted:
            model.model_folder(workspace.settings) or model.download(workspace.progress)
        else:
            self._ready.clear()
        remember_model_answer(wanted)
        workspace.settings = workspace.settings._replace(semantic=wanted)
        self.is_on_offer, self._waited = False, True

    def prepare(self) -> bool:
        """Embed the documents. Returns whether the model has only now become usable."""
        self._workspace.embed()
        was_ready = self._ready.is_set()
        self._ready.set()
        return not was_ready

    def settings(self) -> Settings:
        """To plan with now."""
        if self.wanted and not self._waited:
            self._ready.wait(PATIENCE)
            self._waited = True
        return self._workspace.settings._replace(semantic=self.wanted and self._ready.is_set())
