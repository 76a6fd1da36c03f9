"""Hosts: neutral legions that hunt whoever has most Glory, and then leave."""

from msgspec.structs import replace

from rules.court.decoys import trample
from rules.field.battles import battle_for, clash
from rules.world.households import Host
from rules.world.ids import CantonId, EntryId, StateId
from rules.world.pieces import Legion
from rules.world.play import Event, Play
from rules.world.position import Position


class HostDescended(Event, frozen=True):
    """Everyone hears of it, but only those in sight learn where."""

    card: EntryId
    until: int


class HostDeparted(Event, frozen=True):
    legion: str
    card: EntryId


def most_glorious(position: Position) -> list[StateId]:
    best = max((state.glory for state in position.rivals()), default=0)
    return [state.id for state in position.rivals() if state.glory == best]


def is_open_ground(position: Position, canton: CantonId) -> bool:
    passable = position.board[canton].terrain != "impassable"
    return passable and canton not in position.board.strongholds and not position.at(canton)


def _trail(position: Position, host: Legion) -> list[CantonId]:
    """The shortest way over open ground to its nearest prey, whose canton ends it."""
    hunted = most_glorious(position)
    trails: dict[CantonId, list[CantonId]] = {host.canton: []}
    queue = [host.canton]
    for here in queue:
        for near in position.board[here].neighbours:
            if (prey := position.at(near)) and prey.state in hunted and not prey.pinned:
                return [*trails[here], near]
            if near not in trails and is_open_ground(position, near):
                trails[near] = [*trails[here], near]
                queue.append(near)
    return []


def _hunt(play: Play, legion: Legion) -> bool:
    """Whether it fought."""
    world = play.world
    if not (trail := _trail(world, legion)):
        return False
    *way, lair = trail
    if steps := way[: legion.move]:
        trample(play, steps, None)
        legion = world.place(replace(legion, canton=steps[-1]))
    if steps == way:
        clash(play, battle_for(world, play.dice.new_id(f"host/{legion.id}"), legion, lair))
    return steps == way


def roam(play: Play) -> None:
    world, staying = play.world, list[Host]()
    for host in play.court.hosts:
        legion = world.legions.get(host.legion)
        if legion and not legion.pinned and _hunt(play, legion):
            host = replace(host, battles=host.battles - 1)
        legion = world.legions.get(host.legion)
        if legion and (legion.pinned or (host.battles > 0 and world.turn < host.until)):
            staying.append(host)
            continue
        if legion:
            world.remove(legion.id)
        play.announce(HostDeparted(host.legion, host.card))
    play.court.hosts = tuple(staying)
