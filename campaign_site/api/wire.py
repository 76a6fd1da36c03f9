"""Bodies are msgspec structs, as orders and views already are: read, written and described here."""

from copy import deepcopy
from functools import cached_property
from typing import Any, TypeVar

import msgspec
from django.forms import Form
from django.http import HttpRequest
from ninja import NinjaAPI
from ninja.renderers import BaseRenderer

from campaign_site.api.errors import JSON, Failure
from campaign_site.campaigns.refusals import RefusedError, TooLargeError, UnreadableError
from rules.codec import encode

T = TypeVar("T")

LARGEST_BODY = 64_000


class Said(msgspec.Struct, forbid_unknown_fields=True):
    turn_id: int


class Voting(msgspec.Struct, forbid_unknown_fields=True):
    aye: bool


def read(request: HttpRequest, shape: type[T]) -> T:
    body = request.read(LARGEST_BODY + 1)
    if len(body) > LARGEST_BODY:
        raise TooLargeError(f"A body may hold {LARGEST_BODY:,} bytes.")
    if not body:
        raise UnreadableError("This route needs a JSON body.")
    try:
        return msgspec.json.decode(body, type=shape)
    except (ValueError, RecursionError) as error:
        raise UnreadableError(f"{error}.") from None


def cleaned(form: Form) -> dict[str, Any]:
    """What a page's form makes of a body, so that the two take and refuse the same."""
    if not form.is_valid():
        faults = (f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items())
        raise RefusedError(" ".join(faults))
    return form.cleaned_data


class Renderer(BaseRenderer):
    media_type = JSON

    def render(self, request: HttpRequest, data: Any, *, response_status: int) -> bytes:
        return encode(data)


def shapes(*, takes: object = None, gives: object) -> dict[str, Any]:
    """A route's `openapi_extra`. `Api` turns the types into schemas."""
    described: dict[str, Any] = {
        "responses": {
            200: {"content": {JSON: {"schema": gives}}},
            "default": {"description": "A failure", "content": {JSON: {"schema": Failure}}},
        }
    }
    if takes:
        described["requestBody"] = {"required": True, "content": {JSON: {"schema": takes}}}
    return described


class Api(NinjaAPI):
    def get_openapi_schema(self, **_: Any) -> Any:
        return self._document

    def get_openapi_operation_id(self, operation: Any) -> str:
        return str(operation.view_func.__name__)

    @cached_property
    def _document(self) -> dict[str, Any]:
        document = deepcopy(dict(super().get_openapi_schema()))
        contents = [
            body["content"]
            for path in document["paths"].values()
            for operation in path.values()
            for body in (operation.get("requestBody"), *operation["responses"].values())
            if body
        ]
        schemas, components = msgspec.json.schema_components(
            [content[JSON]["schema"] for content in contents],
            ref_template="#/components/schemas/{name}",
        )
        for content, schema in zip(contents, schemas, strict=True):
            content[JSON] = {"schema": schema}
        document["components"]["schemas"] = components
        return document
