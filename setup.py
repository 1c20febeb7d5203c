"""Lists the packages. pyproject.toml can find them or map folders to them, but not both."""

from setuptools import find_namespace_packages, setup

# `ludogen init` needs these folders, so a wheel carries them inside the package.
SHIPPED = {"evolve.shipped.seeds": "seeds", "evolve.shipped.runs": "runs"}

setup(
    packages=[
        *find_namespace_packages(
            include=["engine*", "ludemes*", "evolve*", "ludogen*"], exclude=["*.__pycache__"]
        ),
        *SHIPPED,
    ],
    package_dir=SHIPPED,
)
