"""Answering each item of a batch, so that a bad one fails alone."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from belletrist.errors import InputError
from belletrist.running.mapping import parallel_map

Item = TypeVar("Item")
Answer = dict[str, Any]


def answer_each(answer: Callable[[Item], Answer], items: Sequence[Item]) -> list[Answer]:
    return list(parallel_map(partial(_or_error, answer), items))


def _or_error(answer: Callable[[Item], Answer], item: Item) -> Answer:
    try:
        return answer(item)
    except InputError as error:
        return {"error": str(error)}
