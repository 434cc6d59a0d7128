"""A screen that draws another inside itself."""

from cardlab.ui.screen import Download, Screen


class Holding(Screen):
    """Its turn moves on with that of its `inner` screen, so a late click there does nothing."""

    inner: Screen | None = None

    def handle(self, message: object) -> Download | None:
        inner, turn = self.inner, self.inner.turn if self.inner else 0
        download = super().handle(message)
        self.turn += inner is not self.inner or (inner is not None and inner.turn != turn)
        return download
