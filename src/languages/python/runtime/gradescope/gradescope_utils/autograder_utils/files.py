import os

SUBMISSION_BASE = os.getcwd()


def check_submitted_files(paths, base=SUBMISSION_BASE):
    """The paths that were not handed in."""
    return [path for path in paths if not os.path.isfile(os.path.join(base, path))]
