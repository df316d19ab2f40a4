"""Who may write what, as Foundry's server decides it."""

import json

from tests.standin.database import by_id

PLAYER, ASSISTANT, GAMEMASTER = 1, 3, 4
OWNER = 3


def owns(user, document):
    ownership = document.get("ownership") or {}
    return ownership.get(user["_id"], ownership.get("default", 0)) >= OWNER


def owns_token(database, user, token):
    if token is None:
        return False
    ownership = database.base_actor(token).get("ownership", {})
    if not token["actorLink"]:
        ownership = ownership | (token["delta"].get("ownership") or {})
    return owns(user, {"ownership": ownership})


def owns_combatant(database, user, combatant):
    scene = by_id(database.data["scenes"], combatant["sceneId"])
    return owns_token(database, user, by_id(scene["tokens"], combatant["tokenId"]))


def has_the_turn(database, user, combat):
    def order(combatant):
        initiative = combatant["initiative"]
        return (float("inf") if initiative is None else -initiative, combatant["_id"].lower())

    turns = sorted(combat["combatants"], key=order)
    return combat["turn"] is not None and owns_combatant(database, user, turns[combat["turn"]])


def is_granted(database, user, action, kind):
    """Whether the GM has given this user's role a permission such as `ACTOR_CREATE`."""
    setting = database.setting("core.permissions")
    roles = json.loads(setting["value"]) if setting else {}
    return user["role"] in roles.get(f"{kind}_{action}".upper(), [])


def may(database, user, action, kind, document, ancestors, changes):
    if user["role"] >= ASSISTANT:
        return True
    keys = set(changes) - {"_id", "_stats"}
    updating = action == "update"
    if "Token" in ancestors:
        return owns_token(database, user, ancestors["Token"])
    if "Actor" in ancestors:
        return owns(user, ancestors["Actor"])
    if is_granted(database, user, action, kind):
        return owns_token(database, user, document) if kind == "Token" else owns(user, document)
    rules = {
        "Actor": lambda: updating and owns(user, document) and "ownership" not in keys,
        "ChatMessage": lambda: document["author"] == user["_id"],
        "Combat": lambda: (
            updating and keys <= {"round", "turn"} and has_the_turn(database, user, document)
        ),
        "Combatant": lambda: (
            keys <= {"initiative", "flags"} and owns_combatant(database, user, document)
        ),
        "Setting": lambda: document["user"] == user["_id"],
        "Token": lambda: updating and owns_token(database, user, document),
        "User": lambda: updating and document["_id"] == user["_id"] and "role" not in keys,
    }
    return kind in rules and rules[kind]()
