"""The answers of a lesson's things to handle, so that a test can compare them with its own."""


def tapped(screens):
    """For each cl.tap, how many outcomes count, and how many there are."""
    spaces = [each()._space for each in screens.values() if each.kind == "tap"]
    return [(len(each.right), len(each.outcomes)) for each in spaces]


def filled(recap):
    return [choice.words for gap in recap()._gaps for choice in gap if choice.is_right]
