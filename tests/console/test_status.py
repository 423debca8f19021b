from playwright.sync_api import expect

from tests.console.browsing import opened


def test_each_service_shows_with_its_models(page, http):
    services = http.get("/v1/services").json()["services"]
    cards = opened(page, "status").get_by_role("region")
    expect(cards).to_have_count(len(services))
    assert any(service["models"] for service in services)
    for card, service in zip(cards.all(), services, strict=True):
        expect(card.get_by_text("Ready", exact=True)).to_be_visible()
        for model in service["models"]:
            expect(card).to_contain_text(model["names"][0])


def test_a_service_that_is_down_is_shown_so(page, http):
    answer = http.get("/v1/services").json()
    answer["services"][0] |= {"ready": False, "replicas": {"ready": 0, "total": 2}, "models": []}
    page.route("**/v1/services", lambda route: route.fulfill(json=answer))
    part = opened(page, "status")
    expect(part.get_by_role("region").first).to_contain_text("Not ready")
    expect(part.get_by_role("region").first).to_contain_text("0 of 2 replicas ready")
    expect(part).to_contain_text(f"{len(answer['services']) - 1} of {len(answer['services'])} services")
