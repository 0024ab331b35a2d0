from tests.browser.visitor import expect


def test_the_host_always_has_the_link_that_works(visit, signed_in, partners):
    host, (partner, _) = visit(phone=True, storage_state=signed_in), partners
    match = partner.open_table(seats=3, bots=[], private=True)
    key = partner.get(f"matches/{match}/")["invitation"]
    host.page.goto(f"/matches/{match}/?invitation={key}")
    host.press("Take a seat")
    link = host.page.get_by_label("Invite friends with this link")
    expect(host.button("Leave the table")).to_be_visible()
    first = link.input_value()
    partner.post(f"matches/{match}/leave/")
    expect(link).not_to_have_value(first)
    second = link.input_value()
    host.press("Renew the link")
    expect(link).not_to_have_value(second)
    assert host.fits_the_screen()
