"""Every command. A system's own verbs, such as `specialize`, are found through its procedures."""

from tui.commands.values import Command, Flag

JSON = Flag("--json", "Reply in JSON, one object a line")
HELP = Flag("--help", "Explain the command", short="-h")
CAMPAIGN = Flag("--campaign", "The campaign to use", "NAME|PATH", "-c")

DICE = Flag("--dice", "Log real dice, such as 37 or 6,7", "FACES")
NOTE = Flag("--note", "A note for the log", "NOTE", "-m")
SECRET = Flag("--secret", "Only the GM and the roller see it")
BLIND = Flag("--blind", "Only the GM sees the result")
ROLL_FLAGS = (DICE, NOTE, SECRET, BLIND)
ENCODING = Flag("--encoding", "The file's encoding if not UTF-8, such as cp1252", "NAME")
PROCEDURE = "commands.sheets:develop"

SECTIONS: dict[str, tuple[Command, ...]] = {
    "Rolling": (
        Command(
            "roll",
            "[NAME] SKILL [+N|-N ...] | [NAME] EXPRESSION",
            "Roll a skill or dice, and log it",
            "commands.rolls:roll",
            ROLL_FLAGS,
            (
                'roll mara recoil longarm -10 -m "in the dark"',
                "roll 4d6kh3+2",
                "roll party awareness --blind",
                "roll mara stealth vs guard awareness",
            ),
        ),
        Command(
            "odds",
            "[NAME] SKILL [+N|-N ...] | EXPRESSION",
            "Show a roll's exact odds and where its target comes from",
            "commands.odds:odds",
            ROLL_FLAGS,
            ("odds mara sword -10", "odds 4d6kh3", "odds mara stealth vs guard awareness"),
        ),
        Command("reveal", "[NUMBER]", "Show a hidden roll to everyone", "commands.history:reveal"),
        Command(
            "undo",
            "[NUMBER]",
            "Take back the last action, or a numbered one",
            "commands.history:undo",
        ),
    ),
    "Looking": (
        Command(
            "party",
            "",
            "List the characters",
            "commands.looking:party",
            (Flag("--all", "With the retired and the deleted"),),
        ),
        Command("sheet", "[NAME]", "Show a character's skills", "commands.looking:sheet"),
        Command(
            "log",
            "[WORDS]",
            "Show the latest entries, or search them",
            "commands.history:log",
            (
                Flag("--all", "Every entry, not only the latest 20"),
                Flag("--last", "How many entries", "N", "-n"),
                Flag("--character", "Only this character's", "NAME"),
                Flag("--skill", "Only checks of this skill", "SKILL"),
                Flag("--outcome", "Only this outcome, or any success or failure", "OUTCOME"),
                Flag("--kind", "Only this kind, such as roll or note", "KIND"),
                Flag("--night", "Only this game night", "N"),
            ),
            ("log rope bridge", "log --all --character mara --outcome success"),
        ),
        Command(
            "stats",
            "[characters|skills|nights|growth|dice [WORDS]]",
            "Show outcomes, luck, growth and how fair the dice are",
            "commands.stats:stats",
            (
                Flag("--character", "Only this character's rolls", "NAME"),
                Flag("--night", "Only this game night", "N"),
            ),
            ("stats", "stats skills --character mara", "stats dice", "stats growth mara sword"),
        ),
        Command(
            "lab",
            "[RULE ...] [KEY=VALUE ...]",
            "Compare the rules of advancement by use",
            "commands.lab:lab",
            (
                Flag("--table", "The numbers: summary, chance or growth", "TABLE"),
                Flag("--csv", "The table as CSV"),
                Flag("--out", "Write the CSV to a file", "FILE"),
                Flag("--force", "Overwrite the file"),
            ),
            ("lab from=40 to=70", "lab pips pips-needed=4", "lab --table growth --csv"),
        ),
    ),
    "Characters": (
        Command(
            "add",
            "NAME [KEY=VALUE ...]",
            "Make a character",
            "commands.characters:add",
            (Flag("--npc", "An NPC, hidden from players"), Flag("--roll", "Roll stats left out")),
            ("add Mara DEX=10 STR=12 player=Ada", "add Guard --npc --roll"),
        ),
        Command(
            "set",
            "NAME [SKILL] KEY=VALUE ...",
            "Edit a character or a skill directly",
            "commands.sheets:set_values",
            examples=("set Mara STR=13 retired=no", "set Mara Sword ml=71"),
        ),
        Command(
            "learn",
            "NAME SKILL [KEY=VALUE ...]",
            "Put a skill on a sheet",
            PROCEDURE,
            examples=('learn Mara "Recoil Longarm"', 'learn Mara "Biology: Botany"'),
        ),
        Command(
            "train",
            "NAME SKILL [KEY=VALUE ...]",
            "Spend points or development rolls by the system's rules",
            PROCEDURE,
            (DICE,),
            ("train Mara Sword", "train Bran Sword level=3", "train Ines Kayaking dp=4"),
        ),
        Command(
            "offers",
            "NAME [SKILL]",
            "Show what could be trained, and at what price",
            "commands.sheets:offers",
        ),
        Command(
            "award",
            "NAME|party AMOUNT",
            "Give skill points, a DP period, development rolls or advances",
            "commands.sheets:award",
            examples=("award Mara 3", "award party 2"),
        ),
        Command("forget", "NAME SKILL", "Take a skill off a sheet", PROCEDURE),
        Command(
            "copy",
            "NAME [xCOUNT]",
            "Copy a character, once or as a numbered band",
            "commands.characters:copy",
            (Flag("--as", "The copy's name", "NAME"),),
            ("copy Guard x6", "copy Mara --as Mira"),
        ),
        Command("delete", "NAME", "Delete a character, recoverably", "commands.characters:delete"),
        Command("recover", "NAME", "Bring back a deleted character", "commands.characters:recover"),
    ),
    "At the table": (
        Command(
            "again",
            "[NAME] [+N|-N ...]",
            "Repeat your last roll, or a character's",
            "commands.macros:again",
            ROLL_FLAGS,
            ("again", "again mara -10"),
        ),
        Command(
            "call",
            "[[WHO] SKILL [+N|-N ...] | roll | end]",
            "Call for a roll, see the results, roll for those left, or end it",
            "commands.calls:call",
            ROLL_FLAGS,
            ("call party awareness -10 --blind", "call mara, odo dodge", "call roll", "call end"),
        ),
        Command("answer", "[NAME]", "Roll what was called for", "commands.calls:answer", (DICE,)),
        Command(
            "turns",
            "[[WHO] SKILL|DICE | add WHO [SKILL|DICE] | drop WHO | end]",
            "Roll, show or change the turn order",
            "commands.turns:turns",
            (DICE,),
            ("turns party guards initiative", "turns 1d10", "turns add ogre", "turns end"),
        ),
        Command("next", "", "End the present turn", "commands.turns:next_turn"),
        Command(
            "track",
            "[WHO] [TRACKER [N | N/MAX | /MAX | max | +AMOUNT | -AMOUNT]]",
            "Show, make or change counters such as hit points",
            "commands.trackers:track",
            (
                DICE,
                NOTE,
                Flag("--new", "Make one, though its name begins another's"),
                Flag("--remove", "Take the tracker away"),
            ),
            ("track mara HP 10/10", "track mara hp -1d6+2", "track party hp max"),
        ),
        Command(
            "condition",
            "[WHO|scene NAME +N|-N [SKILL, ...]]",
            "Set a standing modifier, or list them",
            "commands.conditions:condition",
            examples=("condition mara Wounded -10", "condition scene Dark -20 awareness, bow"),
        ),
        Command(
            "lift",
            "[WHO|scene] CONDITION|all",
            "End a condition",
            "commands.conditions:lift",
            examples=("lift dark", "lift mara wounded", "lift party all"),
        ),
        Command(
            "macro",
            "[[NAME] WORD = SKILL [+N|-N ...] | EXPRESSION]",
            "Save a roll under one word, or list the macros",
            "commands.macros:macro",
            (Flag("--remove", "Take the macro away"),),
            ("macro mara slash = sword -10", "macro fireball = 8d6", "macro fireball --remove"),
        ),
        Command(
            "grid",
            "[SKILL, ...] [+N|-N ...]",
            "Show who in the party is best at what",
            "commands.grid:grid",
            examples=("grid", "grid stealth, awareness"),
        ),
        Command(
            "night",
            "[start [TITLE] | end]",
            "Start or end a game night, or list them",
            "commands.nights:night",
            examples=("night start The Rope Bridge", "night end"),
        ),
        Command(
            "recap",
            "[NIGHT]",
            "Sum up a game night",
            "commands.nights:recap",
            (
                Flag("--markdown", "As Markdown, in the players' view"),
                Flag("--out", "Write the Markdown to a file", "FILE"),
                Flag("--force", "Overwrite the file"),
                Flag("--gm", "With the GM's secrets in the Markdown"),
            ),
            ("recap", "recap 3 --out night-3.md"),
        ),
        Command("say", "TEXT", "Talk to the table", "commands.history:say", prose=True),
        Command(
            "note",
            "TEXT",
            "Put a note in the log",
            "commands.history:note",
            (Flag("--gm", "For the GM alone"),),
            prose=True,
        ),
    ),
    "Hosting": (
        Command(
            "host",
            "",
            "Let members join over SSH",
            "ssh.serve:host",
            (
                Flag("--listen", "127.0.0.1 unless given; 0.0.0.0 is every network", "ADDRESS"),
                Flag("--port", "2222 unless given; 0 takes any that is free", "N"),
                Flag("--address", "This computer's name in invitations", "HOST"),
            ),
            ("host", "host --listen 0.0.0.0 --address table.example.org"),
            "host",
        ),
        Command(
            "invite",
            "MEMBER",
            "Invite someone, or give a member a new code or key",
            "ssh.invitations:invite",
            (
                Flag("--role", "gm, player or spectator; player unless given", "ROLE"),
                Flag("--character", "Whom they play; several with commas", "NAME"),
                Flag("--key", "Their SSH public key, in place of a code", "FILE"),
                Flag("--address", "The host's name, if not as last hosted", "HOST"),
                Flag("--port", "The host's port, if not as last hosted", "N"),
            ),
            ("invite ada --character Mara", "invite sam --role spectator --key sam.pub"),
        ),
        Command(
            "members",
            "[MEMBER KEY=VALUE ...]",
            "List the members, or change one's role or characters",
            "commands.members:members",
            examples=("members", "members ada characters=Mara,Odo", "members sam role=player"),
        ),
        Command("revoke", "MEMBER", "Shut a member out, at once", "commands.members:revoke"),
    ),
    "In and out": (
        Command(
            "import",
            "FILE|-",
            "Bring in characters or a catalog from CSV or TOML, all or nothing",
            "commands.exchange:import_file",
            (
                Flag("--dry-run", "Show what would change, and change nothing"),
                Flag("--replace", "Overwrite whatever has the same name"),
                ENCODING,
            ),
            ("import party.csv --dry-run", "import skills.toml --replace"),
        ),
        Command(
            "export",
            "character|sheet NAME|party | log | catalog [KIND] | campaign",
            "Write a character, a sheet to print, the log, or the whole campaign",
            "commands.exchange:export",
            (
                Flag("--out", "The file to write, or - for standard output", "FILE"),
                Flag("--force", "Overwrite the file"),
                Flag("--gm", "The GM's view, secrets included, not the players'"),
                Flag("--all", "Every character"),
                Flag("--format", "For the log: csv or jsonl", "FORMAT"),
                Flag("--night", "For the log: only this game night", "N"),
                Flag("--character", "For the log: only this character's", "NAME"),
            ),
            ("export character Mara --gm", "export sheet party", "export log --out rolls.jsonl"),
        ),
        Command("backup", "", "Take a backup now", "commands.backups:backup", where="host"),
        Command(
            "restore",
            "[NUMBER|previous|pages]",
            "List the backups, or go back to one",
            "commands.backups:restore",
            examples=("restore", "restore 12"),
            where="host",
        ),
    ),
    "The campaign": (
        Command(
            "new",
            "NAME|PATH",
            "Make a campaign",
            "commands.campaigns:new",
            (
                Flag("--system", "spheres, prism, tiers or turbopulp", "ID"),
                Flag("--advancement", "How skills grow with use, such as pips", "ID"),
                Flag("--from", "A file made by `export campaign`, or a backup", "FILE"),
                Flag("--keep-keys", "With --from: members keep their SSH keys"),
            ),
            ("new frost --system spheres", "new ./keep --system tiers --advancement pips"),
            "shell",
        ),
        Command(
            "demo", "[SYSTEM]", "Open the app on a sample campaign", "launch:demo", where="shell"
        ),
        Command(
            "use",
            "[NAME|PATH]",
            "List the campaigns, or choose the one that commands use",
            "commands.campaigns:use",
            where="shell",
        ),
        Command(
            "options",
            "[KEY=VALUE ...]",
            "Show or change the campaign's options",
            "commands.settings:options",
            examples=("options advancement=pips own-characters=yes",),
        ),
        Command(
            "catalog",
            "[KIND [NAME] [KEY=VALUE ...]]",
            "Show or change the skills, stats and categories",
            "commands.settings:catalog",
            (Flag("--remove", "Take the entry out"),),
            ("catalog skills", "catalog skill Juggling stats=DEX,DEX,AGL oml=2"),
        ),
        Command(
            "run",
            "FILE|-",
            "Run commands, one a line, all or nothing",
            "commands.scripts:run",
            (ENCODING,),
        ),
        Command(
            "verify",
            "",
            "Check every file of the campaign",
            "commands.campaigns:verify",
            where="host",
        ),
        Command("help", "[COMMAND]", "List the commands, or explain one", "commands.help:show"),
    ),
}

COMMANDS = {command.name: command for commands in SECTIONS.values() for command in commands}
