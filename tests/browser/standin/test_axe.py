from tests.browser.axe import serious_findings


def test_axe_finds_a_nameless_button_and_passes_a_named_one(browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content("<p id=bad><button></button></p><p id=good><button>Undo</button></p>")

        assert [line.split()[0] for line in serious_findings(page, "#bad")] == ["button-name"]
        assert serious_findings(page, "#good") == []
