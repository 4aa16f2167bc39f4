"""The template engine. Everything is escaped, so a student's text stays text."""

from functools import cache

import jinja2

from pacgrade.reports import text


@cache
def template(name: str, package: str = "pacgrade.reports") -> jinja2.Template:
    """From the package's own templates, which may include those of the reports."""
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([*map(jinja2.PackageLoader, (package, "pacgrade.reports"))]),
        auto_reload=False,
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        points=text.format_points, place=text.describe_place, verdict=text.describe_verdict
    )
    return environment.get_template(name)
