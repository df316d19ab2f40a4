"""The world as Foundry's server keeps it: plain data, changed by create, update and delete."""

import secrets
import string
from copy import deepcopy

COLLECTIONS = {
    "ActiveEffect": "effects",
    "Actor": "actors",
    "ChatMessage": "messages",
    "Combat": "combats",
    "Combatant": "combatants",
    "Item": "items",
    "RollTable": "tables",
    "Scene": "scenes",
    "Setting": "settings",
    "Token": "tokens",
    "User": "users",
}
TOP_LEVEL = ["users", "settings", "items", "actors", "scenes", "combats", "messages", "tables"]
OPERATOR = "__$OPERATOR$__"


class Refusal(Exception):
    pass


def new_id():
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(16))


def merge(target, changes):
    for key, value in changes.items():
        operator = value.get(OPERATOR) if isinstance(value, dict) else None
        if key.startswith("-=") or operator == "ForcedDeletion":
            target.pop(key.removeprefix("-="), None)
        elif key.startswith("==") or operator == "ForcedReplacement":
            target[key.removeprefix("==")] = deepcopy(value["value"] if operator else value)
        elif isinstance(value, dict):
            if not isinstance(target.get(key), dict):
                target[key] = {}
            merge(target[key], value)
        else:
            target[key] = deepcopy(value)


def by_id(documents, document_id):
    return next((each for each in documents if each["_id"] == document_id), None)


class Shelf:
    """One collection. On an unlinked token's actor, `inherited` is the base actor's."""

    def __init__(self, kind, own, inherited=()):
        self.kind, self.own, self.inherited = kind, own, inherited

    def find(self, document_id):
        found = by_id(self.own, document_id) or by_id(self.inherited, document_id)
        return None if found is None or found.get("_tombstone") else found

    def get(self, document_id):
        if (found := self.find(document_id)) is None:
            raise Refusal(f'{self.kind} "{document_id}" does not exist!')
        return found

    def writable(self, document_id):
        found = self.get(document_id)
        if by_id(self.own, document_id) is None:
            self.own.append(found := deepcopy(found))
        return found

    def add(self, document):
        self._forget(document["_id"])
        self.own.append(deepcopy(document))

    def remove(self, document_id):
        self._forget(document_id)
        if by_id(self.inherited, document_id):
            self.own.append({"_id": document_id, "_tombstone": True})

    def _forget(self, document_id):
        self.own[:] = [each for each in self.own if each["_id"] != document_id]


class Database:
    def __init__(self):
        self.data = {name: [] for name in TOP_LEVEL}

    def locate(self, kind, parent_uuid):
        """The shelf that holds such documents, and their ancestors by kind."""
        parts = [*(parent_uuid.split(".") if parent_uuid else []), kind]
        parent, base, ancestors = self.data, {}, {}
        for step, document_id in zip(parts[::2], [*parts[1::2], None], strict=True):
            if step == "Actor" and "Token" in ancestors:
                parent = ancestors["Token"]["delta"]
                base = self.base_actor(ancestors["Token"])
                if document_id is None:
                    return Shelf(step, [parent]), ancestors
                continue
            name = COLLECTIONS[step]
            shelf = Shelf(step, parent[name], base.get(name, ()))
            if document_id is not None:
                parent = ancestors[step] = shelf.writable(document_id)
                base = {}
        return shelf, ancestors

    def base_actor(self, token):
        return by_id(self.data["actors"], token["actorId"]) or {}

    def setting(self, key):
        return next((each for each in self.data["settings"] if each["key"] == key), None)
