"""One database operation: checked as a whole, applied, and turned into what clients are told."""

import json
import time
from copy import deepcopy

from tests.standin.database import COLLECTIONS, Refusal, Shelf, merge, new_id
from tests.standin.permissions import may

STAMPED = {"ActiveEffect", "Actor", "ChatMessage", "Combat", "Item", "Scene", "Setting", "User"}


def perform(database, user, request):
    action, kind, options = request["action"], request["kind"], request["options"]
    shelf, ancestors = database.locate(kind, request["parentUuid"])
    entries = deepcopy(request["entries"])
    if kind == "Actor" and "Token" in ancestors:
        entries[0]["_id"] = ancestors["Token"]["delta"]["_id"]

    if action == "create":
        name_newcomers(shelf, entries, options, request["parentUuid"])
    for entry in entries:
        document = entry if action == "create" else shelf.get(entry["_id"])
        changes = entry if action == "update" else {}
        if not may(database, user, action, kind, document, ancestors, changes):
            raise Refusal(
                f"User {user['name']} lacks permission to {action} {kind} [{entry['_id']}]"
            )

    now = round(time.time() * 1000)
    for entry in entries:
        if action != "delete" and kind in STAMPED:
            stats = {"modifiedTime": now, "lastModifiedBy": user["_id"]}
            entry["_stats"] = entry.get("_stats", {}) | stats
        write(shelf, action, entry, options)
    if kind == "Combatant" and "combatTurn" in options:
        ancestors["Combat"]["turn"] = options["combatTurn"]

    told = request | {"entries": entries, "userId": user["_id"]}
    told["options"] = options | {"modifiedTime": now}
    if "Token" in ancestors:
        told["delta"] = deepcopy(ancestors["Token"]["delta"])
    return told


def name_newcomers(shelf, entries, options, parent_uuid):
    taken = set()
    for entry in entries:
        if not (options.get("keepId") and entry.get("_id")):
            entry["_id"] = new_id()
        if entry["_id"] in taken or shelf.find(entry["_id"]):
            raise Refusal(
                f"The _id [{entry['_id']}] already exists within the parent collection: "
                f"{parent_uuid or 'World'} {COLLECTIONS[shelf.kind]}"
            )
        taken.add(entry["_id"])
        if shelf.kind == "Token":
            entry["delta"]["_id"] = new_id()


def write(shelf, action, entry, options):
    if action == "create":
        shelf.add(entry)
    elif action == "delete":
        shelf.remove(entry["_id"])
    elif options.get("recursive", True):
        document = shelf.writable(entry["_id"])
        embedded = {"items", "effects"} & set(entry) if shelf.kind == "Actor" else set()
        merge(document, {key: value for key, value in entry.items() if key not in embedded})
        for name in embedded:
            for child in entry[name]:
                Shelf(name, document[name]).add(child)
    else:
        shelf.writable(entry["_id"]).update(deepcopy(entry))


def server_request(action, kind, entry):
    return {"action": action, "kind": kind, "parentUuid": None, "entries": [entry], "options": {}}


def advance_time(database, user, seconds):
    """The server moves the clock for a combat, even when a player ended the turn."""
    clock = database.setting("core.time")
    entry = {"_id": clock["_id"], "value": json.dumps(json.loads(clock["value"]) + seconds)}
    return perform(database, user | {"role": 4}, server_request("update", "Setting", entry))
