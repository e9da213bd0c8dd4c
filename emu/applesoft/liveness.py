"""Finds, for each statement, the variables and arrays whose present values may yet be read."""

from collections import defaultdict

from emu.applesoft.model import Site
from emu.applesoft.reach import Reach
from emu.applesoft.walk import Identity


def live_names(reach: Reach) -> defaultdict[int, set[Identity]]:
    """Map each statement's address to the names. A RETURN is taken to go back to any of its callers."""
    program, sources = reach.program, defaultdict[int, set[int]](set)
    for source, target in reach.ways:
        sources[target].add(source)
    for routine in reach.flow.routines.values():
        for _, call in routine.callers:
            sources[call.onward or 0] |= {site.address for site in routine.sites if site.verb == "RETURN"}
    live = defaultdict[int, set[Identity]](set, {site.address: _read_by(site, reach) for site in reach.facts})
    replaced = {site.address: _replaced_by(site) for site in reach.facts}
    waiting = sorted(live)
    while waiting:
        target = waiting.pop()
        for source in sources[target] & replaced.keys() if target in program else ():
            if new := live[target] - replaced[source] - live[source]:
                live[source] |= new
                waiting.append(source)
    return live


def _read_by(site: Site, reach: Reach) -> set[Identity]:
    sites = [site, *filter(None, reach.flow.loops[site] if site.verb == "NEXT" else ())]
    for each in sites:
        keys = (use.variable.key for use in each.uses() if use.role == "read")
        sites += {it for key in keys for it in reach.program.definitions.get(key, ())}.difference(sites)
    return {use.identity for each in sites for use in each.uses() if use.role != "set" or each is not site}


def _replaced_by(site: Site) -> set[Identity]:
    is_sure = site.verb in ("LET", "FOR", "INPUT", "START READ", "START GET")
    return {use.identity for use in site.uses() if is_sure and use.role == "set" and not use.subscripts}
