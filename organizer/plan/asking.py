"""What a plan is asked for, as an empty plan."""

from collections.abc import Collection
from typing import get_args

from organizer.errors import UsageError
from organizer.model import Plan
from organizer.model.plans import Renaming


def asked_for(
    k: int | None = None,
    regroup: bool = False,
    only: Collection[str] | None = None,
    into: Collection[str] = (),
    rename: Renaming | None = None,
) -> Plan:
    if k is not None and k < 0:
        raise UsageError("k cannot be negative.")
    names = [name.strip().removesuffix("/") for name in ([into] if isinstance(into, str) else into)]
    if not all(names):
        raise UsageError("A folder to file into needs a name.")
    if rename not in (None, *get_args(Renaming)):
        raise UsageError(f'rename must be "meaningless" or "all", not {rename!r}.')
    scope = None if only is None else tuple(sorted(only))
    return Plan("", regroup=regroup, only=scope, k=k, into=tuple(dict.fromkeys(names)), rename=rename)


def combined(earlier: Plan, asked: Plan) -> Plan:
    """An earlier plan with the options that are asked for now. Those that are not stay as they were."""
    return earlier._replace(
        regroup=earlier.regroup or asked.regroup,
        only=earlier.only if asked.only is None else asked.only,
        k=earlier.k if asked.k is None else asked.k,
        into=tuple(dict.fromkeys(earlier.into + asked.into)),
    )
