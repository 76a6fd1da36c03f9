"""Requests that need a state of play, a person or a body.

A scene takes a site, and yields each job when things stand as it needs. All that it does is undone.
"""

from tests.benchmarks.wide.scenes import (
    accounts,
    admin,
    arena,
    court,
    cover,
    editor,
    encounters,
    lobby,
    orders,
    press,
    tabletop,
    umpire,
)

SCENES = [
    scene
    for module in (
        *(lobby, orders, press, court, tabletop, encounters, cover, umpire),
        *(editor, arena, accounts, admin),
    )
    for scene in module.SCENES
]
