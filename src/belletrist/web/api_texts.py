"""Endpoints for posts, blurbs and the catalogue, which are answered on threads."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from belletrist.errors import InputError
from belletrist.web import shapes
from belletrist.web.access import visitor_of
from belletrist.web.answers import Answer
from belletrist.web.replies import as_json
from belletrist.web.services import Services, Shared
from belletrist.web.shapes import Results, Texts

router = APIRouter(tags=["Posts, blurbs and the catalogue"])

Answering = Callable[[Sequence[Any]], list[Answer]]


def single_reply(item: shapes.Entry, answers: list[Answer], notes: list[str]) -> Response:
    [answer] = answers
    if "error" in answer:
        raise InputError(answer["error"])
    return as_json({**answer, "id": item.id, "notes": notes})


def batch_reply(items: Sequence[shapes.Entry], answers: list[Answer], notes: list[str]) -> Response:
    results = [{**answer, "id": item.id} for item, answer in zip(items, answers, strict=True)]
    return as_json({"results": results, "notes": notes})


async def _single(services: Services, answer: Answering, item: shapes.Entry) -> Response:
    return single_reply(item, *await services.quickly(lambda: answer([item])))


async def _batch(services: Services, answer: Answering, batch: Texts[Any]) -> Response:
    return batch_reply(batch.items, *await services.quickly(lambda: answer(batch.items), True))


@router.post("/link", response_model=shapes.Links)
async def link(post: shapes.Post, services: Shared) -> Response:
    """Find the catalogue's books that a post names. Spans count code points."""
    post.thread_id = None  # It may share a batch with other visitors' posts.
    return single_reply(post, [await services.links.ask(post)], [])


@router.post("/link/batch", response_model=Results[shapes.Links])
async def link_batch(batch: Texts[shapes.Post], services: Shared) -> Response:
    """Link many posts. Give each thread's posts in the order that they were written."""
    return await _batch(services, services.library.link, batch)


@router.post("/request", response_model=shapes.Verdict)
async def request(post: shapes.Post, services: Shared) -> Response:
    """Say whether a post asks for a recommendation."""
    return await _single(services, services.library.judge, post)


@router.post("/request/batch", response_model=Results[shapes.Verdict])
async def request_batch(batch: Texts[shapes.Post], services: Shared) -> Response:
    """Say which of many posts ask for a recommendation."""
    return await _batch(services, services.library.judge, batch)


@router.post("/suggest", response_model=shapes.Suggestions)
async def suggest(wish: shapes.Wish, services: Shared) -> Response:
    """Answer a request from the catalogue, with a reason for each work."""
    return await _single(services, services.library.suggest, wish)


@router.post("/suggest/batch", response_model=Results[shapes.Suggestions])
async def suggest_batch(batch: Texts[shapes.Wish], services: Shared) -> Response:
    """Answer many requests."""
    return await _batch(services, services.library.suggest, batch)


@router.post("/mood", response_model=shapes.Moods)
async def mood(blurb: shapes.Blurb, services: Shared) -> Response:
    """Give every mood's probability for a blurb, highest first, with the words behind it."""
    return await _single(services, services.library.read_moods, blurb)


@router.post("/mood/batch", response_model=Results[shapes.Moods])
async def mood_batch(batch: Texts[shapes.Blurb], services: Shared) -> Response:
    """Give the moods of many blurbs."""
    return await _batch(services, services.library.read_moods, batch)


@router.get("/catalogue")
async def catalogue(request: Request, services: Shared) -> shapes.CatalogueFacts:
    """Give the catalogue's size and moods. With none loaded, it has 0 works."""
    return services.library.facts(visitor_of(request))


@router.get("/catalogue/works", response_model=list[shapes.FoundWork])
async def works(
    mood: Annotated[list[shapes.Line], Query(max_length=20, description="May be repeated.")],
    services: Shared,
    limit: Annotated[int, Query(ge=1, le=1000)] = 20,
) -> Response:
    """List the works that most likely have all the given moods."""
    found, _ = await services.quickly(lambda: services.library.search(mood, limit))
    return as_json(found)
