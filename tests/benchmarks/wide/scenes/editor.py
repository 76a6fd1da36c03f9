"""Every change to a briefing, and every import."""

import msgspec
from msgspec.structs import replace

from campaign_site.editor.models import Draft, Upload
from rules.briefings import SHIPPED
from rules.briefings.review import TRAY
from tests.benchmarks.wide.calls import JSON, get, is_attachment, post
from tests.benchmarks.wide.uploads import uploads
from tests.site.editor.desk import file_of


def shelf(site):
    desk = site.desk
    yield post("editor:shelf").as_page()
    for key, shipped in SHIPPED.items():
        yield post("editor:begin", shipped=key, states=shipped.states[-1]).but(key)
    yield post("editor:upload", **file_of(msgspec.json.encode(desk.briefing)))
    yield post("editor:copy", desk.pk)
    yield post("editor:download", desk.pk).but(status=200, proof=is_attachment)
    yield post("editor:delete", desk.pk)


def changes(site):
    pk, briefing = site.desk.pk, site.desk.briefing
    state, legion = briefing.states[-1], briefing.legions[0]
    here, there = briefing.cantons[0], briefing.cantons[len(briefing.cantons) // 2]
    yield post("editor:overview", pk, name="Renamed")
    yield post("editor:settings", pk, last_turn=30)
    yield post("editor:treaties", pk, relation="closed")
    yield post("editor:state", pk, query={"id": state.id}, name="Renamed")
    yield post("editor:legions", pk, name="Reserve")
    yield post("editor:legion", pk, query={"id": legion.id}, men=4_321)
    yield post("editor:seat_earlier", pk, id=state.id)
    yield post("editor:remove_legion", pk, id=legion.id)
    yield post("editor:add_lane", pk, here=here.id, there=there.id)
    yield post("editor:map", pk).as_page(422)
    stamps = {"base": site.desk.draft.stamp, "stamp": "0" * 32}
    for word, cantons in (("one canton", [there]), ("every canton", briefing.cantons)):
        painted = msgspec.to_builtins([replace(each, owner=state.id) for each in cantons])
        yield post("editor:save", pk, cantons=painted, **stamps).but(word, kind=JSON, status=200)
    yield post("editor:remove_state", pk, id=state.id).then()
    yield post("editor:states", pk, names="Newland")
    waiting = replace(briefing, legions=tuple(replace(x, canton=TRAY) for x in briefing.legions))
    Draft.objects.filter(pk=pk).update(content=msgspec.json.encode(waiting).decode())
    yield post("editor:place_legions", pk)


def imports(site):
    pk = site.desk.pk
    for kind, (route, file) in uploads(site.size).items():
        stands = kind in ("csv", "geojson")
        yield post(f"editor:{route}", pk, **file_of(file)).but(kind, stands=stands)
    waiting = dict(Upload.objects.filter(draft=pk).values_list("kind", "pk"))
    for kind, upload in waiting.items():
        yield get(f"editor:{kind}", pk, upload)
    yield post("editor:forces", pk, waiting["forces"], update=1).but("preview").as_page()
    yield post("editor:forces", pk, waiting["forces"], replace=1, **{"import": 1})
    yield post("editor:regions", pk, waiting["regions"])


SCENES = [shelf, changes, imports]
