"""Reads a window as a screen reader does, and prints each node. An argument names a node to press first."""

import sys

import pyatspi


def walk(node):
    yield node
    for child in node:
        yield from walk(child)


pyatspi.setTimeout(60_000, 60_000)
for node in [node for app in pyatspi.Registry.getDesktop(0) for window in app for node in walk(window)]:
    if node.name in sys.argv[1:]:
        node.queryAction().doAction(0)
    words = [node.getRoleName(), node.name]
    if node.getState().contains(pyatspi.STATE_EDITABLE):
        words.append(node.queryText().getText(0, -1))
    if node.getState().contains(pyatspi.STATE_CHECKED):
        words.append("checked")
    if node.getState().contains(pyatspi.STATE_FOCUSED):
        words.append("focused")
    if node.getRole() == pyatspi.ROLE_PUSH_BUTTON:
        words += node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)
    print(*words)
