"""The tool's signing keys, as files that only their owner can read."""

import secrets
import time
from functools import lru_cache
from pathlib import Path
from typing import Any

from joserfc import jwt
from joserfc.jwk import RSAKey

from pacgrade.files import write_atomically

_LIFE_SECONDS = 300
# Moodle rejects a token from its future.
_BACKDATING_SECONDS = 10


class Keys:
    """The files are listed on each use, so a rotation needs no restart."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.chmod(0o700)
        if not self._paths():
            self.rotate()

    def rotate(self, *, keep_old: bool = True) -> None:
        """The key before the new one stays published, for messages that are on their way."""
        old = self._paths()
        number = int(old[-1].stem) + 1 if old else 1
        path = self._folder / f"{number:06}.pem"
        write_atomically(path, RSAKey.generate_key(2048).as_pem(private=True))
        path.chmod(0o600)
        for each in old[:-1] if keep_old else old:
            each.unlink()

    def published(self) -> dict[str, Any]:
        return {"keys": [key.as_dict(private=False) for key in self._keys()]}

    def sign(self, claims: dict[str, Any]) -> str:
        key, now = self._keys()[-1], int(time.time())
        times = {"iat": now - _BACKDATING_SECONDS, "exp": now + _LIFE_SECONDS}
        return jwt.encode({"alg": "RS256", "kid": key.kid}, claims | times, key)

    def session_secret(self) -> bytes:
        path = self._folder / "sessions.secret"
        if not path.exists():
            write_atomically(path, secrets.token_bytes(32))
        return path.read_bytes()

    def _paths(self) -> list[Path]:
        return sorted(self._folder.glob("[0-9]*.pem"))

    def _keys(self) -> list[RSAKey]:
        return [_parsed(path.read_bytes()) for path in self._paths()]


@lru_cache(maxsize=4)
def _parsed(pem: bytes) -> RSAKey:
    key = RSAKey.import_key(pem, {"use": "sig", "alg": "RS256"})
    key.ensure_kid()  # Its thumbprint, which no other key has.
    return key
