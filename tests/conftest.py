import os

from hypothesis import HealthCheck, settings

from tests.browser import chromium, page  # noqa: F401

# A verdict must not depend on the clock. In CI it must not depend on luck either.
settings.register_profile(
    "project", deadline=None, suppress_health_check=[HealthCheck.too_slow], derandomize="CI" in os.environ
)
settings.load_profile("project")
