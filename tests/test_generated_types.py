from scripts.protocol_types import TYPES, generate


def test_the_modules_types_match_the_services_models():
    assert TYPES.read_text(encoding="utf-8") == generate(), "Run scripts/protocol_types.py."
