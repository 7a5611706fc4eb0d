from functools import wraps


def _noting(attribute, value):
    def decorate(test):
        setattr(test, attribute, value)
        return test

    return decorate


def weight(val):
    return _noting("__weight__", val)


def number(val):
    return _noting("__number__", str(val))


def visibility(val):
    return _noting("__visibility__", val)


def hide_errors(val="Test failed"):
    return _noting("__hide_errors__", val)


def tags(*names):
    return _noting("__tags__", names)


def _handing_over(parameter, attribute):
    """The test gets a function as `parameter`, and what it calls that with is kept in `attribute`."""

    def decorate(test):
        @wraps(test)
        def run(*arguments, **named):
            return test(*arguments, **{**named, parameter: lambda value: setattr(run, attribute, value)})

        return run

    return decorate


def leaderboard(column_name, sort_order="desc"):
    return _handing_over("set_leaderboard_value", "__leaderboard_value__")


def partial_credit(weight):
    return lambda test: _handing_over("set_score", "__score__")(_noting("__weight__", weight)(test))
