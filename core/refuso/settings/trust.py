"""What a cloned repository may not make us read or write: findings and errors end up in public logs."""

import os
import re
from pathlib import Path, PurePath

from refuso.errors import RefusoError

VERSION_CONTROL = frozenset({".git", ".hg", ".svn", ".jj"})

_SECRET_FOLDERS = frozenset({".ssh", ".gnupg", ".aws", ".kube"})
_SECRET_NAME = re.compile(
    r"""
      \.env(?:rc|[._-].*)? | .*\.env | \.dev\.vars
    | id_(?:rsa|dsa|ecdsa|ed25519)[^.]*
    | .*\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|tfvars|tfstate|secrets?)
    | [._]netrc | \.(?:npmrc|pypirc|pgpass|my\.cnf|htpasswd|git-credentials|dockercfg|s3cfg)
    | (?:.*[._-])? (?:secrets?|credentials?|passwords) (?:[._-].*)?
      \.(?:json|ya?ml|toml|ini|cfg|conf|properties)
    | (?:secrets?|credentials|passwords?) (?:\.txt)? | service[_-]?account.*\.json | kubeconfig
    """,
    re.VERBOSE | re.IGNORECASE,
)


def holds_secrets(path: PurePath) -> bool:
    return bool(_SECRET_NAME.fullmatch(path.name)) or not _SECRET_FOLDERS.isdisjoint(path.parts)


def confine(path: Path, project: Path) -> None:
    """Refuse a path that, links followed, leaves the project or reaches its secrets."""
    target, root = Path(os.path.realpath(path)), Path(os.path.realpath(project))
    if not target.is_relative_to(root):
        raise RefusoError("it lies outside the project")
    within = target.relative_to(root)
    if holds_secrets(within) or not VERSION_CONTROL.isdisjoint(part.lower() for part in within.parts):
        raise RefusoError("it may hold secrets")
