from hookkit.system import patterns


def covers(a, b):
    return patterns.covers(a, "/".join(b))
