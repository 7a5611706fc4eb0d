class JSONTestRunner:
    """A file may start its own tests with this as it is loaded. They are run afterwards."""

    def __init__(self, *arguments, **settings):
        pass

    def run(self, tests):
        pass
