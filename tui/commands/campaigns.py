"""Commands on whole campaigns."""

from domain.actions.settings import new_campaign
from domain.systems.registry import SYSTEMS
from domain.text import counted, listed
from storage import library
from storage.moving import unpack_campaign
from storage.store import Store
from storage.verify import problems
from tui.commands.values import Reply, Request
from tui.render.lines import line, table


def create_campaign(name_or_path: str, system: str, advancement: str = "") -> Store:
    """Make a campaign, and make it the one that commands use."""
    folder = library.folder_for(name_or_path)
    name = folder.resolve().name if library.is_path(name_or_path) else name_or_path
    store = Store.create(folder, new_campaign(name, system, advancement))
    library.remember(store.folder)
    return store


def adopt_campaign(name_or_path: str, file: str, *, keep_keys: bool = False) -> Store:
    """Make a campaign from the file that holds one, and make it the one that commands use."""
    folder = library.folder_for(name_or_path)
    store = unpack_campaign(library.expanded(file), folder, keep_keys=keep_keys)
    library.remember(store.folder)
    return store


def new(request: Request) -> Reply:
    name = request.text("the campaign's name")
    flags = request.flags
    if "from" in flags:
        if flags.keys() & {"system", "advancement"}:
            raise request.misuse("With --from, the file says what the system is.")
        store = adopt_campaign(name, flags["from"], keep_keys="keep-keys" in flags)
    elif "system" in flags and "keep-keys" not in flags:
        store = create_campaign(name, flags["system"], flags.get("advancement", ""))
    else:
        raise request.misuse(f"Give --system {listed(SYSTEMS)}; or else --from FILE.")
    campaign = store.state.campaign
    record = {
        "name": campaign.name,
        "system": campaign.ruleset.system,
        "advancement": campaign.ruleset.advancement,
        "path": str(store.folder),
    }
    made = [
        (campaign.name, "title"),
        (f", a {campaign.rules.title} campaign, is at {store.folder}", ""),
    ]
    advice = "Next: `rollbook add NAME`, or `rollbook` for the app."
    if keyless := [name for name, member in campaign.members.items() if not member.keys]:
        advice = f"To join again, these need a new `invite`: {listed(keyless, 'and')}."
    return Reply([made, line(advice, "dim")], [record])


def use(request: Request) -> Reply:
    if request.words and (folder := library.find_campaign(" ".join(request.words))):
        library.remember(folder)
    known, latest = library.known_campaigns(), library.last_used()
    rows = [
        [line("▸" * (each == latest), "accent"), line(each.name, "bold"), line(str(each), "dim")]
        for each in known
    ]
    records = [{"name": each.name, "path": str(each), "in_use": each == latest} for each in known]
    return Reply(table(rows) or [line("No campaigns yet. `rollbook new` makes one.")], records)


def verify(request: Request) -> Reply:
    store = request.session.store
    campaign, log = store.state
    found = list(problems(store))
    record = {"ok": not found, "entries": log.last, "problems": found}
    if found:
        return Reply([line(each, "bad") for each in found], [record], exit_code=1)
    checked = (
        f"{counted(log.last, 'entry', 'entries')}, {counted(len(campaign.characters), 'character')}"
    )
    return Reply([line(f"✓ {campaign.name} is sound: {checked}.", "good")], [record])
