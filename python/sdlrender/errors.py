"""What the package raises, beside ValueError and TypeError for a wrong argument."""


class SceneError(Exception):
    """A fault in a scene. Its text is the diagnostic as the program prints it."""

    message: str = ""
    file: str = ""
    line: int = 0
    """From 1, like `column`; 0 if the fault has no place."""
    column: int = 0


class SceneWarning(UserWarning):
    """Something in a scene that is probably a mistake, or that is not rendered as written."""


class RenderError(RuntimeError):
    """A render cannot be done as asked, for example because the denoiser or the device is missing."""


class Cancelled(Exception):
    """The `cancel` event was set."""
