"""Every setting, each read from a `SIGNLOOM_*` variable."""

import re
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    IPvAnyNetwork,
    Json,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    ValidationError,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from signloom.shared.core.errors import InvalidInputError

_PREFIX = "SIGNLOOM_"


def _split(value: object) -> object:
    return [item.rstrip("/") for item in value.replace(",", " ").split()] if isinstance(value, str) else value


def _address(*schemes: str) -> AfterValidator:
    def check(value: str | SecretStr) -> str | SecretStr:
        url = urlsplit(value.get_secret_value() if isinstance(value, SecretStr) else value)
        if url.scheme not in schemes or not url.hostname or url.port == 0:
            raise ValueError(f"write it as {schemes[0]}://HOST:PORT")
        return value

    return AfterValidator(check)


def _rate(value: str) -> str:
    if not re.fullmatch(r"off|[1-9]\d*/(second|minute|hour|day)", value):
        raise ValueError("write a number per second, minute, hour or day, such as 600/minute, or off")
    return value


_Url = Annotated[str, _address("http", "https")]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=_PREFIX, env_ignore_empty=True, enable_decoding=False, frozen=True
    )

    home: Path = Field(default_factory=lambda: user_data_path("signloom"))
    prepared_caches: Annotated[list[Path], BeforeValidator(_split)] = []  # read, never written
    glossary: Path | None = None
    pix2pix_model: Path | None = None
    text2text_models: Json[dict[str, str]] = Field({}, validate_default=False)  # by pair, such as "en-fr"
    text2text_memory_mb: PositiveInt = 1024
    fudge_lambda: NonNegativeFloat = 4  # 0 turns FUDGE off
    fudge_candidates: Literal["inflections", "any"] = "inflections"
    qe_timeout_seconds: PositiveFloat = 1  # how long a translation waits for a score that it can do without
    qe_language_model: str | None = None  # hub name or folder
    qe_vector_model: str | None = None  # hub name or folder
    qe_svr_model: Path | None = None

    text2gloss_url: _Url | None = None
    gloss2pose_url: _Url | None = None
    pose2video_url: _Url | None = None
    text2text_url: _Url | None = None
    sign2text_url: _Url | None = None
    qe_url: _Url | None = None
    service_timeout_seconds: PositiveInt = 10

    keys_file: Path | None = None
    public: bool = False
    url_secret: Annotated[SecretStr, Field(min_length=32)] | None = None
    rate_limit: Annotated[str, AfterValidator(_rate)] | None = None
    valkey_url: Annotated[SecretStr, _address("valkey", "valkeys")] | None = None
    trusted_proxies: Annotated[list[IPvAnyNetwork], BeforeValidator(_split)] = []
    cors_origins: Annotated[list[str], BeforeValidator(_split)] = ["*"]

    threads: PositiveInt = 8
    queue: NonNegativeInt = 128
    stream_threads: PositiveInt = 4
    stream_queue: NonNegativeInt = 12
    deadline_seconds: PositiveInt = 300
    body_timeout_seconds: PositiveInt = 30
    drain_delay_seconds: NonNegativeInt = 0
    drain_seconds: NonNegativeInt = 25
    work_memory_mb: PositiveInt | None = None
    response_cache_mb: NonNegativeInt = 64
    cdn_seconds: NonNegativeInt = 0

    log_level: Literal["info", "warning", "error"] = "info"
    metrics_port: int | None = Field(None, ge=1, le=65535)
    otlp_endpoint: _Url | None = None

    max_text_characters: PositiveInt = 50_000
    max_json_bytes: PositiveInt = 8 * 2**20
    max_upload_bytes: PositiveInt = 128 * 2**20
    max_pose_seconds: PositiveInt = 30 * 60
    max_track_seconds: PositiveInt = 4 * 60 * 60
    max_video_seconds: PositiveInt = 120
    max_video_pixels: PositiveInt = 4096 * 2304

    @cached_property
    def keys(self) -> Path:
        return self.keys_file or self.home / "keys.json"

    @cached_property
    def lexicons(self) -> Path:
        return self.home / "lexicons"

    @cached_property
    def phrasebooks(self) -> Path:
        return self.home / "phrasebooks"

    @cached_property
    def models(self) -> Path:
        return self.home / "models"

    @cached_property
    def cache(self) -> Path:
        """Holds only what can be made again."""
        return self.home / "cache"


@cache
def settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        name, cause = _PREFIX + str(first["loc"][0]).upper(), first["msg"].removeprefix("Value error, ")
        raise InvalidInputError("invalid-setting", f"{name}: {cause}.") from None
