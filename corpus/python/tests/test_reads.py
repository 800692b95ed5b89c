from app import describe_per_request as describing
from app import get_per_result as gets
from app import lsi_fetch as local
from app import scan_on_hot_path as scans
from labels import twins


@twins("scan-on-hot-path", scans.authenticate, scans.authenticate_by_index)
def test_api_key_check(program, create):
    keys = [{"keyId": f"k{n:02}", "digest": f"sha-{n:02}", "tenant": f"t{n:02}"} for n in range(12)]
    create("ApiKeys", "keyId", keys, gsis={"ByDigest": "digest"})
    assert program("sha-07") == "t07"
    assert program("forged") is None


@twins("scan-on-hot-path", scans.pets_of, scans.pets_of_by_key)
def test_owners_pets(program, create):
    owners = ["ada", "bo", "cy", "di"]
    create("vet_patients", "owner_id pet", [{"owner_id": o, "pet": pet} for o in owners for pet in ["Rex", "Tom"]])
    for owner in owners:
        assert program(owner) == ["Rex", "Tom"]


@twins("scan-on-hot-path", scans.reviewers, scans.reviewers_by_key)
def test_book_reviews(program, create):
    reviews = [{"isbn": f"978-{n}", "reader": reader} for n in range(6) for reader in ["ada", "bo"]]
    create("book-reviews", "isbn reader", reviews)
    assert program("978-3") == {"ada", "bo"}


@twins("get-per-result", gets.register, gets.register_batched)
def test_class_register(program, create):
    names = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]
    profiles = [{"PK": f"STUDENT#{name.lower()}", "SK": "PROFILE", "fullName": name} for name in names]
    create("School", "PK SK", profiles + [{"PK": "COURSE#latin", "SK": profile["PK"]} for profile in profiles])
    assert program("latin") == names


@twins("get-per-result", gets.total_claimed, gets.total_claimed_batched)
def test_policy_claims(program, create):
    claims = [{"claim_no": f"C{n:03}", "policy_no": f"P{n % 3}", "amount": 100} for n in range(30)]
    create("insurance-claims", "claim_no", claims, gsis={"policy-index": ("policy_no", [])})
    assert program("P1") == 1000


@twins("lsi-fetch", local.inbox, local.inbox_projected)
def test_inbox_subjects(program, create):
    mails = [{"userId": "ada", "mailId": f"m{n}", "at": n, "subject": f"Re: {n}", "body": "Hi " * 90} for n in range(6)]
    create("Mailbox", "userId mailId", mails, lsis={"ByReceived": ("userId at:N", ["subject"])})
    assert program("ada")[:2] == ["Re: 5", "Re: 4"]


@twins("lsi-fetch", (local.cheap_carriers, []), (local.cheap_carriers_projected, ["carrier"]))
def test_cheapest_fares(program, create):
    cheap_carriers, included = program
    fares = [{"route": "LHR-OSL", "flight": f"F{n}", "fare": 200 - n, "carrier": f"air{n}"} for n in range(8)]
    create("flight_fares", "route flight", fares, lsis={"by-fare": ("route fare:N", included)})
    assert cheap_carriers("LHR-OSL")[0] == "air7"


@twins("describe-per-request", describing.FlagStore, describing.CachingFlagStore)
def test_feature_flags(program, create):
    create("feature-flags", "flag", [{"flag": "dark", "enabled": True}, {"flag": "beta", "enabled": False}])
    store = program()
    assert [store.is_on(flag) for flag in ["dark", "beta", "chat", "dark"]] == [True, False, False, True]


@twins("describe-per-request", describing.ContactForm, describing.CheckedOnceContactForm)
def test_contact_form(program, create):
    messages = create("ContactMessages", "messageId")
    form = program()
    for n in range(6):
        form.submit(f"msg-{n}", "Hello")
    assert messages.scan()["Count"] == 6
