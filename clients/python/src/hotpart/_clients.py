"""Lets a DynamoDB client be built and used with no region and no credentials, and without a search for either."""

import copy
import inspect
import os
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any
from weakref import WeakSet

from hotpart._errors import HotpartError
from hotpart._patch import wrap
from hotpart._run import Run

_REGION = "us-east-1"
_KEY = "hotpart"

# A client is known by its botocore Endpoint, which is all that a request knows of it.
of_the_fixture: WeakSet[Any] = WeakSet()
of_whole_runs: WeakSet[Any] = WeakSet()


def install() -> None:
    from botocore.credentials import Credentials
    from botocore.session import Session
    from botocore.signers import RequestSigner

    wrap(Session, "create_client", _create_client)
    wrap(RequestSigner, "sign", partial(_sign, Credentials))
    if find_spec("aiobotocore"):
        from aiobotocore.credentials import AioCredentials
        from aiobotocore.session import AioSession
        from aiobotocore.signers import AioRequestSigner

        wrap(AioSession, "_create_client", _create_async_client)
        wrap(AioRequestSigner, "sign", partial(_sign, AioCredentials))


def connect(kind: str, service: str) -> Any:
    """A boto3 "client" or "resource" for the fixture."""
    if not find_spec("boto3"):
        raise HotpartError(f"The fixture's {kind} is boto3's, so install boto3.")
    made = getattr(import_module("boto3").Session(), kind)(service)
    of_the_fixture.add((made.meta.client if kind == "resource" else made)._endpoint)
    return made


def _create_client(create: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    __tracebackhide__ = True
    arguments = _completed(create, args, kwargs)
    return _noted(create(*arguments.args, **arguments.kwargs)) if arguments else create(*args, **kwargs)


async def _create_async_client(create: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    __tracebackhide__ = True
    arguments = _completed(create, args, kwargs)
    return _noted(await create(*arguments.args, **arguments.kwargs)) if arguments else await create(*args, **kwargs)


def _noted(client: Any) -> Any:
    if Run.active and Run.active.options.is_for_every_test:
        of_whole_runs.add(client._endpoint)
    return client


def _completed(create: Callable[..., Any], args: Any, kwargs: Any) -> inspect.BoundArguments | None:
    """The arguments with what they lack, or None for a client that is not Hotpart's to change."""
    session, service = args[0], args[1] if len(args) > 1 else kwargs.get("service_name")
    if service not in ("dynamodb", "dynamodbstreams") or not Run.now():
        return None
    bound = inspect.signature(create).bind(*args, **kwargs)
    given = bound.arguments
    config = given.get("config") or session.get_default_client_config()
    if not (given.get("region_name") or (config and config.region_name) or session.get_config_variable("region")):
        given["region_name"] = os.environ.get("AWS_REGION") or _REGION
    has_own_keys = given.get("aws_access_key_id") or getattr(session._credentials, "method", None) == "explicit"
    if not has_own_keys:
        # Given keys stop botocore from asking a profile's process, STS, SSO or the metadata service.
        given["aws_access_key_id"] = os.environ.get("AWS_ACCESS_KEY_ID") or _KEY
        given["aws_secret_access_key"] = os.environ.get("AWS_SECRET_ACCESS_KEY") or _KEY
    given["config"] = _without_lookups(session, config)
    return bound


def _without_lookups(session: Any, config: Any) -> Any:
    from botocore.config import Config

    # botocore refuses either switch beside an endpoint, and the "auto" defaults ask the metadata service.
    wanted: dict[str, Any] = {"use_fips_endpoint": False, "use_dualstack_endpoint": False}
    if (getattr(config, "defaults_mode", None) or session.get_config_variable("defaults_mode")) == "auto":
        wanted["defaults_mode"] = "standard"
    changes = Config(**{name: value for name, value in wanted.items() if name in Config.OPTION_DEFAULTS})
    return config.merge(changes) if config else changes


def _sign(fixed_keys: type, sign: Callable[..., Any], signer: Any, /, *args: Any, **kwargs: Any) -> Any:
    """A client that is older than the run may have no keys, or keys that it has yet to fetch."""
    if signer.signing_name == "dynamodb" and type(signer._credentials) is not fixed_keys and Run.now():
        signer = copy.copy(signer)
        signer._credentials = fixed_keys(_KEY, _KEY)
    return sign(signer, *args, **kwargs)
