"""SSH keys: the host's own, and members' public ones."""

import asyncssh

from domain.errors import Refused
from storage.errors import StorageError, reporting
from storage.hosting import host_key_path, load_host_key
from storage.library import expanded

KEY_FILE_LIMIT = 16_384


def host_key() -> asyncssh.SSHKey:
    content = load_host_key(
        lambda: asyncssh.generate_private_key("ssh-ed25519").export_private_key()
    )
    try:
        return asyncssh.import_private_key(content)
    except asyncssh.KeyImportError as error:
        raise StorageError(
            f"The host key at {host_key_path()} is damaged. Put back a copy, or delete it to have"
            " a new one made; each player's ssh will then warn that the key has changed."
        ) from error


def stored_form(key: asyncssh.SSHKey) -> str:
    """The kind and the key, without the comment."""
    return " ".join(key.export_public_key().decode(errors="replace").split()[:2])


def read_public_key(path: str) -> str:
    with reporting(f"read {path}"), expanded(path).open("rb") as file:
        content = file.read(KEY_FILE_LIMIT)
    if b"PRIVATE KEY" in content:
        raise Refused(f"{path} is a private key, which stays with its owner. Give the .pub file.")
    try:
        return stored_form(asyncssh.import_public_key(content))
    except ValueError:
        raise Refused(f"{path} is not an SSH public key, such as id_ed25519.pub.") from None
