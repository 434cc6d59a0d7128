"""The one kind of error that is shown to a learner as it is worded."""


class Refusal(ValueError):
    """Something was asked that cannot be done. The message says why, and what to do instead.

    A screen shows it beside the control that was used. Any other error is taken for a bug.
    """
